import pytest

from tests.games.risk.helpers import LOSE, WIN, play, refused

ROAD = {"Ukraine": "red 1", "Southern_Europe": "red 1"}


def battle(**more):
    """One exchange into red's attack from Ural on China."""
    table = play(**{"Ural": "red 20", "China": "blue 20"} | more).attack("Ural", "China")
    return table.throw(WIN)


def test_28_29_30_v11_riders_are_called_after_a_whole_exchange_and_fight_in_the_next():
    table = play(Ural="red 3", China="blue 9", **ROAD, Western_Europe="red 1, 1 cavalry").attack(
        "Ural", "China"
    )
    assert table.asking == ("red", "Exchange") and table.dice == (2, 2)
    table.roll([6, 1], [2, 2])
    table.tap("red", "Riders/Cavalry (5 strong), Western Europe", "Roll again")
    assert table["Ural"] == "red 2 infantry, 1 cavalry of 5" and table.dice == (3, 2)


def test_31_v35_both_sides_call_riders_the_attacker_first():
    table = battle(Ukraine="red 1, 1 cavalry", India="blue 1, 1 general")
    table.say(press="once", riders={"Ukraine": "1 cavalry"})
    assert table.asking == ("blue", "CallRiders")
    table.tap("blue", "Send all")
    assert "cavalry" in table["Ural"] and "general" in table["China"]


def test_32_v34_slow_riders_come_on_between_exchanges_and_halt_when_the_battle_ends():
    table = battle(**ROAD, Western_Europe="red 1, 1 cavalry of 1")
    assert (
        "cavalry" in table.say(press="once", riders={"Western Europe": "1 cavalry of 1"})["Southern Europe"]
    )
    assert "cavalry" in table.throw(WIN).say(press="once")["Ukraine"]
    table.throw(WIN).say(press="stop").attack("Ural", "China").throw(WIN)
    with refused("V36"):
        table.say(press="once", riders={"Ukraine": "1 cavalry of 1"})
    with refused("V34"):
        table.say(press="stop").do("done").move("Ukraine", "Ural", "1 cavalry of 1")


def test_v34_a_club_may_let_riders_go_on_moving():
    table = battle(Ukraine="red 1, 1 cavalry", settings={"riders_answer_once": False})
    table.say(press="once", riders={"Ukraine": "1 cavalry"}).throw(WIN).say(press="stop").do("done")
    assert "cavalry" in table.move("Ural", "Ukraine", "1 cavalry")["Ukraine"]


def test_v34_a_defender_that_rode_moves_as_usual_in_its_own_turn():
    table = battle(India="blue 1, 1 cavalry").say(press="once").say(riders={"India": "1 cavalry"})
    table.throw(LOSE).say(press="stop").skip_to("blue", "fortification")
    assert "cavalry" in table.move("China", "India", "1 cavalry")["India"]


@pytest.mark.parametrize("halt", ["Southern Europe", "Northern Europe"])
def test_29_v35_the_owner_picks_among_the_shortest_ways(halt):
    table = battle(**ROAD, Northern_Europe="red 1", Western_Europe="red 1, 1 cavalry of 1")
    piece = table.world.lands["Western Europe"].pieces[0].id
    with refused("29"):
        table.answer("red", {"pace": "once", "riders": [{"piece": piece, "halt": "Ukraine"}]})
    table.answer("red", {"pace": "once", "riders": [{"piece": piece, "halt": halt}]})
    assert "cavalry" in table[halt]


def test_v35_riders_never_empty_their_land_and_are_too_late_for_a_dead_garrison():
    with refused("6"):
        battle(Ukraine="red 2 cavalry").say(press="once", riders={"Ukraine": "2 cavalry"})
    assert battle(China="blue 2", India="blue 1, 1 cavalry").asking == ("red", "Advance")


def test_v36_riders_need_a_friendly_uncontested_way_and_may_join_their_own_raiders():
    for more in ({}, {"Ukraine": "red 1", "raiders": {"Ukraine": "blue 1 cavalry"}}):
        with refused("V36"):
            battle(Scandinavia="red 1, 1 cavalry", **more).say(
                press="once", riders={"Scandinavia": "1 cavalry"}
            )
    table = play(Ural="red 1, 1 cavalry", China="blue 9", raiders={"China": "red 1 cavalry"}).attack(
        "China", "China"
    )
    assert (
        table.throw(WIN).say(press="once", riders={"Ural": "1 cavalry"}).raiders("China")
        == "red 2 cavalry of 5"
    )


def test_v52_v53_only_the_general_rides_from_the_arctic_though_cavalry_may_ride_into_it():
    table = battle(Siberia="red 1, 1 cavalry, 1 general")
    with refused("V36"):
        table.say(press="once", riders={"Siberia": "1 cavalry"})
    assert "general" in table.say(press="once", riders={"Siberia": "1 general"})["Ural"]
    table = play(Ural="red 20", Siberia="blue 9", China="blue 1, 1 cavalry").attack(
        "Ural", "Siberia", pace="on"
    )
    assert "cavalry" in table.throw(WIN).say(riders={"China": "1 cavalry"})["Siberia"]


@pytest.mark.parametrize(("order", "comes"), [("always", True), ("never", False)])
def test_v93_a_standing_order_settles_riders_without_a_pause(order, comes):
    table = play(Ural="red 20", China="blue 20", India="blue 1, 1 cavalry").order("blue", riders=order)
    assert table.attack("Ural", "China", pace="on").throw(WIN).asking == ("red", "Exchange")
    assert ("cavalry" in table["China"]) == comes


@pytest.mark.parametrize(
    ("key", "again"),
    [
        ("No riders", [False, True]),
        ("Or send none, and ask me/After the next exchange", [True]),
        ("Or send none, and ask me/Not again this turn", [False, False]),
    ],
)
def test_a_defender_says_when_to_be_asked_again(key, again):
    table = battle(India="blue 1, 1 cavalry").say(press="once")
    table.tap("blue", key)
    asked = [table.throw(WIN).say(press="once").asking[0] == "blue"]
    if not asked[0]:
        table.throw(WIN).say(press="stop").attack("Ural", "China").throw(WIN)
        asked.append(table.say(press="once").asking[0] == "blue")
    assert asked == again


def test_6_the_form_dims_a_choice_of_riders_that_would_empty_their_land():
    table = battle(Ukraine="red 2 cavalry", India="blue 2 cavalry")
    table.tap("red", "Riders/Cavalry (5 strong), Ukraine", "Riders/Cavalry (5 strong), Ukraine#2")
    with refused("6"):
        table.tap("red", "Roll again")
    table.tap("red", "Riders/Cavalry (5 strong), Ukraine", "Roll again")
    table.tap("blue", "@India", "Riders/Cavalry (5 strong), India#2")
    with refused("6"):
        table.tap("blue", "Send 2")
    table.tap("blue", "@India", "@India", "Send 1")
    assert table["India"] == "blue 1 cavalry of 5"
