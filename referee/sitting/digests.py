"""The facts that news is made of. Each is read once, and each viewer's digest only takes in what is new."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal

from referee.engine.events import BattleEnded, Captured, Corrected, Eliminated, Event, Lost, Paid
from referee.engine.narration import Line
from referee.engine.scene import Icon
from referee.engine.world import GM, World
from referee.sitting.log import LogEntry
from referee.store.database import Database
from referee.store.queries import narration

REACH = 2_000
"""What happened more entries ago than this is history, and no longer news."""

_NEVER_NEWS = (
    "chore",
    "card",
    "deal",
    "exchange",
    "orders",
    "reminder",
    "reveal",
    "roll",
    "seat",
    "turn",
)
_MOST_OTHERS = 60

Tone = Literal["loss", "gain", "plain"]


@dataclass(frozen=True, slots=True)
class Item:
    text: str
    weight: int
    entry: int
    """The last entry that it tells of."""
    icon: Icon
    owner: str = ""
    """Whose colours it wears: the other party, or on the console whoever came off best."""
    tone: Tone = "plain"
    stakes: dict[str, str] = field(default_factory=dict)
    """What it means for the viewer now, each with the places meant, unless that is all of them."""
    detail: str = ""
    """For the full list: every place, where the text names only some, or how a battle went."""

    @property
    def meanings(self) -> list[str]:
        return [f"{places}: {meaning}" if places else meaning for meaning, places in self.stakes.items()]


@dataclass(frozen=True, slots=True)
class News:
    items: list[Item]
    entry: int
    """What dismissing it quotes."""


@dataclass(frozen=True, slots=True)
class Fact:
    entry: int
    actor: str
    event: Event
    text: str
    to: list[str] | None
    seats: list[str]
    places: list[str]
    unbidden: bool
    turn: int

    def is_news_to(self, viewer: str) -> bool:
        """What came straight of a viewer's own input is not, unless another took something of theirs."""
        if self.actor != viewer or self.unbidden:
            return True
        if self.event.kind == "betrayal":
            return viewer == GM
        if isinstance(self.event, Captured):
            return self.event.loser == viewer and self.event.winner is not None
        return isinstance(self.event, Eliminated) and self.event.seat == viewer


@dataclass(slots=True)
class Digest:
    """What one viewer may know of all that has happened since their mark."""

    viewer: str
    mark: int
    captures: dict[str, list[tuple[Fact, Captured]]] = field(default_factory=dict)
    """Each place's changes of hands, from the first that was news."""
    battles: list[tuple[Fact, BattleEnded]] = field(default_factory=list)
    losses: list[tuple[Fact, Lost]] = field(default_factory=list)
    others: dict[tuple[str, ...], Fact] = field(default_factory=dict)
    """The rest that concerns this viewer. A later fact about the same thing takes an earlier one's place."""
    abroad: dict[tuple[str, ...], Fact] = field(default_factory=dict)
    """The latest of what doesn't, which is news only if the game says that it matters to them."""
    corrected: int = 0
    """The entry of the last correction."""
    written: tuple[World, News | None] | None = None
    """The world in which it was last put into words, and those words."""

    def take_in(self, fact: Fact) -> None:
        viewer, event = self.viewer, fact.event
        if fact.to is not None and viewer not in fact.to:
            return
        self.written = None
        if isinstance(event, Corrected):
            self.corrected = fact.entry
        if isinstance(event, Captured) and (event.place in self.captures or fact.is_news_to(viewer)):
            self.captures.setdefault(event.place, []).append((fact, event))
        elif not fact.is_news_to(viewer):
            return
        elif isinstance(event, BattleEnded) and viewer in (GM, event.winner, *event.allies, *event.losers):
            self.battles.append((fact, event))
        elif isinstance(event, Lost) and viewer in (GM, event.owner):
            self.losses.append((fact, event))
        else:
            kept = self.others if self._concerns(fact) else self.abroad
            subject = (event.kind, *fact.seats, *fact.places)
            if event.kind in ("note", "treaty", "warning", "correction", "rules", "undo"):
                subject += (fact.text,)
            kept.pop(subject, None)
            kept[subject] = fact
            if len(self.abroad) > _MOST_OTHERS:
                del self.abroad[next(iter(self.abroad))]

    def _concerns(self, fact: Fact) -> bool:
        event = fact.event
        if event.kind in (
            "elimination",
            "promotion",
            "arrival",
            "departure",
            "treaty",
            "correction",
            "rules",
            "fortune",
            "betrayal",
            "undo",
            "contact",
        ):
            return True
        if isinstance(event, Paid):
            return event.purpose in ("plunder", "bargain") and self.viewer in (GM, event.payer, event.payee)
        about = ("absent", "ambush", "continent", "kingdom", "menace", "note", "peek", "raid", "warning")
        return event.kind == "returned" or (event.kind in about and self.viewer in (GM, *fact.seats))


class Digests:
    """One game's facts. It holds secrets, and is used under its sitting's lock."""

    def __init__(self, database: Database, game: str, entries: int) -> None:
        self._database = database
        self._game = game
        self._facts: list[Fact] = []
        self._first = entries + 1
        self._last = entries
        """The entries that have been read."""
        self._digests: dict[str, tuple[Digest, int]] = {}
        """Each with the number of facts that it has been through."""

    def add(self, logged: LogEntry, undoes: int | None) -> None:
        """Take in an entry that has just been stored."""
        self._last = logged.number
        if undoes and any(fact.entry == undoes for fact in self._facts):
            self._keep([fact for fact in self._facts if fact.entry != undoes])
        self._facts += _facts_in(logged.number, logged.actor, logged.lines)
        if self._last - self._first > REACH * 1.25:
            self._first = self._last - REACH + 1
            self._keep([fact for fact in self._facts if fact.entry >= self._first])

    def digest(self, viewer: str, mark: int) -> Digest:
        if (first := max(mark, self._last - REACH) + 1) < self._first:
            self._keep([*self._read(first, self._first - 1), *self._facts])
            self._first = first
        digest, done = self._digests.get(viewer, (None, 0))
        if digest is None or digest.mark != mark:
            digest = Digest(viewer, mark)
            done = 0
        for fact in self._facts[done:]:
            # What went before a what-if game, a clean map or a player's own arrival is no news.
            kind = fact.event.kind
            if kind in ("branch", "cleared") or (kind == "arrival" and viewer in fact.seats[:1]):
                digest = Digest(viewer, mark)
            elif fact.entry > mark:
                digest.take_in(fact)
        self._digests[viewer] = digest, len(self._facts)
        return digest

    def _keep(self, facts: list[Fact]) -> None:
        self._facts = facts
        self._digests = {}

    def _read(self, first: int, last: int) -> Iterator[Fact]:
        for told in narration(self._database, self._game, first, last):
            if not told.undone:
                # Release 1.0.0 stored no events, so its games open with no backlog.
                wanted = (x for x in told.lines if "event" in x and x["event"]["kind"] not in _NEVER_NEWS)
                yield from _facts_in(told.number, told.actor, map(Line.model_validate, wanted))


def _facts_in(entry: int, actor: str, lines: Iterable[Line]) -> Iterator[Fact]:
    for line in lines:
        event = line.event
        # An undo is news only if it names seats.
        if event and event.kind == "undo" and not line.seats:
            continue
        # Land that is shared out while setting up is neither won nor lost.
        if event and event.kind not in _NEVER_NEWS and (line.turn or not isinstance(event, Captured)):
            yield Fact(
                entry, actor, event, line.text, line.to, line.seats, line.places, line.unbidden, line.turn
            )
