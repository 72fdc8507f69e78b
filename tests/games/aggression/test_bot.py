from random import Random

import pytest

from referee.games.aggression.game import GAME
from tests.games.aggression.helpers import board_of, deploying, island, lattice, opening, place
from tests.support.positions import start


def test_the_computer_beats_random_play_in_nine_games_of_ten_and_never_slips():
    wins = 0
    for seed in range(200):
        trial = opening(island(20, seed % 5))
        trial.rng, trial.play.say.listening = Random(seed), False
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


@pytest.mark.parametrize("order", ["first", "second"])
@pytest.mark.parametrize("troops", [100, 45, 1])
def test_at_a_table_the_computer_never_waits_to_be_told_to_play_on(table, order, troops):
    game = start(table, "aggression", modes=["computer", "phone"], board=island(10))
    while not (screen := table.screen(game, "gm")).verdict:
        assert not screen.stalled
        with table.sitting(game) as sitting:
            (question,) = [question for question in sitting.questions() if not question.answered]
            answer = (
                order if sitting.world.phase == "opening" else question.step.stand_in(sitting.world, "blue")
            )
            if sitting.world.phase == "deployment":
                answer.troops = min(troops, sitting.world.reserves["blue"])
            table.submit(game, "blue", sitting.ask_id(question), answer)
