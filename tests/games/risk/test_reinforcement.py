import pytest

from referee.engine.events import Placed
from referee.games.risk.rules.reinforcement import income_of
from tests.games.risk.helpers import play, refused


def spend(points, **position):
    return play("reinforcement", points=points, **position)


def test_2_33_v4_cavalry_costs_and_counts_five_and_a_cannon_ten():
    table = spend(16, Ural="red 1", China="blue 1")
    table.tap("red", "@Ural", "Buy/Cavalry", "Buy/Cannon")
    assert (table.world.now.points, table.world.lands["Ural"].strength) == (1, 16)
    assert table.events(Placed) == [Placed(owner="red", place="Ural", count=n) for n in (5, 10)]
    with refused("V4"):
        table.do("recruit", place="Ural", kind="cavalry")
    with refused("V4"):
        table.do("recruit", place="China")


def test_v5_infantry_are_traded_up_only_if_the_club_allows_it():
    with refused("V5"):
        spend(0, Ural="red 11").do("trade up", place="Ural", kind="cannon")
    table = spend(0, Ural="red 11", settings={"trading_up": True}).do("trade up", place="Ural", kind="cannon")
    assert table["Ural"] == "red 1 infantry, 1 cannon"
    with refused("V5"):
        table.do("trade up", place="Ural", kind="cavalry")


def test_v19_nothing_is_placed_in_raided_land_unless_there_is_no_other():
    table = spend(20, Ural="red 1", raiders={"Ural": "blue 1 cavalry"})
    for verb in ("recruit", "city"):
        with refused("V19"):
            table.do(verb, place="Ural")
    table = spend(3, bases=False, Ural="red 1", China="blue 1", raiders={"Ural": "blue 1 cavalry"})
    assert table.do("recruit", place="Ural", count=3)["Ural"] == "red 4 infantry"


def test_51_53_54_v56_cities_cost_fifteen_stand_together_and_pay_five_from_next_turn():
    table = spend(30, Ural="red 2", China="blue 2").do("city", place="Ural").do("city", place="Ural")
    assert (table.world.lands["Ural"].cities, table.world.now.points) == (2, 0)
    assert table.skip_to("blue").attack("China", "Ural").dice == (1, 2)
    assert table.throw((1, 6)).skip_to("red", "reinforcement").world.now.points == 13


def test_52_v55_each_player_builds_five_whatever_is_captured_or_lost():
    table = spend(90, Ural="red 1", cities={"Madagascar": 3})
    table.world.built["blue"] = 5
    for _ in range(5):
        table.do("city", place="Ural")
    table.world.lands["Ural"].cities = 0
    with refused("52"):
        table.do("city", place="Ural")
    shared = spend(15, Ural="red 1", settings={"city_limit_for": "everybody"})
    shared.world.built["blue"] = 5
    with refused("52"):
        shared.do("city", place="Ural")


def test_55_a_conquered_city_pays_its_conqueror():
    world = play(Ural="red 3", China="blue 1", cities={"China": 2}).conquer("Ural", "China").world
    assert (income_of(world, "red").points, income_of(world, "blue").points) == (13, 3)


def test_61_62_v60_a_new_general_costs_five_starts_at_hq_and_acts_at_once():
    with refused("61"):
        spend(4, Ural="red 1", hqs={"red": "Ural"}).do("promote", place="Ural")
    table = spend(0, Ural="red 1", India="red 9", China="blue 1", hqs={"red": "Ural"}, reports={"red": 3})
    table.do("trade", reward="points")
    with refused("62"):
        table.do("promote", place="India")
    table.tap("red", "A new general for 5/Ural", "To battle")
    assert table.attack("Ural", "China").throw((3, 3))["China"] != "blue 1 infantry"


def test_62_v7_v32_without_a_working_hq_he_starts_in_a_largest_garrison_by_strength():
    for hq in ({}, {"hqs": {"red": "Peru"}, "raiders": {"Peru": "blue 1 cavalry"}}):
        table = spend(10, Ural="red 1 cannon", India="red 10", China="red 9", Peru="red 1", **hq)
        for place in ("China", "Peru"):
            with refused("62"):
                table.do("promote", place=place)
        assert {"A new general for 5/Ural", "A new general for 5/India"} <= {
            b.key for b in table.form("red").buttons()
        }
    with refused("V57"):
        table.do("promote", place="Ural").do("promote", place="Ural")


def test_73_v67_an_hq_is_rebuilt_free_with_the_general_and_ten_counting_him_and_new_troops():
    table = spend(1, Ural="red 8, 1 general", China="red 20")
    for place in ("Ural", "China"):
        with refused("73"):
            table.do("rebuild", place=place)
    table.do("recruit", place="Ural").tap("red", "Rebuild your HQ/Ural")
    assert table.world.hq_of("red") == "Ural"
    with refused("V67"):
        table.do("rebuild", place="Ural")


def test_v90_without_generals_an_hq_needs_only_the_ten():
    assert (
        spend(0, Ural="red 10", settings={"generals": False}).do("rebuild", place="Ural").world.hq_of("red")
    )


def test_79_80_v73_a_navy_is_infantry_bought_or_drawn_from_its_port_and_never_comes_back():
    table = spend(2, Brazil="red 2", North_Africa="red 1")
    lane = {"port": "Brazil", "far": "North Africa"}
    table.do("navy", count=2, **lane).do("navy", drawn=True, **lane)
    assert table.ships_on("Brazil", "North Africa") == {"red": 3} and table["Brazil"] == "red 1 infantry"
    with refused("V73"):
        table.do("navy", drawn=True, **lane)
    with refused("V72"):
        table.do("navy", port="Brazil", far="Peru")
    assert not table.skip_to("red", "fortification").form("red").places


def test_v65_a_courier_cannot_become_a_ship():
    table = spend(0, Brazil="red 1, 1 cavalry", carriers={"Brazil": "1"})
    with refused("V65"):
        table.do("navy", port="Brazil", far="North Africa", drawn=True)


@pytest.mark.parametrize(
    ("phase", "key"),
    [
        ("reinforcement", "Infantry/+1"),
        ("reinforcement", "Japan/Buy"),
        ("battle", "Regroup the cavalry as/4 + 1"),
        ("fortification", "Regroup the cavalry as/4 + 1"),
    ],
)
def test_a_territory_stays_open_after_each_thing_done_in_it_though_the_draft_is_new(phase, key):
    table = play(phase, points=3, Mongolia="red 1, 1 cavalry of 3, 1 cavalry of 2")
    table.tap("red", "@Mongolia", key)
    table.drafts.clear()
    assert table.form("red").chosen == ["Mongolia"]
    table.tap("red", "@Madagascar" if phase == "reinforcement" else "Back")
    assert "Mongolia" not in table.form("red").chosen
