"""The position: who holds what, the columns on the march, and the cards."""

from math import ceil
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from referee.engine.step import Step
from referee.engine.world import MOST_UNITS, Model, Units
from referee.games.concurrent.settings import ConcurrentSettings
from referee.kit.game import BoardWorld

Phase = Literal["Deal", "Starting armies", "Orders", "Battles", "Surges", "Movement", "Cards"]
Some = Annotated[int, Field(ge=1, le=MOST_UNITS)]


class Column(Model):
    """Units that have left one country to attack another."""

    owner: str
    origin: str
    target: str
    units: Some
    surge: bool = False


def disband(columns: list[Column], column: Column) -> None:
    """`list.remove` would compare every column before it, field by field."""
    columns[:] = [other for other in columns if other is not column]


class Surge(Model):
    origin: str
    target: str
    units: Some | None = None
    """The most that go; None for all but one."""

    @property
    def size(self) -> str:
        return f"up to {self.units}" if self.units else "all but 1"


class Conquest(Model):
    place: str
    winner: str
    loser: str


class ConcurrentWorld(BoardWorld):
    settings: ConcurrentSettings
    phase: Phase = "Deal"
    owner: dict[str, str] = {}
    """The holder of every country in play."""
    units: dict[str, Units] = {}
    """Each garrison. It is 0 only while invaders fight over the spoils."""
    hands: dict[str, list[str]] = {}
    """Secret, but for their sizes. A card's id is its country's, and the rest of the cards are the deck."""
    sets_traded: int = Field(default=0, ge=0)
    out: list[str] = []

    columns: list[Column] = []
    surges: dict[str, Surge] = {}
    """Revealed, and waiting for the other battles to end."""
    conquests: list[Conquest] = []
    all_at_once: bool = False
    """The GM wants the rest of this round's battles fought without a pause."""

    @model_validator(mode="after")
    def _is_on_the_board(self) -> Self:
        marches: list[Column | Surge] = [*self.columns, *self.surges.values()]
        ends = {end for march in marches for end in (march.origin, march.target)}
        if not ends <= self.owner.keys() == self.units.keys() <= self.board.at.keys():
            raise ValueError("the position doesn't match the board")
        return self

    def held(self, seat: str) -> list[str]:
        return [place for place, owner in self.owner.items() if owner == seat]

    def strength(self, seat: str) -> int:
        marching = sum(column.units for column in self.columns if column.owner == seat)
        return marching + sum(self.units[place] for place in self.held(seat))

    def hand(self, seat: str) -> list[str]:
        return self.hands.get(seat, [])

    def is_out(self, seat: str) -> bool:
        return seat in self.out

    @property
    def playing(self) -> list[str]:
        """The seats that hold a country."""
        owners = set(self.owner.values())
        return [seat for seat in self.seats if seat in owners]

    @property
    def goal(self) -> int:
        """How many countries win: the agreed share, rounded up (C21)."""
        return ceil(len(self.owner or self.board.territories) * self.settings.share / 100)

    @property
    def is_fighting(self) -> bool:
        return self.phase in ("Battles", "Surges")

    def neighbours(self, place: str) -> list[str]:
        return [other for other in self.board.neighbours[place] if other in self.owner]

    def targets(self, place: str) -> list[str]:
        """The countries that can be attacked from this one."""
        owner, ours = self.owner, self.owner[place]
        return [other for other in self.board.neighbours[place] if owner.get(other, ours) != ours]

    def against(self, place: str) -> list[Column]:
        return [column for column in self.columns if column.target == place]

    def put(self, place: str, owner: str, units: int) -> None:
        self.owner[place] = owner
        self.units[place] = min(units, MOST_UNITS)

    def called(self, place: str) -> str:
        return self.board.called(place)

    def route(self, origin: str, target: str) -> str:
        return f"{self.called(origin)} to {self.called(target)}"


Steps = list[Step[ConcurrentWorld]]
