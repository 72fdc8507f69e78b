"""A laptop would fall asleep while the GM plays on the tablet, since nobody touches its keys."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_LOOK_EVERY = 10.0
# Half an hour. At a tea break every phone sleeps, and the laptop is by then long past its own timeout.
_LOOKS_TO_LINGER = 180


def hold_awake(attached: Callable[[], object], stopped: Callable[[], bool]) -> None:
    """`stopped` waits until the next look is due. The screen may still dim and lock."""
    while not stopped():
        if attached():
            # Imported here, so that the host starts sooner.
            from wakepy import keep

            # A server with no desktop has nobody to ask, and doesn't sleep.
            with keep.running(on_fail="pass"):
                unseen = 0
                while unseen < _LOOKS_TO_LINGER:
                    if stopped():
                        return
                    unseen = 0 if attached() else unseen + 1


@contextmanager
def awake_while(attached: Callable[[], object]) -> Iterator[None]:
    stop = threading.Event()
    holder = threading.Thread(
        target=hold_awake, args=(attached, lambda: stop.wait(_LOOK_EVERY)), name="awake", daemon=True
    )
    holder.start()
    try:
        yield
    finally:
        stop.set()
        holder.join()
