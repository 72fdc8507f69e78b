"""The journal as people read it. This needs no rules code."""

import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from referee.engine.narration import Line
from referee.store.journal import Journal
from referee.store.tables import EntryRow, GameRow

PAGE = 40


@dataclass(frozen=True, slots=True)
class LogEntry:
    """One entry, without its input or its snapshot."""

    number: int
    at: float
    actor: str
    kind: str
    turn: int
    lines: list[Line]
    undone: bool = False

    @classmethod
    def of(cls, entry: EntryRow, undone: bool = False, lines: list[Line] | None = None) -> "LogEntry":
        lines = lines or [Line.model_validate(line) for line in entry.lines]
        return cls(entry.number, entry.at, entry.actor, entry.kind, entry.turn, lines, undone)

    @property
    def mark(self) -> str:
        """Names it to a player, who under fog must not learn its number."""
        return f"{zlib.crc32(f'{self.number} {self.at}'.encode()):08x}"

    def as_read_by(self, seat: str | None, over: bool) -> "LogEntry":
        readable = [line for line in self.lines if line.to is None or line.readable_by(seat, over=over)]
        return self if len(readable) == len(self.lines) else replace(self, lines=readable)


def is_over(game: GameRow) -> bool:
    return game.summary.get("winners") is not None


def log_entries(journal: Journal, game: str, first: int, last: int) -> list[LogEntry]:
    """Unfiltered: these hold secrets."""
    entries, undone = journal.entries(game, first, last)
    return [LogEntry.of(entry, entry.number in undone) for entry in entries]


def going_back(journal: Journal, game: str, newest: int, page: int = PAGE) -> Iterator[LogEntry]:
    """Unfiltered too. They are fetched a page at a time, so play goes on meanwhile."""
    for last in range(newest, 0, -page):
        yield from reversed(log_entries(journal, game, last - page + 1, last))


def read_by(newest_first: Iterable[LogEntry], seat: str | None, over: bool) -> Iterator[LogEntry]:
    """What was private to a seat before its player arrived was somebody else's."""
    for logged in newest_first:
        yield logged.as_read_by(seat, over)
        if not logged.undone and seat in arrivals(logged.lines):
            seat = None


def arrivals(lines: Iterable[Line]) -> list[str]:
    return [line.seats[0] for line in lines if line.kind == "arrival"]


def read_log(
    journal: Journal, game: GameRow, seat: str | None, *, umpiring: bool = False
) -> Iterator[LogEntry]:
    """All that a seat, or the room, may read, the newest first."""
    entries = read_by(going_back(journal, game.id, game.entries), seat, umpiring or is_over(game))
    return (logged for logged in entries if logged.lines)
