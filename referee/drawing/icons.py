"""The stock icons, which every game and screen may use, and the way to a game's own."""

import logging

from referee.drawing.svg import Drawing
from referee.engine.scene import Icon
from referee.games.registry import own_icon
from referee.kit.art import HORSE, SHIELD, disc, line, solid, turned

log = logging.getLogger(__name__)

_SWORD = solid("M12-2.6L13.9 .8V17H10.1V.8z") + line("M8 18H16M12 18V24", 2.4)

ART: dict[Icon, str] = {
    "": "",
    "infantry": solid("M8.3 .6H13.7L13.3 4H14.8V5H8.7z")
    + solid(disc(11, 6, 2.3))
    + solid(
        "M7.5 9H14.5L18.5 12.5L17.3 14.2L14.3 12.2V16L15.5 23.4H12.4L11 17.5L9.6 23.4H6.5L7.7 16H5.5V11.5z"
    )
    + line("M18.6 2V18", 1.7),
    "cavalry": HORSE,
    "cannon": solid("M2 10.5L21 3L22.8 7.2L15.5 10.8A7.4 7.4 0 0 0 4.6 14.8C2.2 15.2 .6 12 2 10.5z")
    + line(disc(11.5, 17, 4.9), 2)
    + line("M11.5 12.5V21.5M7 17H16", 1.3)
    + line("M6.5 18.5L1.5 22"),
    "city": solid(
        "M1.5 22V8H3.7V10H5.3V8H7.5V2.5H9.7V4.5H11V2.5H13V4.5H14.3V2.5H16.5V8H18.7V10H20.3V8H22.5V22"
        "H14.7V17a2.7 2.7 0 0 0-5.4 0V22zM11 7.5h2v3.5h-2z"
    ),
    "crown": solid("M1.5 6.5L7.5 11.5L12 3L16.5 11.5L22.5 6.5L20 17H4zM4 18.5H20V21.5H4z"),
    "gold": solid(
        disc(12, 12, 10.5) + disc(12, 12, 8.3) + disc(12, 12, 7) + "M12 7.5L15.5 12L12 16.5L8.5 12z"
    ),
    "road": solid(
        "M8.5 2H15.5L22.5 22H1.5zM11.3 4h1.4l.15 3.5h-1.7zM11.1 10h1.8l.2 4h-2.2zM10.8 16.5h2.4l.2 4h-2.8z"
    ),
    "peace": solid(
        "M1 18.5L7.5 15C4.5 12 3.5 7 4.5 2.5C8.5 4 12 6.5 14 10"
        "C14.5 7 16 5.5 18 5.5C19.5 5.5 20.5 6.5 21 7.5"
        "L23.5 8.8L21 9.8C21 16 17 19.5 10.5 19.3L5.5 23z" + disc(18.3, 8, 0.8)
    ),
    "unrest": solid(
        "M12 .5C13 6 20 8.5 20 15.2A8 8 0 0 1 4 15.2C4 12 5.5 10 7 8C7.4 10 8 11 9 11.5C9 7 9.5 3.5 12 .5z"
        "M12.3 13C11.5 15.5 9 16.3 9 18.5A3 3 0 0 0 15 18.5C15 16.3 13 15.3 12.3 13z"
    ),
    "card": solid(
        "M6.5 1.5h11a2 2 0 0 1 2 2v17a2 2 0 0 1-2 2h-11a2 2 0 0 1-2-2v-17a2 2 0 0 1 2-2z"
        "M12 6.5L16 12L12 17.5L8 12z"
    ),
    "dice": solid(
        "M6 2h12a4 4 0 0 1 4 4v12a4 4 0 0 1-4 4H6a4 4 0 0 1-4-4V6a4 4 0 0 1 4-4z"
        + "".join(disc(x, y, 1.8) for x, y in [(7, 7), (17, 7), (12, 12), (7, 17), (17, 17)])
    ),
    "swords": turned(_SWORD, 45, -45),
    "shield": solid(SHIELD + "M12 3.5V20.6C15 19 19 16.2 19 12V5Q15 4.8 12 3.5z"),
    "flag": line("M4.5 2V22.5") + solid("M5 3C11 .5 14 6 22 3V14C14 17 11 11.5 5 14z"),
    "snow": turned(line("M12 1.5V22.5M8.8 3.5L12 6.5L15.2 3.5M8.8 20.5L12 17.5L15.2 20.5", 1.7), 0, 60, 120),
    "lock": line("M7.5 11V7a4.5 4.5 0 0 1 9 0v4", 2.5)
    + solid(
        "M5.5 10h13a2 2 0 0 1 2 2v8.5a2 2 0 0 1-2 2h-13a2 2 0 0 1-2-2V12a2 2 0 0 1 2-2z"
        "M11 16.5a2 2 0 1 1 2 0v3h-2z"
    ),
    "eye": solid("M.5 12Q5 4.5 12 4.5T23.5 12Q19 19.5 12 19.5T.5 12z" + disc(12, 12, 5) + disc(12, 12, 2.7)),
    "move": solid("M1.5 9H12V3L23 12L12 21V15H1.5z"),
    "retreat": line("M8 8.5H14.5a6 6 0 0 1 0 12H7", 3.2) + solid("M1 8.5L9.5 1.5V15.5z"),
    "turn": line("M19.8 15.5A8.5 8.5 0 1 1 17.5 5.5", 3) + solid("M22.5 1.5V11H13z"),
    "hill": solid("M.5 20.5L9 4L14 13.5L17 9L23.5 20.5zM9 7.5L6.8 11.8L9 10.8L11.2 11.8z"),
    "pencil": turned(solid("M9 .5a2 2 0 0 1 2-2h2a2 2 0 0 1 2 2V2.5H9zM9 4H15V18.5H9zM9 20H15L12 26z"), 45),
    "scroll": solid(
        "M7 2H20a3 3 0 0 1 3 3V7H19V19a3 3 0 0 1-3 3H4a3 3 0 0 1-3-3V17H5V4a2 2 0 0 1 2-2z"
        "M8 6h8v1.6H8zM8 10h8v1.6H8zM8 14h6v1.6H8z"
    ),
    "letter": solid("M1.5 4H22.5L12 12.6zM1.5 6.4L12 15L22.5 6.4V20H1.5z"),
    "cross": line("M5 5L19 19M19 5L5 19", 3.4),
    "tick": line("M3.5 13L9.5 19L20.5 5.5", 3.4),
}


def art_of(name: Icon) -> str:
    art = ART[name] if name in ART else own_icon(name)
    if art is None:
        # A slip in a game from outside must not take the whole screen with it.
        log.error("There is no icon called “%s”.", name)
    return art or ""


def icon(name: Icon, colour: str) -> Drawing:
    return Drawing(24, 24, f'<g fill="{colour}" stroke="{colour}">{art_of(name)}</g>')
