from random import Random

import pytest

from referee.games.aggression.game import GAME
from tests.games.aggression.helpers import board_of, deploying, island, lattice, opening, place


def test_the_computer_beats_random_play_in_nine_games_of_ten_and_never_slips():
    wins = 0
    for seed in range(200):
        trial = opening(island(20, seed % 5))
        trial.whim, trial.play.say.listening = Random(seed), False
        assert trial.play_out(["", "random"])
        wins += trial.world.winners == ["red"]
        review = trial.world.results[0].review
        assert all(review.played[slip.number - 1].seat == "blue" for slip in review.slips)
    assert wins >= 180


@pytest.mark.parametrize("habit", ["", "random", *(habit.name for habit in GAME.habits)])
@pytest.mark.parametrize("troops", [1, 2, 7, 100])
def test_every_habit_finishes_on_odd_boards_with_few_troops_or_many(habit, troops):
    for board in (board_of("AB"), board_of("A>B B>C D E"), island(7), island(20)):
        for combined in (False, True):
            assert opening(board, troops=troops, combined=combined).play_out([habit, ""])


def test_the_computer_finishes_on_a_thousand_regions():
    trial = opening(lattice(1000), troops=30)
    assert trial.play_out(["", "random"])


def test_the_computer_spends_its_last_placement_where_it_wins():
    trial = deploying("ABC DE", troops=20)
    place(trial, "A1", "E1", "C1")
    trial.step_bots({})
    assert (trial.world.holdings["B"].owner, trial.world.holdings["B"].troops) == ("blue", 19)


def test_a_missing_player_can_be_stood_in_for_from_start_to_finish():
    trial = opening(island(8), match=True)
    while trial.waiting():
        trial.play.stand_in(trial.waiting()[0])
    assert trial.world.winners == [] and len(trial.world.results) == 2
