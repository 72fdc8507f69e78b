"""Who is looking at which game, so that they can be woken when it changes."""

import logging
import threading
from collections.abc import Callable
from dataclasses import dataclass

from referee.engine.errors import Refusal
from referee.engine.world import GM

MOST_DEVICES = 64

_log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False, slots=True)
class Watcher:
    game: str
    viewer: str | None
    wake: Callable[[], None]
    """Called from any thread, with nothing to say: the watcher then asks for its own screen."""


class Watchers:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._by_game: dict[str, list[Watcher]] = {}

    def add(self, game: str, viewer: str | None, wake: Callable[[], None]) -> Watcher:
        watcher = Watcher(game, viewer, wake)
        with self._lock:
            arrived = viewer not in self.online(game)
            self.check_room(game, viewer)
            self._by_game[game] = [*self._by_game.get(game, ()), watcher]
        if arrived and viewer not in (None, GM):
            self.wake(game, GM)
        return watcher

    def check_room(self, game: str, viewer: str | None) -> None:
        """The GM, and a seat with no other device, always get in, so that onlookers can't crowd them out."""
        needed = viewer == GM or (viewer is not None and viewer not in self.online(game))
        if not needed and len(self._by_game.get(game, ())) >= MOST_DEVICES:
            raise Refusal(
                f"A game takes {MOST_DEVICES} devices at most. Close it on one of the others first."
            )

    def remove(self, watcher: Watcher) -> None:
        with self._lock:
            if left := [other for other in self._by_game.get(watcher.game, ()) if other is not watcher]:
                self._by_game[watcher.game] = left
            else:
                self._by_game.pop(watcher.game, None)
        if watcher.viewer not in (None, GM, *self.online(watcher.game)):
            self.wake(watcher.game, GM)

    def online(self, game: str) -> set[str]:
        return {watcher.viewer for watcher in self._by_game.get(game, ()) if watcher.viewer}

    def games(self) -> list[str]:
        return list(self._by_game)

    def wake(self, game: str, only: str | None = None) -> None:
        """A draft wakes only its owner, since even the timing of a player's taps is their own."""
        for watcher in self._by_game.get(game, ()):
            if only in (None, watcher.viewer):
                try:
                    watcher.wake()
                except Exception:
                    _log.exception("A watcher could not be woken")
