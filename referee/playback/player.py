"""One game's playback: what the room is being shown at this instant, and the GM's controls.

The host keeps the time, so every screen shows the same shot, and one that joins late needs only to ask.
Nothing runs by itself: whoever asks moves it on.
"""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import takewhile

from referee.engine.errors import Refusal
from referee.engine.world import GM
from referee.playback.reel import Shot, reel_of, turn_of
from referee.table import switches
from referee.table.public import public_entries
from referee.table.table import Table

PACES = {"slow": 1.5, "usual": 1.0, "quick": 0.6, "off": 0.0}
"""How long a shot lasts, against the usual."""

FORGOTTEN_AFTER = 30
"""Seconds with no screen, after which the next starts from the present."""
HELD_WITHOUT_SCREEN = 8
"""Seconds for which results stay held back with no screen, so that a dropped link gives none away."""
_HURRY_AFTER, _SKIP_AFTER = 15, 45
"""Seconds for which a later move may wait its turn."""
_MOST_WAITING = 6
_FURTHEST_BACK = 400


@dataclass(slots=True)
class _Reel:
    shots: deque[Shot]
    arrived: float
    replay: bool = False
    let_through: set[str] = field(default_factory=set)
    """The seats that have asked not to wait for it."""


@dataclass(frozen=True, slots=True)
class Showing:
    shot: Shot
    serial: int
    """Differs for each showing of each shot."""
    seconds: float
    elapsed: float
    paused: bool
    replay: bool


class Playback:
    """Safe to call from any thread, but not while holding the game's sitting."""

    def __init__(self, table: Table, game: str, clock: Callable[[], float] = time.monotonic) -> None:
        self._table, self._game, self._clock = table, game, clock
        self._lock = threading.RLock()
        self._reels: deque[_Reel] = deque()
        self._seen = self._rewinds = self._serial = 0
        self._began = self._seconds = 0.0
        self._paused_at: float | None = None
        self.screens = 0
        self.left_at = float("-inf")

    @property
    def pace(self) -> str:
        pace = switches.playback(self._table, self._game).get("pace")
        return pace if pace in PACES else "usual"

    @property
    def holds_back(self) -> bool:
        return bool(switches.playback(self._table, self._game).get("hold"))

    @contextmanager
    def watched(self) -> Iterator[None]:
        """For as long as a screen is showing it."""
        with self._lock:
            if not self.screens and self._clock() - self.left_at > FORGOTTEN_AFTER:
                row = self._table.row(self._game)
                self._seen, self._rewinds = row.entries, row.rewinds
                self._cut()
            self.screens += 1
        self._table.watchers.wake(self._game, GM)
        try:
            yield
        finally:
            with self._lock:
                self.screens -= 1
                self.left_at = self._clock()
            self._table.watchers.wake(self._game)
            # If no screen comes back, nothing else would tell the phones to stop waiting.
            release = threading.Timer(HELD_WITHOUT_SCREEN + 0.1, self._table.watchers.wake, [self._game])
            release.daemon = True
            release.start()

    def now(self) -> Showing | None:
        """None when the screens show the game as it stands."""
        with self._lock:
            if not self.screens and self._clock() - self.left_at > FORGOTTEN_AFTER:
                return None
            serial = self._serial
            self._move_on()
            self._follow()
            if self._serial != serial:
                self._table.watchers.wake(self._game, None if self.holds_back else GM)
            if not self._reels:
                return None
            reel, elapsed = self._reels[0], self._clock() - self._began
            paused = self._paused_at is not None
            return Showing(reel.shots[0], self._serial, self._seconds, elapsed, paused, reel.replay)

    def holding(self, seat: str) -> Showing | None:
        """What the room is seeing, if a battle that it has yet to see is being kept from this seat."""
        watched = self.screens or self._clock() - self.left_at < HELD_WITHOUT_SCREEN
        if not (watched and self.holds_back):
            return None
        with self._lock:
            showing = self.now()
            unseen = [reel for reel in self._reels if not reel.replay and seat not in reel.let_through]
            return showing if any(shot.battle[0] for reel in unseen for shot in reel.shots) else None

    def let_through(self, seat: str) -> None:
        with self._lock:
            self.now()
            for reel in self._reels:
                reel.let_through.add(seat)
        self._table.watchers.wake(self._game, seat)

    def pause(self) -> None:
        """The shot in hand plays to its end, and stays."""
        with self._controlled():
            if self._reels and self._paused_at is None:
                self._paused_at = self._clock()

    def resume(self) -> None:
        with self._controlled():
            if self._paused_at is not None:
                now = self._clock()
                for reel in self._reels:
                    reel.arrived = min(now, reel.arrived + now - self._paused_at)
                self._began, self._paused_at = max(self._began, now - self._seconds), None

    def skip(self) -> None:
        with self._controlled():
            if self._reels:
                self._next(self._clock())

    def skip_all(self) -> None:
        with self._controlled():
            self._cut()

    def replay(self, *, whole_turn: bool = False) -> None:
        """Show the last move again, or all of the turn that it was in."""
        with self._controlled():
            if not (shots := self._last_reel(whole_turn)):
                raise Refusal("Nothing has happened yet that can be played back.")
            self._cut()
            self._add(_Reel(deque(shots), self._clock(), replay=True))

    def set_pace(self, pace: str) -> None:
        with self._controlled():
            switches.set_playback(self._table, self._game, pace=pace)
            if not PACES[pace]:
                self._cut()

    def hold_back(self, wanted: bool) -> None:
        with self._controlled():
            switches.set_playback(self._table, self._game, hold=wanted)

    @contextmanager
    def _controlled(self) -> Iterator[None]:
        with self._lock:
            self.now()
            yield
        self._table.watchers.wake(self._game)

    def _follow(self) -> None:
        """Queue what has happened since. An undo or a restore ends whatever was being shown."""
        row = self._table.row(self._game)
        if (row.entries, row.rewinds) == (self._seen, self._rewinds):
            return
        first = max(self._seen + 1, row.entries - 4 * _MOST_WAITING)
        new = list(public_entries(self._table, self._game, row.entries, first))
        if row.rewinds != self._rewinds:
            self._cut()
            since_undo = list(takewhile(lambda entry: entry.kind != "undo", new))
            new = since_undo if len(since_undo) < len(new) else []
        self._seen, self._rewinds = row.entries, row.rewinds
        for entry in reversed(new) if PACES[self.pace] else ():
            if shots := reel_of(self._table, self._game, [entry]):
                self._add(_Reel(deque(shots), self._clock()))

    def _last_reel(self, whole_turn: bool) -> list[Shot]:
        table, game = self._table, self._game
        last = table.row(game).entries
        earlier = public_entries(table, game, last, max(1, last - _FURTHEST_BACK))
        for entry in earlier:
            if shots := reel_of(table, game, [entry]):
                break
        else:
            return []
        if not whole_turn:
            return shots
        # A move that begins a turn is mostly the end of the one before.
        turn = turn_of(shots[0])
        before = takewhile(lambda one: not one.lines or one.lines[-1][1].turn >= turn, earlier)
        return reel_of(table, game, [entry, *before][::-1], turn)

    def _add(self, reel: _Reel) -> None:
        self._reels.append(reel)
        if len(self._reels) == 1:
            self._begin(self._clock())
        elif len(self._reels) > _MOST_WAITING + 1:
            del self._reels[1]

    def _move_on(self) -> None:
        while self._reels and self._paused_at is None and self._clock() >= self._began + self._seconds:
            self._next(self._began + self._seconds)

    def _next(self, at: float) -> None:
        reels = self._reels
        reels[0].shots.popleft()
        while reels and (not reels[0].shots or self._behind(at) > _SKIP_AFTER):
            reels.popleft()
        if reels:
            self._begin(at)
        else:
            self._cut()

    def _begin(self, at: float) -> None:
        hurried = len(self._reels) > 2 or self._behind(at) > _HURRY_AFTER
        pace = (PACES[self.pace] or 1) * (0.5 if hurried else 1)
        seconds = self._reels[0].shots[0].seconds
        self._began, self._seconds = at, max(seconds * pace, min(seconds, 0.8))
        self._serial += 1

    def _behind(self, at: float) -> float:
        waiting = len(self._reels) > 1 and self._paused_at is None
        return at - self._reels[1].arrived if waiting else 0

    def _cut(self) -> None:
        self._reels.clear()
        self._paused_at = None
        self._serial += 1
