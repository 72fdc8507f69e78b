"""Tracing a board in the background, in a process of its own where the device allows one."""

import logging
import time
from collections.abc import Generator
from contextlib import closing
from threading import Event, Thread
from weakref import WeakKeyDictionary

from referee.boards import edits
from referee.boards.editor import Editor
from referee.boards.model import Board
from referee.boards.tracing.job import Job, take_turn
from referee.club import boards
from referee.engine.errors import Refusal
from referee.lab.workers import spread
from referee.store.club import Club

_log = logging.getLogger(__name__)
_MOST_TURNS = 100_000
_BREATH = 0.004
"""Seconds between turns. On a tablet the work is in this process, and the game needs its share."""


class Tracing:
    """Starts at once. Any thread may read it or stop it. The outlines are saved when it ends."""

    def __init__(self, club: Club, key: str) -> None:
        editor = boards.open_editor(club, key)
        board = editor.board
        if not board.picture or not board.territories:
            raise Refusal(
                "Tap the middle of each territory first." if board.picture else "Add a picture first."
            )
        self.done = 0.0
        self.trouble = ""
        """Why the board is as it was, if nobody stopped it."""
        self._stop = Event()
        job = Job(board.changed(), club.photo(board.picture), editor.sea_taps)
        self._thread = Thread(target=self._work, args=(club, key, job), name="tracing", daemon=True)
        self._thread.start()

    @property
    def running(self) -> bool:
        return self._thread.is_alive() and not self._stop.is_set()

    def stop(self) -> None:
        self._stop.set()

    def wait(self) -> None:
        self._thread.join()

    def _work(self, club: Club, key: str, job: Job) -> None:
        try:
            with closing(spread(take_turn, job, _MOST_TURNS, 1, self._stop.is_set)) as turns:
                if traced := self._follow(turns):
                    boards.edit_board(club, key, lambda editor: _keep(editor, traced))
        except Refusal as refusal:
            self.trouble = str(refusal)
        except Exception:
            _log.exception("The tracing broke")
            self.trouble = "The tracing broke down. The host's log says why."

    def _follow(self, turns: Generator[float | str | Board, None, None]) -> Board | None:
        for outcome in turns:
            if isinstance(outcome, str):
                raise Refusal(outcome)
            if isinstance(outcome, Board):
                return None if self._stop.is_set() else outcome
            self.done = outcome
            time.sleep(_BREATH)
        return None


def _keep(editor: Editor, traced: Board) -> None:
    if editor.board.picture != traced.picture:
        raise Refusal("The picture was changed while it was being traced. Trace it again.")
    editor.apply("Trace the outlines", edits.take_outlines(editor.board, traced))
    editor.grid = None


_LATEST: WeakKeyDictionary[Club, dict[str, Tracing]] = WeakKeyDictionary()


def start_tracing(club: Club, key: str) -> Tracing:
    """Unless it is under way already."""
    with club.lock:
        latest = _LATEST.setdefault(club, {})
        if key not in latest or not latest[key].running:
            latest[key] = Tracing(club, key)
        return latest[key]


def latest_tracing(club: Club, key: str) -> Tracing | None:
    """It belongs to the club, so any console can watch it, and a reload loses nothing."""
    return _LATEST.get(club, {}).get(key)
