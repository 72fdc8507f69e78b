import multiprocessing
from collections import Counter
from dataclasses import replace

import pytest

from referee.games.aggression.settings import AggressionSettings
from referee.kit.match import Match
from referee.lab.bench import play_game, run_bench
from tests.lab.helpers import ENDLESS, QUICK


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


def test_a_game_that_breaks_is_logged_and_counted_as_unfinished(monkeypatch, caplog):
    monkeypatch.setattr(Match, "play_out", lambda *_: 1 / 0)
    findings = run_bench(replace(QUICK, games=2), cores=0)
    assert (findings.games, findings.finished, findings.median_turns) == (2, 0, 0)
    assert "Game 1 of aggression with seed 0 broke" in caplog.text
