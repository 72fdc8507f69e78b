import pytest

from referee.engine.errors import Refusal
from referee.games.risk.rules.reinforcement import income_of
from tests.games.risk.helpers import INDIAN, LOSE, WIN, navy, play, refused


def raided(garrison="4", raiders="1 cavalry", **more):
    """Red's turn, with red's raiders established in blue's China."""
    return play(China=f"blue {garrison}", raiders={"China": f"red {raiders}"}, **more)


def invaded(garrison="4", raiders="1 cavalry", **more):
    """Red's turn, with blue's raiders in red's China."""
    return play(China=f"red {garrison}", raiders={"China": f"blue {raiders}"}, **more)


def test_13_only_cavalry_raid_and_only_one_step():
    table = play(Ukraine="red 1, 1 cavalry", Ural="red 3, 2 cavalry, 1 cannon", China="blue 9", Siam="blue 1")
    for origin, party in (("Ural", "1"), ("Ural", "1 cannon"), ("Ukraine", "1 cavalry")):
        with refused("13"):
            table.raid(origin, "China", party)
    table.tap("red", "@Ural", "@China", "/Raid", "Ride in")
    assert (table["China"], table.raiders("China")) == ("blue 9 infantry", "red 2 cavalry of 5")
    with refused("13"):
        table.raid("China", "Siam")


def test_15_no_raid_is_made_in_fortification():
    table = play("fortification", Ural="red 1, 1 cavalry", China="blue 1")
    with pytest.raises(Refusal):
        table.raid("Ural", "China")
    with refused("15"):
        table.move("Ural", "China", "1 cavalry")


def test_16_v16_a_turn_has_any_number_of_raids_or_of_attacks_but_not_both():
    position = {"Ural": "red 5, 2 cavalry", "China": "blue 3", "Afghanistan": "blue 3", "Ukraine": "blue 3"}
    more = {"Peru": "red 1 cannon", "Brazil": "red 1", "Venezuela": "blue 2"}
    more["ships"] = {"red": (INDIAN, "1 cannon"), "blue": (INDIAN, 1)}
    table = play(**position, **more)
    table.tap("red", "@Ural", "@China", "/Raid")
    assert "After a raid you can't attack" in repr(table.form("red"))
    table.raid("Ural", "China").raid("Ural", "Afghanistan")
    attacks = [("attack", {"origin": "Ural", "target": "Ukraine"}), ("hunt", {"enemy": "blue"})]
    for verb, move in [*attacks, ("bombard", {"origin": "Peru", "target": "Venezuela"})]:
        with refused("16"):
            table.do(verb, **move)
    with refused("V16"):
        play(**position).attack("Ural", "Ukraine").throw(WIN).say(press="stop").raid("Ural", "China")
    lenient = play(**position, settings={"raid_bars_all_attacks": False}).raid("Ural", "China")
    assert lenient.attack("Ural", "Ukraine").dice == (3, 2)


@pytest.mark.parametrize("guard", ["1 cavalry of 1", "1 general"])
def test_17_v20_any_horseman_of_the_owners_keeps_raiders_out(guard):
    with refused("17"):
        play(Ural="red 1, 1 cavalry", China=f"blue 1, {guard}").raid("Ural", "China")


def test_58_v17_v59_v90_raiders_leave_a_piece_at_home_unless_the_general_goes():
    with refused("V17"):
        play(Ural="red 2 cavalry", China="blue 1").raid("Ural", "China", "2 cavalry")
    table = play(Ural="red 1 general", China="blue 1", settings={"forces": False}).raid(
        "Ural", "China", "1 general"
    )
    assert (table["Ural"], table.raiders("China")) == ("", "red 1 general")


def test_18_26_27_v21_the_owner_may_fight_first_and_the_raider_from_his_next_turn():
    table = play(Ural="red 5, 1 cavalry", China="blue 3", settings={"raid_bars_all_attacks": False}).raid(
        "Ural", "China"
    )
    with pytest.raises(Refusal):
        table.attack("China", "China")
    assert table.order("red", retreat="never").skip_to("blue").attack("China", "China").dice == (3, 2)
    table.throw(WIN).say(press="stop").skip_to("red")
    with refused("27"):
        table.attack("Ural", "China")
    assert table.attack("China", "China").dice == (3, 2)


def test_18_v30_a_third_player_waits_for_the_owners_turn_attacks_only_the_owner_and_inherits_the_raid():
    table = (
        play(Ural="red 1, 1 cavalry", India="blue 4, 1 cavalry", China="green 1")
        .raid("Ural", "China")
        .skip_to("blue")
    )
    with refused("18"):
        table.attack("India", "China")
    with refused("V30"):
        table.raid("India", "China")
    table.world.lands["Peru"].owner, table.world.lands["Peru"].infantry = "green", 1
    table.skip_to("blue").conquer("India", "China", "3")
    assert (table["China"], table.raiders("China")) == ("blue 3 infantry", "red 1 cavalry of 5")


@pytest.mark.parametrize("targets", [("China", "India"), ("India", "China")])
def test_19_v22_a_garrison_fights_inward_or_outward_but_not_both(targets):
    table = invaded("20", India="blue 9").order("blue", retreat="never")
    table.attack("China", targets[0]).throw(WIN).say(press="stop")
    with refused("19"):
        table.attack("China", targets[1])
    assert table.skip_to("red").attack("China", targets[1]).dice == (3, 2)


def test_20_v23_v24_raiders_retreat_first_by_friendly_land_at_the_range_their_losses_leave():
    road = dict.fromkeys(["Ural", "Ukraine", "Southern_Europe", "Western_Europe"], "blue 1")
    table = invaded("9", **road).attack("China", "China").throw(WIN)
    assert table.asking == ("blue", "Retreat")
    assert set(table.form("blue").places) == {"Ural", "Ukraine", "Southern Europe"}
    with refused("V24"):
        table.say(retreat="Western Europe")
    assert table.say(retreat="Southern Europe")["Southern Europe"] == "blue 1 infantry, 1 cavalry of 3"
    assert table.raiders("China") is None and table.asking == ("red", "Battles")
    assert invaded("9", Ukraine="blue 1").attack("China", "China").throw(WIN).asking == ("red", "PressOn")


def test_v23_the_attacker_may_retreat_too_but_no_ordinary_defender_can():
    table = raided("9", Ural="red 1").attack("China", "China").throw(LOSE).say(retreat="Ural")
    assert table["Ural"] == "red 1 infantry, 1 cavalry of 3"
    table = play(Ural="red 9", China="blue 9", India="blue 1").attack("Ural", "China").throw(WIN)
    assert table.asking == ("red", "PressOn")
    with refused("V23"):
        table.say(retreat="Ukraine")


def test_21_v26_v27_v89_a_garrison_retreats_with_its_guns_out_of_action_and_the_raiders_conquer():
    table = raided(
        "4, 1 cannon", India="blue 1", Siam="red 9", cities={"China": 1}, hqs={"blue": "China", "red": "Siam"}
    )
    table.attack("China", "China").throw(WIN).tap("blue", "@India")
    assert (table["China"], table["India"]) == ("red 1 cavalry of 5", "blue 3 infantry, 1 cannon")
    assert table.world.hq_of("blue") is None and table.world.lands["China"].reports == 1
    assert income_of(table.world, "red").points == 8 and table.attack("Siam", "India").dice == (3, 2)
    table.throw(LOSE).say(press="stop").skip_to("blue", "fortification")
    with refused("V89"):
        table.move("India", "Afghanistan", "1 cannon")
    assert table.skip_to("red").attack("Siam", "India").dice == (3, 3)


def test_22_v7_v25_a_garrison_down_to_one_piece_must_go_whatever_its_strength():
    table = raided("2, 1 cavalry", India="blue 1", Siam="blue 1").attack("China", "China").throw(WIN)
    with refused("22"):
        table.answer("blue", {})
    assert table.say(retreat="Siam")["Siam"] == "blue 1 infantry, 1 cavalry of 5"
    assert table["China"] == "red 1 cavalry of 5"


def test_23_that_piece_dies_with_no_friendly_neighbour():
    table = raided("2, 1 cannon").attack("China", "China").throw(WIN)
    assert table["China"] == "red 1 cavalry of 5" and table.world.strength_of("blue") == 1


@pytest.mark.parametrize(("needs_a_loss", "holder"), [(True, "blue"), (False, "red")])
def test_v25_a_garrison_that_starts_as_one_piece_stays_until_it_loses_something(needs_a_loss, holder):
    table = raided("1 cannon", India="blue 1", settings={"retreat_needs_a_loss": needs_a_loss})
    assert table.attack("China", "China").throw(LOSE)["China"].startswith(holder)


def test_v27_raiders_who_win_out_of_turn_still_earn_a_report():
    table = invaded("2", hqs={"blue": "Eastern Australia"}).attack("China", "China").throw(LOSE)
    assert table["China"] == "blue 1 cavalry of 5" and table.world.lands["China"].reports == 1


def test_24_v29_raiders_left_alone_go_deeper_into_anybodys_land_or_ride_home():
    table = raided(
        "1",
        "2 cavalry",
        Siam="green 1",
        India="green 1 cavalry",
        Ural="red 1",
        Ukraine="red 1",
        Irkutsk="red 1",
    )
    with refused("17"):
        table.raid("China", "India")
    with refused("V24"):
        table.move("China", "Irkutsk", "1 cavalry")
    table.raid("China", "Siam").tap("red", "@China", "@Ukraine", "Move")
    assert (table.raiders("Siam"), table["Ukraine"]) == (
        "red 1 cavalry of 5",
        "red 1 infantry, 1 cavalry of 5",
    )
    assert table.world.friendly("blue", "China") and table.world.now.raided == ["Siam"]


def test_v28_raiders_who_were_attacked_cannot_go_deeper_in_their_next_turn():
    table = raided("9", Siam="blue 1").skip_to("blue").attack("China", "China").throw(LOSE).say(press="stop")
    with refused("V28"):
        table.skip_to("red").raid("China", "Siam")
    assert table.skip_to("red").raid("China", "Siam").raiders("Siam")


def test_27_v31_more_cavalry_join_an_established_raid_and_may_fight_but_never_outward():
    table = raided("9", "1 cavalry of 1", Ural="red 1, 1 cavalry", India="blue 1").raid("Ural", "China")
    with refused("V31"):
        table.attack("China", "India")
    assert table.attack("China", "China").dice == (3, 2)


def test_35_v21_v39_v92_guns_roll_two_dice_against_raiders_only_from_inside():
    assert invaded("1, 2 cannon").attack("China", "China").dice == (7, 2)
    assert raided("1, 2 cannon").attack("China", "China").dice == (3, 4)
    table = invaded("1", "1 cavalry of 2", India="red 4, 1 cannon").attack("India", "China")
    assert table.dice == (4, 2) and table.throw(WIN).raiders("China") is None
    assert (table["China"], table["India"]) == ("red 1 infantry", "red 4 infantry, 1 cannon")


def test_v19_the_owner_fortifies_in_and_out_but_not_through_and_late_cavalry_expel_nobody():
    table = invaded("3", Ural="red 1, 2 cavalry", Siam="red 1").do("done")
    with refused("V14"):
        table.move("Ural", "Siam", "1 cavalry")
    with refused("6"):
        table.move("China", "Siam", "3")
    table.move("China", "Siam", "2").move("Ural", "China", "1 cavalry")
    assert (table["China"], table.raiders("China")) == (
        "red 1 infantry, 1 cavalry of 5",
        "blue 1 cavalry of 5",
    )


def test_v32_a_raided_hq_keeps_its_cards_but_receives_no_report_until_the_raid_ends():
    table = invaded(
        "9",
        "1 cavalry of 1",
        Ural="red 1, 1 cavalry",
        carriers={"Ural": "1 cavalry"},
        hqs={"red": "China"},
        reports={"red": 2},
    )
    assert table.do("done").move("Ural", "China", "1 cavalry").world.confirmed == {"red": 2}
    assert table.skip_to("red").attack("China", "China").throw(WIN).world.confirmed == {"red": 3}


def test_v33_a_raid_over_water_needs_your_navy_and_none_of_theirs_and_no_ship_raids():
    position = {"Brazil": "red 1, 1 cavalry", "North_Africa": "blue 1"}
    ours, theirs = (navy(owner, "North Africa", "Brazil") for owner in ("red", "blue"))
    for navies, rule in (([], "79"), ([ours, theirs], "V33")):
        with refused(rule):
            play(**position, navies=navies).raid("Brazil", "North Africa")
    assert play(**position, navies=[ours]).raid("Brazil", "North Africa").raiders("North Africa")
    with refused("V33"):
        play(India="blue 1", ships={"red": (INDIAN, "1 cavalry")}).raid(INDIAN, "India")


@pytest.mark.parametrize("party", ["1 cavalry", "1 general"])
@pytest.mark.parametrize("way", [("Ural", "Siberia"), ("Siberia", "Ural")])
def test_v52_v53_nobody_raids_into_or_out_of_the_arctic(party, way):
    with refused("V52"):
        play(**{way[0]: f"red 1, {party}", way[1]: "blue 1"}).raid(*way, party)


def test_v92_raiders_take_land_that_its_garrison_has_left_and_earn_no_report():
    table = invaded("1 general", India="blue 1", hqs={"blue": "Eastern Australia"}).conquer("China", "India")
    assert table["China"] == "blue 1 cavalry of 5" and not table.world.lands["China"].reports


@pytest.mark.parametrize(
    ("army", "bases", "warning"),
    [
        ("1 general", True, "no longer yours"),
        ("1 general", False, "out of the game"),
        ("1, 1 general", False, ""),
    ],
)
def test_v10_v59_a_general_is_warned_before_he_raids_and_leaves_his_land_empty(army, bases, warning):
    table = play(bases=bases, Ural=f"red {army}", China="blue 1")
    table.tap("red", "@Ural", "@China", "/Raid")
    shown = repr(table.form("red"))
    assert warning in shown and ("empty" in shown) == bool(warning)
