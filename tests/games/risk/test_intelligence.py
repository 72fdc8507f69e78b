import pytest

from referee.engine.errors import Refusal
from tests.games.risk.helpers import play, refused


def holding(reports, **position):
    return play("reinforcement", reports={"red": reports}, **position)


def test_74_78_v68_v69_any_three_reports_give_one_reward_as_often_as_they_last():
    table = holding(8, Ural="red 1", points=5).do("trade", reward="points").do("trade", reward="points")
    assert (table.world.now.points, table.world.now.levy, table.world.confirmed["red"]) == (15, 0, 2)
    with refused("74"):
        table.do("trade", reward="points")
    assert table.do("city", place="Ural").world.lands["Ural"].cities == 1


def test_v68_nobody_has_to_trade_and_a_club_may_ask_for_nine():
    table = holding(20, Ural="red 1").do("done")
    assert table.world.confirmed["red"] == 20
    with pytest.raises(Refusal):
        table.do("trade", reward="points")
    with refused("74"):
        holding(8, Ural="red 1", settings={"reports_per_trade": 9}).do("trade", reward="points")


def test_75_76_a_coup_places_five_and_removes_five_but_never_the_last():
    table = holding(3, Ural="red 1", China="blue 4", Peru="green 9").do("trade", reward="coup")
    with refused("76"):
        table.say(remove={"China": 4})
    with refused("75"):
        table.say(remove={"China": 3, "Peru": 3})
    with refused("76"):
        table.say(remove={"Ural": 1})
    table.tap("red", "@China", "China/Most", "@Peru", "@Peru", "Remove")
    assert (table["China"], table["Peru"]) == ("blue 1 infantry", "green 7 infantry")
    with refused("75"):
        table.do("promote", place="Ural")
    assert table.do("recruit", place="Ural", kind="cavalry")["Ural"] == "red 1 infantry, 1 cavalry of 5"


def test_v70_the_victim_picks_pieces_and_a_gun_can_break_but_a_general_is_spared():
    table = holding(
        3, China="blue 2, 1 cannon, 1 general", Peru="green 1", raiders={"Peru": "blue 1 cavalry of 3"}
    )
    table.order("blue", losses="ask").do("trade", reward="coup")
    table.answer("red", {"garrisons": {"China": 1}, "raiders": {"Peru": 2}})
    assert [button.label for button in table.form("blue").blocks[0].buttons] == ["Infantry", "Cannon"]
    table.tap("blue", "Hit/Cannon")
    assert (table["China"], table.raiders("Peru")) == ("blue 11 infantry, 1 general", "blue 1 cavalry of 1")


def test_77_v71_the_cannon_goes_to_an_uncontested_city_even_one_just_built():
    table = holding(
        3, points=15, Ural="red 1", Peru="red 1", cities={"Peru": 1}, raiders={"Peru": "blue 1 cavalry"}
    )
    for place in ("Ural", "Peru"):
        with refused("V71"):
            table.do("trade", reward="cannon", place=place)
    table.do("city", place="Ural").tap("red", "Trade 3 reports for/A cannon in Ural")
    assert table["Ural"] == "red 1 infantry, 1 cannon"


def test_v90_the_cannon_reward_needs_cannon_to_be_in_play():
    with refused("V90"):
        holding(3, Ural="red 1", cities={"Ural": 1}, settings={"forces": False}).do(
            "trade", reward="cannon", place="Ural"
        )
