"""What can be painted on a game's map: its layers, and the kinds of piece in each."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from referee.engine.scene import Icon
from referee.engine.words import counted, listed
from referee.engine.world import MOST_UNITS
from referee.kit.painting.position import Stack


@dataclass(frozen=True, slots=True)
class Kind:
    """One kind of piece that can be painted, with its name for one and for many."""

    id: str
    one: str
    many: str = ""
    icon: Icon = ""
    short: str = ""
    """Its button's label, where the name is too long for one."""
    role: Literal["troops", "fixture", "mark"] = "troops"
    """Troops hold ground, and a fixture only stands there. A mark is on or off, and is no piece."""
    most: int = MOST_UNITS
    like: str = ""
    """The plain kind of which this is a variant. A variant has no button of its own, and counts as that."""
    changes: Mapping[str, str] = field(default_factory=dict)
    """The variants that one of these can be made into, by their buttons' labels."""

    def named(self, count: int) -> str:
        return self.one if self.role == "mark" else counted(count, self.one, self.many)


@dataclass(frozen=True)
class Layer:
    """A sort of stack: a territory's garrison, its raiders, a force on a border."""

    id: str
    title: str
    kinds: Sequence[Kind] = ()
    """With none, it is there or it isn't, and is nobody's: a road."""
    on: Literal["territory", "ocean", "border", "crossing"] = "territory"
    """A crossing is a border with a direction."""
    icon: Icon = ""
    typed: str = ""
    """The kind that comes in numbers, and so has the keypad."""
    assumed: str = ""
    """The kind of which one stands there until the GM says what does."""
    lanes_only: bool = False
    prompt: str = ""

    @cached_property
    def kind(self) -> dict[str, Kind]:
        return {kind.id: kind for kind in self.kinds}

    def assumes(self, stack: Stack) -> bool:
        said = any(self.kind[kind].role == "troops" for kind in stack.counts)
        return bool(self.assumed and stack.owner) and not said

    def filled(self, stack: Stack) -> Stack:
        """With what is assumed."""
        if not self.assumes(stack):
            return stack
        return stack.model_copy(update={"counts": stack.counts | {self.assumed: 1}})

    def described(self, stack: Stack) -> str:
        return listed(kind.named(count) for kind in self.kinds if (count := stack.count(kind.id)))
