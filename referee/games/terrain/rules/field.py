"""The grid of nine, the field that comes out of it, and what each looks like to the room."""

from dataclasses import dataclass
from typing import ClassVar, Literal

from referee.engine.blocks import Block, Picture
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

    def picture(self) -> Block:
        sides = f"{self.north.name} has the north edge and {self.south.name} the south"
        shown = self.model_copy(update={"laid": Laid(card=self.laid.face)})
        return Picture(shown, f"{self.name or 'The battlefield'}: {self.laid.card.contents}. {sides}.")


@dataclass(frozen=True, slots=True)
class Grid:
    """A picture of the nine places. One with no card in `faces` is drawn face down."""

    drawn_by: ClassVar[str] = "referee.games.terrain.drawing.cards:draw_grid"

    faces: dict[str, Card]
    north: Seated
    south: Seated
    shape: tuple[float, float]
    lit: str = ""
    """A column, a row or one place, which stands out from the rest."""


@dataclass(frozen=True, slots=True)
class Edged:
    """A picture of one card, with each commander's colour along his edge."""

    drawn_by: ClassVar[str] = "referee.games.terrain.drawing.cards:draw_edged"

    face: Card
    north: Seated
    south: Seated
