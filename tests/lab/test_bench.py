import multiprocessing
import os
import subprocess
import sys
import time
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from random import Random

import psutil
import pytest

from referee.engine.errors import Refusal
from referee.games.aggression.settings import AggressionSettings
from referee.lab import workers
from referee.lab.bench import Experiment, play_game, run_bench
from referee.lab.findings import Outcome, Share, tally
from referee.lab.match import Match
from referee.lab.run import Run

QUICK = Experiment(
    "aggression", 24, settings=AggressionSettings(regions=8, match=False), habits=("random", "even")
)
ENDLESS = replace(QUICK, games=100_000)


def test_findings_depend_on_the_seed_and_not_on_the_cores():
    findings = run_bench(QUICK, cores=0)
    assert findings.games == findings.finished == 24
    assert findings == run_bench(QUICK, cores=2) != run_bench(replace(QUICK, seed=1), cores=0)


def test_one_bot_has_a_habit_and_each_habit_visits_every_seat_equally():
    habits = [play_game(QUICK, number).habits for number in range(8)]
    assert all(len(given) == 1 for given in habits)
    visits = Counter(pair for given in habits for pair in given.items())
    assert len(visits) == 4 and set(visits.values()) == {2}


def test_the_habit_and_the_settings_reach_the_game():
    findings = run_bench(replace(QUICK, habits=("random",)), cores=0)
    assert findings.verdict(findings.by_habit[0]) == "weak"
    longer = run_bench(replace(QUICK, games=3, settings=AggressionSettings()), cores=0)
    assert min(longer.lengths) > max(findings.lengths)


@pytest.mark.parametrize("cores", [0, 2])
def test_a_stopped_run_reports_its_first_games_and_leaves_no_worker(cores):
    seen = []
    findings = run_bench(
        ENDLESS, cores=cores, progress=lambda done: seen.append(len(done)), stopped=lambda: 5 in seen
    )
    assert seen == [1, 2, 3, 4, 5] and findings == run_bench(replace(QUICK, games=5), cores=0)
    assert not multiprocessing.active_children()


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


def test_a_game_that_breaks_is_logged_and_counted_as_unfinished(monkeypatch, caplog):
    monkeypatch.setattr(Match, "play_out", lambda *_: 1 / 0)
    findings = run_bench(replace(QUICK, games=2), cores=0)
    assert (findings.games, findings.finished, findings.median_turns) == (2, 0, 0)
    assert "Game 1 of aggression with seed 0 broke" in caplog.text


def test_shared_wins_are_split_and_homes_count_only_the_games_they_were_in():
    outcomes = [
        Outcome(["red"], 4, {"red": "roads"}, {"red": "North", "blue": "South"}),
        Outcome(["red", "blue"], 6, {"blue": "roads"}, {"red": "East", "blue": "North"}),
        Outcome([], 20, {"red": "roads"}, {"red": "East", "blue": "South"}),
        Outcome(None, 99, {"blue": "roads"}, {"red": "West", "blue": "South"}),
    ]
    findings = tally(outcomes, ["red", "blue"], {"roads": "Roads"})
    shares = [*findings.by_seat, *findings.by_habit, *findings.by_home]
    assert {share.name: (share.wins, share.games) for share in shares} == {
        "red": (1.5, 3),
        "blue": (0.5, 3),
        "roads": (1.5, 3),
        "East": (0.5, 2),
        "North": (1.5, 2),
        "South": (0, 2),
    }
    assert (findings.finished, findings.draws, findings.median_turns) == (3, 1, 6)
    assert findings.fair_share == pytest.approx(1 / 3)


@pytest.mark.parametrize(("chance", "games"), [(0.25, 200), (0.5, 50), (0.05, 100)])
def test_an_interval_holds_the_true_rate_about_nineteen_times_in_twenty(chance, games):
    whim, held = Random(0), 0
    for _ in range(2000):
        low, high = Share("", "", sum(whim.random() < chance for _ in range(games)), games).interval
        held += low <= chance <= high
    assert 0.92 < held / 2000 < 0.98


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
