"""The parts of a position that aren't on the map: a treasury, a hand of cards, whose turn it is."""

from collections.abc import Mapping
from dataclasses import dataclass

from referee.engine.words import counted
from referee.engine.world import MOST_UNITS
from referee.kit.painting.position import Value


@dataclass(frozen=True, kw_only=True)
class _Fact:
    name: str
    label: str
    seat: str = ""
    """Whose it is; empty for a fact of the whole game."""
    secret: bool = False
    """It is shown only while it is being entered."""
    rule: str = ""
    hint: str = ""

    @property
    def id(self) -> str:
        return f"{self.seat}/{self.name}" if self.seat else self.name


@dataclass(frozen=True, kw_only=True)
class Number(_Fact):
    """A whole number, such as a treasury. `Position.number` reads it."""

    usual: int = 0
    most: int = MOST_UNITS

    def allows(self, value: object) -> bool:
        return isinstance(value, int) and 0 <= value <= self.most

    def shown(self, value: Value) -> str:
        return str(value)


@dataclass(frozen=True, kw_only=True)
class Pick(_Fact):
    """One of some options, such as whose turn it is. `Position.pick` reads it."""

    options: Mapping[str, str]
    """Labels by id."""
    usual: str = ""
    """Empty if the GM must choose."""

    def allows(self, value: object) -> bool:
        return isinstance(value, str) and value in self.options

    def shown(self, value: Value) -> str:
        return self.options.get(str(value), "Not chosen")


@dataclass(frozen=True, kw_only=True)
class Several(_Fact):
    """Any of some options, such as a hand of cards. `Position.several` reads it."""

    options: Mapping[str, str]
    one: str
    """What each is called: "card"."""

    @property
    def usual(self) -> list[str]:
        return []

    def allows(self, value: object) -> bool:
        return isinstance(value, list) and len(value) == len(self.options.keys() & set(value))

    def shown(self, value: Value) -> str:
        return counted(len(value) if isinstance(value, list) else 0, self.one)


Fact = Number | Pick | Several
"""What a canvas's `facts` gives."""
