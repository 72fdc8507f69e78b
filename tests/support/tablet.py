"""Runs main.py as a packaged app's shell does, and plays the part of its operating system.

    python tablet.py APP [WHERE ITS PACKAGES ARE...]

A line on standard input takes the players' sockets away, as iOS does to a suspended app.
"""

import gc
import importlib
import os
import runpy
import socket
import sys
import threading
from contextlib import suppress


def take_sockets_when_told():
    for _ in sys.stdin:
        gc.unfreeze()
        for one in gc.get_objects():
            with suppress(OSError):
                if type(one) is socket.socket and str(one.getsockname()[1:]) == port:
                    one.shutdown(socket.SHUT_RDWR)


if __name__ == "__main__":
    port = f"({os.environ['REFEREE_PORT']},)"
    sys.path[:1] = sys.argv[1:]
    threading.Thread(target=take_sockets_when_told, daemon=True).start()
    # As for any test's host: a client that waits for each screen needn't wait out the pause after a tap.
    importlib.import_module("referee.console.guard").PAUSE = 0
    runpy.run_module("main", run_name="__main__")
