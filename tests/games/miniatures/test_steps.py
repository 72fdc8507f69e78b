from random import Random

import pytest

from referee.engine.blocks import Text, walk
from referee.engine.errors import Refusal
from referee.engine.state import load_state
from referee.engine.world import GM
from tests.games.miniatures.helpers import Campaign, army, battle, enter_a_win, front
from tests.games.terrain.helpers import claims, deal, lay, pick


def on_the_field(**how):
    return pick(lay(deal(battle(**how))))


def texts(blocks):
    return [block.text for block in walk(blocks) if isinstance(block, Text)]


def test_other_business_goes_on_and_the_round_waits_for_the_result_and_the_name():
    trial = on_the_field()
    trial.answer("yellow", 1)
    assert trial.world.locked("ural") and not trial.world.ended
    assert "An ambush." in texts(front(trial).shows(trial.world))
    enter_a_win(trial).answer("red", "Anna's Leap")
    assert trial.world.ended and len(trial.world.applied) == 1
    (fought,) = claims(trial).fought
    assert (fought.name, fought.place_name, fought.winner) == ("Anna's Leap", "Ural", "Anna")


def test_the_preview_tells_only_what_is_public_and_changes_nothing():
    trial = on_the_field()
    before = trial.play.state.dump()
    trial.tap(GM, "Winner/Red", "0/25%", "0/foot/+", "1/50%", "1/+5", "Blue: retreat/Siam", "Preview")
    assert texts(trial.form(GM).blocks) == ["Victory for Red", "Ural changes hands."]
    assert trial.play.state.dump() == before
    trial.tap(GM, "Apply")
    (result,) = trial.world.applied
    assert result.losses == [{"foot": 3, "horse": 1}, {"foot": 5, "horse": 1}]
    assert result.retreats == {1: "siam"}


def test_a_result_that_the_game_forbids_cannot_be_previewed():
    trial = battle(typed=True)
    trial.tap(GM, "Winner/Red", "0/All")
    with pytest.raises(Refusal, match="keeps a horse"):
        trial.tap(GM, "Preview")


@pytest.mark.parametrize(
    "wrong",
    [
        {"winner": 2},
        {"winner": -1},
        {"losses": [{}]},
        {"losses": [{"foot": 9}, {}]},
        {"losses": [{"foot": -1}, {}]},
        {"losses": [{"guns": 1}, {}]},
        {"retreats": {1: "moon"}},
        {"retreats": {5: "siam"}},
    ],
)
def test_an_impossible_result_is_refused(wrong):
    trial = battle(typed=True)
    with pytest.raises(Refusal):
        trial.answer(GM, {"winner": 0, "losses": [{}, {}]} | wrong)
    assert not trial.world.applied


def test_a_typed_result_needs_no_field_and_gives_every_figure():
    trial = battle(typed=True)
    trial.answer(GM, {"winner": None, "losses": [{"foot": 1}, {}]})
    assert trial.world.applied[0].losses == [{"foot": 1, "horse": 0}, {"foot": 0, "horse": 0}]
    assert not trial.world.claims


def test_a_draft_survives_a_correction_that_shrinks_the_armies():
    trial = battle(army("red", None), army("blue", None), army("green", None), typed=True)
    trial.tap(GM, "Winner/Green", "0/All", "Preview")
    front(trial).engagement.armies[0].troops[0].count = 3
    assert trial.form(GM).press("Apply").answer.losses[0]["foot"] == 3
    front(trial).engagement.armies.pop()
    assert "who won" in trial.form(GM).prompt


def test_a_battle_that_is_not_fought_goes_back_to_the_dice_and_its_card_to_the_pool():
    trial = on_the_field()
    trial.tap(GM, "/Roll it after all")
    assert trial.world.applied == ["dice"] and not trial.world.parked
    assert not claims(trial).held and not claims(trial).fought


def test_the_field_that_ends_a_campaign_is_still_named():
    trial = enter_a_win(on_the_field(decisive=True))
    trial.answer("red", "The Last Field")
    assert trial.world.winners == ["red"] and claims(trial).fought[0].name == "The Last Field"


@pytest.mark.parametrize("seed", range(3))
def test_bots_see_a_battle_through_with_a_reload_after_every_answer(seed):
    trial = battle(army("red", None), army("blue", None), army("green", None))
    trial.rng = Random(seed)
    trial.answer("yellow", 1)
    while trial.step_bots({}):
        trial.play.state = load_state(Campaign, trial.play.state.dump(), {})
    assert trial.world.ended and len(claims(trial).fought) == 1
