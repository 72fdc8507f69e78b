"""How far a long job has got. The job reports it, and whoever started the job may be watching."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from time import monotonic, sleep
from typing import TypeVar

T = TypeVar("T")
Watcher = Callable[[str, float], None]
"""Gets what is being done, and the share of it that is done."""

PAUSE = 0.4
"""Seconds before the first report and between reports, so that a quick job shows nothing."""
_LULL, _LONGEST_WAIT, _SHORTEST_RUN = 0.04, 0.25, 0.05

_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


@contextmanager
def watched_by(watcher: Watcher) -> Iterator[None]:
    due = monotonic() + PAUSE

    def now_and_then(doing: str, share: float) -> None:
        nonlocal due
        if monotonic() >= due:
            due = monotonic() + PAUSE
            watcher(doing, share)

    token = _watcher.set(now_and_then)
    try:
        yield
    finally:
        _watcher.reset(token)


@contextmanager
def giving_way(last_played: Callable[[], float]) -> Iterator[None]:
    """Python runs one thread at a time, so a job that reports waits for a lull in play, or for a while."""
    watcher, due = _watcher.get(), 0.0

    def in_a_lull(doing: str, share: float) -> None:
        nonlocal due
        if (now := monotonic()) >= due and now < last_played() + _LULL:
            while (wait := min(last_played() + _LULL, now + _LONGEST_WAIT) - monotonic()) > 0:
                sleep(wait)
            due = monotonic() + _SHORTEST_RUN if monotonic() < last_played() + _LULL else 0.0
        if watcher:
            watcher(doing, share)

    token = _watcher.set(in_a_lull)
    try:
        yield
    finally:
        _watcher.reset(token)


def report(doing: str, done: int, total: int) -> None:
    if watcher := _watcher.get():
        watcher(doing, min(1.0, done / max(1, total)))


def reporting(doing: str, items: Iterable[T], total: int) -> Iterator[T]:
    for done, item in enumerate(items):
        report(doing, done, total)
        yield item
