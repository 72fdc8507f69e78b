import pytest

from referee.games.risk.game import GAME
from tests.games.risk.helpers import LOSE, WIN, play, refused

ROAD = dict.fromkeys(["China", "Ural", "Ukraine", "Southern_Europe", "Western_Europe"], "red 1")


def moving(**position):
    return play("fortification", **position)


def test_9_12_infantry_make_one_move_of_one_step():
    table = moving(**ROAD | {"Siam": "red 9", "Ukraine": "red 5"})
    with refused("12"):
        table.move("Siam", "Ural", "1")
    table.move("Siam", "China", "3").move("Siam", "China", "2")
    assert table["China"] == "red 6 infantry"
    with refused("9"):
        table.move("Ukraine", "Ural", "1")
    with refused("12"):
        table.do("load", origin="China", ocean="Pacific Ocean", party="2")


def test_10_11_v14_v15_each_detachment_rides_its_own_strength_besides_the_ordinary_move():
    table = moving(**ROAD, Siam="red 2, 1 cavalry, 1 cavalry of 3")
    with refused("11"):
        table.move("Siam", "Southern Europe", "1 cavalry of 3")
    table.move("Siam", "Western Europe", "1 cavalry").move("Siam", "Ural", "1 cavalry of 3").move(
        "Siam", "China", "1"
    )
    table.move("Ural", "Ukraine", "1 cavalry of 3")
    assert "cavalry of 5" in table["Western Europe"] and "cavalry of 3" in table["Ukraine"]
    with refused("11"):
        table.move("Ukraine", "Ural", "1 cavalry of 3")
    with refused("V14"):
        moving(Siam="red 1, 1 cavalry", China="blue 1", Ural="red 1").move("Siam", "Ural", "1 cavalry")


def test_6_cavalry_never_ride_off_and_leave_their_land_empty():
    with refused("6"):
        moving(Siam="red 1 cavalry", China="red 1").move("Siam", "China", "1 cavalry")


def test_tapping_a_piece_lights_the_places_where_it_may_go():
    table = moving(**ROAD, Siam="red 2, 1 cavalry of 3", India="blue 1", settings={"oceans": False})

    def lit():
        return {place for place, button in table.form("red").places.items() if not button.refusal}

    table.tap("red", "@Siam", "Show moves for/Infantry")
    assert lit() == {"China"}
    table.tap("red", "Show moves for/Cavalry (3 strong)")
    assert {"China", "Ural", "Ukraine"} <= lit() and not {"Southern Europe", "India", "Indonesia"} & lit()
    table.tap("red", "@Ukraine", "Move")
    assert table["Siam"] == "red 2 infantry"


@pytest.mark.parametrize("phase", ["reinforcement", "battle", "fortification"])
def test_8_detachments_merge_in_any_phase_of_their_owners_turn(phase):
    table = play(phase, Ural="red 1 cavalry of 3, 1 cavalry of 2")
    table.tap("red", "@Ural", "Regroup the cavalry as/5")
    assert table["Ural"] == "red 1 cavalry of 5"


@pytest.mark.parametrize("strengths", [[7], [3, 3, 1], [5, 3]])
def test_v13_regrouping_makes_no_new_figure_or_horseman_and_nothing_over_five(strengths):
    with refused("V13"):
        moving(Ural="red 1 cavalry of 4, 1 cavalry of 3").do("regroup", place="Ural", strengths=strengths)


def test_v13_v64_moved_chips_bring_their_spent_steps_and_their_report():
    table = moving(**ROAD | {"Siam": "red 1, 1 cavalry of 2", "Ural": "red 1, 1 cavalry of 3"})
    table.move("Siam", "Ural", "1 cavalry of 2").do("regroup", place="Ural", strengths=[5])
    assert (
        table.move("Ural", "Western Europe", "1 cavalry").world.lands["Western Europe"].pieces[0].spent == 5
    )
    table = moving(Ural="red 1 cavalry of 3, 1 cavalry of 2", carriers={"Ural": "1 cavalry of 2"})
    assert table.do("regroup", place="Ural", strengths=[5]).world.lands["Ural"].pieces[0].reports == 1


def test_37_38_v15_v43_a_cannon_spends_a_turn_on_the_border_in_neither_territory():
    table = moving(Ural="red 3, 1 cannon", China="red 3", Afghanistan="blue 20")
    table.tap("red", "@Ural", "Show moves for/Cannon", "@China", "Move")
    (gun,) = GAME.view(table.world, None, {}).scene.on_borders
    assert (gun.origin, gun.target, gun.pointing, table["Ural"]) == ("Ural", "China", True, "red 3 infantry")
    table.skip_to("blue")
    for target in ("Ural", "China"):
        assert table.attack("Afghanistan", target).dice == (3, 2)
        table.throw(LOSE).say(press="stop")
    assert table.skip_to("red").attack("China", "Afghanistan").dice == (2, 2)
    assert "Your gun reaches China this turn." in table.said("red")
    assert table.throw(WIN).say(press="stop").do("done")["China"] == "red 3 infantry, 1 cannon"
    with refused("12"):
        table.move("China", "Ural", "1 cannon")
    assert table.move("Ural", "China", "1").skip_to("blue").attack("Afghanistan", "China").dice == (3, 3)


@pytest.mark.parametrize("target", ["China", "Siberia"])
def test_39_48_v45_whoever_takes_its_destination_captures_it_whole_for_their_next_turn(target):
    table = moving(
        Ural="red 1, 1 cannon", Mongolia="blue 9", **{target: "red 1"}, carriers={"Ural": "1 cannon"}
    )
    table.move("Ural", target, "1 cannon").skip_to("blue").conquer("Mongolia", target, "8")
    assert (
        table[target] == "blue 8 infantry, 1 cannon"
        and not table.world.guns
        and not table.world.lands[target].reports
    )
    assert table.attack(target, "Ural").dice == (3, 1)
    assert table.throw(LOSE).say(press="stop").skip_to("blue").attack(target, "Ural").dice == (4, 1)


def test_45_v44_it_arrives_whatever_became_of_its_origin_and_claims_empty_arctic_land():
    table = moving(Ural="red 1, 1 cannon", Siberia="red 1", Ukraine="blue 4").move(
        "Ural", "Siberia", "1 cannon"
    )
    table.skip_to("blue").conquer("Ukraine", "Ural").skip_to("red", "fortification")
    assert table["Siberia"] == "red 1 cannon" and "Siberia is left empty" in table.said()
    table = moving(Ural="red 1, 1 cannon", China="red 1", raiders={"China": "blue 1 cavalry"}).move(
        "Ural", "China", "1 cannon"
    )
    assert table.skip_to("red", "fortification")["China"] == "red 1 infantry, 1 cannon"


def test_46_47_v94_an_arctic_cannon_takes_three_fortifications_and_cannot_fight_laid_down():
    table = moving(Siberia="red 9, 1 cannon", Ural="red 1", China="blue 20")
    with refused("46"):
        table.move("Siberia", "Ural", "1 cannon")
    table.tap("red", "@Siberia", "Arctic cannon/Lay a cannon down")
    with refused("12"):
        table.move("Siberia", "Ural", "1 cannon")
    assert table.move("Siberia", "Ural", "1").skip_to("blue").attack("China", "Siberia").dice == (2, 2)
    table.throw(LOSE).say(press="stop").skip_to("red", "fortification").move("Siberia", "Ural", "1 cannon")
    assert "cannon" not in table["Ural"] and "cannon" in table.skip_to("red", "fortification")["Ural"]


def test_v54_a_laid_down_gun_holds_nothing_takes_no_hits_and_falls_to_whoever_comes():
    with refused("V54"):
        moving(Siberia="red 1 cannon").do("tip", place="Siberia", piece="1 cannon")
    table = moving(Siberia="red 1, 1 cannon", China="blue 9").do("tip", place="Siberia", piece="1 cannon")
    assert table.skip_to("blue").conquer("China", "Siberia", "2")["Siberia"] == "blue 2 infantry, 1 cannon"
    table = moving(Siberia="red 1, 1 cannon", China="blue 2").do("tip", place="Siberia", piece="1 cannon")
    assert table.skip_to("red", "fortification")["Siberia"] == "1 cannon"
    assert table.skip_to("blue").attack("China", "Siberia")["Siberia"] == "blue 1 infantry, 1 cannon"


def test_v54_standing_a_gun_up_takes_its_fortification():
    table = moving(Siberia="red 9, 1 cannon").do("tip", place="Siberia", piece="1 cannon")
    table.skip_to("red", "fortification").do("tip", place="Siberia", piece="1 cannon")
    assert table.world.lands["Siberia"].strength == 18
    with refused("12"):
        table.do("tip", place="Siberia", piece="1 cannon")


def test_44_v52_cavalry_stop_on_entering_the_arctic_and_leave_it_as_infantry_do():
    table = moving(
        Ural="red 2, 1 cavalry", Siberia="red 1, 1 cavalry of 2", Irkutsk="red 1", Mongolia="red 1"
    )
    with refused("11"):
        table.move("Ural", "Irkutsk", "1 cavalry")
    with refused("11"):
        table.move("Ural", "Siberia", "1 cavalry").move("Siberia", "Irkutsk", "1 cavalry")
    with refused("V52"):
        table.do("regroup", place="Siberia", strengths=[4, 3])
    assert table.move("Siberia", "Irkutsk", "1 cavalry of 2")["Irkutsk"] == "red 1 infantry, 1 cavalry of 2"
    with refused("11"):
        table.move("Irkutsk", "Mongolia", "1 cavalry of 2")
    with refused("9"):
        table.move("Ural", "Siberia", "1")


def test_58_59_v53_the_general_rides_five_through_the_arctic_and_keeps_his_bonus_there():
    north = dict.fromkeys(
        ["Yakutsk", "Siberia", "Ural", "Ukraine", "Southern_Europe", "Western_Europe"], "red 1"
    )
    table = moving(Kamchatka="red 1, 1 general", **north)
    with refused("11"):
        table.move("Kamchatka", "Western Europe", "1 general")
    assert "general" in table.move("Kamchatka", "Southern Europe", "1 general")["Southern Europe"]
    assert (
        play(Yakutsk="red 1 general", Siberia="blue 1").attack("Yakutsk", "Siberia").throw((3, 3))["Siberia"]
        == "red 1 general"
    )
