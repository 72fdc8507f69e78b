from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from referee.games.aggression.settings import AggressionSettings
from referee.lab.bench import Experiment
from referee.lab.comparing import length_shift, rate_shift, unlike
from referee.lab.findings import Share
from tests.boards.helpers import isles

RUN = Experiment("concurrent", 100, players=4)


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"players": 2}, "another number of players"),
        ({"game": "risk"}, "another game"),
        ({"board": isles()}, "another board"),
        ({"seed": 1, "games": 300, "habits": ("random",)}, ""),
    ],
)
def test_c18_runs_are_alike_only_with_the_same_game_players_and_board(change, why):
    assert unlike(RUN, replace(RUN, **change)) == why


def test_c18_settings_and_an_unstated_usual_number_of_players_leave_runs_alike():
    plain = Experiment("aggression", 100)
    assert not unlike(plain, replace(plain, players=2, settings=AggressionSettings(regions=12)))


def test_c18_luck_is_taken_for_a_change_about_once_in_twenty_and_a_real_change_is_found():
    rng = Random(1)

    def share(rate):
        return Share("a", "A", sum(rng.random() < rate for _ in range(200)), 200)

    def lengths(extra):
        return Counter(rng.randint(5, 12) + extra for _ in range(100))

    assert 8 <= sum(rate_shift(share(0.25), share(0.25)) != 0 for _ in range(400)) <= 32
    assert 8 <= sum(length_shift(lengths(0), lengths(0)) != 0 for _ in range(400)) <= 32
    assert (rate_shift(share(0.5), share(0.25)), rate_shift(share(0.1), share(0.35))) == (1, -1)
    assert (length_shift(lengths(2), lengths(0)), length_shift(lengths(0), lengths(2))) == (1, -1)


def test_c18_too_few_games_or_games_all_alike_show_no_change():
    assert rate_shift(Share("a", "A", 1, 1), Share("a", "A", 0, 1)) == 0
    assert length_shift({3: 50}, {3: 9}) == length_shift({3: 1}, {9: 1}) == length_shift({}, {3: 1}) == 0
