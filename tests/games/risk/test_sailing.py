import pytest

from referee.engine.errors import Refusal
from tests.games.risk.helpers import ATLANTIC, INDIAN, LOSE, PACIFIC, WIN, play, refused


def afloat(red, blue=None, green=None, phase="fortification", **more):
    """Red is in the Pacific, and the others are in the Indian Ocean."""
    ships = {"red": (PACIFIC, red), "blue": (INDIAN, blue), "green": (INDIAN, green)}
    return play(phase, Peru="green 1", ships={seat: ship for seat, ship in ships.items() if ship[1]}, **more)


def test_v77_the_world_has_six_oceans_with_their_coasts():
    oceans = {ocean.id: ocean for ocean in play().world.board.oceans}
    assert [(len(o.touches), len(o.coasts)) for o in oceans.values()] == [
        (2, 11),
        (3, 11),
        (3, 5),
        (1, 6),
        (2, 8),
        (3, 15),
    ]
    with refused("86"):
        play("fortification", India="red 5", settings={"oceans": False}).do(
            "load", origin="India", ocean=INDIAN, party="1"
        )


def test_86_87_v78_v79_a_ship_is_loaded_from_a_coast_and_does_no_more_that_turn():
    table = play("fortification", India="red 500", Afghanistan="red 5", Siam="blue 1")
    for origin, party in (("India", "500"), ("Afghanistan", "1")):
        with refused("86"):
            table.do("load", origin=origin, ocean=INDIAN, party=party)
    table.tap("red", "@India", f"@{INDIAN}", "Load")
    assert table.ship("red") == (INDIAN, "499 infantry")
    with refused("V79"):
        table.do("sail", ocean=PACIFIC)
    with pytest.raises(Refusal):
        table.attack(INDIAN, "Siam")
    assert table.move("Afghanistan", "India", "1").skip_to("red").attack(INDIAN, "Siam").dice == (3, 1)


def test_88_92_v78_a_ship_waits_or_unloads_and_once_empty_is_off_the_board_for_the_turn():
    table = afloat("3", "1 cannon", China="red 1", Japan="blue 1", Mongolia="red 5").skip_to(
        "red", "fortification"
    )
    with refused("88"):
        table.do("unload", target="Japan", party="1")
    assert table.do("unload", target="China", party="3").ship("red") is None
    with refused("V78"):
        table.do("load", origin="Mongolia", ocean=PACIFIC, party="1")
    with refused("94"):
        table.skip_to("blue", "fortification").do("sail", ocean=PACIFIC).skip_to("blue").do(
            "hunt", enemy="red"
        )
    assert table.skip_to("red", "fortification").do(
        "load", origin="Mongolia", ocean=PACIFIC, party="1"
    ).dice == (1, 1)


def test_v78_v79_a_player_has_one_ship_which_sails_to_one_touching_ocean():
    table = afloat("3", India="red 5")
    with refused("V78"):
        table.do("load", origin="India", ocean=INDIAN, party="1")
    with refused("V79"):
        table.do("sail", ocean="North Atlantic Ocean")
    table.tap("red", f"@{PACIFIC}", f"@{ATLANTIC}", "Sail")
    with refused("V79"):
        table.do("sail", ocean=INDIAN)


def test_v80_v89_guns_load_and_land_in_one_step_and_handling_cargo_replaces_sailing():
    table = afloat("1, 1 cannon", China="red 2, 1 cannon", Mongolia="red 4", Irkutsk="blue 9")
    with refused("V89"):
        table.do("unload", target="Japan", party="1 cannon")
    table.do("unload", target="Mongolia", party="1 cannon").do(
        "load", origin="China", ocean=PACIFIC, party="1 cannon"
    )
    with refused("V80"):
        table.do("sail", ocean=INDIAN)
    assert table.skip_to("red").attack("Mongolia", "Irkutsk").dice == (3, 2)
    assert table.throw(WIN).say(press="stop").skip_to("red").attack("Mongolia", "Irkutsk").dice == (4, 2)
    table = play("fortification", Alaska="red 5, 1 cannon").do("tip", place="Alaska", piece="1 cannon")
    with refused("V80"):
        table.skip_to("red", "fortification").do("load", origin="Alaska", ocean=PACIFIC, party="1 cannon")


def test_89_93_v84_v88_only_cannon_arm_a_ship_and_transports_ignore_each_other():
    table = afloat("9, 1 cavalry, 1 general", "5").do("sail", ocean=INDIAN)
    assert table.asking == ("red", "Fortify")
    with refused("89"):
        table.skip_to("red").do("hunt", enemy="blue")


def test_90_v82_a_transport_runs_from_each_warship_in_turn_and_rolls_ties_again():
    table = afloat("9, 1 cavalry", "3 cannon", "1 cannon").do("sail", ocean=INDIAN)
    assert table.asking == ("blue", "Exchange") and table.dice == (1, 1)
    assert table.throw((3, 3)).asking == ("blue", "Exchange")
    assert table.throw(LOSE).asking == ("green", "Exchange")
    assert table.throw((4, 3)).ship("red") is None and table.world.strength_of("red") == 1
    assert [line.chance for line in table.play.say.lines if line.chance] == pytest.approx([0.5, 0.5])


def test_91_v81_v83_an_escaper_is_safe_through_its_next_turn_and_may_then_be_hunted():
    table = afloat("9", "1 cannon", India="blue 9").do("sail", ocean=INDIAN).throw(LOSE)
    with refused("V83"):
        table.skip_to("blue").do("hunt", enemy="red")
    table.skip_to("red").attack(INDIAN, "India").throw(WIN).say(press="stop")
    assert table.skip_to("blue").do("hunt", enemy="red").throw(WIN).ship("red") is None


def test_v94_an_escaper_that_sails_on_is_no_longer_safe():
    table = afloat("9", "1 cannon").do("sail", ocean=INDIAN).throw(LOSE).skip_to("red", "fortification")
    assert table.do("sail", ocean=PACIFIC).world.ships["red"].safe == 0


def test_94_v84_a_warship_that_finds_a_transport_gives_chase_in_its_next_battle_phase():
    table = afloat("1 cannon", "5").do("sail", ocean=INDIAN)
    assert table.asking == ("red", "Fortify") and table.do("done").asking == ("blue", "Reinforce")
    table.skip_to("red").tap("red", "Attack at sea/Blue's transport", "Give chase")
    assert table.throw(WIN).ship("blue") is None


def test_94_v86_v94_a_warship_that_neither_attacks_nor_leaves_fights_as_its_turn_ends():
    ships = {"red": (INDIAN, "1 cannon"), "blue": (INDIAN, "1 cannon")}
    assert play("fortification", ships=ships).do("done").asking == ("red", "PressOn")
    assert play("fortification", ships=ships).do("sail", ocean=PACIFIC).do("done").asking == (
        "blue",
        "Reinforce",
    )
    assert afloat("1 cannon", "1 cannon").do("done").asking == ("blue", "Reinforce")


def test_95_96_97_v79_v85_warships_roll_a_die_a_gun_and_sink_with_their_last():
    table = afloat("5, 4 cannon", "20, 3 cannon").do("sail", ocean=INDIAN)
    with refused("95"):
        table.say(press="stop")
    table.say(press="on").roll([6, 5, 2, 1], [6, 4, 1])
    assert (table.ship("red")[1], table.ship("blue")[1]) == ("14 infantry, 3 cannon", "38 infantry, 1 cannon")
    assert (
        table.dice == (3, 1) and table.throw(WIN).ship("blue") is None and table.asking == ("red", "Fortify")
    )


def test_v86_a_warship_fights_several_one_by_one_in_its_own_order():
    table = afloat("3 cannon", "1 cannon", "2 cannon").do("sail", ocean=INDIAN)
    table.tap("red", "Enemy/Green", "Roll")
    assert table.throw(WIN).ship("green") is None and table.say(press="once").dice == (3, 1)


def test_98_v87_the_attacker_breaks_off_after_an_exchange_to_where_it_came_from():
    table = afloat("3 cannon", "1 cannon").do("sail", ocean=INDIAN)
    with refused("V87"):
        table.say(retreat=PACIFIC)
    assert table.say(press="once").throw(LOSE).asking == ("red", "PressOn")
    assert table.say(retreat=PACIFIC).ship("red") == (PACIFIC, "9 infantry, 2 cannon")
    table = play("fortification", India="red 1, 2 cannon", ships={"blue": (INDIAN, "1 cannon")})
    table.do("load", origin="India", ocean=INDIAN, party="2 cannon").say(press="once").throw(LOSE).say(
        retreat="India"
    )
    assert (table["India"], table.ship("red")) == ("red 10 infantry, 1 cannon", None)


def test_v87_an_enemy_at_the_fallback_means_a_new_fight_with_no_retreat():
    table = play(
        "fortification",
        Peru="green 1",
        ships={"red": (PACIFIC, "4 cannon"), "blue": (INDIAN, "1 cannon"), "green": (PACIFIC, "1 cannon")},
    )
    table.do("sail", ocean=INDIAN).say(press="once").throw(LOSE).say(retreat=PACIFIC).say(press="once").throw(
        LOSE
    )
    assert table.world.battles and not table.form("red").places
    with refused("V87"):
        table.say(retreat=INDIAN)


def test_99_v88_a_general_aboard_helps_in_gunnery_escapes_and_landings_and_drowns_with_the_ship():
    assert (
        afloat("1 cannon, 1 general", "1 cannon")
        .do("sail", ocean=INDIAN)
        .say(press="once")
        .throw((3, 3))
        .ship("blue")
        is None
    )
    assert afloat("1 general", "1 cannon").do("sail", ocean=INDIAN).throw((3, 3)).world.ships["red"].safe
    assert (
        afloat("1 general", phase="battle", Japan="blue 1").attack(PACIFIC, "Japan").throw((3, 3))["Japan"]
        == "red 1 general"
    )
    table = afloat("1 general", "1 cannon").order("red", general="ask").do("sail", ocean=INDIAN).throw((5, 1))
    table.tap("red", "Reroll/The 1")
    table.roll([4])
    assert not table.world.has_general("red")


@pytest.mark.parametrize("guns", [1, 2])
def test_v79_a_gun_that_has_fired_a_long_shot_still_fights_when_its_ship_must(guns):
    ships = {"blue": (INDIAN, "1 cannon")}
    table = play(India=f"red 1, {guns} cannon", China="red 1", Mongolia="blue 5", ships=ships)
    table.do("bombard", origin="India", target="Mongolia").throw(LOSE).do("done")
    table.tap("red", "@India", f"@{INDIAN}", "Load", "Roll")
    assert table.dice == (guns, 1)


def test_87_v79_v94_a_ship_that_breaks_off_neither_attacks_nor_sails_again_that_turn():
    ships = {"red": (INDIAN, "5, 3 cannon"), "blue": (INDIAN, "1 cannon"), "green": (PACIFIC, "1")}
    table = play(Japan="blue 1", Peru="green 1", ships=ships)
    table.world.ships["red"].came_from = PACIFIC
    table.do("hunt", enemy="blue").throw(LOSE).say(retreat=PACIFIC)
    with refused("87"):
        table.attack(PACIFIC, "Japan")
    with refused("87"):
        table.do("hunt", enemy="green")
    with refused("V79"):
        table.do("done").do("sail", ocean=ATLANTIC)
    assert table.skip_to("red").attack(PACIFIC, "Japan").dice == (5, 1)
