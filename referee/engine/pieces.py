"""What physically stands on the table: figures, markers, chips and pencil marks, counted by place."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Generic, NamedTuple

from referee.engine.step import W

ANYWHERE = 10_000
"""The reach of a figure that has no spare, and so is fetched from wherever it stands."""


class Piece(NamedTuple):
    """Things that look alike and stand in one place. Every part is an id, and is stored."""

    place: str
    """A territory, an ocean, a border, or one of the piece set's own places."""
    owner: str
    """Empty for what is nobody's, such as a road."""
    figure: str
    pose: str = ""
    facing: str = ""
    """The place that it points at."""


Pieces = Counter[Piece]
"""How many there are of each."""


@dataclass(frozen=True, slots=True)
class Figure:
    """The words for one kind of piece in the to-do list. In `put_on` and `take_off`, {} is the pieces."""

    one: str
    many: str = ""
    reach: int = 0
    """From how many borders away it is quicker to move one than to take one from the box."""
    alone: str = ""
    """What a single one is called, where "1 marker" would read badly: "a marker"."""
    put_on: str = "put on {}"
    take_off: str = "take off {}"
    written: bool = False
    """A number in pencil, whose count is the number."""


@dataclass(frozen=True, slots=True)
class Pose:
    """Words for a way of standing. In each, {} is the figures and {to} is the place that they face."""

    shown: str
    taken: str
    left: str = "stand {} up"


@dataclass(frozen=True)
class PieceSet(Generic[W]):
    """A game's pieces: what should stand on the real table, and what to call it."""

    on_the_table: Callable[[W], Pieces]
    """Public things only."""
    figures: Mapping[str, Figure]
    """In the order in which a place's holding is read out."""
    poses: Mapping[str, Pose] = field(default_factory=dict)
    places: Mapping[str, str] = field(default_factory=dict)
    """The names of places beside the map, such as a track."""
    club_figure: Callable[[str], Figure] | None = None
    """For a game whose clubs add figures of their own: the words for one that isn't among `figures`."""
    usual: bool = True
    """False if few clubs lay the board out. Then nothing is listed to do until the GM asks for it."""

    def knowing(self, pieces: Iterable[Piece]) -> "PieceSet[W]":
        """With the club's figures among these pieces, which are read out first."""
        if not self.club_figure:
            return self
        own = sorted({piece.figure for piece in pieces} - self.figures.keys())
        return replace(self, figures={**{figure: self.club_figure(figure) for figure in own}, **self.figures})
