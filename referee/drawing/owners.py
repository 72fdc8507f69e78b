"""How owners are told apart: by colour, and without it by a symbol on pieces and hatching on land."""

from functools import lru_cache

from referee.boards.geometry import Box
from referee.drawing.palette import LIVERIES, MAP_INK, PAPER, is_inky, livery, mix
from referee.drawing.svg import Drawing, line
from referee.games.registry import own_owner

# Each about 13 across, round the origin.
_SYMBOLS = {
    "circle": "M-5.5 0a5.5 5.5 0 1 0 11 0a5.5 5.5 0 1 0-11 0z",
    "square": "M-5-5H5V5H-5z",
    "triangle": "M0-6.8L6.5 4.8H-6.5z",
    "diamond": "M0-7.2L5.6 0L0 7.2L-5.6 0z",
    "star": "M0-7.4L1.9-2.4L7.2-2.1L3.1 1.3L4.5 6.4L0 3.5L-4.5 6.4L-3.1 1.3L-7.2-2.1L-1.9-2.4z",
    "crescent": "M3.4-5.6A6.4 6.4 0 1 0 5.8 3.2A5.2 5.2 0 0 1 3.4-5.6z",
    "hexagon": "M-3.2-5.5H3.2L6.4 0L3.2 5.5H-3.2L-6.4 0zM-1.2-2L-2.4 0L-1.2 2H1.2L2.4 0L1.2-2z",
    "heart": "M0 6.4C-10-.6-4.6-9 0-3.2C4.6-9 10-.6 0 6.4z",
    "ring": "M-5.5 0a5.5 5.5 0 1 0 11 0a5.5 5.5 0 1 0-11 0zM-3.6 0a3.6 3.6 0 1 1 7.2 0a3.6 3.6 0 1 1-7.2 0z",
    "saltire": "M-4-6L0-2L4-6L6-4L2 0L6 4L4 6L0 2L-4 6L-6 4L-2 0L-6-4z",
}
# Each owner's hatching: the directions of its lines, how far apart they are, and their width.
_HATCHES = {
    "red": ("/", 18, 4.5),
    "blue": ("-|", 16, 1.7),
    "green": ("-", 10, 2.6),
    "yellow": ("/\\", 22, 1.6),
    "purple": ("|", 10, 2.6),
    "orange": ("\\", 18, 4.5),
    "teal": ("\\", 9, 1.1),
    "pink": ("/", 9, 1.1),
}
_OWN_HATCH = ("/\\", 11, 1.2)


def symbol(owner: str, colour: str) -> str:
    """An owner's symbol, round the origin."""
    return f'<path d="{_SYMBOLS[livery(owner).symbol]}" fill="{colour}"/>'


def badge(owner: str) -> Drawing:
    worn = livery(owner)
    rim = mix(worn.colour, PAPER, 0.45) if is_inky(worn.colour) else mix(worn.colour, MAP_INK, 0.4)
    disc = f'<circle r="11.2" fill="{worn.colour}" stroke="{rim}" stroke-width="1.2"/>'
    return Drawing(24, 24, f'<g transform="translate(12 12)">{disc}{symbol(owner, worn.ink)}</g>')


def wash(owner: str) -> str:
    """The colour of an owner's land: pale enough for names and tokens to stand out on it."""
    colour = livery(owner).colour
    return mix(colour, PAPER, 0.6 if is_inky(colour) else 0.5)


def is_hatched(owner: str) -> bool:
    return owner in _HATCHES or (owner not in LIVERIES and own_owner(owner) is not None)


@lru_cache(64)
@lru_cache(256)
def hatching(owner: str, box: Box) -> str:
    """An owner's lines, across a box. They lie in the same places whatever the box."""
    ways, apart, width = _HATCHES.get(owner, _OWN_HATCH)
    left, top, right, bottom = (round(side) for side in box.grown(4, 4))
    high = bottom - top
    strokes = []
    for way in ways:
        if way == "-":
            strokes += [f"M{left} {y}H{right}" for y in range(top - top % apart, bottom, apart)]
        else:
            lean = {"|": 0, "/": -1, "\\": 1}[way]
            first = left - high * (lean > 0)
            starts = range(first - (first - lean * top) % apart, right + high * (lean < 0), apart)
            strokes += [f"M{x} {top}l{lean * high} {high}" for x in starts]
    return line("".join(strokes), mix(livery(owner).colour, MAP_INK, 0.3), width, opacity=0.2)
