"""However a laptop's host is closed, it stops in the same way, and so takes its last backup."""

import ctypes
import signal
import sys
import time
from collections.abc import Callable

_WINDOW_CLOSED = 2
_LOGGED_OFF = 5
_SHUT_DOWN = 6
_WINDOWS_WAITS = 5

# Windows holds only a pointer to its callback, so we must keep it alive.
_callbacks: list[object] = []


def stop_however_closed(stop: Callable[[], None]) -> None:
    """From now on Ctrl+C, a kill and a closed terminal all call `stop`, and none can cut the backup short."""
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
        number = getattr(signal, name, None)
        # `nohup` asks for a host that outlives its terminal.
        if number and not (name == "SIGHUP" and signal.getsignal(number) == signal.SIG_IGN):
            signal.signal(number, lambda *_: stop())
    if sys.platform == "win32":

        def on_event(event: int) -> bool:
            if event not in (_WINDOW_CLOSED, _LOGGED_OFF, _SHUT_DOWN):
                return False
            stop()
            # Windows ends the process as soon as this returns.
            time.sleep(_WINDOWS_WAITS)
            return True

        _callbacks.append(ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(on_event))
        ctypes.windll.kernel32.SetConsoleCtrlHandler(_callbacks[-1], True)
