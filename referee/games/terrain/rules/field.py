"""The grid of nine, and the field that comes out of it."""

from typing import ClassVar, Literal

from referee.engine.world import Model
from referee.games.terrain.rules.cards import Card, Turn
from referee.games.terrain.rules.cupboard import Measure

Role = Literal["invader", "defender"]
ROLES: tuple[Role, Role] = ("invader", "defender")

COLUMNS, ROWS = "ABC", "XYZ"
CELLS = {"invader": ("AX", "BY", "CZ"), "defender": ("BX", "CY", "AZ"), "deck": ("CX", "AY", "BZ")}
"""Who fills which places (T1)."""


class Laid(Model):
    card: Card
    turn: Turn = 0

    @property
    def face(self) -> Card:
        """The card as it lies, without its author or its leaning (T12)."""
        return self.card.turned(self.turn).model_copy(update={"author": "", "favours": None})


class Seated(Model):
    """Whoever has one edge of the table."""

    owner: str
    name: str


class Battlefield(Model):
    drawn_by: ClassVar[str] = "referee.games.terrain.drawing.cards:draw_field"

    laid: Laid
    north: Seated
    south: Seated
    measure: Measure = "feet"
    leeway: int = 3
    name: str = ""
    """Empty until a battle has been fought on it."""
    cell: str = ""
