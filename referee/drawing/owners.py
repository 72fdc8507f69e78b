"""How owners are told apart: by colour, and without it by a symbol on pieces and a pattern on land."""

from referee.drawing.palette import LIVERIES, MAP_INK, PAPER, livery, mix
from referee.drawing.svg import Drawing, line

# Each about 13 across, round the origin.
_SYMBOLS = {
    "circle": "M-5.5 0a5.5 5.5 0 1 0 11 0a5.5 5.5 0 1 0-11 0z",
    "square": "M-5-5H5V5H-5z",
    "triangle": "M0-6.8L6.5 4.8H-6.5z",
    "diamond": "M0-7.2L5.6 0L0 7.2L-5.6 0z",
    "star": "M0-7.4L1.9-2.4L7.2-2.1L3.1 1.3L4.5 6.4L0 3.5L-4.5 6.4L-3.1 1.3L-7.2-2.1L-1.9-2.4z",
    "cross": "M-2-6.4H2V-2H6.4V2H2V6.4H-2V2H-6.4V-2H-2z",
    "hexagon": "M-3.2-5.5H3.2L6.4 0L3.2 5.5H-3.2L-6.4 0zM-1.2-2L-2.4 0L-1.2 2H1.2L2.4 0L1.2-2z",
    "heart": "M0 6.4C-10-.6-4.6-9 0-3.2C4.6-9 10-.6 0 6.4z",
    "ring": "M-5.5 0a5.5 5.5 0 1 0 11 0a5.5 5.5 0 1 0-11 0zM-3.6 0a3.6 3.6 0 1 1 7.2 0a3.6 3.6 0 1 1-7.2 0z",
    "saltire": "M-4-6L0-2L4-6L6-4L2 0L6 4L4 6L0 2L-4 6L-6 4L-2 0L-6-4z",
}
TILE = 16
# Lines across a tile, and their width. Each echoes its owner's symbol where it can.
_WEAVES = {
    "red": ("M4 4h.1M12 12h.1", 4.4),
    "blue": ("M0 8H16M8 0V16", 1.6),
    "green": ("M-8 5L0 11L8 5L16 11L24 5", 2),
    "yellow": ("M0 0L16 16M16 0L0 16", 1.5),
    "purple": ("M4 0V16M12 0V16", 2),
    "orange": ("M-4 4L4-4M0 16L16 0M12 20L20 12", 3.6),
    "teal": ("M0 4H16M0 12H16", 2),
    "pink": ("M-4 12L4 20M0 0L16 16M12-4L20 4", 3.6),
    "outlaws": ("M5 5L11 11M11 5L5 11", 2),
}


def symbol(owner: str, colour: str) -> str:
    """An owner's symbol, round the origin."""
    return f'<path d="{_SYMBOLS[livery(owner).symbol]}" fill="{colour}"/>'


def badge(owner: str) -> Drawing:
    worn = livery(owner)
    rim = mix(worn.colour, PAPER, 0.45) if owner == "outlaws" else mix(worn.colour, MAP_INK, 0.4)
    disc = f'<circle r="11.2" fill="{worn.colour}" stroke="{rim}" stroke-width="1.2"/>'
    return Drawing(24, 24, f'<g transform="translate(12 12)">{disc}{symbol(owner, worn.ink)}</g>')


def wash(owner: str) -> str:
    """The colour of an owner's land: pale enough for names and tokens to stand out on it."""
    return mix(livery(owner).colour, PAPER, 0.42)


def is_patterned(owner: str | None) -> bool:
    return owner in _WEAVES


def patterns() -> str:
    """A pattern for each owner's land, with the id `land-OWNER`."""
    return "".join(
        f'<pattern id="land-{owner}" x="0" y="0" width="{TILE}" height="{TILE}" patternUnits="userSpaceOnUse">'
        f"{line(path, mix(LIVERIES[owner].colour, MAP_INK, 0.3), width, opacity=0.24)}</pattern>"
        for owner, (path, width) in _WEAVES.items()
    )
