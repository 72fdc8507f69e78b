import re
from copy import deepcopy
from random import Random

import pytest

from referee.engine.asks import Roll
from referee.engine.blocks import Text
from referee.engine.events import BattleEnded, Corrected
from referee.games.ayla.game import GAME
from referee.games.ayla.rules.melee import Hold, Press
from referee.games.ayla.rules.spending import Spend
from referee.games.ayla.umpire.corrections import Correct
from tests.games.ayla.helpers import (
    at,
    attacking,
    events,
    hang,
    is_moving,
    moving,
    order,
    position,
    run_errand,
    score,
    trial,
    victories,
)


def correct(game, *keys, **draft):
    return run_errand(game, Correct(), *keys, **draft)


def test_a05_each_tap_on_a_place_gives_all_that_it_now_holds_under_one_subject():
    game = moving(position(Ayla="red 5 MI"))
    correct(game, "@Ayla", "This turn/Has moved", "Pikes/+", "Held by/Blue")
    assert events(game, Corrected) == [Corrected(subject="Ayla")] * 3
    assert game.play.say.lines[-1].text == (
        "The GM corrects Ayla. Now held by Blue, with 5 medium infantry and 1 pike."
    )


@pytest.mark.parametrize("seed", range(5))
def test_a05_the_last_line_about_a_subject_tells_apart_everything_that_a_run_can_make_of_it(seed):
    rng, told = Random(seed), {}
    game = attacking(
        hang(position(Ash="red 2 HC", Ayla="red 1 MI", Bay="blue 3 HI"), "blue", "Bor", "Cam", "1 MI")
    )
    start = deepcopy(game.play.state)
    for draft in [{"at": "Bay"}, {"at": "Ayla"}, {"at": "Bor|Cam"}, {"at": "blue|", "amount": "3"}] * 6:
        game.play.state, subjects = deepcopy(start), []
        for _ in range(3):
            buttons = Correct().form(game.world, "change", draft).buttons()
            game.play.run_errand(
                Correct(), rng.choice([b.answer for b in buttons if b.answer and not b.refusal])
            )
            last = next(line for line in reversed(game.play.say.lines) if isinstance(line.event, Corrected))
            subjects.append(last.event.subject)
        if len(set(subjects)) == 1 and game.world.battles:
            world = game.world
            position_now = GAME.view(world, "blue", {}), world.realms["blue"].ito
            assert told.setdefault(last.text, position_now) == position_now
    assert told


@pytest.mark.parametrize("secrets", [True, False])
def test_a06_all_see_that_gold_was_corrected_and_only_its_owner_sees_the_sum(secrets):
    game = moving(position(Ayla="red 1 MI", settings={"secrets": secrets}))
    correct(game, "/Take it out", at="red|", amount="13")
    correct(game, "/Put it in", at="blue|", amount=" 13 ")
    assert [realm.gold for realm in game.world.realms.values()] == [7, 33]
    assert "Red's treasury" in game.said() and "Blue's treasury" in game.said()
    sums = {seat: re.findall(r"\d+", game.said(seat)) for seat in (None, "red", "blue")}
    assert sums == (
        {None: [], "red": ["7"], "blue": ["33"]} if secrets else {seat: ["7", "33"] for seat in sums}
    )


@pytest.mark.parametrize("amount", ["", "0", "-5", "1.5", "ten", "²", "10000", "9" * 5000])
def test_a06_an_amount_that_is_no_sum_of_gold_is_refused(amount):
    game = moving(position(Ayla="red 1 MI"))
    draft = correct(game, "/Put it in", at="red|", amount=amount)
    blocks = Correct().form(game.world, "change", draft).blocks
    assert [b.text for b in blocks if isinstance(b, Text) and "Type an amount" in b.text]
    assert game.world.realms["red"].gold == 20 and not game.said()


@pytest.mark.parametrize(
    ("key", "hits", "left"),
    [
        ("Pikes/+", 4, "red 2 MC"),
        ("Heavy infantry/−", 1, "red 2 MC"),
        ("Attacking heavy cavalry/+", 3, "red 1 HC, 2 MC"),
        ("Attacking medium cavalry/−", 3, "red 1 MC"),
    ],
)
def test_a04_a_correction_in_mid_melee_is_no_loss_and_hides_none(key, hits, left):
    game = attacking(position(Ash="red 2 HC", Bay="blue 2 HI"))
    score(game, 0, 0)
    game.answer("red", Press(do="fight", down_to=0))
    game.answer("blue", Hold(to_the_end=True))
    score(game, 1, 1)
    correct(game, "@Bay", key)
    score(game, hits, 1)
    assert at(game, "Bay") == left
    assert [ended.losses for ended in events(game, BattleEnded)] == [{"red": 2, "blue": 1 + hits}]


def test_a04_y17_a_hit_taken_before_a_correction_still_makes_a_victory():
    game = attacking(position(Ash="red 2 HC", Bay="blue 2 HI", settings={"victory_needs_a_loss": True}))
    score(game, 1, 0)
    correct(game, "@Bay", "Medium infantry/+")
    game.answer("red", Press(do="fight"))
    game.answer("blue", Hold(retreat_to="Bor"))
    assert victories(game) == [1, 0]


def test_every_public_part_of_the_position_can_be_corrected():
    game = moving(position(Ayla="red 1 MI"))
    world, blue = game.world, game.world.realms["blue"]
    correct(
        game,
        "@Ito",
        "Held by/Blue",
        "Home of/Blue",
        "@Bay",
        "Held by/Outlaws",
        "@Ayla",
        "This turn/Has moved",
    )
    correct(
        game,
        "@Ash",
        "Roads and hung forces, on the border with/Ito",
        "/Road",
        "Heavy cavalry/+",
        "Hung here/Blue",
        "Bound for/Ash",
    )
    correct(
        game,
        "Unrest/5",
        "Gold, victories and rank/Blue",
        "Victories/+",
        "Rank/Prince",
        "Gold, unseen/+10",
        "Ito's bonus/Yes",
    )
    assert [at(game, place) for place in ("Ito", "Bay", "Ash|Ito")] == [
        "blue 1 MI, 1 P",
        "outlaws 1 MC, 2 MI",
        "blue 1 HC",
    ]
    assert (world.roads, world.unrest, world.ready("Ayla"), world.hung["Ash|Ito"].target) == (
        ["Ash|Ito"],
        5,
        [],
        "Ash",
    )
    assert (blue.home, blue.victories, blue.rank, blue.gold, blue.ito) == ("Ito", 1, 3, 30, True)
    assert "30" not in game.said()


def test_a_correction_in_mid_battle_changes_the_dice_or_ends_the_fight():
    game = attacking(position(Ash="red 1 HC", Bay="blue 1 MI"))
    correct(game, "@Bay", "Pikes/+", "Attacking heavy cavalry/+")
    assert [pool.count for pool in game.question(Roll).ask.pools] == [6, 5]
    score(game, 0, 0)
    correct(game, "@Bay", "Held by/Red")
    assert at(game, "Bay") == "red 2 HC, 1 MI, 1 P" and is_moving(game)


def test_a_crossing_is_called_off_if_its_stands_are_corrected_away():
    game = moving(position(Ayla="red 1 HC"))
    order(game, "Ayla", "Ash")
    correct(game, "@Ayla", "Heavy cavalry/−")
    assert is_moving(game) and "called off" in game.said()


def test_a_correction_hands_back_sealed_spending_that_no_longer_fits():
    game = trial(position(Ayla="red 4 MI"), Spend(seats=["red", "blue"]))
    game.tap("red", "Medium infantry/+", "Lock in")
    correct(game, "@Ayla", "Pikes/+")
    assert [question.ask.seat for question in game.waiting()] == ["red", "blue"]
    assert "Ayla holds at most 5" in game.said("red") and "at most" not in game.said("blue")
