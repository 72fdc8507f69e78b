"""The pieces that this variant adds to Risk's three, as icons."""

from referee.kit.art import disc, line, solid

_HULL = solid("M1 15H5L6 16.4H18L19.5 14.6H23.4L19.5 22H4.5z")

ART = {
    "cannon-down": solid("M4.5 15L21 16V15H23V22H21V21L4.5 22A3.5 3.5 0 0 1 4.5 15z")
    + line(disc(11, 7.5, 4.9), 2)
    + line("M8 4.5L14 10.5M14 4.5L8 10.5", 1.3),
    "general": solid(
        "M.5 17C4 15 5 4.5 12 4.5S20 15 23.5 17C20 20 16 17.5 12 17.5S4 20 .5 17z"
        + disc(12, 11.5, 2.7)
        + disc(12, 11.5, 1.1)
    ),
    "hq": solid("M12 7L23 22H1zM12 14L8.8 22H15.2z")
    + line("M12 8V1.5", 1.6)
    + solid("M12 .7L19.5 3.2L12 5.7z"),
    "courier": solid("M1.5 4.5H22.5L12 13z") + solid("M1.5 7L12 15.5L22.5 7V20H1.5z"),
    "navy": line(disc(12, 4, 2.3), 1.8)
    + line("M12 6.5V21.5M7.5 9.5H16.5M3.8 15Q5.5 21 12 21.5Q18.5 21 20.2 15", 2.4)
    + solid("M2 11.5L7 15.5L1.5 17.5zM22 11.5L17 15.5L22.5 17.5z"),
    "transport": _HULL + line("M12 1.5V16", 1.6) + solid("M6 3.5H17Q20 8.5 17 13.5H6Q8.5 8.5 6 3.5z"),
    "warship": solid("M.5 14H23.5L19.5 22H4z" + "".join(disc(x, 17.6, 1.3) for x in (7, 12, 17)))
    + solid("M7.3 3V12.6H1zM8.8 .5Q16 5 15 12.6H8.8zM16 3Q22.5 7 22.5 12.6H16.5Q17.3 7.5 16 3z"),
}
