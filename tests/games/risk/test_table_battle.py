import pytest

from referee.engine.asks import Decision
from referee.engine.world import GM
from referee.games.miniatures.steps import TakeResult
from tests.games.risk.helpers import INDIAN, PACIFIC, correct, navy, play, refused


def result(table, winner, attacker=(), defender=(), **retreats):
    table.answer(GM, {"winner": winner, "losses": [dict(attacker), dict(defender)], **retreats})
    return table


def to_the_field(table):
    """Let bots choose the terrain, until the result is wanted."""
    while not any(isinstance(question.step, TakeResult) for question in table.waiting()):
        question = next(question for question in table.waiting() if question.agenda.title)
        if isinstance(question.ask, Decision):
            table.play.decide(
                question, table.game.bot_answer(table.world, question.step, question.key, table.rng)
            )
        else:
            table.play.roll(question, table.chance)
    return table


def test_v96_a_typed_result_takes_its_losses_by_kind_and_a_beaten_defender_loses_everything():
    table = play(Ural="red 6, 2 cavalry, 2 cannon", China="blue 9, 1 general")
    table.tap("red", "@Ural", "@China", "Without the dice/Type in the result")
    with refused("V96"):
        result(table, 1, defender={"infantry": 9, "general": 1})
    result(table, 0, {"infantry": 2, "cavalry": 6, "cannon": 3}, {"infantry": 4}).say(advance="3")
    assert (table["Ural"], table["China"]) == ("red 8 infantry, 1 cannon, 1 cavalry of 4", "red 3 infantry")


@pytest.mark.parametrize("winner", [1, None])
def test_an_attack_that_fails_on_the_table_leaves_its_survivors_at_home(winner):
    table = play(Ural="red 6", China="blue 9").attack("Ural", "China", pace="typed")
    result(table, winner, {"infantry": 2}, {"infantry": 3})
    assert (table["Ural"], table["China"], table.asking) == (
        "red 4 infantry",
        "blue 6 infantry",
        ("red", "Battles"),
    )


def test_v96_a_battle_on_the_table_freezes_its_places_and_the_end_of_the_round_and_nothing_else():
    table = play(Siberia="red 6", China="blue 3", Peru="red 4", Brazil="blue 1", Ural="red 3")
    table.attack("Siberia", "China", pace="table")
    with refused("V96"):
        table.attack("Ural", "China")
    table.attack("Peru", "Brazil").throw((6, 1)).do("done")
    with refused("V96"):
        table.move("Ural", "Siberia", "1")
    table.do("done").do("recruit", place="Eastern Australia", count=3).do("done").do("done").do("done")
    assert table.world.turn == 1 and table["Siberia"] == "red 6 infantry"
    assert all(question.agenda.title for question in table.waiting())
    result(to_the_field(table), 0, {"infantry": 1})
    while table.world.parked:
        table.step_bots({})
    assert table["China"].startswith("red") and table.world.turn == 2


def test_a_battle_that_is_called_off_on_the_table_goes_back_to_the_dice():
    table = play(Ural="red 6", China="blue 3").attack("Ural", "China", pace="typed")
    table.answer(GM, "dice")
    assert table.say(press="once").dice == (3, 2)


def test_raiders_beaten_on_the_table_retreat_or_die():
    for retreats, home in (
        ({"retreats": {1: "Ural"}}, "blue 1 infantry, 1 cavalry of 3"),
        ({}, "blue 1 infantry"),
    ):
        table = play(China="red 6", Ural="blue 1", raiders={"China": "blue 1 cavalry"})
        result(table.attack("China", "China", pace="typed"), 0, defender={"cavalry": 2}, **retreats)
        assert table.raiders("China") is None and table["Ural"] == home


def test_lanes_and_warships_can_be_settled_on_the_table_too():
    table = play(navies=[navy(owner, "Brazil", "North Africa", 3) for owner in ("red", "blue")])
    result(
        table.do("lane", port="Brazil", far="North Africa", enemy="blue", pace="typed"), 0, {"infantry": 1}
    )
    assert table.ships_on("Brazil", "North Africa") == {"red": 2}
    for retreats, ship in (({"retreats": {0: PACIFIC}}, (PACIFIC, "9 infantry, 1 cannon")), ({}, None)):
        table = play("fortification", ships={"red": (PACIFIC, "2 cannon"), "blue": (INDIAN, "1 cannon")})
        assert (
            result(table.do("sail", ocean=INDIAN).say(press="typed"), 1, {"cannon": 1}, **retreats).ship(
                "red"
            )
            == ship
        )


def test_a_result_survives_a_correction_that_removes_one_side():
    table = play(Ural="red 6", China="blue 3").attack("Ural", "China", pace="typed")
    correct(table, "@China", "Owner/Empty")
    assert table.form(GM) and result(table, None).asking == ("red", "Battles") and not table.world.battles


def cleared(table):
    """Let bots answer whatever follows a result, until nothing is parked."""
    while table.world.parked:
        question = next(question for question in table.waiting() if question.agenda.title)
        table.play.decide(
            question, table.game.bot_answer(table.world, question.step, question.key, table.rng)
        )
    return table


@pytest.mark.parametrize("conquers_first", [True, False])
def test_v61_a_battle_that_outlasts_its_turn_still_makes_one_report_for_that_turn(conquers_first):
    table = play(
        Ural="red 3", China="blue 1", Peru="red 3", Brazil="blue 1", settings={"headquarters": False}
    )
    table.attack("Ural", "China", pace="table")
    if conquers_first:
        table.attack("Peru", "Brazil").throw((6, 1))
    cleared(result(to_the_field(table.do("done").do("done")), 0))
    assert table.world.now.seat == "blue" and table["China"] == "red 2 infantry"
    assert table.world.confirmed == {"red": 1}


def test_v41_v96_a_gun_that_fired_long_stays_out_of_a_battle_that_outlasts_its_turn():
    table = play(India="red 4, 2 cannon", China="red 1", Mongolia="blue 5", Siam="blue 3")
    for _ in range(2):
        table.do("bombard", origin="India", target="Mongolia").throw((1, 6))
    to_the_field(table.attack("India", "Siam", pace="table").do("done").do("done"))
    engagement = table.question(Decision, GM).step.engagement
    assert engagement.briefing(table.world).armies[0].strength == 4


@pytest.mark.parametrize(("ocean", "winner"), [(INDIAN, 0), (PACIFIC, 1)])
def test_v86_v87_the_next_warship_is_still_met_after_a_duel_on_the_table(ocean, winner):
    ships = {"red": (PACIFIC, "2 cannon"), "blue": (INDIAN, "1 cannon"), "green": (ocean, "3 cannon")}
    table = play("fortification", Peru="green 1", ships=ships).do("sail", ocean=INDIAN)
    if ocean == INDIAN:
        table.tap("red", "Enemy/Blue")
    retreats = {0: PACIFIC} if winner else {}
    cleared(result(to_the_field(table.say(press="table")), winner, retreats=retreats))
    assert table.asking == ("red", "PressOn") and table.say(press="once").dice == (2, 3)


def test_a_lone_duel_on_the_table_does_not_hold_up_the_turn():
    table = play("fortification", ships={"red": (PACIFIC, "2 cannon"), "blue": (INDIAN, "1 cannon")})
    assert table.do("sail", ocean=INDIAN).say(press="table").asking == ("red", "Fortify")
