"""Keeping a host's memory level all evening. Python and Linux's allocator both hold on to what is freed."""

import ctypes
import gc
import sys
from contextlib import suppress

_M_ARENA_MAX = -8


def _ask_glibc(function: str, *arguments: int) -> None:
    if sys.platform == "linux":
        with suppress(AttributeError, OSError):
            getattr(ctypes.CDLL(None), function)(*arguments)


def share_one_heap() -> None:
    """Call this before any thread starts, or each keeps a heap as large as its busiest moment."""
    _ask_glibc("mallopt", _M_ARENA_MAX, 1)


def give_back_memory() -> None:
    # A closed stream is a knot of tasks, and holds its last screen until a full collection.
    gc.collect()
    _ask_glibc("malloc_trim", 0)
