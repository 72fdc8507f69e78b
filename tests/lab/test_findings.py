from random import Random

import pytest

from referee.lab.findings import Outcome, Share, tally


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
    rng, held = Random(0), 0
    for _ in range(2000):
        low, high = Share("", "", sum(rng.random() < chance for _ in range(games)), games).interval
        held += low <= chance <= high
    assert 0.92 < held / 2000 < 0.98
