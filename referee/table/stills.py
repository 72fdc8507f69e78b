"""The positions that a move passed through. The journal keeps only the last, and playback shows the rest."""

import threading
from typing import NamedTuple

from cachetools import LRUCache
from pydantic_core import to_json

from referee.engine.narration import Line
from referee.engine.state import State
from referee.engine.world import World
from referee.store.tables import EntryRow

_CLOSE_TOGETHER = 40
"""After so many in one move they thin out, since each costs as much as the map is large."""
_GAP_GROWS_BY = 8
"""In lines."""
_MOST_BYTES = 8 * 1024**2


class Still(NamedTuple):
    said: int
    """How many of its entry's lines had been said."""
    saved: bytes
    """The whole state as JSON, secrets and all."""


def take_still(stills: list[Still], state: State[World], lines: list[Line]) -> None:
    """Call this only where the game could have stopped for a person, so that its view is fit to show."""
    since = lines[stills[-1].said if stills else 0 :]
    if len(since) < _GAP_GROWS_BY * (len(stills) - _CLOSE_TOGETHER):
        return
    if any(line.to is None and line.kind != "exchange" for line in since):
        stills.append(Still(len(lines), to_json(state.dump())))


class Stills:
    """Those of the latest moves, in memory only. Without them, playback takes longer strides."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._kept: LRUCache[tuple[str, int, float], list[Still]] = LRUCache(_MOST_BYTES, _size)

    def keep(self, entry: EntryRow, stills: list[Still]) -> None:
        if 0 < _size(stills) <= _MOST_BYTES:
            with self._lock:
                self._kept[entry.game, entry.number, entry.at] = stills

    def of(self, entry: EntryRow) -> list[Still]:
        with self._lock:
            return self._kept.get((entry.game, entry.number, entry.at), [])


def _size(stills: list[Still]) -> int:
    return sum(len(still.saved) for still in stills)
