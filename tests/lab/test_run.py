from dataclasses import replace

import pytest

from referee.engine.errors import Refusal
from referee.lab.bench import run_bench
from referee.lab.run import Run
from tests.lab.helpers import ENDLESS, QUICK


def test_a_background_run_can_be_read_while_it_works_and_then_stopped():
    run = Run(ENDLESS)
    while run.running and run.played < 12:
        run.wait(0.02)
    assert run.running and run.seconds_left > 0 and run.findings().finished >= 12
    run.stop()
    run.wait()
    assert not run.trouble and run.findings() == run_bench(replace(QUICK, games=run.played), cores=0)


def test_a_background_run_is_refused_before_it_starts():
    with pytest.raises(Refusal, match="for 2 players"):
        Run(replace(QUICK, players=5))
