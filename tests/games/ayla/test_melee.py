import pytest

from referee.engine.asks import Decision, Roll
from referee.engine.dice import D10, D100
from referee.engine.errors import Refusal, RuleError
from referee.engine.events import BattleEnded
from referee.games.ayla.rules.melee import Hold
from referee.games.ayla.rules.roster import AUTHORS
from referee.games.ayla.rules.stands import HC, HI, MC, MI, PIKES
from referee.games.ayla.rules.turn import NewTurn
from referee.games.ayla.umpire.errands import GiveOrders
from referee.kit.facts_form import Change
from tests.games.ayla.helpers import (
    at,
    attacking,
    events,
    give_orders,
    hang,
    moving,
    order,
    position,
    score,
    victories,
)


def test_11_y10_hit_dice_score_on_one_to_three_and_a_zero_is_ten():
    game = attacking(position(Ash="red 4 HC", Bay="blue 5 MI"))
    game.roll(D10.read_run("1 2 3 4 5 6 7 8 9 0 0 0"), [10] * 5)
    assert at(game, "Bay") == "blue 2 MI"
    assert D100.read("00") == 100


@pytest.mark.parametrize(
    ("stand", "dice", "after"),
    [("HC", 3, "1 MC"), ("MC", 2, "1 MI"), ("HI", 3, "1 MI"), ("MI", 1, ""), ("P", 4, "")],
)
def test_12_13_14_15_16_each_stand_has_its_dice_and_its_step(stand, dice, after):
    game = attacking(position(Ash="red 1 HC", Bay=f"blue 1 {stand}"))
    assert game.question(Roll).ask.pools[1].count == dice
    score(game, 1, 0)
    assert at(game, "Bay") == (f"blue {after}" if after else "red 1 HC")


def test_17_five_heavy_cavalry_roll_fifteen_dice():
    assert attacking(position(Ash="red 5 HC", Bay="blue 1 MI")).question(Roll).ask.pools[0].count == 15


def test_18_y12_both_roll_together_and_mutual_destruction_changes_nothing():
    game = attacking(position(Ash="red 1 MI", Bay="blue 1 MI"))
    score(game, 1, 1)
    assert (at(game, "Ash"), at(game, "Bay"), victories(game)) == ("red", "blue", [0, 0])
    assert "destroys both sides" in game.said()


def test_9_y24_y30_itos_bonus_stays_with_the_player_who_was_dealt_it():
    game = attacking(position(homes=("Ayla", "Ito"), Ito="red 1 HC", Bay="blue 1 MI"), "Ito")
    assert [pool.scores for pool in game.question(Roll).ask.pools] == [3, 4]
    game = moving(hang(position(homes=("Ito", "Bor"), Ash="red 1 HI"), "blue", "Bay", "Ash", "1 MI"))
    order(game, "Ash", "Ash|Bay", do="ambush")
    assert [pool.scores for pool in game.question(Roll).ask.pools] == [6, 3]
    game = attacking(position(Ash="red 1 HC"), target="Ito")
    assert [pool.scores for pool in game.question(Roll).ask.pools] == [3, 3]


@pytest.mark.parametrize(
    ("hits", "settings", "left"),
    [
        (1, {}, "1 HI, 1 MC, 1 MI, 1 P"),
        (4, {}, "1 HI, 1 P"),
        (6, {}, "1 P"),
        (3, {"repeat_hits": False}, "1 MC, 1 MI, 1 P"),
        (9, {"repeat_hits": False}, "1 MC, 1 MI"),
        (2, {"hits_placed_by": "enemy"}, "1 HC, 2 MI"),
    ],
)
def test_y9_hits_follow_the_standing_order(hits, settings, left):
    game = attacking(position(Ash="red 5 HC", Bay="blue 1 HC, 1 HI, 1 MI, 1 P", settings=settings))
    score(game, hits, 0)
    assert at(game, "Bay") == f"blue {left}"


def test_y9_excess_hits_are_lost_and_the_log_says_what_is_left():
    game = attacking(position(Ash="red 2 HC, 1 MI", Bay="blue 1 P"))
    score(game, 7, 1)
    assert "Red: down to 1 heavy cavalry, 1 medium cavalry and 1 medium infantry." in game.said()
    assert "Blue: down to nothing." in game.said()
    assert [ended.losses for ended in events(game, BattleEnded)] == [{"red": 1, "blue": 1}]


def test_y9_an_owner_may_place_hits_one_by_one_but_is_not_asked_when_it_makes_no_difference():
    game = attacking(position(Ash="red 3 HC", Bay="blue 1 HC, 1 P"))
    give_orders(game, "blue", "Hits/Ask me", "In defence/Never retreat")
    score(game, 2, 0)
    for wrong in ([HC], [PIKES, PIKES], [MC, HC]):
        with pytest.raises(RuleError):
            game.answer("blue", wrong)
    game.tap("blue", "Hit/Pikes", "Hit/Heavy cavalry")
    assert at(game, "Bay") == "blue 1 MC"
    game.tap("red", "Fight on")
    score(game, 1, 0)
    assert at(game, "Bay") == "blue 1 MI"


def test_y9_a_player_can_change_the_standing_order():
    game = attacking(position(Ash="red 3 HC", Bay="blue 1 HC, 1 MI"))
    give_orders(game, "blue", "Medium infantry/Sooner", "Medium infantry/Sooner")
    score(game, 1, 0)
    assert at(game, "Bay") == "blue 1 HC"
    assert game.world.realms["blue"].orders.hit_order == [MI, HC, MC, HI, PIKES]
    with pytest.raises(Refusal):
        game.play.run_errand(GiveOrders(seat="blue"), Change(fact="hit_order", value="dragons"))


def test_19_y11_after_a_round_the_attacker_declares_first_and_goes_back():
    game = attacking(position(Ash="red 1 HC", Bay="blue 1 HI"))
    assert [type(question.ask) for question in game.waiting()] == [Roll]
    score(game, 0, 1)
    assert [question.ask.seat for question in game.waiting()] == ["red"]
    game.tap("red", "Retreat")
    assert (at(game, "Ash"), at(game, "Bay"), victories(game)) == ("red 1 MC", "blue 1 HI", [0, 1])
    assert game.world.ready("Ash") == []


def test_19_y11_a_retreating_defender_loses_pikes_and_whatever_does_not_fit():
    game = attacking(position(Ash="red 1 HC", Bay="blue 1 HI, 1 MI, 1 P", Bor="blue 4 P"))
    score(game, 0, 0)
    game.tap("red", "Fight on")
    for wrong in ("Ito", "Ash", "Cam"):
        with pytest.raises(RuleError):
            game.answer("blue", Hold(retreat_to=wrong))
    game.tap("blue", "@Bor")
    assert (at(game, "Bay"), at(game, "Bor"), victories(game)) == ("red 1 HC", "blue 1 HI, 4 P", [1, 0])


@pytest.mark.parametrize("behind", ["blue 5 P", "red", "outlaws 1 MI", "barred"])
def test_y11_with_no_route_there_is_no_retreat(behind):
    world = position(Ash="red 1 HC", Bay="blue 1 HI", Bor=behind.replace("barred", "blue"))
    game = attacking(hang(world, "red", "Bay", "Bor", "1 MI") if behind == "barred" else world)
    score(game, 0, 0)
    game.tap("red", "Fight on")
    assert game.question(Roll)


def test_y11_an_attacker_from_a_border_whose_province_has_fallen_cannot_retreat():
    game = attacking(hang(position(Ash="blue", Bay="blue 1 P"), "red", "Ash", "Bay", "1 HC"), "Ash|Bay")
    score(game, 0, 0)
    assert "Retreat" not in [button.label for button in game.form("red").actions]
    with pytest.raises(RuleError):
        game.answer("red", {"do": "retreat"})


def test_fighting_on_to_a_stop_takes_one_tap():
    game = attacking(position(Ash="red 4 MI"), target="Ito")
    score(game, 0, 0)
    game.tap("red", "Fight on until this many stands are left/2")
    score(game, 0, 1)
    score(game, 0, 1)
    assert game.question(Decision, "red") and AUTHORS.brief(game.world.battles["Ito"].stands) == "2 MI"


def test_y15_neutrals_have_garrisons_that_never_retreat_or_recover():
    world = position(Bor="red 1 HC", Cray="red 1 HC")
    assert (at(world, "Cam"), at(world, "Cor")) == ("neutral 1 MI", "neutral 1 MI, 1 P")
    game = moving(world, NewTurn())
    order(game, "Cray", "Cor")
    game.roll(1)
    score(game, 1, 0)
    game.tap("red", "Fight on")
    score(game, 0, 0)
    game.tap("red", "Retreat", "End moves")
    game.let_the_app_roll()
    assert (world.turn, at(game, "Cor")) == (2, "neutral 1 P")


@pytest.mark.parametrize(
    ("there", "won"), [("blue 1 MI", 1), ("neutral 1 MI", 1), ("outlaws 1 MI", 0), ("blue", 0)]
)
def test_y17_a_victory_is_a_field_held_after_dice_against_anybody_but_outlaws(there, won):
    game = attacking(position(Ash="red 1 HC", Bay=there))
    if there != "blue":
        score(game, 1, 0)
    assert (at(game, "Bay"), victories(game)) == ("red 1 HC", [won, 0])


@pytest.mark.parametrize("hits", [0, 1])
def test_y17_the_club_may_require_the_loser_to_have_lost_a_step(hits):
    game = attacking(position(Ash="red 1 HC", Bay="blue 1 HI", settings={"victory_needs_a_loss": True}))
    score(game, 0, hits)
    game.tap("red", "Retreat")
    assert victories(game) == [0, hits]


def test_y19_y28_a_player_with_no_province_is_out_and_the_last_one_left_wins():
    world = hang(position(Ash="red 1 HC", Bay="blue 1 MI", Bor="red"), "blue", "Bor", "Cam", "1 HC")
    game = attacking(world)
    score(game, 1, 0)
    assert world.realms["blue"].out and not world.hung and world.winners == ["red"]


def test_each_round_feeds_the_luck_ledger_and_a_battle_has_one_battle_line():
    game = attacking(position(Ash="red 1 HC", Bay="blue 1 MI"))
    score(game, 2, 0)
    (line,) = [line for line in game.play.say.lines if line.luck]
    assert [(luck.owner, luck.expected, luck.actual) for luck in line.luck] == [
        ("red", 0.9, 2),
        ("blue", 0.3, 0),
    ]
    assert line.chance == pytest.approx(3 * 0.09 * 0.7 * 0.7)
    assert [line.seats for line in game.play.say.lines if line.tag == "battle"] == [["red", "blue"]]


def test_y11_attackers_from_a_border_take_up_no_room_in_the_defenders_refuge():
    world = hang(position(Ash="blue 3 MI", Bay="blue 2 HI"), "red", "Ash", "Bay", "3 HC")
    game = attacking(world, "Ash|Bay")
    score(game, 0, 0)
    game.tap("red", "Fight on")
    game.tap("blue", "@Ash")
    assert at(game, "Ash") == "blue 2 HI, 3 MI"
