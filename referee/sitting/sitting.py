"""One game held in memory while people are playing it. It changes only after the store has."""

import threading
import time
import zlib
from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import chain
from typing import Any, Literal, get_args

from pydantic_core import from_json

from referee import __version__
from referee.boards.model import Board
from referee.engine.blocks import Draft
from referee.engine.errors import Refusal
from referee.engine.narration import Line
from referee.engine.play import Question
from referee.engine.state import FORMAT, State
from referee.engine.world import GM, World
from referee.kit.game import Game
from referee.sitting.ask_ids import KEPT, rewinds_in
from referee.sitting.clock import GAP, noting_clock
from referee.sitting.digests import Digests
from referee.sitting.log import LogEntry, going_back, log_entries, read_by
from referee.sitting.position import Position
from referee.sitting.rules_of import rules_of
from referee.sitting.solo import solo_seat
from referee.sitting.todo import Difference
from referee.store.compression import unpack
from referee.store.journal import ChangeSet, Journal
from referee.store.queries import last_reveal
from referee.store.tables import EntryRow, GameRow, SeatRow

Mode = Literal["phone", "tablet", "paper", "computer", "caretaker"]
MODES: tuple[Mode, ...] = get_args(Mode)

PACKED_UP = "packed up"
"""The name of the GM's draft that notes it."""

_RECENT = 24
_DRAFTS_KEPT_FOR = 200


@lru_cache(8)
def shared_board(packed: bytes) -> Board:
    """Games on the same board share one copy, and so share what has been drawn of it."""
    return Board.model_validate(unpack(packed))


def read_snapshot(game: Game[Any], snapshot: bytes, board: Board | None) -> State[World]:
    return read_save(game, from_json(snapshot), board)


def read_save(game: Game[Any], saved: dict[str, Any], board: Board | None) -> State[World]:
    if saved["format"] > FORMAT:
        raise Refusal(
            f"This game was saved by a newer Referee, in format {saved['format']}. "
            f"This one ({__version__}) reads up to format {FORMAT}, and has left it untouched."
        )
    return game.load(saved, board)


class Sitting:
    def __init__(self, journal: Journal, row: GameRow) -> None:
        self.journal = journal
        self.row = row
        self.lock = threading.RLock()
        self.used = time.monotonic()
        self.game = rules_of(journal, row)
        packed = journal.board(row.id)
        self.board = shared_board(packed) if packed else None
        self.seats = {seat.seat: seat for seat in journal.seats(row.id)}
        self.drafts = dict(journal.drafts(row.id))
        self.head = journal.entry(row.id, row.entries)
        self.live = self._live(self.head)
        self.last_reveal = last_reveal(journal.database, row.id)
        """The latest entry that rolled, drew or showed anything, though it may have been undone since."""
        self.position = Position(self.game, self.board, self.load(self.head.snapshot))
        self._laid = journal.laid(row.id)
        self.recent = deque(log_entries(journal, row.id, row.entries - _RECENT + 1, row.entries), _RECENT)
        self.digests = Digests(journal.database, row.id, row.entries)

    @property
    def state(self) -> State[World]:
        return self.position.state

    @property
    def world(self) -> World:
        return self.position.world

    @property
    def difference(self) -> Difference | None:
        """Between the position and the real table; None in a game with no pieces."""
        return self.position.difference_from(self._laid)

    @property
    def moment(self) -> tuple[int, int]:
        """Names the position, and differs when an undo brings it round again."""
        return self.live.number, self.row.rewinds

    def load(self, snapshot: bytes) -> State[World]:
        return read_snapshot(self.game, snapshot, self.board)

    def questions(self) -> list[Question]:
        return list(self.position.questions)

    @property
    def umpire_sees_all(self) -> bool:
        """In a game with hidden movement whose umpire doesn't play."""
        return self.game.fog is not None and not self.game.fog.umpire_plays(self.world)

    def lately_read_by(self, viewer: str | None, *, umpiring: bool = False) -> Iterator[LogEntry]:
        """The newest first. It goes on back, or a run of secret entries would show as a gap."""
        over = umpiring or self.world.winners is not None
        older = going_back(self.journal, self.row.id, self.recent[0].number - 1, _RECENT)
        return read_by(chain(reversed(self.recent), older), viewer, over)

    def ask_id(self, question: Question) -> str:
        """What a submission quotes. A rewind that changes the question renews it."""
        name = question.name
        if self.game.fog and question.ask.seat != GM:
            # The usual name holds an entry's number, from which a player could count the secret ones.
            step = zlib.crc32(f"{question.agenda.title} {question.step.saved_as}".encode(errors="replace"))
            name = f"turn{self.world.turn}.{step:x}.{question.key}"
        return f"{rewinds_in(question, self.row.rewinds, self.drafts.get(KEPT, {}))}.{name}"

    def seat(self, seat: str) -> SeatRow:
        return self.seats.get(seat) or SeatRow(game=self.row.id, seat=seat)

    def mode(self, seat: str) -> str:
        return self.seats[seat].mode if seat in self.seats else "phone"

    @property
    def solo(self) -> str | None:
        """The seat of somebody who plays alone against the computer, and so stands in for the GM."""
        return solo_seat(self.world, {seat: row.mode for seat, row in self.seats.items()})

    @property
    def packed_up(self) -> bool:
        """It ends by itself once the game waits for somebody new, as when play goes on from home."""
        return self.draft(GM, PACKED_UP).get("waiting_since") == self.row.waiting_since

    def draft(self, viewer: str, name: str) -> Draft:
        return self.drafts.get(f"{viewer}/{name}", {})

    def spent_drafts(self, state: State[World]) -> dict[str, Draft]:
        """Empty drafts for asks that are long gone. Recent ones stay, as an undo may bring them back."""
        oldest = min((agenda.opened for agenda in state.agendas), default=self.head.number) - _DRAFTS_KEPT_FOR
        opened = {key: key.partition("/")[2].partition(".")[0] for key in self.drafts}
        return {key: {} for key, entry in opened.items() if entry.isdigit() and int(entry) < oldest}

    def write(
        self, change_set: ChangeSet, state: State[World] | None = None, said: list[Line] | None = None
    ) -> None:
        """Given the entry's lines as `said`, it needn't read them back: a round has hundreds."""
        if change_set.entry and abs(change_set.entry.at - self.head.at) >= GAP:
            change_set.drafts |= noting_clock(self.journal.database, change_set.entry)
        live = self._live(change_set.entry) if change_set.entry else self.live
        if state and not (change_set.laid or self._laid) and self.difference:
            # The first move in a game that was saved with no laid board.
            change_set.laid = self.difference.laid
        self.journal.write(self.row.id, change_set)
        self._laid = change_set.laid or self._laid
        self.row = GameRow(**self.row.model_dump() | change_set.game) if change_set.game else self.row
        self.seats |= {seat.seat: seat for seat in change_set.seats}
        self.drafts = {key: draft for key, draft in (self.drafts | change_set.drafts).items() if draft}
        if state:
            self.position = Position(self.game, self.board, state, self.position)
        if entry := change_set.entry:
            self.head = entry
            self.live = live
            self.last_reveal = entry.number if entry.revealed else self.last_reveal
            for index, logged in enumerate(self.recent):
                if logged.number == entry.undoes:
                    self.recent[index] = replace(logged, undone=True)
                    break
            self.recent.append(LogEntry.of(entry, lines=said))
            self.digests.add(self.recent[-1], entry.undoes)

    def _live(self, entry: EntryRow) -> EntryRow:
        """The entry that an undo would take back."""
        return entry if entry.live == entry.number else self.journal.entry(self.row.id, entry.live)
