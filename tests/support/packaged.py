"""The packaged app in a process of its own, with Flet in its embedded mode."""

import os
import socket
import subprocess
import sys
import threading
import time
from pathlib import Path

from tests.support.hosting import PATIENCE, Host, free_port
from tests.support.wire import NativeSocket, WireConsole

ROOT = Path(__file__).parents[2]


def eventually(done, what):
    deadline = time.monotonic() + PATIENCE
    while not (result := done()):
        assert time.monotonic() < deadline, f"Never saw {what}."
        time.sleep(0.05)
    return result


class App(Host):
    def start(self, python=(sys.executable,), path=(ROOT,)):
        flet_port = free_port()
        # What Flet's app template sets, and a display, without which Flet takes Linux for a web server.
        given = {"FLET_PLATFORM": "android", "FLET_APP_STORAGE_DATA": self.folder, "DISPLAY": "none"}
        given |= {"FLET_SERVER_PORT": flet_port, "REFEREE_HOST": "127.0.0.1", "REFEREE_PORT": self.port}
        self.process = subprocess.Popen(
            [*python, Path(__file__).with_name("tablet.py"), *path],
            cwd=self.folder.parent,
            env=os.environ | {name: str(value) for name, value in given.items()},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        threading.Thread(target=self._keep_output, args=[self.process.stdout], daemon=True).start()

        def connect():
            assert self.process.poll() is None, "The app stopped:\n" + "".join(self.output)
            try:
                return NativeSocket(flet_port)
            except ConnectionRefusedError:
                return None

        self.console = WireConsole(eventually(connect, "the app start"))
        self.console.until(lambda: "enable" in self.console.calls, "the screen being kept awake")
        return self

    def _keep_output(self, pipe):
        with pipe:
            for line in pipe:
                self.output.append(line.decode(errors="replace"))

    def is_listening(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def becomes(self, *states):
        for state in states:
            self.console.fire(self.console.page, "app_lifecycle_state_change", {"state": state}, wait=False)

    def suspend(self):
        self.becomes("inactive", "hide", "pause")
        self.process.stdin.write(b"suspend\n")
        self.process.stdin.flush()
        eventually(lambda: not self.is_listening(), "the sockets go")

    def resume(self):
        self.becomes("restart", "show", "resume")
        eventually(self.is_listening, "the app listen again")
