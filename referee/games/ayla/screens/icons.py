"""AYLA's stands and outlaws, as icons."""

from referee.kit.art import HORSE, SHIELD, disc, line, solid

ART = {
    "heavy-cavalry": solid(
        SHIELD + "M8.3 17.6C8.3 14.5 10.8 13.5 11.4 11.1C10.7 11.6 9.9 11.6 9.3 11.8"
        "L7.8 12.9C7 13.2 5.4 12.2 5.6 11.2L8.9 6.9L9.1 4.2L11 5.7C15.5 5.5 17.8 9.5 17 17.6z"
    ),
    "medium-cavalry": HORSE,
    "heavy-infantry": solid(
        "M12 5.5C7 5.5 4.5 9 4.5 13V19.5L10.3 23.5V16.2L6.8 14.6V12.2L11 13.2V17L12 18L13 17V13.2"
        "L17.2 12.2V14.6L13.7 16.2V23.5L19.5 19.5V13C19.5 9 17 5.5 12 5.5z"
    )
    + solid("M2.5 5.5Q12-4.5 21.5 5.5L19 8Q12 0.5 5 8z")
    + line("M12 3V6"),
    "medium-infantry": solid(disc(9, 14, 8) + disc(9, 14, 3.8) + disc(9, 14, 2))
    + line("M20 8V22.5", 2)
    + solid("M20 0L22.8 6.5L20 9.5L17.2 6.5z"),
    "pikes": "".join(
        line(f"M{x} 7V22.5", 2) + solid(f"M{x} 0l2.8 7l-2.8 2.5l-2.8-2.5z") for x in (4.5, 12, 19.5)
    ),
    "outlaw": solid(
        "M12 1.5C6 1.5 3 5.5 3 10.5C3 14 4.5 16 7 17"
        "V22H9.5V19H10.8V22H13.2V19H14.5V22H17V17C19.5 16 21 14 21 10.5"
        "C21 5.5 18 1.5 12 1.5zM12 13.6L13.4 16.4H10.6z" + disc(8.2, 11, 2.4) + disc(15.8, 11, 2.4)
    ),
}
