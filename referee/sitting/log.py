"""The journal as people read it. This needs no rules code."""

import zlib
from collections.abc import Iterator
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


def read_log(
    journal: Journal, game: GameRow, seat: str | None, *, newest_first: bool = False, umpiring: bool = False
) -> Iterator[LogEntry]:
    """All that a seat, or the room, may read. It is fetched a page at a time, so play goes on meanwhile."""
    lasts = range(game.entries, 0, -PAGE)
    for last in lasts if newest_first else reversed(lasts):
        page = log_entries(journal, game.id, last - PAGE + 1, last)
        for logged in reversed(page) if newest_first else page:
            if (read := logged.as_read_by(seat, umpiring or is_over(game))).lines:
                yield read
