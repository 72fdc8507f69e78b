"""Starts that a club writes for itself. A game declares them, and is given a library, files and an editor."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeVar

from referee.boards.model import Board
from referee.engine.scene import Scene
from referee.engine.world import Model, Name
from referee.kit.facts import Part


class Scenario(Model):
    """Subclass it. Each holds its own copy of its board, so that no edit of a board can spoil it."""

    format: Literal[1] = 1
    title: Name
    board: Board


S = TypeVar("S", bound=Scenario)


@dataclass(frozen=True)
class Paste(Generic[S]):
    """A part of a scenario that comes from a spreadsheet."""

    what: str
    """With its article: "an order of battle"."""
    hint: str
    read: Callable[[S, str], str]
    """Changes the scenario and says what it did, or raises a `Refusal`."""


@dataclass(frozen=True, kw_only=True)
class Scenarios(Generic[S]):
    """The one that the GM chooses reaches `Game.start` as `Setup.scenario`."""

    model: type[S]
    shipped: Callable[[], Mapping[str, S]]
    """By id. The first is the usual one."""
    plain: Callable[[Board, int], S]
    """A start on any board, for so many sides."""
    sides: Callable[[S], Mapping[str, str]]
    """Their names by seat."""
    scene: Callable[[S, bool], Scene]
    """(scenario, with its secrets) -> its map."""
    facts: Callable[[S, str], Sequence[Part]]
    """What can be edited at a place, on one of the `pages`, or for "" on the first page."""
    pages: Callable[[S], Mapping[str, str]]
    """The titles of its other pages, by id."""
    of_world: Callable[[Any], S]
    """The scenario of a world that has just begun, from which a solo player can play it again."""
    paste: Paste[S] | None = None
