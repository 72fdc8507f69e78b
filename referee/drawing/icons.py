"""Silhouettes of pieces and actions, each in a square of 24."""

from referee.drawing.svg import Drawing
from referee.engine.scene import Icon


def _solid(path: str) -> str:
    return f'<path d="{path}" fill-rule="evenodd" stroke="none"/>'


def _line(path: str, width: float = 2.2) -> str:
    ends = 'stroke-linecap="round" stroke-linejoin="round"'
    return f'<path d="{path}" fill="none" stroke-width="{width}" {ends}/>'


def _disc(x: float, y: float, r: float) -> str:
    return f"M{x - r:g} {y:g}a{r} {r} 0 1 0 {2 * r:g} 0a{r} {r} 0 1 0 {-2 * r:g} 0z"


def _turned(art: str, *degrees: int) -> str:
    return "".join(f'<g transform="rotate({angle} 12 12)">{art}</g>' for angle in degrees)


_HORSE = _solid(
    "M6 22C6 17.5 10 16 11 12.2C9.8 13 8.6 13.1 7.6 13.3L5.6 15C4.4 15.5 2.3 14 2.5 12.6L7.2 5.8L7.5 1.6"
    "L10.3 3.9C17.5 3.6 21 10 20.5 22z" + _disc(8.8, 8, 1)
)
_SHIELD = "M2.5 2.6Q8 2.6 12 .6Q16 2.6 21.5 2.6V12C21.5 18 16 21.6 12 23.4C8 21.6 2.5 18 2.5 12z"
_SWORD = _solid("M12-2.6L13.9 .8V17H10.1V.8z") + _line("M8 18H16M12 18V24", 2.4)
_HULL = _solid("M1 15H5L6 16.4H18L19.5 14.6H23.4L19.5 22H4.5z")

# Fill and stroke are left unsaid, so that whoever places an icon gives it its colour.
ART: dict[Icon, str] = {
    "": "",
    "heavy-cavalry": _solid(
        _SHIELD + "M8.3 17.6C8.3 14.5 10.8 13.5 11.4 11.1C10.7 11.6 9.9 11.6 9.3 11.8"
        "L7.8 12.9C7 13.2 5.4 12.2 5.6 11.2L8.9 6.9L9.1 4.2L11 5.7C15.5 5.5 17.8 9.5 17 17.6z"
    ),
    "medium-cavalry": _HORSE,
    "heavy-infantry": _solid(
        "M12 5.5C7 5.5 4.5 9 4.5 13V19.5L10.3 23.5V16.2L6.8 14.6V12.2L11 13.2V17L12 18L13 17V13.2"
        "L17.2 12.2V14.6L13.7 16.2V23.5L19.5 19.5V13C19.5 9 17 5.5 12 5.5z"
    )
    + _solid("M2.5 5.5Q12-4.5 21.5 5.5L19 8Q12 0.5 5 8z")
    + _line("M12 3V6"),
    "medium-infantry": _solid(_disc(9, 14, 8) + _disc(9, 14, 3.8) + _disc(9, 14, 2))
    + _line("M20 8V22.5", 2)
    + _solid("M20 0L22.8 6.5L20 9.5L17.2 6.5z"),
    "pikes": "".join(
        _line(f"M{x} 7V22.5", 2) + _solid(f"M{x} 0l2.8 7l-2.8 2.5l-2.8-2.5z") for x in (4.5, 12, 19.5)
    ),
    "infantry": _solid("M8.3 .6H13.7L13.3 4H14.8V5H8.7z")
    + _solid(_disc(11, 6, 2.3))
    + _solid(
        "M7.5 9H14.5L18.5 12.5L17.3 14.2L14.3 12.2V16L15.5 23.4H12.4L11 17.5L9.6 23.4H6.5L7.7 16H5.5V11.5z"
    )
    + _line("M18.6 2V18", 1.7),
    "cavalry": _HORSE,
    "cannon": _solid("M2 10.5L21 3L22.8 7.2L15.5 10.8A7.4 7.4 0 0 0 4.6 14.8C2.2 15.2 .6 12 2 10.5z")
    + _line(_disc(11.5, 17, 4.9), 2)
    + _line("M11.5 12.5V21.5M7 17H16", 1.3)
    + _line("M6.5 18.5L1.5 22"),
    "cannon-down": _solid("M4.5 15L21 16V15H23V22H21V21L4.5 22A3.5 3.5 0 0 1 4.5 15z")
    + _line(_disc(11, 7.5, 4.9), 2)
    + _line("M8 4.5L14 10.5M14 4.5L8 10.5", 1.3),
    "general": _solid(
        "M.5 17C4 15 5 4.5 12 4.5S20 15 23.5 17C20 20 16 17.5 12 17.5S4 20 .5 17z"
        + _disc(12, 11.5, 2.7)
        + _disc(12, 11.5, 1.1)
    ),
    "hq": _solid("M12 7L23 22H1zM12 14L8.8 22H15.2z")
    + _line("M12 8V1.5", 1.6)
    + _solid("M12 .7L19.5 3.2L12 5.7z"),
    "city": _solid(
        "M1.5 22V8H3.7V10H5.3V8H7.5V2.5H9.7V4.5H11V2.5H13V4.5H14.3V2.5H16.5V8H18.7V10H20.3V8H22.5V22"
        "H14.7V17a2.7 2.7 0 0 0-5.4 0V22zM11 7.5h2v3.5h-2z"
    ),
    "courier": _solid("M1.5 4.5H22.5L12 13z") + _solid("M1.5 7L12 15.5L22.5 7V20H1.5z"),
    "navy": _line(_disc(12, 4, 2.3), 1.8)
    + _line("M12 6.5V21.5M7.5 9.5H16.5M3.8 15Q5.5 21 12 21.5Q18.5 21 20.2 15", 2.4)
    + _solid("M2 11.5L7 15.5L1.5 17.5zM22 11.5L17 15.5L22.5 17.5z"),
    "transport": _HULL + _line("M12 1.5V16", 1.6) + _solid("M6 3.5H17Q20 8.5 17 13.5H6Q8.5 8.5 6 3.5z"),
    "warship": _solid("M.5 14H23.5L19.5 22H4z" + "".join(_disc(x, 17.6, 1.3) for x in (7, 12, 17)))
    + _solid("M7.3 3V12.6H1zM8.8 .5Q16 5 15 12.6H8.8zM16 3Q22.5 7 22.5 12.6H16.5Q17.3 7.5 16 3z"),
    "crown": _solid("M1.5 6.5L7.5 11.5L12 3L16.5 11.5L22.5 6.5L20 17H4zM4 18.5H20V21.5H4z"),
    "gold": _solid(
        _disc(12, 12, 10.5) + _disc(12, 12, 8.3) + _disc(12, 12, 7) + "M12 7.5L15.5 12L12 16.5L8.5 12z"
    ),
    "road": _solid(
        "M8.5 2H15.5L22.5 22H1.5zM11.3 4h1.4l.15 3.5h-1.7zM11.1 10h1.8l.2 4h-2.2zM10.8 16.5h2.4l.2 4h-2.8z"
    ),
    "outlaw": _solid(
        "M12 1.5C6 1.5 3 5.5 3 10.5C3 14 4.5 16 7 17"
        "V22H9.5V19H10.8V22H13.2V19H14.5V22H17V17C19.5 16 21 14 21 10.5"
        "C21 5.5 18 1.5 12 1.5zM12 13.6L13.4 16.4H10.6z" + _disc(8.2, 11, 2.4) + _disc(15.8, 11, 2.4)
    ),
    "peace": _solid(
        "M1 18.5L7.5 15C4.5 12 3.5 7 4.5 2.5C8.5 4 12 6.5 14 10"
        "C14.5 7 16 5.5 18 5.5C19.5 5.5 20.5 6.5 21 7.5"
        "L23.5 8.8L21 9.8C21 16 17 19.5 10.5 19.3L5.5 23z" + _disc(18.3, 8, 0.8)
    ),
    "unrest": _solid(
        "M12 .5C13 6 20 8.5 20 15.2A8 8 0 0 1 4 15.2C4 12 5.5 10 7 8C7.4 10 8 11 9 11.5C9 7 9.5 3.5 12 .5z"
        "M12.3 13C11.5 15.5 9 16.3 9 18.5A3 3 0 0 0 15 18.5C15 16.3 13 15.3 12.3 13z"
    ),
    "card": _solid(
        "M6.5 1.5h11a2 2 0 0 1 2 2v17a2 2 0 0 1-2 2h-11a2 2 0 0 1-2-2v-17a2 2 0 0 1 2-2z"
        "M12 6.5L16 12L12 17.5L8 12z"
    ),
    "dice": _solid(
        "M6 2h12a4 4 0 0 1 4 4v12a4 4 0 0 1-4 4H6a4 4 0 0 1-4-4V6a4 4 0 0 1 4-4z"
        + "".join(_disc(x, y, 1.8) for x, y in [(7, 7), (17, 7), (12, 12), (7, 17), (17, 17)])
    ),
    "swords": _turned(_SWORD, 45, -45),
    "shield": _solid(_SHIELD + "M12 3.5V20.6C15 19 19 16.2 19 12V5Q15 4.8 12 3.5z"),
    "flag": _line("M4.5 2V22.5") + _solid("M5 3C11 .5 14 6 22 3V14C14 17 11 11.5 5 14z"),
    "snow": _turned(
        _line("M12 1.5V22.5M8.8 3.5L12 6.5L15.2 3.5M8.8 20.5L12 17.5L15.2 20.5", 1.7), 0, 60, 120
    ),
    "lock": _line("M7.5 11V7a4.5 4.5 0 0 1 9 0v4", 2.5)
    + _solid(
        "M5.5 10h13a2 2 0 0 1 2 2v8.5a2 2 0 0 1-2 2h-13a2 2 0 0 1-2-2V12a2 2 0 0 1 2-2z"
        "M11 16.5a2 2 0 1 1 2 0v3h-2z"
    ),
    "eye": _solid(
        "M.5 12Q5 4.5 12 4.5T23.5 12Q19 19.5 12 19.5T.5 12z" + _disc(12, 12, 5) + _disc(12, 12, 2.7)
    ),
    "move": _solid("M1.5 9H12V3L23 12L12 21V15H1.5z"),
    "retreat": _line("M8 8.5H14.5a6 6 0 0 1 0 12H7", 3.2) + _solid("M1 8.5L9.5 1.5V15.5z"),
    "turn": _line("M19.8 15.5A8.5 8.5 0 1 1 17.5 5.5", 3) + _solid("M22.5 1.5V11H13z"),
    "hill": _solid("M.5 20.5L9 4L14 13.5L17 9L23.5 20.5zM9 7.5L6.8 11.8L9 10.8L11.2 11.8z"),
    "pencil": _turned(_solid("M9 .5a2 2 0 0 1 2-2h2a2 2 0 0 1 2 2V2.5H9zM9 4H15V18.5H9zM9 20H15L12 26z"), 45),
    "scroll": _solid(
        "M7 2H20a3 3 0 0 1 3 3V7H19V19a3 3 0 0 1-3 3H4a3 3 0 0 1-3-3V17H5V4a2 2 0 0 1 2-2z"
        "M8 6h8v1.6H8zM8 10h8v1.6H8zM8 14h6v1.6H8z"
    ),
    "cross": _line("M5 5L19 19M19 5L5 19", 3.4),
    "tick": _line("M3.5 13L9.5 19L20.5 5.5", 3.4),
}


def icon(name: Icon, colour: str) -> Drawing:
    return Drawing(24, 24, f'<g fill="{colour}" stroke="{colour}">{ART[name]}</g>')
