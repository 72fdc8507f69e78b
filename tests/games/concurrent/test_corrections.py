from random import Random

import pytest

from referee.engine.errors import Refusal
from referee.engine.forms import edited
from referee.engine.world import GM, MOST_UNITS
from referee.games.concurrent.game import GAME
from referee.games.concurrent.umpire.corrections import Correct, CorrectHand
from referee.games.concurrent.umpire.errands import Arrival, Departure, EndNow, Pause
from referee.games.miniatures.rules.battle import TakeResult
from referee.kit.errands import Newcomer
from referee.kit.hands import HandChange
from tests.games.concurrent.helpers import (
    battle_in_hand,
    errand,
    fighting,
    new_game,
    ordering,
    position,
    reveal,
    roll,
    sheet,
    win,
)

START = "Ural red 6, Siberia blue 3, China green 4"


def correct(trial, *keys):
    draft = {}
    for key in keys:
        button = Correct().form(trial.world, "answer", draft).ready(draft).press(key)
        draft = edited(draft, button.edit)
        if button.answer is not None:
            errand(trial, Correct, button.answer)


def test_a_country_is_corrected_in_two_taps_and_the_difference_is_logged():
    trial = ordering(START)
    correct(trial, "@Ural", "Or set it to/9")
    assert trial.said().endswith("The GM corrects Ural. Now Red 9.")


def test_a_surge_is_capped_uncapped_and_struck_out():
    trial = fighting(START, red=sheet(("Ural", "Siberia", 5), surge=("Siberia", "China")))
    for key, cap in (("+", 1), ("+", 2), ("−", 1), ("−", None)):
        correct(trial, f"Red's surge/{key}")
        assert trial.world.surges["red"].units == cap
    correct(trial, "Red's surge/None")
    assert not trial.world.surges


def test_a_country_that_waits_for_the_table_stays_in_play():
    trial = fighting(START, red=sheet(("Ural", "Siberia", 5)))
    trial.answer(GM, "table")
    with pytest.raises(Refusal, match="Siberia is needed"):
        correct(trial, "@Siberia", "Owner/Out of play")


def test_f17_a_correction_under_sealed_orders_returns_only_the_sheet_that_it_breaks():
    trial = ordering(START)
    trial.answer("red", sheet(("Ural", "Siberia", 8), deploy={"Ural": 3}))
    trial.answer("blue", sheet(deploy={"Siberia": 3}))
    correct(trial, "@Ural", "Or set it to/2")
    assert [question.ask.seat for question in trial.waiting()] == ["red", "green"]
    assert "look at your orders again" in trial.said("red")
    assert "again" not in trial.said("blue")


def test_f17_a_correction_in_mid_battle_changes_the_next_roll():
    trial = fighting(START, red=sheet(("Ural", "Siberia", 5)))
    trial.answer(GM, "roll")
    correct(trial, "@Siberia", "Or set it to/9")
    assert trial.waiting()[0].ask.pools[1].die.colour == "orange"
    roll(trial, (6, 1))
    assert trial.world.units["Siberia"] == 7


def test_a_column_that_finds_its_target_is_now_its_own_joins_the_garrison():
    trial = fighting(START, red=sheet(("Ural", "Siberia", 5)), green=sheet(("China", "Siberia", 3)))
    correct(trial, "@Siberia", "Owner/Red")
    assert (trial.world.units["Siberia"], battle_in_hand(trial)) == (8, "Invasion of Siberia")


def test_c13_taking_away_one_rival_for_the_spoils_leaves_the_country_to_the_other():
    trial = fighting(START, red=sheet(("Ural", "Siberia", 5)), green=sheet(("China", "Siberia", 3)))
    win(trial)
    correct(trial, "Ural to Siberia/None")
    assert position(trial.world) == "Ural red 1, Siberia green 3, China green 1"


@pytest.mark.parametrize("place", ["Siberia", "Ural"])
@pytest.mark.parametrize("way", ["table", "result"])
def test_a_battle_that_waits_for_its_result_can_still_be_ended_when_its_armies_are_corrected_away(way, place):
    trial = fighting(START, red=sheet(("Ural", "Siberia", 5)))
    trial.answer(GM, way)
    while not isinstance(trial.waiting()[0].step, TakeResult):
        trial.step_bots({})
    correct(trial, "Ural to Siberia/None")
    if not trial.world.locked(place):
        correct(trial, f"@{place}", "Owner/Out of play")
    trial.waiting()[0].step.shows(trial.world)
    trial.answer(GM, next(button.answer for button in trial.form(GM).buttons() if button.answer == "dice"))
    assert (trial.waiting(), trial.world.parked) == ([], {})


def test_no_country_ever_holds_more_than_the_limit():
    trial = ordering(f"Ural red {MOST_UNITS - 1}, Siberia blue {MOST_UNITS}")
    trial.tap("red", "@Ural", "Lock")
    trial.tap("blue", "Lock")
    trial.answer(GM, "reveal")
    assert list(trial.world.units.values()) == [MOST_UNITS] * 2


def test_a_card_is_moved_without_naming_it_in_public():
    trial = ordering(START, {"blue": ["Japan"]})
    errand(trial, CorrectHand, HandChange(seat="red", card="Japan", held=True))
    assert trial.world.hands == {"blue": [], "red": ["Japan"]}
    assert "Japan" not in trial.said()


def test_c27_a_leaver_turns_neutral_and_a_latecomer_takes_over():
    trial = ordering(START, {"blue": ["Japan"]})
    errand(trial, Departure, "blue")
    assert (trial.world.owner["Siberia"], trial.world.hands) == ("neutral", {})
    assert [question.ask.seat for question in trial.waiting()] == ["red", "green"]
    for name, countries, cause in [
        ("red", ["Ural"], "already"),
        (" ", ["Ural"], "a name"),
        ("Dee", [], "one"),
    ]:
        with pytest.raises(Refusal, match=cause):
            errand(trial, Arrival, Newcomer(name=name, places=countries))
    draft = {"name": "Dee"}
    errand(trial, Arrival, Arrival().form(trial.world, "player", draft).ready(draft).press("Add them").answer)
    assert position(trial.world) == "Ural red 6, Siberia yellow 3, China green 4"
    assert [question.ask.seat for question in trial.waiting()] == ["red", "green", "yellow"]


def test_c23_the_gm_can_call_time():
    trial = ordering(START)
    errand(trial, EndNow, "end")
    assert trial.world.winners == ["red"]


def test_a_round_being_fought_all_at_once_can_be_slowed_down():
    trial = ordering(START)
    reveal(trial, red=sheet(("Ural", "China", 1), ("Ural", "Siberia", 1)))
    trial.answer(GM, "round")
    errand(trial, Pause, "pause")
    trial.roll(1, 6)
    assert battle_in_hand(trial) == "Invasion of Siberia"


@pytest.mark.parametrize("seed", range(8))
def test_a_game_survives_any_errand_at_any_moment(seed):
    rng, trial = Random(seed), new_game(3, seed=seed, move=seed % 2 == 0, round_limit=3, march_on=seed < 6)
    world, habits, done = trial.world, dict.fromkeys([GM, "red"], "random"), 0
    while trial.step_bots(habits):
        if world.winners is not None or rng.random() > 0.15:
            continue
        chosen, draft = rng.choice([Correct()] * 9 + GAME.errands(world, GM)[:-1]), {"name": f"P{done}"}
        if world.columns and isinstance(chosen, Correct):
            draft["at"] = rng.choice(world.columns[:2]).target
        (key,) = chosen.asks(world)
        for _ in range(0 if chosen.hindrance(world) else 6):
            form = chosen.form(world, key, draft).ready(draft)
            answers = [button for button in form.buttons() if button.answer is not None]
            button = rng.choice(answers if len(answers) > 2 else form.buttons())
            if button.answer is not None:
                try:
                    trial.play.run_errand(chosen, button.answer)
                    done += 1
                except Refusal:
                    pass
                break
            draft = edited(draft, button.edit)
        GAME.load(trial.play.state.dump(), world.board)
        GAME.view(world, "red", {})
        for question in trial.waiting():
            question.step.shows(world)
    assert world.winners is not None
    assert done > 5
