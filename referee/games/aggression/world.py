"""The position in Aggression, and the record of each finished game. Nothing in it is secret."""

from typing import Literal

from pydantic import Field

from referee.engine.step import Step
from referee.engine.world import MOST_UNITS, Model, Units
from referee.games.aggression.settings import AggressionSettings
from referee.kit.game import BoardWorld

Phase = Literal["opening", "deployment", "attack", "over"]


class Holding(Model):
    owner: str
    troops: int = Field(ge=1, le=MOST_UNITS)
    struck: bool = False
    """Crossed out by an attack."""


Holdings = dict[str, Holding]


class Blow(Model):
    """One attack."""

    seat: str
    origins: list[str]
    target: str


class Prospect(Model):
    """How a game ends, or would end with best play."""

    winner: str | None
    margin: int
    """The winner's lead in regions. It is 0 for a draw, and for a win on troops."""
    exact: bool = True


class Slip(Model):
    """An attack that was worse than the best."""

    number: int
    """Its place among the game's attacks, from 1."""
    better: str
    before: Prospect
    after: Prospect


class Review(Model):
    """The post-mortem, worked out once when a game ends."""

    start: Holdings
    played: list[Blow]
    best: list[Blow]
    prospect: Prospect
    """The result of `best`."""
    chances: dict[str, Prospect]
    """The best result that each seat could have forced at any point."""
    slips: list[Slip]
    turning: Slip | None = None
    mended: list[Blow] = []
    """The game as played up to the turning point, and best play from there."""
    unsolved: int = 0
    """How many of the first attacks were made in positions too large to solve."""
    corrected: bool = False
    """Whether `start` is the position after a correction, not after deployment."""


class Result(Model):
    winner: str | None
    regions: dict[str, int]
    troops: dict[str, int]
    review: Review


class AggressionWorld(BoardWorld):
    settings: AggressionSettings
    phase: Phase = "opening"
    first: str
    mover: str
    moved: list[str] = []
    """Who has moved in this turn."""
    skipped: str | None = None
    """Who has been told that they have no more moves in this phase."""
    holdings: Holdings = {}
    reserves: dict[str, Units] = {}
    spent: list[str] = []
    """Who has placed every troop, in the order in which they did."""
    blows: list[Blow] = []
    """The attacks since deployment, or since the last correction."""
    corrected: bool = False
    results: list[Result] = []
    hints: Literal["off", "asked", "on"] = "off"

    def other(self, seat: str) -> str:
        one, two = self.players
        return two.seat if seat == one.seat else one.seat

    @property
    def empty(self) -> list[str]:
        return [place for place in self.board.at if place not in self.holdings]

    @property
    def game_number(self) -> int:
        return len(self.results) if self.phase == "over" else len(self.results) + 1

    @property
    def first_attacker(self) -> str:
        return self.spent[0] if self.spent and self.settings.first_attack == "first to finish" else self.first

    def regions(self, seat: str) -> list[str]:
        """A seat's surviving regions."""
        return [place for place, held in self.holdings.items() if held.owner == seat and not held.struck]

    def troops(self, seat: str) -> int:
        return sum(self.holdings[place].troops for place in self.regions(seat))

    def pass_the_move(self) -> None:
        self.moved.append(self.mover)
        self.mover = self.other(self.mover)

    def can_place(self, seat: str) -> bool:
        return self.reserves[seat] > 0 and len(self.holdings) < len(self.board.at)


Steps = list[Step[AggressionWorld]]
