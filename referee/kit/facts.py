"""The facts of a position that can be edited. Each knows its value, its range and how to set it."""

from collections.abc import Callable, Iterator, Mapping, MutableMapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import partial
from typing import Any

from referee.engine.blocks import Block
from referee.engine.errors import Refusal
from referee.engine.scene import Icon
from referee.engine.words import printable
from referee.engine.world import LONGEST_NAME, MOST_UNITS, World
from referee.kit.page import Looks

__all__ = [
    "Choice",
    "Count",
    "Editable",
    "Links",
    "Part",
    "Section",
    "Words",
    "action",
    "attribute",
    "entry",
    "owner_choice",
    "switch",
    "typed",
]

Value = bool | int | str


@dataclass(slots=True)
class Editable:
    """A value, and the function that sets it. `attribute` and `entry` make the usual ones."""

    name: str
    """Tells it from the other facts on its page. It is never shown."""
    value: Any
    set: Callable[[Any], object]


def attribute(thing: object, name: str, within: str = "") -> Editable:
    """`within` tells it from the same attribute of another thing."""
    return Editable(
        f"{within}/{name}" if within else name, getattr(thing, name), partial(setattr, thing, name)
    )


def entry(name: str, mapping: MutableMapping[str, Any], key: str, default: Value = 0) -> Editable:
    """One key of a dict. `name` tells it from the same key of another."""
    return Editable(f"{name}/{key}", mapping.get(key, default), partial(mapping.__setitem__, key))


@dataclass(slots=True)
class Count:
    """A whole number, with a stepper."""

    label: str
    of: Editable
    _: KW_ONLY
    least: int = 0
    most: int = MOST_UNITS
    by: Sequence[int] = (-1, 1)
    keys: int = 0
    """The numbers from 1 to this also get a key each."""
    also: Mapping[Value, str] = field(default_factory=dict)
    """More buttons beside the stepper, as labels by value."""
    shown: str = ""
    """In place of the bare number."""
    detail: str = ""
    icon: Icon = ""
    owner: str = ""

    def allows(self, value: Value) -> bool:
        # One that is already out of range can still be brought back a step at a time.
        in_range = type(value) is int and self.least <= value <= max(self.most, self.of.value)
        return in_range or any(type(other) is type(value) and other == value for other in self.also)


@dataclass(slots=True)
class Choice:
    """One of a few values, each with a button."""

    label: str
    of: Editable
    options: Mapping[Any, str]
    """Labels by value."""
    columns: int = 0
    coloured: bool = False
    """The values are owners."""
    looks: Mapping[Any, Looks] = field(default_factory=dict)
    """More of some buttons, by value. One with a refusal stays in its place, dimmed."""

    def allows(self, value: Value) -> bool:
        offered = any(type(option) is type(value) and option == value for option in self.options)
        return offered and not self.looks.get(value, {}).get("refusal")


def owner_choice(label: str, of: Editable, world: World, owners: Sequence[str], nobody: str = "") -> Choice:
    """With `nobody`, the empty string is on offer too, under that label."""
    options = {owner: world.name(owner) for owner in owners} | ({"": nobody} if nobody else {})
    return Choice(label, of, options, coloured=True)


def switch(label: str, of: Editable, on: str = "Yes", off: str = "No") -> Choice:
    """A choice of true or false."""
    return Choice(label, of, {True: on, False: off}, 2)


def action(
    label: str, name: str, do: Callable[[Any], object], options: Mapping[Any, str], *, coloured: bool = False
) -> Choice:
    """Buttons that each do something once, such as adding a piece of their kind."""
    return Choice(label, Editable(name, None, do), options, coloured=coloured)


@dataclass(slots=True)
class Amount:
    """A secret count, to which the GM adds without seeing it. `of.set` is given the amount to add."""

    label: str
    of: Editable
    most: int = MOST_UNITS

    def allows(self, value: Value) -> bool:
        return type(value) is int and 0 < abs(value) <= self.most


@dataclass(slots=True)
class Ranking:
    """An order of preference. `of.value` lists it, and `of.set` is given the one to bring a place sooner."""

    of: Editable
    icons: Mapping[str, Icon] = field(default_factory=dict)

    def allows(self, value: Value) -> bool:
        return value in self.of.value[1:]


def ranking(name: str, order: Sequence[str], keep: Callable[[list[str]], object]) -> Editable:
    """For a `Ranking`. `keep` is given the whole new order."""

    def bring_sooner(item: str) -> None:
        others = [other for other in order if other != item]
        others.insert(order.index(item) - 1, item)
        keep(others)

    return Editable(name, order, bring_sooner)


@dataclass(slots=True)
class Words:
    """Text. A single line can't be empty."""

    label: str
    of: Editable
    _: KW_ONLY
    longest: int = LONGEST_NAME
    lines: int = 1
    button: str = "Keep"

    def __post_init__(self) -> None:
        self.of = Editable(self.of.name, self.of.value, partial(self._tidied, self.of.set))

    def _tidied(self, keep: Callable[[str], object], text: str) -> None:
        text = printable(text) if self.lines > 1 else " ".join(printable(text).split())
        if len(text) > self.longest:
            raise Refusal(f"{self.label}: the limit is {self.longest:,} characters.")
        if not text and self.lines == 1:
            raise Refusal(f"{self.label}: type something first.")
        keep(text)

    def allows(self, value: Value) -> bool:
        return isinstance(value, str)


def typed(label: str, button: str, do: Callable[[str], object]) -> Words:
    """An empty field, and a button that does something with what is typed, such as adding a thing."""
    return Words(label, Editable(label, None, do), button=button)


@dataclass(slots=True)
class Links:
    """Buttons that open other pages."""

    label: str
    pages: Mapping[str, str]
    """Labels by page."""
    owners: Mapping[str, str] = field(default_factory=dict)


@dataclass(slots=True)
class Section:
    """Parts under a title. A folded one opens at a tap."""

    title: str
    parts: Sequence["Part"]
    folded: bool = False


Fact = Count | Choice | Amount | Ranking | Words
Part = Fact | Links | Section | Block
"""A page of a correction may also hold any plain block, such as a warning."""


def facts_in(parts: Sequence[Part]) -> Iterator[Fact]:
    for part in parts:
        if isinstance(part, Section):
            yield from facts_in(part.parts)
        elif isinstance(part, Fact):
            yield part
