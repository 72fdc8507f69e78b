from random import Random

import pytest

from referee.engine.world import GM
from referee.games.risk.game import GAME
from referee.games.risk.settings import PRESETS
from referee.kit.match import usual_setup
from tests.games.risk.helpers import Table, grid, refused


def begin(how, players=2, preset="wargame", board=None):
    world, steps = GAME.start(usual_setup(GAME, Random(1), players, PRESETS[preset].settings, board))
    table = Table(GAME, world, *steps)
    table.answer(GM, how)
    table.draw("red")
    return table


def dealt():
    table = begin("deal")
    table.answer("red", "Ural")
    table.answer("blue", "Peru")
    table.let_the_app_roll()
    return table


@pytest.mark.parametrize(("players", "troops"), [(2, 40), (3, 35), (4, 30), (5, 25), (6, 20)])
def test_v1_v95_a_quick_start_deals_all_the_land_and_every_troop(players, troops):
    table = begin("quick", players)
    table.let_the_app_roll()
    world = table.world
    assert table.asking == ("red", "Reinforce") and not world.held_by("")
    assert {world.strength_of(seat) for seat in world.seats} == {troops + 1}
    assert {len(world.held_by(seat)) for seat in world.seats} <= {42 // players, 42 // players + 1}
    for seat in world.seats:
        assert world.lands[world.hq_of(seat)].all_of("general") and not world.cold(world.hq_of(seat))
    dealt = {line.seats[0]: set(line.places) for line in table.play.say.lines if line.tag == "deal"}
    assert dealt == {seat: set(world.held_by(seat)) for seat in world.seats}


def test_v95_a_larger_board_gets_troops_in_proportion():
    table = begin("claim", preset="classic", board=grid(12, 7))
    assert table.world.reserves == {"red": 80, "blue": 80}


def test_51_63_the_first_claim_takes_the_hq_and_one_troop_and_no_city_is_dealt():
    table = begin("claim")
    table.tap("red", "@Ural")
    with refused("63"):
        table.answer("blue", "Ural")
    table.tap("blue", "@Peru")
    table.tap("red", "@China")
    assert (table["Ural"], table.world.hq_of("red"), table.world.hq_of("blue")) == (
        "red 1 infantry",
        "Ural",
        "Peru",
    )
    assert table.world.reserves == {"red": 38, "blue": 39}
    assert not any(land.cities for land in table.world.lands.values())


def test_v4_starting_troops_buy_cavalry_and_cannon_once_the_land_is_claimed():
    table = dealt()
    table.tap("red", "@Ural", "Buy/Cannon")
    table.tap("blue", "@Peru", "Buy/Cavalry")
    assert (table["Ural"], table["Peru"]) == ("red 1 infantry, 1 cannon", "blue 1 infantry, 1 cavalry of 5")
    with refused("V4"):
        table.answer("red", {"place": "Ural", "kind": "cannon"})
    with refused("V4"):
        table.answer("red", {"place": "Peru"})


def test_56_generals_are_placed_after_the_last_troop_and_before_the_first_turn():
    table = dealt()
    table.tap("red", "Spread the rest")
    assert table.asking == ("blue", "Deploy")
    table.tap("blue", "Spread the rest")
    with refused("56"):
        table.answer("red", "Peru")
    table.tap("red", "@Ural")
    assert table.world.turn == 0
    table.tap("blue", "@Peru")
    assert "general" in table["Ural"] and "general" in table["Peru"] and table.world.turn == 1


def test_classic_risk_has_neither_hq_nor_general():
    table = begin("deal", preset="classic")
    table.settle()
    assert not any(land.hq or land.pieces for land in table.world.lands.values())
