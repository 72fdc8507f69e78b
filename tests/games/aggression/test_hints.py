from random import Random

from referee.games.aggression.game import GAME
from referee.games.aggression.rules.turns import NextMove
from tests.games.aggression.helpers import attacking, deploying, errand, lattice, scattered, words
from tests.support.trial import Trial

POSITION = ("BAC CD", "A5 D1", "B1 C2")


def hinted(trial):
    form = trial.form("red")
    return "Hint" in words(form.blocks) or any("win" in b.detail for b in form.buttons())


def test_g14_hints_need_both_players_and_either_can_stop_them():
    trial = attacking(*POSITION)
    assert not hinted(trial) and all(arrow.dashed for arrow in trial.form("red").arrows)
    errand(trial, "red", 0, "Ask for hints")
    assert not hinted(trial)
    trial.tap("blue", "Allow hints")
    form = trial.form("red")
    assert "C leads to a win by 2" in words(form.blocks) and "a win by 1" in form.places["B"].detail
    assert [arrow.target for arrow in form.arrows if not arrow.dashed] == ["C"]
    errand(trial, "blue", 0, "Play without hints")
    assert not hinted(trial)


def test_g14_a_request_can_be_refused_or_withdrawn_and_asking_twice_is_not_agreement():
    trial = attacking(*POSITION)
    errand(trial, "red", 0, "Ask for hints")
    trial.play.run_errand(GAME.errands(trial.world, "red")[0], True)
    trial.tap("blue", "No hints")
    assert not hinted(trial)
    errand(trial, "red", 0, "Ask for hints", "Play without hints")
    assert [question.ask.seat for question in trial.waiting()] == ["red"]


def test_a_hint_in_deployment_names_a_placement():
    trial = deploying()
    assert not hinted(trial)
    trial.world.hints = "on"
    assert "the computer would place" in words(trial.form("red").blocks)


def test_a_hint_on_a_huge_map_says_that_it_is_a_guess():
    world = deploying(lattice(400)).world
    world.holdings, world.phase, world.hints = scattered(world.board, Random(1)), "attack", "on"
    assert "best guess" in words(Trial(GAME, world, NextMove()).form("red").blocks)
