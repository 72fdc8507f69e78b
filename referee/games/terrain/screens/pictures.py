"""What a card, the grid and the chosen field look like to the room."""

from dataclasses import dataclass
from typing import ClassVar

from referee.engine.blocks import Block, Group, Picture, Row, Text
from referee.games.terrain.rulebook import cite
from referee.games.terrain.rules.cards import Card
from referee.games.terrain.rules.field import Battlefield, Laid, Seated
from referee.games.terrain.rules.layout import measurements, tolerance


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


def card_picture(laid: Laid, north: Seated, south: Seated, heading: str = "") -> Picture:
    return Picture(Edged(laid.face, north, south), heading + laid.card.contents)


def field_picture(field: Battlefield) -> Picture:
    sides = f"{field.north.name} has the north edge and {field.south.name} the south"
    shown = field.model_copy(update={"laid": Laid(card=field.laid.face)})
    return Picture(shown, f"{field.name or 'The battlefield'}: {field.laid.card.contents}. {sides}.")


def set_up_blocks(field: Battlefield) -> list[Block]:
    """The chosen field, and where everything on it goes."""
    rows: list[Block] = [
        Row(line.what, detail=line.where) for line in measurements(field.laid.face, field.measure)
    ]
    rows.append(Text(tolerance(field), "muted", cite("T14")))
    return [field_picture(field), Group("Setting the table", rows, folded=True)]
