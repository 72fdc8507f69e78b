import pytest

from referee.games.risk.game import GAME
from referee.games.risk.rules.reinforcement import income_of
from tests.games.risk.helpers import LOSE, play, refused

SOUTH = dict.fromkeys(["Argentina", "Brazil", "Peru", "Venezuela"], "red 1")
ARCTIC = ["Alaska", "Northwest Territory", "Greenland", "Siberia", "Yakutsk", "Kamchatka"]


@pytest.mark.parametrize(("land", "income"), [(1, 3), (11, 3), (12, 4), (17, 5)])
def test_v1_income_is_a_third_of_the_land_and_at_least_three(land, income):
    world = play(Ural="red 1").world
    spare = [place for members in world.board.members.values() for place in members[1:]]
    for place, each in world.lands.items():
        each.owner = "red" if place in spare[:land] else ""
    assert income_of(world, "red").points == income


def test_v1_v72_a_continent_pays_its_bonus_with_no_navy_on_its_lanes():
    isles = dict.fromkeys(["Indonesia", "New_Guinea", "Western_Australia", "Eastern_Australia"], "red 1")
    world = play(Ural="blue 1", **isles).world
    assert income_of(world, "red").points == 5 and "2 for Australia" in income_of(world, "red").why
    assert sorted(continent.bonus for continent in world.board.continents) == [2, 2, 3, 5, 5, 7]
    assert len(world.board.sea_lanes) == 25


def test_v2_the_last_player_with_land_wins():
    table = play(bases=False, Ural="red 3", China="blue 1").conquer("Ural", "China")
    assert table.world.winners == ["red"]


@pytest.mark.parametrize(("cities", "winners"), [({}, ["red", "blue"]), ({"China": 1}, ["blue"])])
def test_v2_at_the_round_limit_most_land_wins_and_cities_break_a_tie(cities, winners):
    table = play(Ural="red 1", China="blue 1", Peru="green 9", cities=cities, settings={"round_limit": 1})
    table.skip_to("green", "fortification").do("done")
    assert table.world.winners == winners


def test_v3_42_v47_the_cold_strikes_after_battle_and_then_guns_arrive_and_then_come_moves():
    table = play("fortification", Ural="red 1, 1 cannon", Siberia="red 3").move("Ural", "Siberia", "1 cannon")
    table.skip_to("red", "reinforcement")
    assert table.world.now.points == 3
    table.skip_to("red", "battle")
    assert table["Siberia"] == "red 3 infantry"
    table.do("done")
    assert table.asking == ("red", "Fortify") and table["Siberia"] == "red 2 infantry, 1 cannon"
    assert table.said().index("The cold takes") < table.said().index("cannon reaches")


def test_v47_a_club_may_have_the_cold_strike_before_income():
    table = play(Siberia="red 3", settings={"cold_strikes": "before income"}).do("done")
    assert table["Siberia"] == "red 3 infantry"
    assert table.skip_to("red", "reinforcement")["Siberia"] == "red 2 infantry"


def test_41_v11_v47_the_six_named_territories_freeze_and_only_in_their_owners_turn():
    table = play(
        Ural="red 2", Iceland="red 2", Alberta="blue 2", **dict.fromkeys(ARCTIC[1:], "red 2"), Alaska="blue 2"
    )
    table.do("done")
    assert [place for place in table.world.lands if table.world.cold(place)] == [
        p for p in table.world.lands if p in ARCTIC
    ]
    assert {table[place] for place in ARCTIC[1:]} == {"red 1 infantry"}
    assert (table["Ural"], table["Iceland"], table["Alaska"]) == ("red 2 infantry",) * 2 + (
        "blue 2 infantry",
    )


def test_v47_land_just_taken_freezes_too():
    table = play(Ural="red 3", Siberia="blue 1").conquer("Ural", "Siberia").do("done")
    assert table["Siberia"] == "red 1 infantry"


def test_v48_a_lone_cannon_breaks_and_a_lone_general_dies_but_ships_and_navies_are_spared():
    lane = [{"owner": "red", "port": "Alaska", "far": "Kamchatka"}]
    table = play(
        Alaska="red 1 cannon", Siberia="red 1 general", ships={"red": ("Arctic Ocean", 1)}, navies=lane
    )
    table.do("done")
    assert (table["Alaska"], table["Siberia"]) == ("red 9 infantry", "")
    assert table.ship("red") == ("Arctic Ocean", "1 infantry") and table.ships_on("Alaska", "Kamchatka") == {
        "red": 1
    }


def test_v48_a_player_is_warned_before_leaving_a_garrison_of_one():
    table = play("fortification", Siberia="red 4", Ural="red 1")
    table.tap("red", "@Siberia", "@Ural")
    assert "The cold will empty Siberia" in repr(table.form("red"))
    table.tap("red", "Infantry/−")
    assert "The cold will empty" not in repr(table.form("red"))


def test_43_v49_the_cold_empties_land_and_anybody_may_walk_in_with_no_dice_and_no_report():
    table = play(
        Siberia="red 1",
        Ural="blue 3",
        cities={"Siberia": 1},
        hqs={"red": "Siberia", "blue": "Ural"},
        reports={"red": 2},
    )
    table.skip_to("blue")
    assert table["Siberia"] == "" and table.world.hq_of("red") == "Siberia"
    assert income_of(table.world, "red").points == income_of(table.world, "blue").points == 3
    table.attack("Ural", "Siberia").say(advance="2")
    assert table["Siberia"] == "blue 2 infantry" and table.asking == ("blue", "Battles")
    assert table.world.hq_of("red") is None and table.world.confirmed["blue"] == 2
    assert income_of(table.world, "blue").points == 8 and not table.world.lands["Siberia"].reports


def test_v49_empty_land_breaks_a_continent_and_can_be_entered_in_fortification():
    table = play("fortification", Argentina="red 2", Brazil="red 1", Venezuela="red 1")
    assert income_of(table.world, "red").points == 3
    assert income_of(table.move("Argentina", "Peru", "1").world, "red").points == 5


def test_v10_a_player_with_no_land_loses_everything_and_the_conqueror_takes_the_hand():
    table = play(
        bases=False, Ural="red 4", China="blue 1", Peru="green 2", raiders={"Peru": "blue 1 cavalry"},
        ships={"blue": ("Indian Ocean", 9)}, reports={"blue": 2}, hqs={"red": "Ural"},
        navies=[{"owner": "blue", "port": "Brazil", "far": "North Africa"}],
    ).conquer("Ural", "China")  # fmt: skip
    assert table.world.strength_of("blue") == 0 and table.world.confirmed["red"] == 2
    assert table.skip_to("green", "reinforcement").said().count("Blue's turn") == 0


def test_v10_the_hand_of_a_player_whom_the_cold_puts_out_goes_under_the_deck():
    table = play(bases=False, Siberia="red 1", China="blue 1", Peru="green 1", reports={"red": 2}).do("done")
    assert table.asking == ("blue", "Reinforce") and not any(table.world.confirmed.values())


def test_14_25_v18_raided_land_and_its_cities_pay_nobody_for_as_long_as_it_is_left():
    table = play(**SOUTH, cities={"Peru": 1})
    assert income_of(table.world, "red").points == 3 + 2 + 5
    table = play(**SOUTH, cities={"Peru": 1}, raiders={"Peru": "blue 1 cavalry"})
    for _ in range(2):
        assert table.skip_to("blue", "reinforcement").world.now.points == 3
        assert table.skip_to("red", "reinforcement").world.now.points == 3
    assert table["Peru"] == "red 1 infantry" and GAME.totals(table.world)["red"]["Land"] == 5


def test_v6_points_cannot_be_saved():
    table = play("reinforcement", points=14, Ural="red 1")
    with refused("V6"):
        table.do("done")
    with refused("51"):
        table.do("city", place="Ural")
    table.do("recruit", place="Ural", count=14).do("done")
    assert table.skip_to("red", "reinforcement").world.now.points == 3


def test_a_player_who_loses_their_last_land_in_their_own_turn_passes_it_on():
    table = play(bases=False, Ural="red 1 general", China="blue 2", Peru="green 1").attack("Ural", "China")
    assert table.throw(LOSE).asking == ("blue", "Reinforce")


@pytest.mark.parametrize(
    ("phase", "position", "taps", "emptied"),
    [
        ("battle", {"Ural": "red 2"}, ["@Ural", "@Siberia"], "Siberia"),
        ("battle", {"Ural": "red 2", "Siberia": "blue 1"}, ["@Ural", "@Siberia"], "Siberia"),
        ("battle", {"Siberia": "red 4", "Ural": "blue 1"}, ["@Siberia", "@Ural"], "Siberia"),
        ("battle", {"Siberia": "red 5", "Ural": "blue 1"}, ["@Siberia", "@Ural"], ""),
        ("reinforcement", {"Alaska": "red 2"}, ["@Alaska"], "Alaska"),
        ("reinforcement", {"Alaska": "red 3"}, ["@Alaska"], ""),
    ],
)
def test_v48_the_warning_comes_before_a_forced_advance_or_drawing_a_ship(phase, position, taps, emptied):
    table = play(phase, **position)
    table.tap("red", *taps)
    assert (f"The cold will empty {emptied}" in repr(table.form("red"))) == bool(emptied)
