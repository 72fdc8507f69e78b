"""One palette and one type scale for the console, the phones, the screen and paper."""

from dataclasses import dataclass

from referee.games.registry import own_owner


@dataclass(frozen=True, slots=True)
class Theme:
    page: str
    card: str
    well: str
    line: str
    ink: str
    muted: str
    accent: str
    on_accent: str
    brass: str
    good: str
    danger: str
    bar: str
    on_bar: str


LIGHT = Theme(
    page="#efe7d6",
    card="#fbf7ee",
    well="#f1e9d8",
    line="#d6c9ae",
    ink="#26211a",
    muted="#655b4b",
    accent="#8a2a22",
    on_accent="#fff8ec",
    brass="#7d5a12",
    good="#2c6638",
    danger="#a32318",
    bar="#22302f",
    on_bar="#f3ead6",
)
DARK = Theme(
    page="#141a1a",
    card="#1e2727",
    well="#293434",
    line="#3c4a49",
    ink="#eee6d4",
    muted="#b0ab9a",
    accent="#e0b356",
    on_accent="#201804",
    brass="#e0b356",
    good="#8fd19b",
    danger="#ff9c8e",
    bar="#0d1212",
    on_bar="#f3ead6",
)
GOLD = "#e0b356"
PIN = "#c2410c"
"""Marks what is still to do on the real table."""

SMALL, BODY, LEAD, TITLE, DISPLAY = 13, 15, 18, 22, 30
FONT = "Roboto, -apple-system, 'Segoe UI', Helvetica, Arial, sans-serif"
"""Not `system-ui`: drawings leave room for letters of about this width, and Linux's own are a fifth wider."""


@dataclass(frozen=True, slots=True)
class Livery:
    """An owner's colour, the ink that reads on it, and the symbol that tells it apart without colour."""

    colour: str
    ink: str
    symbol: str


_WHITE, _BLACK = "#ffffff", "#1d1913"
LIVERIES = {
    "red": Livery("#bf3128", _WHITE, "circle"),
    "blue": Livery("#2a5fb0", _WHITE, "square"),
    "green": Livery("#2f7a3b", _WHITE, "triangle"),
    "yellow": Livery("#edc12f", _BLACK, "diamond"),
    "purple": Livery("#6f3f9e", _WHITE, "star"),
    "orange": Livery("#ea8424", _BLACK, "crescent"),
    "teal": Livery("#3cb8b0", _BLACK, "hexagon"),
    "pink": Livery("#ee93bb", _BLACK, "heart"),
    "neutral": Livery("#d9d2c0", _BLACK, "ring"),
    "gm": Livery("#f7f1e1", _BLACK, "ring"),
}


def livery(owner: str | None) -> Livery:
    if owner in LIVERIES:
        return LIVERIES[owner]
    if owner and (own := own_owner(owner)):
        return Livery(own.colour, _WHITE if brightness(own.colour) < 0.5 else _BLACK, "saltire")
    return LIVERIES["neutral"]


def brightness(colour: str) -> float:
    """From 0 for black to 1 for white."""
    red, green, blue = bytes.fromhex(colour[1:])
    return (0.299 * red + 0.587 * green + 0.114 * blue) / 255


def is_inky(colour: str) -> bool:
    """So dark that it would be lost beside the map's ink, or on a dark card."""
    return brightness(colour) < 0.2


# A map is a thing on the table, so it looks the same in light and dark.
MAP_INK, PAPER, LAND, SEA, SEA_INK = "#2b2218", "#fbf4df", "#eee1bd", "#aecbc8", "#2f5a60"


def mix(colour: str, other: str, share: float) -> str:
    """A colour with some of another stirred in.

    >>> mix("#000000", "#ff8040", 0.5)
    '#804020'
    """
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()
