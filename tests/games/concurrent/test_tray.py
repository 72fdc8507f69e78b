from referee.engine.asks import Roll
from referee.engine.blocks import Forecast
from referee.engine.world import GM
from referee.games.registry import game_named
from referee.kit.game import Setup
from tests.games.concurrent.helpers import roll
from tests.support.trial import Trial


def opened(name):
    tool = game_named(name)
    world, steps = tool.start(Setup([], tool.preset().settings))
    return Trial(tool, world, *steps)


def test_one_tap_rolls_the_die_for_a_size_of_army():
    trial = opened("concurrent/dice")
    trial.tap(GM, "Units/8–12")
    assert trial.question(Roll).ask.pools[0].die.colour == "orange"
    trial.roll(4)
    assert trial.said() == "The orange die shows 4."


def test_a_mass_invasion_is_fought_to_its_spoils_and_survives_a_reload():
    trial = opened("concurrent/battle")
    trial.tap(GM, "Attacker 1/+5", "Add a column, for a mass invasion/Green", "Defender/−1", "Fight")
    assert any(isinstance(block, Forecast) for block in trial.waiting()[0].step.shows(trial.world))
    saved = trial.play.state.dump()
    assert trial.game.load(saved, None).dump() == saved
    roll(trial, (6, 6, 1), (6, 6, 1))
    assert trial.waiting()[0].step.shows(trial.world)[0].text == "Spoils of the country"
    trial.tap(GM, "Fight it out")
    trial.roll(6, 1)
    trial.roll(6, 1)
    trial.roll(6, 1)
    assert trial.said().endswith("Red beats Green and moves in with 11.")
    assert trial.form(GM).press("Fight").answer.defender == 3


def test_a_clash_stands_alone():
    trial = opened("concurrent/battle")
    trial.tap(GM, "/Clash", "Defender/−5", "Fight")
    roll(trial, (2, 2), (3, 2))
    assert trial.said().endswith("Red beats Blue with 6 left.")
    assert trial.form(GM).prompt == "Size up the armies."


def test_a_result_can_be_typed_in_and_a_draw_fights_on():
    trial = opened("concurrent/battle")
    trial.tap(GM, "Fight", "/Type in the result", "Winner/A draw", "0/units/+", "Preview", "Apply")
    assert trial.waiting()[0].step.opening == [("red", 5), ("blue", 4)]
    trial.tap(GM, "/Type in the result", "Winner/Red from the west", "Preview", "Apply")
    assert trial.said().endswith("Red beats Blue and moves in with 5.")
    assert trial.form(GM).prompt == "Size up the armies."
