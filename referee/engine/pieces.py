"""What physically stands on the table: figures, markers, chips and pencil marks, counted by place."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Generic, NamedTuple

from referee.engine.scene import Icon
from referee.engine.step import W


class Piece(NamedTuple):
    """Things that look alike and stand in one place. Every part is an id, and is stored."""

    place: str
    """A territory, an ocean or a border."""
    owner: str
    """Empty for what is nobody's, such as a road."""
    figure: str
    pose: str = ""
    facing: str = ""
    """The place that it points at."""


Pieces = Counter[Piece]


@dataclass(frozen=True, slots=True)
class Figure:
    one: str
    many: str = ""
    icon: Icon = ""
    carried: bool = True
    """Whether a hand moves it from place to place. A marker or a road is only put on and taken off."""
    unique: bool = False
    """Its owner has no spare, so it is fetched from wherever it stands."""
    written: bool = False
    """A number in pencil, whose count is the number."""


@dataclass(frozen=True)
class PieceSet(Generic[W]):
    on_the_table: Callable[[W], Pieces]
    """Public things only."""
    figures: Mapping[str, Figure]
    """In the order in which a place's holding is read out."""
    poses: Mapping[str, str] = field(default_factory=dict)
    """Each pose in words that can follow a figure's name: "on its side"."""
