"""What the suite can find wrong with a game."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager


class Fault(AssertionError):
    """The game has failed a check."""


class Swallowed(Fault):
    """A screen was drawn in spite of an exception."""


class DeadEnd(Fault):
    """Somebody is waited for, and has no way to answer."""


class Leak(Fault):
    """A screen depends on another's secret."""


def require(holds: object, fault: str) -> None:
    if not holds:
        raise Fault(fault)


def require_same(one: object, other: object, fault: str, kind: type[Fault] = Fault) -> None:
    """The message shows where the two first differ."""
    if one != other:
        texts = [each if isinstance(each, str) else repr(each) for each in (one, other)]
        at = next((n for n, (a, b) in enumerate(zip(*texts, strict=False)) if a != b), min(map(len, texts)))
        first, second = (text[max(0, at - 120) : at + 80] for text in texts)
        raise kind(f"{fault}: …{first}… against …{second}…")


class _Raising(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        raise Swallowed(record.getMessage()) from record.exc_info[1] if record.exc_info else None


@contextmanager
def logged_faults() -> Iterator[None]:
    """Whatever Referee would log as an error, and carry on from, is raised."""
    handler, log = _Raising(logging.ERROR), logging.getLogger("referee")
    log.addHandler(handler)
    try:
        yield
    finally:
        log.removeHandler(handler)
