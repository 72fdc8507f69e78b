"""A reminder says what the rules then do."""

import pytest

from referee.games.risk.rules.reminders import reminders
from tests.games.risk.helpers import INDIAN, LOSE, PACIFIC, WIN, correct, play


def notes(table, word, seat="red"):
    return [note.text for note in reminders(table.world, seat) if word in note.text]


def countdown(table, word, lasts):
    """Red's reminder in each turn from this one on, for as long as what it describes lasts."""
    told = []
    while lasts():
        (note,) = notes(table, word)
        told.append((table.world.now.seat, note.partition("until ")[2]))
        table.skip_to("blue" if table.world.now.seat == "red" else "red")
    assert not notes(table, word)
    return told


THREE_TURNS = [("red", "your next turn ends."), ("blue", "your next turn ends."), ("red", "this turn ends.")]


def test_c06_a_ship_that_escapes_in_its_own_turn_is_safe_until_the_next_one_ends():
    table = play("fortification", ships={"red": (PACIFIC, "3"), "blue": (INDIAN, "1 cannon")})
    table.do("sail", ocean=INDIAN).throw(LOSE)
    assert countdown(table, "safe", lambda: table.world.ships["red"].safe) == THREE_TURNS


def test_c06_so_is_one_that_escapes_in_the_hunters_turn():
    table = play(ships={"red": (INDIAN, "3"), "blue": (INDIAN, "1 cannon")}).skip_to("blue")
    table.do("hunt", enemy="red").throw(LOSE)
    assert countdown(table, "safe", lambda: table.world.ships["red"].safe) == THREE_TURNS[1:]


def test_c06_a_landed_cannon_is_out_of_action_until_the_next_turn_ends():
    table = play("fortification", India="red 1", ships={"red": (INDIAN, "1 cannon")})
    table.do("unload", target="India", party="1 cannon")
    assert countdown(table, "out of action", lambda: table.world.lands["India"].strength == 1) == THREE_TURNS


def test_c06_a_warship_that_has_given_battle_is_not_told_to():
    table = play(
        ships={"red": (INDIAN, "2 cannon"), "blue": (INDIAN, "1 cannon"), "green": (INDIAN, "2")},
        Peru="green 1",
    )
    assert notes(table, "warship") == ["Your warship must attack or leave its ocean."]
    table.do("hunt", enemy="blue").throw(WIN)
    assert not notes(table, "warship")
    assert table.skip_to("blue").ship("green") and notes(table, "Next turn, your warship must")


def test_c06_a_gun_arrives_once_a_turn_even_if_the_phase_is_set_back_and_only_in_friendly_land():
    table = play(China="red 1, 1 cannon", Ural="red 1").do("done").move("China", "Ural", "1 cannon")
    correct(table, "Go to/Battle")
    assert notes(table, "gun") == ["Your gun reaches Ural next turn."] and table.do("done").world.guns
    assert "is lost" in notes(correct(table, "@Ural", "Owner/Blue"), "gun")[0]
    assert table.skip_to("red", "fortification")["Ural"] == "blue 1 infantry, 1 cannon"


def test_c06_the_cold_is_foretold_by_the_standing_order_that_it_will_follow():
    table = play(
        Yakutsk="red 1, 1 cavalry of 2", carriers={"Yakutsk": "1 cavalry of 2"}, settings={"attrition": 2}
    )
    assert not notes(table.order("red", losses="cavalry"), "freeze")
    assert table.do("done").world.lands["Yakutsk"].reports == 1
    assert notes(table, "freeze") == ["Your courier in Yakutsk will freeze."]


@pytest.mark.parametrize(
    ("around", "choice"),
    [
        ({}, "may stay or fight"),
        ({"India": "red 1"}, "may stay, fight or withdraw"),
        ({"India": "blue 1"}, "may stay, fight or go deeper"),
        ({"India": "blue 1 cavalry"}, "may stay or fight"),
    ],
)
def test_c06_raiders_are_offered_only_the_ways_that_are_open(around, choice):
    table = play(Siam="blue 2", raiders={"Siam": "red 1 cavalry"}, **around)
    assert notes(table, "raiders") == [f"Your raiders in Siam {choice}."]
    table.tap("red", "@Siam")
    way = table.form("red").places.get("India")
    assert bool(way and not way.refusal) == ("," in choice)
