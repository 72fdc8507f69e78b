"""A whole game at one moment: the world, the agenda, and the answers to the front step."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Generic

from pydantic_core import to_jsonable_python

from referee.engine.asks import Ask
from referee.engine.step import AnyStep, Step, W, dump_step, load_step
from referee.engine.world import Model

FORMAT = 2


@dataclass(slots=True)
class Agenda:
    """Steps to come, the front one first. A parked battle has an agenda of its own."""

    steps: list[Step[Any]]
    title: str = ""
    number: int = 0
    answers: dict[str, Any] = field(default_factory=dict)
    absent: list[str] = field(default_factory=list)
    opened: int = 0
    """The journal entry at which the front step came up."""
    asks: dict[str, Ask] | None = None
    """The front step's asks, kept until the world changes. Not saved."""


class SavedAgenda(Model):
    steps: list[AnyStep]
    title: str = ""
    number: int = 0
    answers: dict[str, Any] = {}
    absent: list[str] = []
    opened: int = 0


class Save(Model):
    """A state as it is stored. The board is stored once, beside it."""

    format: int
    version: int = 1
    """The game's own, which rises when its world or its steps change shape."""
    package: str = ""
    """What to install, for a game from outside."""
    world: dict[str, Any]
    agendas: list[SavedAgenda]
    rolls: dict[str, int] = {}
    rolls_turn: int = 0


@dataclass(slots=True)
class State(Generic[W]):
    world: W
    agendas: list[Agenda]
    rolls: dict[str, int] = field(default_factory=dict)
    """How often each meaning has been rolled in the turn `rolls_turn`."""
    rolls_turn: int = 0
    version: int = 1
    package: str = ""

    def roll_key(self, meaning: str) -> str:
        """The ledger's key for the next roll with this meaning."""
        if self.rolls_turn != self.world.turn:
            self.rolls, self.rolls_turn = {}, self.world.turn
        return f"{self.world.turn}/{meaning}/{self.rolls.get(meaning, 0) + 1}"

    def next_roll(self, meaning: str) -> str:
        """Use that key up."""
        key = self.roll_key(meaning)
        self.rolls[meaning] = self.rolls.get(meaning, 0) + 1
        return key

    def dump(self) -> dict[str, Any]:
        agendas = [
            {
                "steps": [dump_step(step) for step in agenda.steps],
                "title": agenda.title,
                "number": agenda.number,
                "answers": to_jsonable_python(agenda.answers),
                "absent": list(agenda.absent),
                "opened": agenda.opened,
            }
            for agenda in self.agendas
        ]
        return {
            "format": FORMAT,
            "version": self.version,
            **({"package": self.package} if self.package else {}),
            "world": self.world.model_dump(mode="json"),
            "agendas": agendas,
            "rolls": dict(self.rolls),
            "rolls_turn": self.rolls_turn,
        }


def load_state(kind: type[W], saved: Mapping[str, Any], unsaved: Mapping[str, Any]) -> State[W]:
    """`unsaved` holds the world's fields that are stored apart, such as its board."""
    save = Save.model_validate(saved)
    agendas = [
        Agenda([load_step(s) for s in a.steps], a.title, a.number, a.answers, a.absent, a.opened)
        for a in save.agendas
    ]
    world = kind.model_validate({**save.world, **unsaved})
    return State(world, agendas, save.rolls, save.rolls_turn, save.version, save.package)
