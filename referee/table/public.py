"""A game's past as the room may know it: public lines, and the public side of each position."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

from referee.boards.model import Board
from referee.engine.blocks import Picture, walk
from referee.engine.forms import View
from referee.engine.narration import Line
from referee.engine.state import State
from referee.engine.world import Owner, World
from referee.kit.game import Game
from referee.sitting.log import LogEntry
from referee.sitting.sitting import read_snapshot
from referee.store.tables import EntryRow
from referee.table.table import Table

_PAGE = 20


class PublicPosition:
    """What the room would have been shown, had the game stopped here. It is worked out when first wanted."""

    def __init__(self, game: Game[Any], load: Callable[[], State[World]], said: int) -> None:
        self._game, self._load = game, load
        self.turn_word = game.turn_word
        self.said = said
        """How many of its entry's lines came before it."""

    @cached_property
    def _state(self) -> State[World]:
        return self._load()

    @cached_property
    def view(self) -> View:
        return self._game.view(self._state.world, None, {})

    @property
    def own_owners(self) -> list[Owner]:
        """The game's sides that no player takes."""
        return list(self._state.world.other_owners.values())

    @cached_property
    def picture(self) -> Picture | None:
        """What takes the map's place, such as a grid of terrain cards."""
        world = self._state.world
        agendas = [agenda for agenda in self._state.agendas if world.audience(agenda.title) is None]
        shows = [block for agenda in agendas for block in agenda.steps[0].shows(world)]
        return next((b for b in walk([*self.view.stage, *shows]) if isinstance(b, Picture)), None)

    @cached_property
    def totals(self) -> dict[str, dict[str, int]]:
        return self._game.totals(self._state.world)

    def name(self, owner: str) -> str:
        return self._state.world.name(owner)


@dataclass(frozen=True, slots=True)
class PublicEntry:
    number: int
    kind: str
    lines: list[tuple[int, Line]]
    """Each with its place among all the entry's lines."""
    positions: Callable[[], list[PublicPosition]]
    """The one before it, any that it passed through, and the one after."""


def public_entries(table: Table, game: str, last: int, first: int = 1) -> Iterator[PublicEntry]:
    """Those that still stand, the newest first."""
    with table.sitting(game) as sitting:
        rules, board = sitting.game, sitting.board
    for end in range(last, first - 1, -_PAGE):
        entries, undone = table.journal.entries(game, max(first, end - _PAGE + 1), end)
        for entry in reversed(entries):
            if entry.number not in undone:
                lines = [(n, line) for n, line in enumerate(LogEntry.of(entry).lines) if line.to is None]
                positions = partial(_positions, table, rules, board, entry)
                yield PublicEntry(entry.number, entry.kind, lines, positions)


def _positions(table: Table, game: Game[Any], board: Board | None, entry: EntryRow) -> list[PublicPosition]:
    def stored(snapshot: bytes, said: int) -> PublicPosition:
        return PublicPosition(game, partial(read_snapshot, game, snapshot, board), said)

    before, after = (table.journal.entry(entry.game, n) for n in (entry.before or entry.number, entry.number))
    between = [stored(saved, said) for said, saved in table.stills.of(entry) if said < len(entry.lines)]
    return [stored(before.snapshot, 0), *between, stored(after.snapshot, len(entry.lines))]
