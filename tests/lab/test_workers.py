import multiprocessing
import os
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import replace

import psutil
import pytest

from referee.engine.errors import Refusal
from referee.lab import workers
from referee.lab.bench import run_bench
from tests.lab.helpers import ENDLESS, QUICK


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has priority classes instead")
def test_workers_run_at_a_low_priority_and_one_that_is_killed_is_reported():
    priorities = []

    def kill_one(done):
        if len(done) == 1:
            (worker,) = multiprocessing.active_children()
            priorities.append(os.getpriority(os.PRIO_PROCESS, worker.pid))
            worker.kill()

    with pytest.raises(Refusal, match="stopped from outside"):
        run_bench(ENDLESS, cores=1, progress=kill_one)
    assert priorities == [10]


def test_workers_end_when_their_host_is_killed():
    script = (
        "import multiprocessing\n"
        "from referee.lab.bench import Experiment, run_bench\n"
        "def tell(done): print(multiprocessing.active_children()[0].pid, flush=True)\n"
        "run_bench(Experiment('aggression', 100_000), cores=1, progress=tell)"
    )
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, text=True) as host:
        worker = psutil.Process(int(host.stdout.readline()))
        host.kill()
    deadline = time.monotonic() + 120
    with suppress(psutil.NoSuchProcess):
        while worker.status() != psutil.STATUS_ZOMBIE:
            assert time.monotonic() < deadline
            time.sleep(0.05)


@pytest.mark.parametrize("device", ["android", "no processes"])
def test_without_processes_the_games_run_in_this_thread(device, monkeypatch):
    def start(*_):
        assert device != "android"
        raise OSError("Function not implemented")

    monkeypatch.setattr(workers, "_start", start)
    if device == "android":
        monkeypatch.setattr(sys, "getandroidapilevel", lambda: 34, raising=False)
    assert run_bench(replace(QUICK, games=4)).finished == 4
