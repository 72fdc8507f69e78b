import pytest

from referee.games.aggression.game import GAME
from tests.games.aggression.helpers import attack, attacking, deploying, errand, mover, place, words


def play_on(trial):
    for seat in ("red", "blue"):
        trial.tap(seat, "Ready for game 2")


def test_12_surviving_regions_count_and_neither_troops_nor_conquests_do():
    trial = attacking("AB C D", "A90", "B1 C1 D1")
    attack(trial, "B")
    assert trial.world.winners == ["blue"] and "Ben wins 2–1." in trial.said()


@pytest.mark.parametrize(
    ("tie", "blue", "winners"),
    [("draw", "C6", []), ("most troops", "C6", ["blue"]), ("most troops", "C5", [])],
)
def test_g8_a_level_score(tie, blue, winners):
    assert attacking("ABC", "A5", blue, tie=tie).world.winners == winners


def test_g9_the_return_game_waits_for_both_and_swaps_the_order():
    trial = deploying("ABC", match=True)
    place(trial, "A5", "B5", "C5")
    trial.tap("red", "Ready for game 2")
    assert trial.world.phase == "over" and trial.world.winners is None
    turn = trial.world.turn
    trial.tap("blue", "Ready for game 2")
    assert mover(trial) == "blue" and trial.world.turn > turn
    assert not trial.world.holdings and trial.world.reserves == {"red": 100, "blue": 100}
    assert "Game 1: Ann wins 2–1" in words(GAME.view(trial.world, None, {}).panels)


@pytest.mark.parametrize(
    ("second_game", "targets", "tie", "winners", "told"),
    [
        ("A1 B9 C1", "AC", "draw", ["red"], "2–0 on games"),
        ("A9 B1 C1", "B", "draw", ["blue"], "3–2 on regions"),
        ("A6 B6 C6", "", "draw", [], "The match is drawn"),
        ("A6 B6 C6", "", "most troops", ["blue"], "17–16 on troops"),
    ],
)
def test_g12_a_match_goes_by_games_then_regions_then_troops(second_game, targets, tie, winners, told):
    trial = deploying("ABC", match=True, tie=tie)
    place(trial, "A5", "B5", "C5")
    play_on(trial)
    place(trial, *second_game.split())
    attack(trial, targets)
    assert trial.world.winners == winners and told in trial.said()


def test_g15_stopping_early_counts_only_finished_games():
    trial = deploying("ABC", match=True)
    place(trial, "A5")
    errand(trial, "gm", 1, "End the game")
    assert trial.world.winners == [] and GAME.view(trial.world, None, {}).headline == "A draw"

    trial = deploying("ABC", match=True)
    place(trial, "A5", "B5", "C5")
    play_on(trial)
    place(trial, "A50")
    errand(trial, "gm", 1, "End the game")
    assert GAME.view(trial.world, None, {}).headline == "Ann wins the match"
