"""The real `referee serve`, in a process of its own on loopback."""

import os
import queue
import socket
import subprocess
import sys
import threading
from contextlib import closing, contextmanager
from random import Random

from referee.table.table import Table
from tests.support.forking import CAN_FORK, Forked

PATIENCE = int(os.environ.get("REFEREE_TEST_PATIENCE", 60))
"""Seconds to wait for anything before giving up. No test times what it waits for."""
HOSTNAME = "table.test"
"""The browser maps this to loopback, so pages are on plain http and not on localhost, as in a hall."""

# No test's host may reach the desktop's power manager.
os.environ["WAKEPY_FAKE_SUCCESS"] = "1"
PATIENT = """import referee.console.guard as guard; guard.PAUSE = 0
import referee.console.play.flourish as flourish; flourish.SECONDS = 0"""
"""Run in the host first: a test that waits for each screen needn't also wait out the pause after a tap."""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Host:
    def __init__(self, folder, python=sys.executable, prelude=PATIENT, forked=False):
        self.prelude, self.forked = prelude, forked and CAN_FORK
        self.folder, self.python, self.port = folder, python, free_port()
        self.origin = f"http://{HOSTNAME}:{self.port}"
        self.local = f"http://127.0.0.1:{self.port}"
        self.process, self.links, self.output = None, {}, []

    @contextmanager
    def table(self):
        """The host's own database, with seeded dice: to set a game up beforehand, or to read one."""
        with closing(Table(self.folder, Random(1))) as table:
            yield table

    def start(self, *arguments, **options):
        program = (
            f"{self.prelude}\nimport runpy; runpy.run_module('referee', run_name='__main__', alter_sys=True)"
        )
        command = [self.python, "-c", program, "serve", "--host", "127.0.0.1", "--port", str(self.port)]
        command += ["--data", str(self.folder), "--advertise", self.origin, "--no-browser", *arguments]
        if self.forked and not options:
            self.process = Forked(program, command[3:])
        else:
            self.process = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, **options
            )
        lines = queue.Queue()
        self.reader = threading.Thread(target=self._read, args=(self.process.stdout, lines), daemon=True)
        self.reader.start()
        self.links = {}
        while "Console" not in self.links:
            line = lines.get(timeout=120)
            assert line is not None, "The host stopped:\n" + "".join(self.output)
            self._note(line)
        try:
            while "Screen" not in self.links and (line := lines.get(timeout=0.2)):
                self._note(line)
        except queue.Empty:
            pass
        return self

    def _note(self, line):
        name, _, link = line.partition(": ")
        if name in ("Console", "Join", "Screen"):
            self.links[name] = link.strip()

    def _read(self, pipe, lines):
        with pipe:
            for line in pipe:
                self.output.append(line.decode(errors="replace"))
                lines.put(self.output[-1])
        lines.put(None)

    @property
    def key(self):
        return self.links["Console"].partition("key=")[2]

    def direct(self, link):
        """A link for a client that, unlike the browser, doesn't know the made-up hostname."""
        return link.replace(self.origin, self.local)

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    def restart(self):
        self.kill()
        return self.start()

    def check_for_faults(self):
        if self.faults:
            raise AssertionError(self.faults)

    @property
    def faults(self):
        """The host's output, if it holds a traceback."""
        output = "".join(self.output)
        return output[max(0, output.index("Traceback") - 100) :][:9000] if "Traceback" in output else ""
