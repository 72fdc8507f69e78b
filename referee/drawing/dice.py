"""Dice drawn as dice, each in a square of 48."""

from referee.drawing.palette import GOLD, LIVERIES, MAP_INK, livery, mix
from referee.drawing.svg import Drawing, ems, line, moved, text
from referee.engine.dice import Die

_PLASTICS = {"white": ("#f8f4e8", MAP_INK), "black": ("#26221f", "#ffffff")}
_SQUARE = "M12 4H36a8 8 0 0 1 8 8V36a8 8 0 0 1-8 8H12a8 8 0 0 1-8-8V12a8 8 0 0 1 8-8z"
# The outline, the face that is uppermost, the other edges, and the number's height and size.
_KITE = (
    "M24 2.5L45 19V30L24 45.5L3 30V19z",
    "M24 2.5L38.5 30L24 38L9.5 30z",
    "M3 30H9.5M45 30H38.5M24 38V45.5",
    25.5,
    19,
)
_SOLIDS = {
    4: ("M24 3L46 42H2z", "M24 8L41.5 39.5H6.5z", "", 29, 19),
    6: (_SQUARE, "M13 7H35a6 6 0 0 1 6 6V35a6 6 0 0 1-6 6H13a6 6 0 0 1-6-6V13a6 6 0 0 1 6-6z", "", 24, 24),
    8: ("M24 2L43 13V35L24 46L5 35V13z", "M24 2L43 35H5z", "", 24.5, 19),
    10: _KITE,
    12: (
        "M24 2L37 6.2L45 17.2V30.8L37 41.8L24 46L11 41.8L3 30.8V17.2L11 6.2z",
        "M24 8L39.2 19L33.4 37H14.6L8.8 19z",
        "M24 2V8M45 17.2L39.2 19M37 41.8L33.4 37M11 41.8L14.6 37M3 17.2L8.8 19",
        24.5,
        21,
    ),
    20: (
        "M24 2L43.5 13V35L24 46L4.5 35V13z",
        "M24 8L39.5 34H8.5z",
        "M24 2V8L43.5 13L39.5 34L24 46L8.5 34L4.5 13L24 8M43.5 35L39.5 34M4.5 35L8.5 34",
        26,
        16,
    ),
}
_PIPS = ["", "4", "26", "246", "0268", "02468", "023568"]
"""For each face of a d6, which cells of a three-by-three grid hold a pip."""


def draw_die(die: Die, face: int, owner: str, *, lit: bool | None = None) -> Drawing:
    """One die. Its `blank` is not yet rolled; `lit` marks a hit, or if false dims a miss."""
    rolled = face != die.blank
    lit = lit if rolled else None
    worn = livery(die.colour if die.colour in LIVERIES else owner or "gm")
    colour, ink = _PLASTICS.get(die.colour, (worn.colour, worn.ink))
    if lit is False:
        colour, ink = mix(colour, "#d8d3c6", 0.8), "#4d473c"
    if die.sides == 100:
        tens, units = (str(face // 10 % 10), str(face % 10)) if face else ("", "")
        first = _solid(10, tens and tens + "0", colour, ink, lit)
        body = moved(first, -1, 0, 0.66) + moved(_solid(10, units, colour, ink, lit), 17.5, 16.5, 0.66)
    elif die.sides == 6 and 0 <= face <= 6 and set(die.faces) <= set(range(1, 7)):
        body = _solid(6, "", colour, ink, lit) + "".join(
            f'<circle cx="{14 + int(cell) % 3 * 10}" cy="{14 + int(cell) // 3 * 10}" r="3.8" fill="{ink}"/>'
            for cell in _PIPS[face]
        )
    else:
        body = _solid(die.sides, str(face).replace("-", "−") if rolled else "", colour, ink, lit)
    if lit:
        body += f'<circle cx="39.5" cy="8.5" r="7.5" fill="{GOLD}" stroke="{MAP_INK}"/>'
        body += line("M36 8.7l2.5 2.6l4.5-5.4", MAP_INK, 2)
    return Drawing(48, 48, body)


def _solid(sides: int, number: str, colour: str, ink: str, lit: bool | None) -> str:
    outline, top, edges, y, size = _SOLIDS.get(sides, _SOLIDS[6])
    # A pale rim outside a dark one shows a black die on a dark card and a white die on a light one.
    rim = line(outline, GOLD, 4.5) if lit else line(outline, "#d8d3c6", 3.2, opacity=0.7)
    return (
        f'{rim}<path d="{outline}" fill="{mix(colour, "#000000", 0.2)}"/><path d="{top}" fill="{colour}"/>'
        + line(top + edges, mix(colour, ink, 0.3), 0.8)
        + line(outline, mix(colour, "#000000", 0.6), 1.2)
        + (text(number, 24, y, size * min(1, 1.05 / ems(number)), ink, bold=True) if number else "")
    )
