"""How a game describes its board, for any surface to draw."""

from dataclasses import dataclass, field
from typing import Literal, get_args

from referee.old_names import renamed_fields

Icon = str
"""The name of a stock icon, or of one of a game's own `icons`. Empty for none."""

Terrain = Literal["", "woods", "hills", "mountains", "marsh", "town"]
TERRAINS: tuple[Terrain, ...] = get_args(Terrain)


def border_id(a: str, b: str) -> str:
    """The id under which the border or lane between two places is tapped and locked."""
    return f"{a}|{b}" if a <= b else f"{b}|{a}"


def border_ends(border: str) -> tuple[str, str]:
    """The two places that a border joins.

    >>> border_ends(border_id("Ural", "China"))
    ('China', 'Ural')
    """
    a, _, b = border.partition("|")
    return a, b


def places_in(place: str) -> list[str]:
    """A border's two ends, or any other place by itself.

    >>> places_in(border_id("Ural", "China")), places_in("Ural")
    (['China', 'Ural'], ['Ural'])
    """
    return place.split("|")


@dataclass(slots=True)
class Token:
    """A counter in its owner's colour: an icon, a few characters, or both."""

    owner: str
    text: str = ""
    icon: Icon = ""
    pips: int = 0
    """Chips under a figure."""
    faint: bool = False
    """Spent, out of action, or only planned."""


@dataclass(slots=True)
class Spot:
    """What stands in one territory or ocean."""

    owner: str | None = None
    tokens: list[Token] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """The same in words, a line for each kind of thing, for lists and for packing up."""
    struck: bool = False
    """Out of the game."""
    terrain: Terrain = ""
    veiled: bool = False
    """Out of this viewer's sight."""


@dataclass(slots=True)
class OnBorder:
    """Pieces on the border or sea lane between two places."""

    origin: str
    target: str
    tokens: list[Token]
    note: str
    pointing: bool = True
    """Whether to show that they face `target`."""


@dataclass(slots=True)
class Arrow:
    """A move or an attack, drawn in its owner's colour."""

    origin: str
    target: str
    owner: str
    text: str = ""
    dashed: bool = False


@renamed_fields
@dataclass(slots=True)
class Scene:
    """All that is drawn on the map. `spots` is keyed by place."""

    spots: dict[str, Spot] = field(default_factory=dict)
    on_borders: list[OnBorder] = field(default_factory=list)
    roads: list[tuple[str, str]] = field(default_factory=list)
    arrows: list[Arrow] = field(default_factory=list)
    battles: list[str] = field(default_factory=list)
    """Places or border ids where there is fighting."""
    oceans: bool = False
    """Whether the board's oceans are in play, and so named and tappable."""
    snow: bool = False
    """Whether the board's cold territories are in play, and so drawn under snow."""
