import pytest

from referee.engine.errors import Refusal
from referee.engine.world import GM
from referee.games.risk.rules.reinforcement import continents_of
from referee.games.risk.umpire.errands import Departure, EndNow, LateArrival, StandingOrders
from referee.table import taps
from tests.games.risk.helpers import INDIAN, WIN, play, refused
from tests.support.positions import play_until, start


def test_v93_a_standing_order_given_while_being_asked_answers_at_once():
    table = (
        play(Ural="red 9", China="blue 3, 1 cavalry")
        .order("blue", losses="ask")
        .attack("Ural", "China")
        .throw(WIN)
    )
    errand = StandingOrders(seat="blue")
    table.errand(
        errand, errand.form(table.world, "orders", {}).ready({}).press("Who takes a hit/Cavalry first").answer
    )
    assert table["China"] == "blue 3 infantry, 1 cavalry of 3"


def test_v97_a_latecomer_takes_over_land_and_plays_last():
    table = play(Ural="red 1, 1 cannon", China="blue 2", Peru="blue 1 general")
    for name, places in (
        ("Cleo", ["Peru"]),
        ("red", ["Ural"]),
        ("Cleo", []),
        ("Cleo", ["Ural", "Madagascar"]),
    ):
        with pytest.raises(Refusal):
            table.errand(LateArrival(), {"name": name, "places": places})
    table.errand(LateArrival(), {"name": "Cleo", "places": ["Ural", "China"]})
    assert (table["Ural"], table["China"]) == ("green 11 infantry, 1 general", "green 2 infantry")
    assert table.world.hq_of("green") == "Ural"
    assert table.skip_to("blue", "fortification").do("done").asking == ("green", "Reinforce")


def test_v97_a_player_who_leaves_in_mid_battle_leaves_neutrals_who_only_defend():
    table = play(
        Ural="red 3, 1 general",
        China="blue 9",
        Peru="green 1",
        ships={"red": (INDIAN, 3)},
        hqs={"red": "Ural"},
    )
    table.attack("Ural", "China").errand(Departure(), "red")
    assert (table["Ural"], table.asking, table.world.strength_of("red")) == (
        "neutral 4 infantry",
        ("blue", "Reinforce"),
        0,
    )
    assert table.skip_to("blue").conquer("China", "Ural")["Ural"].startswith("blue")
    assert table.errand(Departure(), "green").world.winners == ["blue"]


def test_v2_the_gm_can_end_the_game_as_it_stands():
    assert play(Ural="blue 1").errand(EndNow(), "end").world.winners == ["blue"]


@pytest.mark.parametrize(("seat", "origin"), [("red", "China"), ("blue", "India")])
def test_v97_raided_neutral_land_can_be_fought_for_from_the_raiders_next_turn(seat, origin):
    table = play(Ural="red 1, 1 cavalry", China="green 1", India="blue 9").errand(Departure(), "green")
    with refused("18"):
        table.raid("Ural", "China").skip_to("blue").attack("India", "China")
    assert table.skip_to(seat).attack(origin, "China").dice == (3, 1)


@pytest.mark.parametrize("players", [2, 3, 5])
def test_v97_an_even_share_is_one_tap_and_is_taken_evenly(table, players):
    game = start(table, "risk", players)
    play_until(table, game, lambda sitting: sitting.world.turn)
    errand = next(errand for errand in table.screen(game, GM).errands if errand.label == LateArrival.title)
    taps.take_up(table, game, GM, errand.id)
    for key in ("Their land/An even share", "Add them"):
        taps.tap(table, game, GM, errand.id, key)
    world = table.position(game).world
    held = [len(world.held_by(seat)) for seat in world.living]
    assert len(held) == players + 1 and max(held) - min(held) <= 1
    assert not continents_of(world, world.living[-1])
