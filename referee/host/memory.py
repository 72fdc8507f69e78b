"""Linux's allocator keeps what large screens have freed, so a host would seem to grow all evening."""

import ctypes
import sys
from contextlib import suppress


def give_back_memory() -> None:
    if sys.platform == "linux":
        # Only glibc has it.
        with suppress(AttributeError, OSError):
            ctypes.CDLL(None).malloc_trim(0)
