import pytest

from referee.engine.asks import Roll
from referee.engine.dice import Rolled, Throw
from referee.engine.events import BattleEnded, Exchange
from tests.games.risk.helpers import INDIAN, LOSE, WIN, navy, play, refused


def fight(attack, defend, target="China", **more):
    return play(Ural=f"red {attack}", **{target: f"blue {defend}"}, **more).attack("Ural", target)


def test_v1_7_three_dice_meet_two_and_ties_go_to_the_defender_whatever_the_troops():
    for attack in ("6", "1, 1 cavalry"):
        table = fight(attack, "5")
        table.roll([2, 6, 4], [4, 5])
        assert table.world.lands["Ural"].strength == 5 and table["China"] == "blue 4 infantry"
    (line,) = [line for line in table.play.say.lines if line.dice]
    assert line.why.startswith("6 v 5, 4 v 4") and line.chance == pytest.approx(2611 / 7776)
    assert [luck.expected for luck in line.luck] == pytest.approx([1.079, 0.921], abs=1e-3)


def test_a_plain_attack_takes_three_taps_and_the_next_exchange_one():
    table = play(Ural="red 9", China="blue 5")
    table.tap("red", "@Ural", "@China", "Roll")
    table.throw(WIN).tap("red", "Roll again")
    table.throw(LOSE).tap("red", "Stop")
    assert (table["Ural"], table["China"]) == ("red 7 infantry", "blue 3 infantry")
    assert [each.losses for each in table.events(Exchange)] == [{"red": 0, "blue": 2}, {"red": 2, "blue": 0}]
    assert table.events(BattleEnded) == [
        BattleEnded(place="China", winner="blue", losers=["red"], losses={"red": 2, "blue": 2}, strength=13)
    ]


def test_v93_fighting_on_pauses_at_the_standing_orders_strength():
    table = play(Ural="red 9", China="blue 5").order("red", stop_at=4)
    table.tap("red", "@Ural", "@China", "Fight on")
    assert table.throw(LOSE).throw(LOSE).asking == ("red", "PressOn") and table["Ural"] == "red 5 infantry"


def test_3_4_hits_take_chips_and_then_the_figure_and_leave_no_infantry():
    table = fight("9", "1 cavalry")
    assert table.throw(WIN)["China"] == "blue 1 cavalry of 3"
    assert table.say(press="on").throw(WIN)["China"] == "blue 1 cavalry of 1"
    assert table.throw(WIN).settle().world.strength_of("blue") == 1


@pytest.mark.parametrize(("piece", "dice"), [("1 cavalry", 2), ("1 cavalry of 1", 1), ("1 cannon", 3)])
def test_5_v7_v12_v38_a_lone_piece_cannot_attack_but_defends_by_its_strength(piece, dice):
    with refused("5"):
        fight(piece, "1")
    assert fight("4", piece).dice == (3, dice)


def test_v9_the_piece_that_stays_is_not_engaged_and_the_base_dice_must_advance():
    table = play(Ural="red 1, 1 cavalry", China="blue 2").attack("Ural", "China", stay="1 cavalry")
    assert table.dice == (1, 2) and table.throw(LOSE)["Ural"] == "red 1 cavalry of 5"
    assert table.asking == ("red", "Battles")
    table = fight("5, 1 cavalry", "1").throw(WIN)
    with refused("V9"):
        table.say(advance="2")
    with refused("V9"):
        table.answer("red", {"infantry": 5})
    assert table.say(advance="1 cavalry")["China"] == "red 1 cavalry of 5"


def test_v9_all_the_survivors_advance_unasked_when_there_is_no_choice():
    assert fight("4", "1").throw(WIN)["China"] == "red 3 infantry"


def test_34_v37_v38_cannon_add_dice_on_both_sides_but_no_pairs():
    table = fight("3, 2 cannon", "2, 4 cannon")
    assert table.dice == (5, 6)
    assert table.throw(WIN)["China"] == "blue 4 cannon"


def test_v37_a_club_may_let_the_extra_dice_kill():
    table = fight("3, 2 cannon", "9, 2 cannon", settings={"extra_dice_kill": True})
    assert table.throw(WIN)["China"] == "blue 5 infantry, 2 cannon"


def test_40_v46_one_hit_leaves_nine_infantry_and_two_leave_eight_with_fewer_dice():
    assert fight("2", "1 cannon").throw(WIN)["China"] == "blue 9 infantry"
    table = fight("9", "2 cannon").throw(WIN)
    assert table["China"] == "blue 8 infantry, 1 cannon" and table.say(press="once").dice == (3, 3)


def test_v8_v57_v65_the_usual_order_is_infantry_cavalry_cannon_carriers_general():
    table = fight("99", "2, 1 cavalry of 2, 1 cannon, 1 general", carriers={"China": "1"})
    seen = []
    for _ in range(14):
        attack, defence = table.dice
        table.roll([6] + [1] * (attack - 1), [1] * defence)
        seen.append((table["China"], table.world.lands["China"].reports))
        table.say(press="once")
    assert [seen[n] for n in (0, 2, 3, 12, 13)] == [
        ("blue 1 infantry, 1 cannon, 1 cavalry of 2, 1 general", 1),
        ("blue 1 infantry, 1 cannon, 1 general", 1),
        ("blue 10 infantry, 1 general", 1),
        ("blue 1 infantry, 1 general", 1),
        ("blue 1 general", 0),
    ]


def test_v8_v57_an_owner_who_asks_chooses_each_hit_even_out_of_turn():
    table = play(Ural="red 9", China="blue 3, 1 cavalry, 1 general").order("blue", losses="ask")
    table.attack("Ural", "China").throw(WIN).tap("blue", "Hit/General", "Hit/Cavalry (5 strong)")
    assert table["China"] == "blue 3 infantry, 1 cavalry of 4"


@pytest.mark.parametrize(
    ("free", "left"), [(True, "3 infantry, 1 cavalry of 3"), (False, "1 infantry, 1 cavalry of 5")]
)
def test_v8_v93_cavalry_go_first_by_standing_order_unless_the_club_fixes_the_order(free, left):
    table = play(Ural="red 9", China="blue 3, 1 cavalry", settings={"owner_picks_losses": free})
    assert table.order("blue", losses="cavalry").attack("Ural", "China").throw(WIN)["China"] == f"blue {left}"


def test_v42_cannon_never_advance_and_land_that_nothing_can_enter_is_left_empty():
    table = fight("1, 1 cannon", "1", hqs={"red": "Ural"}).throw(WIN)
    assert (table["Ural"], table["China"]) == (
        "red 1 infantry, 1 cannon",
        "",
    ) and not table.world.rewarded
    with refused("V42"):
        table.attack("Ural", "China")
    crew = fight("1, 1 cannon", "1").throw(LOSE).say(press="on").throw(WIN).say(advance="9")
    assert crew["China"] == "red 9 infantry"
    assert fight("1, 1 cannon", "1", settings={"cannon_advance": True}).throw(WIN)["China"] == "red 1 cannon"


def test_49_50_v51_arctic_attackers_roll_two_dice_and_their_guns_and_lose_double():
    table = fight("9, 1 cannon", "5", "Siberia")
    assert table.dice == (3, 2) and table.throw(LOSE)["Ural"] == "red 5 infantry, 1 cannon"
    assert fight("4", "5", "Siberia").throw(LOSE)["Ural"] == "red 1 infantry"
    assert fight("4", "5", "Siberia").throw(WIN)["Siberia"] == "blue 3 infantry"


@pytest.mark.parametrize(
    ("ruling", "dice"), [("into", (2, 3)), ("out of", (3, 2)), ("into or out of", (2, 2))]
)
def test_v50_the_target_makes_a_battle_arctic_unless_the_club_says_otherwise(ruling, dice):
    settings = {"arctic_battles": ruling}
    out = play(Siberia="red 9", Ural="blue 2", settings=settings).attack("Siberia", "Ural")
    assert (fight("9", "2", "Siberia", settings=settings).dice[0], out.dice[0]) == dice


def test_v50_the_arctic_odds_are_shown_before_the_roll():
    table = play(Ural="red 11", Siberia="blue 5")
    table.tap("red", "@Ural", "@Siberia")
    (forecast,) = [block for block in table.form("red").blocks if hasattr(block, "work_out")]
    assert round(forecast.work_out().attacker, 2) == 0.33


def test_v51_losses_are_doubled_in_a_landing_but_not_on_a_lane_or_by_a_long_shot():
    table = play(Alaska="blue 2", ships={"red": ("Pacific Ocean", 9)}).attack("Pacific Ocean", "Alaska")
    assert table.throw(LOSE).ship("red")[1] == "5 infantry"
    navies = [navy("red", "Alaska", "Kamchatka", 5), navy("blue", "Kamchatka", "Alaska", 2)]
    table = play(navies=navies).do("lane", port="Alaska", far="Kamchatka", enemy="blue")
    assert table.dice == (3, 2) and table.throw(LOSE).ships_on("Alaska", "Kamchatka")["red"] == 3
    table = play(Ukraine="red 2 cannon", Ural="red 1", Siberia="blue 3")
    for faces in (WIN, LOSE):
        table.do("bombard", origin="Ukraine", target="Siberia").throw(faces)
    assert (table["Ukraine"], table["Siberia"]) == ("red 2 cannon", "blue 2 infantry")


def test_57_v58_a_general_adds_one_to_the_best_die_in_attack_and_defence_so_a_six_is_seven():
    table = fight("5, 1 general", "5")
    table.roll([6, 3, 1], [6, 3])
    assert (table["Ural"], table["China"]) == ("red 4 infantry, 1 general", "blue 4 infantry")
    table = fight("5", "5, 1 general")
    table.roll([6, 3, 1], [5, 2])
    assert (table["Ural"], table["China"]) == ("red 4 infantry", "blue 4 infantry, 1 general")


def test_57_v58_generals_choose_after_both_have_rolled_the_attacker_first_and_a_reroll_is_final():
    table = (
        play(Ural="red 5, 1 general", China="blue 5, 1 general")
        .order("red", general="ask")
        .order("blue", general="ask")
    )
    table.attack("Ural", "China").roll([5, 2, 1], [4, 3])
    with refused("V58"):
        table.answer("red", {"reroll": 4})
    table.tap("red", "Reroll/The 1")
    table.roll([4])
    assert table.asking == ("blue", "GeneralsChoice")
    table.tap("blue", "Add 1")
    assert (table["Ural"], table["China"]) == ("red 4 infantry, 1 general", "blue 4 infantry, 1 general")


def test_60_v59_a_lone_general_may_attack_and_leaves_his_land_empty_if_he_wins_or_dies():
    table = fight("1 general", "1").throw(WIN)
    assert (table["Ural"], table["China"]) == ("", "red 1 general")
    assert fight("1 general", "1").throw(LOSE)["Ural"] == ""
    with refused("6"):
        play("fortification", Ural="red 1 general", China="red 1").move("Ural", "China", "1 general")


@pytest.mark.parametrize(
    "armies", [("9", "9"), ("9, 1 general", "9"), ("9, 2 cannon", "9, 1 general"), ("2", "9")]
)
@pytest.mark.parametrize("target", ["China", "Siberia"])
def test_a_roll_entered_as_its_result_has_that_result(armies, target):
    question = (table := fight(*armies, target)).question(Roll)
    for label, faces in question.step.outcomes(table.world, question.key)[0].choices.items():
        table = fight(*armies, target).order("red", general="ask")
        before, question = [table.world.strength_of(seat) for seat in ("red", "blue")], table.question(Roll)
        throws = [
            Throw(owner=p.owner, label="", die=p.die, faces=faces[n], source="result")
            for n, p in enumerate(question.ask.pools)
        ]
        table.play.decide(question, Rolled(throws=throws))
        lost = zip(("Red", "Blue"), before, strict=True)
        told = [f"{name} loses {n - table.world.strength_of(name.lower())}" for name, n in lost]
        assert label == ", ".join(loss for loss in told if not loss.endswith(" 0"))
        assert " v " not in repr(table.play.say.lines)


def test_36_v40_a_long_shot_is_one_die_against_one_at_no_risk_once_for_each_gun():
    table = play(Ukraine="red 2 cannon, 1 general", Ural="red 1", China="blue 2, 1 cannon, 1 general")
    shot = {"origin": "Ukraine", "target": "China"}
    assert table.do("bombard", **shot).dice == (1, 1)
    assert table.throw((4, 4))["China"].startswith("blue 2 infantry")
    assert table.do("bombard", **shot).throw((5, 4))["China"].startswith("blue 1 infantry")
    assert table["Ukraine"] == "red 2 cannon, 1 general"
    with refused("36"):
        table.do("bombard", **shot)
    with refused("V40"):
        play(Ukraine="red 1 cannon", Ural="red 1", China="blue 1").do("bombard", **shot)
    free = play(Ukraine="red 1 cannon", Ural="red 1", China="blue 2", settings={"long_shot_opposed": False})
    assert free.do("bombard", **shot).throw((4,))["China"] == "blue 1 infantry"


def test_v41_a_gun_shoots_or_attacks_and_may_then_fortify():
    position = {"Ukraine": "red 4, 1 cannon", "Ural": "red 1", "China": "blue 5", "Scandinavia": "blue 5"}
    table = play(**position).do("bombard", origin="Ukraine", target="China").throw(LOSE)
    assert table.attack("Ukraine", "Scandinavia").dice == (3, 2)
    assert table.throw(WIN).say(press="stop").do("done").move("Ukraine", "Ural", "1 cannon").world.guns
    table = play(**position).attack("Ukraine", "Scandinavia").throw(WIN).say(press="stop")
    with refused("36"):
        table.do("bombard", origin="Ukraine", target="China")


@pytest.mark.parametrize(
    ("middle", "target", "raided"),
    [
        ("blue 1", "China", ""),
        ("red 1", "China", "Ural"),
        ("red 1", "China", "China"),
        ("red 1", "Iceland", ""),
    ],
)
def test_v41_a_long_shot_needs_quiet_friendly_land_between_and_no_water_or_raid(middle, target, raided):
    raiders = {raided: "green 1 cavalry"} if raided else {}
    table = play(
        Ukraine="red 1 cannon",
        Ural=middle,
        Scandinavia="red 1",
        Peru="green 1",
        raiders=raiders,
        **{target: "blue 5"},
    )
    with refused("V41"):
        table.do("bombard", origin="Ukraine", target=target)


def test_79_81_v76_troops_cross_a_lane_as_one_step_either_way_but_only_with_a_navy():
    position = {"Brazil": "red 3, 1 cavalry of 2", "North_Africa": "red 1", "Egypt": "red 1"}
    table = play("fortification", **position, navies=[navy("blue", "Brazil", "North Africa")])
    with refused("79"):
        table.move("Brazil", "North Africa", "1")
    with refused("11"):
        table.move("Brazil", "Egypt", "1 cavalry of 2")
    table = play("fortification", **position, navies=[navy("red", "North Africa", "Brazil")])
    table.move("Brazil", "North Africa", "1").move("Brazil", "Egypt", "1 cavalry of 2")
    assert (table["North Africa"], table["Egypt"]) == ("red 2 infantry", "red 1 infantry, 1 cavalry of 2")
    assert play("fortification", **position, settings={"sea": False}).move("Brazil", "North Africa", "1")


def test_82_v74_an_attack_across_needs_the_navy_at_its_own_end_where_it_may_be_moved():
    table = play(
        "reinforcement", Brazil="red 4", North_Africa="blue 1", navies=[navy("red", "North Africa", "Brazil")]
    )
    with refused("V73"):
        table.do("switch ends", port="North Africa", far="Brazil")
    with refused("82"):
        table.do("done").attack("Brazil", "North Africa")
    table.skip_to("red", "reinforcement").tap("red", "@Brazil", "North Africa/This end")
    assert table.skip_to("red").attack("Brazil", "North Africa").dice == (3, 1)


def test_83_84_85_v75_navies_share_a_lane_until_one_would_invade_and_a_last_ship_may_attack():
    navies = [navy(owner, "Brazil", "North Africa") for owner in ("red", "blue", "green")]
    table = play(
        Brazil="red 4, 1 general", North_Africa="blue 1", Peru="green 1", navies=navies, hqs={"red": "Brazil"}
    )
    assert len(table.skip_to("red").ships_on("Brazil", "North Africa")) == 3
    with refused("84"):
        table.attack("Brazil", "North Africa")
    table.tap("red", "@Brazil", "@North Africa", "Roll")
    assert table.dice == (1, 1)
    assert table.throw((4, 3)).ships_on("Brazil", "North Africa") == {"red": 1, "green": 1}
    assert not table.world.rewarded and table.attack("Brazil", "North Africa").dice == (3, 1)


def test_v75_a_general_ashore_does_not_help_on_a_lane_and_a_peaceful_crossing_is_never_blocked():
    navies = [navy(owner, "Brazil", "North Africa", 2) for owner in ("red", "blue")]
    table = play(Brazil="red 4, 1 general", North_Africa="red 1", navies=navies)
    assert table.do("done").move("Brazil", "North Africa", "1")["North Africa"] == "red 2 infantry"
    table.skip_to("red").do("lane", port="Brazil", far="North Africa", enemy="blue").throw((4, 4))
    assert table.ships_on("Brazil", "North Africa") == {"blue": 2}


def test_v76_a_gun_waiting_on_a_lane_is_lost_with_its_navy():
    navies = [navy("red", "Brazil", "North Africa"), navy("blue", "Brazil", "North Africa")]
    table = play("fortification", Brazil="red 1, 1 cannon", North_Africa="red 1", navies=navies)
    assert table.move("Brazil", "North Africa", "1 cannon").world.guns
    table.skip_to("blue").do("lane", port="Brazil", far="North Africa", enemy="red").throw(WIN)
    assert not table.world.guns and table.world.strength_of("red") == 3


def test_88_v81_an_assault_from_the_sea_leaves_nobody_aboard_but_its_guns_and_has_one_coast():
    table = play(India="blue 1", Siam="blue 3", ships={"red": (INDIAN, "3, 1 cannon")})
    with refused("88"):
        table.attack(INDIAN, "Ural")
    assert table.attack(INDIAN, "India").dice == (4, 1)
    assert (table.throw(WIN)["India"], table.ship("red")) == ("red 3 infantry", (INDIAN, "1 cannon"))
    with refused("V81"):
        table.attack(INDIAN, "Siam")
    table = (
        play(India="blue 3", ships={"red": (INDIAN, "3")})
        .attack(INDIAN, "India")
        .throw(LOSE)
        .say(press="stop")
    )
    assert table.ship("red") == (INDIAN, "1 infantry")
    with refused("V81"):
        play(India="blue 1", ships={"red": (INDIAN, "3"), "blue": (INDIAN, "1 cannon")}).attack(
            INDIAN, "India"
        )


@pytest.mark.parametrize(("army", "warned"), [("1, 1 cannon", True), ("2, 1 cannon", False)])
def test_v42_an_attack_by_cannon_alone_is_warned_that_it_takes_nothing(army, warned):
    table = play(Ural=f"red {army}", China="blue 1")
    table.tap("red", "@Ural", "@China")
    assert ("Cannon never advance" in repr(table.form("red"))) == warned
