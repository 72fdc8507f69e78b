"""A Python program in a process of its own, forked from one that has already imported Referee.

Importing is most of a host's start, and the tests start over a hundred.
"""

import multiprocessing
import os
import signal
import subprocess
import sys

CAN_FORK = sys.platform == "linux"


def _run(program, arguments, environment, output):
    os.dup2(output.fileno(), 1)
    os.dup2(output.fileno(), 2)
    os.environ.clear()
    os.environ.update(environment)
    sys.argv[1:] = arguments
    exec(program, {})


class Forked:
    """As much of `subprocess.Popen` as the tests use. Both of its outputs are in `stdout`."""

    def __init__(self, program, arguments):
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(["tests.support.preloaded"])
        reading, writing = context.Pipe(duplex=False)
        self._process = context.Process(target=_run, args=(program, arguments, dict(os.environ), writing))
        with reading, writing:
            self._process.start()
            self.stdout = os.fdopen(os.dup(reading.fileno()), "rb")
        self.pid = self._process.pid

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.poll() is None:
            raise subprocess.TimeoutExpired("referee", timeout)
        return self.poll()

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)
