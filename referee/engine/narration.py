"""What a step says happened. Lines are stored finished, so reading a game needs no rules."""

from collections.abc import Sequence
from typing import Literal, Self

from pydantic import Field, model_validator

from referee.engine.dice import Rolled, Throw
from referee.engine.events import Event
from referee.engine.tags import event_from_tag
from referee.engine.world import Model

Depth = Literal["headline", "event", "detail"]
"""Headlines make the gazette, events tell the story, and details hold every die."""


class Luck(Model):
    """How a roll went for one owner, in the game's own units (hits, units won). More is better."""

    owner: str
    expected: float
    actual: float


class Line(Model):
    # Lines are read by the thousand, and pydantic makes a new list more quickly than it copies a default.
    text: str
    depth: Depth = "event"
    to: list[str] | None = None
    """The seats that may read it; None for everybody."""
    until_end: bool = False
    """A private line that becomes public when the game is over."""
    rule: str = ""
    why: str = ""
    """The arithmetic behind the numbers in it."""
    event: Event | None = None
    """What happened, as facts. It is exactly as secret as the line."""
    tag: str = ""
    """The line's kind in exported records. Release 1.0.0 had no events, and told history by this."""
    seats: list[str] = Field(default_factory=list)
    places: list[str] = Field(default_factory=list)
    dice: list[Throw] = Field(default_factory=list)
    chance: float | None = None
    """How likely this result was."""
    luck: list[Luck] = Field(default_factory=list)
    size: int = 0
    """A battle's strength engaged, by which the great ones are found."""
    photo: str = ""
    """The id of a stored photo, on a note."""
    turn: int = 0
    unbidden: bool = False
    """It came of the computer's play, or of others' sealed orders, and not just of its entry's input."""

    @model_validator(mode="after")
    def _tagged(self) -> Self:
        if self.event and not self.tag:
            self.tag = self.event.tag
        return self

    @property
    def fact(self) -> Event | None:
        """Its event, or the one that its tag stands for if it was stored without."""
        if self.event or not self.tag:
            return self.event
        return event_from_tag(self.tag, self.seats, self.places, self.size, headline=self.depth == "headline")

    @property
    def kind(self) -> str:
        """The kind of its fact; empty if it reports none."""
        return fact.kind if (fact := self.fact) else ""

    def readable_by(self, seat: str | None, *, over: bool = False) -> bool:
        return self.to is None or seat in self.to or (over and self.until_end)


class Say:
    """Collects lines. The lab passes one that isn't `listening`, and steps may then skip costly prose."""

    def __init__(self, *, listening: bool = True) -> None:
        self.listening = listening
        self.lines: list[Line] = []
        self.turn = 0

    def __call__(
        self,
        text: str,
        *,
        depth: Depth = "event",
        to: str | Sequence[str] | None = None,
        until_end: bool = False,
        rule: str = "",
        why: str = "",
        event: Event | None = None,
        tag: str = "",
        seats: Sequence[str] = (),
        places: Sequence[str] = (),
        dice: Rolled | Sequence[Throw] = (),
        chance: float | None = None,
        luck: Sequence[Luck] = (),
        size: int = 0,
    ) -> None:
        if not self.listening:
            return
        throws = dice.throws if isinstance(dice, Rolled) else dice
        line = Line(
            text=text,
            depth=depth,
            to=None if to is None else [to] if isinstance(to, str) else list(to),
            until_end=until_end,
            rule=rule,
            why=why,
            event=event,
            tag=tag,
            seats=list(seats),
            places=list(places),
            dice=[shown(throw) for throw in throws],
            chance=chance,
            luck=list(luck),
            size=size,
            turn=self.turn,
        )
        line.event = line.fact
        self.lines.append(line)

    def chore(self, owner: str, text: str, *places: str) -> None:
        """Something for an owner to change on the physical board; it shows on their tick-list."""
        self(text, depth="detail", tag="chore", seats=[owner], places=places)


def shown(throw: Throw) -> Throw:
    """A throw fit to show: one entered as just its result has no faces of its own."""
    return throw.model_copy(update={"faces": []}) if throw.source == "result" else throw
