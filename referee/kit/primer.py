"""What a newcomer is told of a game: a card to read in a minute, a summary, and advice for each step."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from referee.engine.scene import Icon, Token
from referee.engine.step import Step

MOST_WORDS = 110
"""On the card. Its headings and its button bring that to 120 at most."""


@dataclass(frozen=True, slots=True)
class Point:
    """A few words beside a picture. A token with no owner is drawn in the reader's own colour."""

    picture: Icon | Token
    text: str


@dataclass(frozen=True, slots=True)
class Primer:
    """Everybody reads the same one, so it holds only what is public."""

    goal: str
    turn: Sequence[Point]
    """The parts of a turn, in order."""
    key: Sequence[Point] = ()
    """What the counters mean."""
    summary: Mapping[str, str] = field(default_factory=dict)
    """A paragraph under each heading, for the top of the rules page and for the play sheet."""
    advice: Mapping[type[Step[Any]], str] = field(default_factory=dict)
    """One line for each kind of step, which a player is shown the first time that it asks them."""

    @property
    def words(self) -> int:
        """How many the card has."""
        return sum(len(text.split()) for text in (self.goal, *(p.text for p in (*self.turn, *self.key))))
