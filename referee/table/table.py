"""The one door to a game: every answer goes in here, and every screen comes out."""

import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import dropwhile, islice
from pathlib import Path
from random import Random, SystemRandom
from typing import Any

from referee.engine.asks import Decision
from referee.engine.blocks import Draft
from referee.engine.errors import Refusal, StaleError
from referee.engine.events import Noted
from referee.engine.narration import Line
from referee.engine.play import Question, keep_to, parse
from referee.engine.world import CLUB, GM
from referee.screens.building import build_screen, may_undo
from referee.screens.fog import LAST_ENTRY
from referee.screens.prompts import Prompt, errands_for, may_answer
from referee.screens.real_board import STILL_TO_DO
from referee.screens.screen import Screen
from referee.sitting.ask_ids import KEPT, kept_through_undo
from referee.sitting.log import LogEntry, arrivals, read_log
from referee.sitting.position import Position
from referee.sitting.sitting import Sitting
from referee.store.club import Club
from referee.store.database import Database
from referee.store.journal import ChangeSet, Journal
from referee.store.tables import CampaignRow, EntryRow, GameRow
from referee.table.arrivals import reset_seats
from referee.table.correcting import replace_last_correction
from referee.table.keepers import check_undo, sign_back
from referee.table.labels import label_for
from referee.table.laying import after_corrections
from referee.table.pending_entry import PendingEntry, row_changes, stored
from referee.table.stills import Stills
from referee.table.watching import Watchers

_MOST_IDLE_GAMES = 4


def _witnesses(entry: EntryRow) -> list[str] | None:
    """The seats that know of an entry, or None for everybody."""
    audiences = [line.to for line in LogEntry.of(entry).lines]
    if None in audiences:
        return None
    return sorted({entry.actor, *(seat for told in audiences for seat in told or ())} - {GM})


class Table:
    """Safe to call from any thread. A call that raises has changed nothing.

    An `actor` or `viewer` is a player's seat or `GM`; a viewer of None is the room.
    Dice come from the operating system; only tests pass `random`.
    """

    def __init__(self, folder: Path, random: Random | None = None) -> None:
        self.database = Database(folder)
        self.folder = self.database.folder
        self.journal = Journal(self.database)
        self.watchers = Watchers()
        self.stills = Stills()
        self.club = Club(self.database, lambda: self.watchers.wake(CLUB))
        self.random = random or SystemRandom()
        self._sittings: dict[str, Sitting] = {}
        self._lock = threading.RLock()
        self.used = 0.0
        """When any game was last played or shown, by `time.monotonic`."""

    def close(self) -> None:
        self.database.close()

    def screen(self, game: str, viewer: str | None, *, uncovered: bool = False) -> Screen:
        """The GM's is public, unless `uncovered` to show what the GM is asked in secret."""
        with self.sitting(game) as sitting:
            online = self.watchers.online(game) if viewer == GM else ()
            return build_screen(sitting, viewer, online, uncovered)

    def row(self, game: str) -> GameRow:
        """A game's title, codes and switches, without a trip to the store."""
        with self.sitting(game) as sitting:
            return sitting.row

    def games(self) -> list[GameRow]:
        """The one most lately played comes first. None of them is opened for play."""
        return self.journal.games()

    def campaigns(self) -> list[CampaignRow]:
        """The one most lately played comes first."""
        return self.journal.campaigns()

    def position(self, game: str) -> Position:
        """The game as it stands, secrets and all. It is for reading: a later move doesn't change it."""
        with self.sitting(game) as sitting:
            return sitting.position

    @contextmanager
    def paused(self, game: str) -> Iterator[None]:
        """Moves wait until the block ends, so that all that is read inside it agrees."""
        with self.sitting(game):
            yield

    def log(
        self, game: str, viewer: str | None, most: int = 40, *, umpiring: bool = False, start: str = ""
    ) -> list[LogEntry]:
        """What a viewer may read, going back from the newest entry or from the one whose mark is `start`.

        See `kit.Fog` for `umpiring`.
        """
        read = read_log(self.journal, self.journal.game(game), viewer, umpiring=umpiring)
        return list(islice(dropwhile(lambda logged: start and logged.mark != start, read), most))

    def submit(self, game: str, actor: str, ask: str, answer: Any, drafts: Mapping[str, Draft] = {}) -> None:
        """Answer an ask or run an errand, by the id that the screen gave it."""
        with self.sitting(game) as sitting:
            pending = self.begin(sitting)
            if errand := next((e for e in errands_for(sitting, actor) if e.id == ask), None):
                assert errand.errand is not None
                pending.play.run_errand(errand.errand, parse(errand.ask.answer, answer))
                if sitting.draft(actor, errand.name).get(STILL_TO_DO):
                    pending.play.corrections.clear()
                kind = "errand"
                prompt = errand
            else:
                question = self._question(sitting, pending, ask)
                if not may_answer(sitting, actor, question.ask):
                    raise Refusal("That question is for somebody else.")
                if question.answered:
                    raise StaleError("That has already been answered, so nothing was changed.")
                pending.answer(question, answer, actor)
                kind = "answer" if isinstance(question.ask, Decision) else "dice"
                prompt = Prompt(ask, question.name, question.ask, question.key, question)
            label = label_for(sitting, actor, prompt, answer, pending.play)
            self.commit(
                sitting,
                pending,
                actor,
                kind,
                label,
                {"ask": ask, "answer": answer},
                ChangeSet(drafts=dict(drafts)),
            )

    def unlock(self, game: str, actor: str, ask: str) -> None:
        """Take a sealed answer back to change it. Its draft is still there."""
        with self.sitting(game) as sitting:
            pending = self.begin(sitting)
            question = self._question(sitting, pending, ask)
            if question.ask.seat != actor:
                raise Refusal("That question is for somebody else.")
            pending.play.unlock(question)
            self.commit(
                sitting, pending, actor, "answer", f"{sitting.world.name(actor)}: unlocking", {"unlock": ask}
            )

    def skip(self, game: str, ask: str) -> None:
        """The GM goes on without a missing player."""
        with self.sitting(game) as sitting:
            pending = self.begin(sitting)
            question = self._question(sitting, pending, ask)
            if question.answered:
                raise StaleError("They have just answered, so nothing was skipped.")
            seat = question.ask.seat
            pending.say(
                f"{sitting.world.name(seat)} is marked absent ({question.ask.what}).",
                seats=[seat],
                event=Noted(kind="absent"),
            )
            keep_to(sitting.world.audience(question.agenda.title), pending.say.lines)
            pending.go_on_without(question)
            self.commit(sitting, pending, GM, "answer", "", {"skip": ask})

    def carry_on(self, game: str) -> None:
        """Let the computer play on from where it paused."""
        with self.sitting(game) as sitting:
            pending = self.begin(sitting)
            if any(map(pending.is_automatic, pending.questions)):
                self.commit(sitting, pending, GM, "answer", "The computer's play", {})

    def undo(self, game: str, actor: str, entry: int) -> None:
        """Take back the entry that the screen named, so that a double tap undoes only once."""
        with self.sitting(game) as sitting:
            last, row = sitting.live, sitting.row
            if sitting.game.fog and actor != GM:
                raise Refusal("Only the GM can undo that.")
            if entry != last.number:
                raise StaleError("Something else has happened since, so nothing was undone.")
            if not may_undo(sitting, actor):
                raise Refusal("Only the GM can undo that." if last.before else "There is nothing to undo.")
            earlier = self.journal.entry(game, last.before)
            state = sitting.load(earlier.snapshot)
            undone = sitting.world
            check_undo(self.club, self.journal, game, undone, state.world)
            # A change of rules leaves no trace on the map, so everybody must be told that it is off.
            of_rules = any(line.kind == "rules" for line in LogEntry.of(last).lines)
            label = LAST_ENTRY if sitting.game.fog and not of_rules else last.label
            text = f"{undone.name(actor)} undoes “{label}”."
            line = Line(text=text, event=Noted(kind="undo"), seats=undone.seats if of_rules else [])
            if sitting.umpire_sees_all:
                # To tell the rest would let them count the entries that they never saw.
                keep_to(_witnesses(last), [line])
            change_set = self.note_entry(sitting, actor, line)
            assert change_set.entry is not None
            change_set.entry.sqlmodel_update(
                {
                    "kind": "undo",
                    "turn": earlier.turn,
                    "live": earlier.number,
                    "undoes": last.number,
                    "snapshot": earlier.snapshot,
                }
            )
            change_set.game |= row_changes(sitting.game, row, state) | {"rewinds": row.rewinds + 1}
            kept = sitting.drafts.get(KEPT, {})
            change_set.drafts[KEPT] = kept_through_undo(sitting.state, state, row.rewinds, kept)
            reset_seats(sitting, arrivals(LogEntry.of(last).lines), change_set)
            sitting.write(change_set, state)
            sign_back(self.club, last, undone, state.world)
        self.watchers.wake(game)
        self.watchers.wake(CLUB)

    def announce(self, game: str, line: Line, changes: ChangeSet | None = None, actor: str = GM) -> None:
        """Add a line that changes no position, with whatever else it announces."""
        with self.sitting(game) as sitting:
            change_set = self.note_entry(sitting, actor, line)
            if changes:
                change_set.game |= changes.game
                change_set.seats, change_set.drafts = changes.seats, changes.drafts
            sitting.write(change_set)
        self.watchers.wake(game)

    def forget(self, game: str | None = None) -> None:
        """Drop what is held in memory, after a deletion or a restore, and send every device a new screen."""
        with self._lock:
            for known in [game] if game else list(self._sittings):
                self._sittings.pop(known, None)
        for watched in [game] if game else self.watchers.games():
            self.watchers.wake(watched)

    # The rest, like `database` and `journal`, is for `table` and `club` alone.

    @contextmanager
    def sitting(self, game: str) -> Iterator[Sitting]:
        while True:
            with self._lock:
                if (sitting := self._sittings.get(game)) is None:
                    self._drop_idle()
                    sitting = self._sittings[game] = Sitting(self.journal, self.journal.game(game))
            with sitting.lock:
                # It may have been forgotten while this thread waited for it.
                if self._sittings.get(game) is sitting:
                    sitting.used = self.used = time.monotonic()
                    yield sitting
                    return

    def begin(self, sitting: Sitting) -> PendingEntry:
        modes = {seat: row.mode for seat, row in sitting.seats.items()}
        state = sitting.load(sitting.head.snapshot)
        return PendingEntry(sitting.game, sitting.row, state, modes, self.journal, self.club, self.random)

    def commit(
        self,
        sitting: Sitting,
        pending: PendingEntry,
        actor: str,
        kind: str,
        label: str,
        sent: dict[str, Any],
        changes: ChangeSet | None = None,
    ) -> None:
        newcomers = arrivals(pending.say.lines)
        pending.modes |= dict.fromkeys(newcomers, "phone")
        pending.carry_on()
        change_set, state = pending.finish(
            actor, kind, label, sent, sitting.live.number, sitting.board, sitting.position
        )
        if changes:
            change_set.game |= changes.game
            change_set.seats, change_set.drafts = changes.seats, changes.drafts
        change_set.drafts |= sitting.spent_drafts(state)
        reset_seats(sitting, newcomers, change_set)
        if change_set.entry and sitting.head is sitting.live:
            replace_last_correction(change_set.entry, sitting.head)
        if sitting.difference and pending.play.corrections:
            change_set.laid = after_corrections(sitting.difference, pending.play.corrections)
        claims = sitting.row.claims
        sitting.write(change_set, state, pending.say.lines)
        self.stills.keep(sitting.head, pending.stills)
        self.watchers.wake(sitting.row.id)
        if sitting.row.claims != claims:
            self.watchers.wake(CLUB)

    @staticmethod
    def note_entry(sitting: Sitting, actor: str, line: Line) -> ChangeSet:
        head = sitting.head
        now = time.time()
        entry = EntryRow(
            game=head.game,
            number=head.number + 1,
            at=now,
            actor=actor,
            kind="note",
            label="",
            turn=head.turn,
            live=head.live,
            before=head.live,
            lines=stored([line.model_copy(update={"turn": head.turn})]),
            snapshot=head.snapshot,
        )
        return ChangeSet(entry, {"entries": entry.number, "updated": now})

    def _drop_idle(self) -> None:
        watched = self.watchers.games()
        idle = [game for game in self._sittings if game not in watched]
        idle.sort(key=lambda game: self._sittings[game].used)
        for game in idle[:-_MOST_IDLE_GAMES]:
            lock = self._sittings[game].lock
            if lock.acquire(blocking=False):
                del self._sittings[game]
                lock.release()

    @staticmethod
    def _question(sitting: Sitting, pending: PendingEntry, ask: str) -> Question:
        for question in pending.questions:
            if sitting.ask_id(question) == ask:
                return question
        if not ask.startswith((f"{sitting.row.rewinds}.", "errand.")):
            raise StaleError("Something was undone after that screen was drawn, so nothing was changed.")
        raise StaleError("The game has moved on since that screen was drawn, so nothing was changed.")
