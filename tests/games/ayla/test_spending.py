import pytest

from referee.engine.asks import Decision
from referee.engine.blocks import Row, walk
from referee.engine.errors import RuleError
from referee.games.ayla.rules.budget import Budget
from referee.games.ayla.rules.outlaws import Outlaws
from referee.games.ayla.rules.spending import Spend
from referee.games.ayla.rules.stands import HC, HI, MC, MI, PIKES
from referee.games.ayla.rules.unrest import Gifts
from tests.games.ayla.helpers import (
    at,
    position,
    trial,
)


def spending(world, gold=200):
    world.realms["red"].gold = gold
    return trial(world, Spend(seats=["red"]))


def refused(world, gold=200, **budget):
    with pytest.raises(RuleError) as caught:
        spending(world, gold).answer("red", Budget(**budget))
    return caught.value.rule


def test_30_y29_gold_buys_troops_at_their_prices():
    for kind, price in {HC: 30, HI: 25, MC: 20, PIKES: 20, MI: 10}.items():
        game = spending(position(), price)
        game.answer("red", Budget(recruits={"Ash": [kind]}))
        assert (game.world.stands_at("Ash"), game.world.realms["red"].gold) == ([kind], 0)
        assert refused(position(), price - 1, recruits={"Ash": [kind]}) == "30"


def test_y13_recruits_appear_at_home_or_in_conquered_capitals():
    places = {"Ito": "red", "Cor": "red", "Cam": "red", "Alder": "outlaws 1 MI", "Ash": "blue"}
    for place in ("Cor", "Cam", "Alder", "Ash", "Bay", "Nowhere"):
        assert refused(position(**places), recruits={place: [MI]}) == "Y13"
    game = spending(position(**places))
    game.answer("red", Budget(recruits={"Ito": [MI], "Ayla": [MI]}))
    assert at(game, "Ito") == at(game, "Ayla") == "red 1 MI"


def test_y13_with_nowhere_else_a_player_recruits_in_any_one_province():
    places = {"Ayla": "blue", "Ash": "blue", "Alder": "blue", "Cam": "red", "Cole": "red"}
    assert refused(position(**places), recruits={"Cam": [MI], "Cole": [MI]}) == "Y13"
    game = spending(position(**places))
    game.answer("red", Budget(recruits={"Cole": [MI]}))
    assert at(game, "Cole") == "red 1 MI"


def test_17_y13_no_purchase_exceeds_five_but_disbanding_makes_room_for_no_refund():
    assert refused(position(Ayla="red 5 P"), recruits={"Ayla": [HC]}) == "17"
    assert refused(position(Ayla="red 5 P"), disband={"Ayla": [HC]}) == "Y13"
    assert refused(position(Bor="blue 1 HC"), disband={"Bor": [HC]}) == "Y13"
    game = spending(position(Ayla="red 5 P"))
    game.tap("red", "/Disband", "Pikes/+", "/Troops", "@Ayla", "Heavy cavalry/+", "Lock in")
    assert (at(game, "Ayla"), game.world.realms["red"].gold) == ("red 1 HC, 4 P", 170)


def test_28_y8_a_road_costs_30_and_needs_both_ends():
    for road in ("Ash|Bay", "Ayla|Ito", "Ayla|Ash", "Ash"):
        assert refused(position(Ito="red"), roads=[road]) == "Y8"
    assert refused(position(), roads=["Ash|Ayla"] * 2) == "Y8"
    game = spending(position())
    game.tap("red", "/Roads", "@Ash|Ayla", "Lock in")
    assert (game.world.roads, game.world.realms["red"].gold) == (["Ash|Ayla"], 170)
    assert refused(game.world, roads=["Ash|Ayla"]) == "Y8"


def test_the_all_chip_buys_what_gold_and_room_allow():
    game = spending(position(), 95)
    game.tap("red", "Heavy cavalry/All", "Heavy cavalry/−", "Medium infantry/All", "Lock in")
    assert at(game, "Ayla") == "red 2 HC, 3 MI"


def test_23_y34_a_band_costs_20_and_each_player_may_raise_one():
    assert refused(position(), bands=2) == "Y34"
    game = spending(position())
    game.tap("red", "/Intrigue", "Outlaws/+", "Lock in")
    assert (game.world.realms["red"].gold, game.world.realms["red"].bands) == (180, 1)


def test_y23_rivals_see_purchases_and_the_total_of_gifts_but_not_who_paid():
    def heard(payer, seat):
        world = position(homes=("Ayla", "Bor", "Ito"))
        for realm in world.realms.values():
            realm.gold = 90
        game = trial(world, Spend(seats=world.seats), Outlaws(), Gifts())
        assert all(question.ask.sealed for question in game.waiting())
        for player in world.seats:
            extras = {"gift": 15, "bands": 1} if player == payer else {}
            game.answer(player, Budget(recruits={"Ayla": [HC]} if player == "red" else {}, **extras))
        game.let_the_app_roll()
        assert all(line.readable_by(None, over=True) for line in game.play.say.lines)
        return game.said(seat)

    assert heard("red", "green") == heard("blue", "green")
    assert "Red raises 1 heavy cavalry" in heard("red", None) and "Gifts come to 15" in heard("red", None)
    assert "Red gives 15" in heard("red", "red")
    assert (
        not trial(position(settings={"secrets": False}), Spend(seats=["red"])).question(Decision).ask.sealed
    )


def test_whoever_types_in_a_paper_slip_learns_nothing_of_the_treasury():
    def form(gold):
        world = position()
        world.realms["red"].gold = gold
        return Spend(seats=["red"]).form(world, "red", {"paper": True})

    assert repr(form(15)) == repr(form(777))


def test_g06_each_stand_for_sale_says_how_many_hits_it_takes_and_pikes_that_they_never_move():
    world = position()
    world.realms["red"].gold = 200
    form = Spend(seats=["red"]).form(world, "red", {})
    details = {row.label.lower(): row.detail for row in walk(form.blocks) if isinstance(row, Row)}
    assert details[HC].endswith("takes 3 hits") and details[PIKES].endswith("takes 1 hit · never moves")
