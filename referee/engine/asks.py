"""The one way to wait: a step asks for a decision, a roll or a draw."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, ClassVar

from typing_extensions import TypeVar

from referee.engine.dice import Pool, Rolled

A = TypeVar("A", default=Any)
"""The type of an answer."""


@dataclass(slots=True)
class Decision:
    """A choice that one seat must make. A typed step makes it with `self.decision`."""

    seat: str
    """A player's seat, `GM` or `CLUB`."""
    what: str
    """Public, and short enough to follow a name: "orders", "move"."""
    answer: Any
    """The answer's type: a `Model`, a union of them, or a plain type. Never None."""
    secret: bool = False
    """The form shows something that only this seat may know, so the console covers it."""
    sealed: bool = False
    """The answer stays private, and can be changed, until the step has all of its answers."""
    last: bool = False
    """Opens only when the step's other asks are answered, as a reveal does."""
    instead_of: tuple[str, ...] = ()
    """Makes this a short cut, by which the GM answers for these seats at once.

    Nobody waits for a short cut, and once it is taken the step needs no other answer.
    """
    takes_result: bool = False
    """Its form can also take the result of the real dice that it orders: see `referee.engine.results`."""
    unattended: Any = None
    """The GM's answer when they have asked for rounds to resolve by themselves."""


@dataclass(slots=True)
class Roll:
    """One or more pools rolled together. The step receives a `Rolled`."""

    seat: str
    what: str
    pools: list[Pool]
    secret: bool = False

    answer: ClassVar[Any] = Rolled
    sealed: ClassVar[bool] = False
    last: ClassVar[bool] = False
    instead_of: ClassVar[tuple[str, ...]] = ()


@dataclass(slots=True)
class Draw:
    """Cards drawn, or lots cast, without replacement. The step receives the ids in the order drawn.

    The draws of one step share a deck, so the app never gives two of them the same card.
    """

    seat: str
    what: str
    deck: dict[str, str]
    """Each card's id and label. Whoever types in a real draw sees the labels."""
    count: int
    meaning: str
    secret: bool = False
    held: Collection[str] = ()
    """Cards of `deck` that are in other hands, which the app never draws.

    Leaving them out, or refusing one that is typed in, would give those hands away.
    """
    by_app: bool = False
    """Somebody has just asked the app to draw, so it does, even at a table that uses real dice."""

    answer: ClassVar[Any] = list[str]
    sealed: ClassVar[bool] = False
    last: ClassVar[bool] = False
    instead_of: ClassVar[tuple[str, ...]] = ()


Ask = Decision | Roll | Draw


class Answers(dict[str, A]):
    """A step's answers by key, each of the type that its ask named."""

    absent: tuple[str, ...] = ()
    """The keys that the step's own stand-in answered, because their player was missing."""

    def first(self, otherwise: A) -> A:
        """For a step that needs just one answer, from whichever seat or short cut gives it."""
        return next(iter(self.values()), otherwise)
