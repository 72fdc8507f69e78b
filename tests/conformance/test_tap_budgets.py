"""The next exchange of a battle between two players, or fighting on to a stop, is one tap on the console."""

import pytest

from referee.engine.errors import Refusal
from referee.engine.world import GM
from referee.history.recap import recap_of
from referee.table import seats
from tests.support.battles import Battle, attack_from
from tests.support.positions import arrange


@pytest.mark.parametrize(
    ("name", "key"),
    [
        ("melee", "Both fight on"),
        ("invasion", "Roll once"),
        ("attack", "Roll again"),
        ("raid", "Both fight on"),
    ],
)
def test_each_exchange_is_one_tap(name, key, table):
    battle = Battle(table, name)
    for _ in range(2):
        battle.tap(GM, key)
        assert battle.exchanges() == 1


def test_real_dice_in_risk_are_one_tap_a_roll_and_one_undo(table):
    battle = Battle(table, "attack")

    def left():
        return [table.position(battle.game).world.lands[place].strength for place in ("Ural", "China")]

    attackers, defenders = left()
    for viewer in (GM, "red"):
        battle.tap(viewer, "Roll, and tap what happens/Anna loses 1, Ben loses 1")
    assert left() == [attackers - 2, defenders - 2]
    table.undo(battle.game, GM, table.screen(battle.game, GM).undo[0])
    assert left() == [attackers - 1, defenders - 1]


def test_no_result_is_offered_while_riders_could_change_the_dice(table):
    battle = Battle(table, "attack")
    arrange(table, battle.game, attack_from("Ural", Ural="red 9", China="blue 20", Siam="blue 3 cavalry"))
    battle.exchange()
    assert [key for key in battle.keys(GM) if key.startswith("Roll")] == ["Roll again"]


@pytest.mark.parametrize(
    ("name", "key", "exchanges"),
    [
        ("melee", "Both fight on until this many attackers are left/2", 2),
        ("melee", "Both fight on until this many attackers are left/None", 4),
        ("invasion", "Fight it out", 9),
        ("attack", "Fight on", 3),
        ("raid", "Both to the end", 3),
    ],
)
def test_fighting_on_to_a_stop_is_one_tap(name, key, exchanges, table):
    battle = Battle(table, name)
    battle.tap(GM, key)
    assert battle.exchanges() == exchanges


@pytest.mark.parametrize(
    ("name", "first", "word", "second", "retreat"),
    [("melee", "red", "Fight on", "blue", "@Ayla"), ("raid", "blue", "Stand", "red", "Stop")],
)
@pytest.mark.parametrize("on_the_console", [False, True])
def test_each_side_has_its_own_say_unless_the_gm_answers_for_both(
    name, first, word, second, retreat, on_the_console, table
):
    battle = Battle(table, name)
    battle.tap(GM, "Both fight on")
    battle.exchanges()
    assert not [key for key in battle.keys(first) + battle.keys(second) if key.startswith("Both")]
    battle.tap(GM if on_the_console else first, word)
    assert not battle.exchanges() and retreat in battle.keys(second)


def test_at_its_stop_the_defender_is_asked_again(table):
    battle = Battle(table, "melee")
    battle.tap(GM, "Both fight on until this many attackers are left/3")
    battle.exchanges()
    battle.tap("red", "To the end")
    assert not battle.exchanges() and "Stand" in battle.keys("blue")


@pytest.mark.parametrize(("name", "answer"), [("melee", {"do": "fight"}), ("raid", {})])
def test_no_player_can_answer_for_the_other_side(name, answer, table):
    battle = Battle(table, name)
    with table.sitting(battle.game) as sitting:
        (own,) = sitting.questions()
        for question in (own.short_cut, own):
            with pytest.raises(Refusal, match=r"somebody else|to say"):
                table.submit(battle.game, own.ask.seat, sitting.ask_id(question), answer | {"both": True})


@pytest.mark.parametrize(("name", "seat"), [("melee", "red"), ("raid", "blue")])
def test_the_short_cut_is_in_the_gms_hand_but_only_the_player_is_awaited(name, seat, table):
    game = Battle(table, name).game
    screen = table.screen(game, GM)
    assert (screen.in_hand.seat, screen.offers, screen.stalled) == (GM, [], False)
    assert screen.in_hand.form.prompt.startswith(screen.name(seat))
    assert [(awaited.seat, awaited.skippable) for awaited in screen.awaited] == [(seat, True)]
    assert screen.waiting == recap_of(table, game).waiting == f"Waiting for {screen.name(seat)}."
    assert table.journal.game(game).summary["waiting"] == [seat]
    with pytest.raises(Refusal, match="can't be skipped"):
        table.skip(game, screen.in_hand.id)
    table.skip(game, screen.awaited[0].id)


@pytest.mark.parametrize("name", ["melee", "raid"])
@pytest.mark.parametrize("seat", ["red", "blue"])
@pytest.mark.parametrize("mode", ["computer", "caretaker"])
def test_the_short_cut_neither_stalls_nor_overrules_a_seat_that_answers_by_itself(name, seat, mode, table):
    battle = Battle(table, name)
    seats.set_mode(table, battle.game, seat, mode)
    screen = table.screen(battle.game, GM)
    assert not screen.stalled and "GM" not in screen.waiting
    assert seat not in table.journal.game(battle.game).summary["waiting"]
    assert not [key for key in battle.keys(GM) if key.startswith("Both")]
