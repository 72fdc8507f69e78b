"""The laid board: the pieces as last confirmed on the real table. Like the dice ledger, it never rewinds."""

from typing import Annotated

from pydantic import Field

from referee.engine.pieces import Piece
from referee.engine.world import Model


class Chore(Model):
    """One line of the to-do list: one owner's work at one place."""

    id: str
    """Differs as soon as the line does, so a tick can only ever be for the line that was read."""
    place: str
    owner: str
    """Whose list it is on; empty for what is nobody's."""
    name: str
    holding: str
    """What the place should end up holding."""
    way: str
    changes: list[tuple[Piece, int]]
    """All that doing it changes on the table, at the places that it fetches from too."""


class Ticked(Model):
    chore: Chore
    tap: int
    """Lines that were ticked at one tap share this number."""
    moment: tuple[int, int]
    """The position that held at the time: its entry, and how often the game had been rewound."""


class Laid(Model):
    """games/ID/laid.json"""

    pieces: list[tuple[Piece, Annotated[int, Field(ge=1)]]] = []
    painted: list[tuple[Piece, Annotated[int, Field(ge=1)]]] = []
    """The pieces with which the game was last started from a position."""
    physical: bool = True
    """False when the club has no physical board, and so nothing to do."""
    ticked: list[Ticked] = []
    """The latest, which can be taken back."""
    stamps: dict[str, int] = {}
    """How often each line has been ticked or taken back. A line that comes round again is a new one."""
