"""What the console and the room's screens share: each game's playback, and the televisions' codes."""

import threading
import time
from collections.abc import Callable

from referee.playback.codes import Codes
from referee.playback.player import FORGOTTEN_AFTER, Playback
from referee.table.table import Table


class Televisions:
    def __init__(self, table: Table, clock: Callable[[], float] = time.monotonic) -> None:
        self._table, self._clock = table, clock
        self._lock = threading.Lock()
        self._playbacks: dict[str, tuple[Playback, float]] = {}
        self.codes = Codes(clock)

    def playback(self, game: str) -> Playback:
        with self._lock:
            now = self._clock()
            self._playbacks = {
                known: (one, asked)
                for known, (one, asked) in self._playbacks.items()
                if known == game or one.screens or now - max(one.left_at, asked) < FORGOTTEN_AFTER
            }
            found = self._playbacks.get(game)
            playback = found[0] if found else Playback(self._table, game, self._clock)
            self._playbacks[game] = playback, now
            return playback
