from itertools import permutations

import pytest

from referee.engine.asks import Draw
from referee.engine.battles import BattleResult
from referee.engine.errors import RuleError
from referee.engine.world import GM
from referee.games.ayla.rules.budget import Budget
from referee.games.ayla.rules.outlaws import Land, Outlaws, Strike
from referee.games.ayla.rules.stands import MI
from referee.games.ayla.rules.turn import NewTurn
from tests.games.ayla.helpers import at, hang, income, position, score, trial


@pytest.mark.parametrize(
    ("kingdom", "bands"),
    [
        ("Bor", {"Bay": (1, 10), "Bor": (11, 20)}),
        ("Ayla", {"Ash": (1, 7), "Alder": (8, 14), "Ayla": (15, 20)}),
        ("Cor", {"Cam": (1, 5), "Cole": (6, 10), "Cray": (11, 15), "Cor": (16, 20)}),
    ],
)
def test_y34_the_d20_is_shared_among_the_provinces_with_the_capital_last(kingdom, bands):
    for place, faces in bands.items():
        for face in faces:
            game = trial(position(**{place: "blue"}), Strike(sponsor="red", kingdom=kingdom))
            game.roll(face)
            assert at(game, place) == "outlaws 1 MC, 2 MI"


def test_24_y21_every_card_is_in_the_deck_each_time_and_a_band_can_land_on_its_sponsor():
    world = position(Ayla="red 1 HI")
    world.realms["red"].bands = world.realms["blue"].bands = 1
    game = trial(world, Outlaws())
    assert len(game.question(Draw).ask.deck) == 6
    game.draw("Ayla")
    game.roll(20)
    game.tap("red", "Roll")
    score(game, 0, 3)
    game.tap("red", "Stand")
    score(game, 0, 1)
    assert (at(game, "Ayla"), world.realms["red"].victories) == ("red 1 HI", 0)
    assert len(game.question(Draw).ask.deck) == 6


def test_y22_outlaws_who_win_break_the_kingdom_but_leave_the_province_its_owners_in_name():
    world = position(Ito="red 1 MI")
    game = trial(world, Land(sponsor="blue", place="Ito"))
    game.tap("red", "Roll")
    score(game, 1, 1)
    assert (at(game, "Ito"), world.provinces["Ito"].owner, world.conquests("red")) == (
        "outlaws 3 MI",
        "red",
        [],
    )


@pytest.mark.parametrize(
    ("there", "after"),
    [
        ("neutral 1 MI, 1 P", "neutral 1 MC, 3 MI, 1 P"),
        ("neutral 4 MI", "neutral 1 MC, 4 MI"),
        ("outlaws 1 MC, 2 MI", "outlaws 2 MC, 3 MI"),
        ("blue", "outlaws 1 MC, 2 MI"),
    ],
)
def test_y22_outlaws_join_neutrals_and_bands_up_to_five_and_seize_empty_land(there, after):
    game = trial(position(Bay=there), Land(sponsor="red", place="Bay"))
    assert at(game, "Bay") == after and not game.waiting()


@pytest.mark.parametrize(("winner", "end"), [(0, "outlaws 1 MC, 2 MI"), (1, "blue 1 P"), (None, "blue 1 P")])
def test_a_fight_with_outlaws_can_be_typed_in(winner, end):
    game = trial(position(Bay="blue 1 P"), Land(sponsor="red", place="Bay"))
    game.tap("blue", "/Type in the result")
    game.answer(GM, BattleResult(winner=winner, losses=[{}, {}]))
    assert (at(game, "Bay"), game.world.realms["blue"].victories) == (end, 0)


def test_y36_everybody_picks_but_only_the_sponsor_guides_the_band_and_shares_its_loot():
    world = position(settings={"guided_outlaws": True})
    world.realms["red"].bands = 1
    game = trial(world, Outlaws())
    game.draw("Ito", "Bor", "Ayla")
    assert [(q.ask.seat, q.ask.sealed) for q in game.waiting()] == [("red", True), ("blue", True)]
    with pytest.raises(RuleError):
        game.answer("red", "Cor")
    game.tap("blue", "/Ayla")
    game.tap("red", "/Bor")
    game.roll(1)
    assert at(game, "Bay") == "outlaws 1 MC, 2 MI"
    assert (income(world), world.realms["blue"].income) == (90, 50)
    world.provinces["Bay"].owner = "red"
    assert income(world) == 70


def test_y23_the_order_in_which_bands_land_does_not_follow_the_seats():
    def order(gold):
        world = position(homes=("Ayla", "Bor", "Ito"))
        for realm in world.realms.values():
            realm.gold, realm.bands = gold, 1
        return tuple(step.sponsor for step in trial(world, Outlaws()).play.state.agendas[0].steps)

    assert {order(gold) for gold in range(0, 300, 5)} == set(permutations(["red", "blue", "green"]))


@pytest.mark.parametrize(
    ("places", "freed"),
    [
        ({"Bor": "outlaws 2 MI", "Bay": "outlaws 1 MI"}, ["Bor"]),
        ({"Bor": "red", "Bay": "outlaws 1 MI"}, ["Bay"]),
        ({"Bor": "outlaws 2 MI", "Bay": "blue"}, ["Bay"]),
    ],
)
def test_y42_a_player_with_no_stands_always_has_somewhere_to_recruit(places, freed):
    game = trial(position(**places), NewTurn())
    game.let_the_app_roll()
    assert game.world.held("blue") == freed
    game.answer("blue", Budget(recruits={freed[0]: [MI]}))


def test_y42_outlaws_stay_while_a_hung_force_can_still_fight_them():
    world = hang(position(homes=("Ayla", "Ito"), Ito="outlaws 2 MI"), "blue", "Bay", "Ito", "1 HC")
    assert at(trial(world, NewTurn()), "Ito") == "outlaws 2 MI"
