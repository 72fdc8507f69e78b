"""The app's dice, the table's dice, and what a rewind does to each."""

from collections import Counter
from random import Random, SystemRandom

import pytest

from referee.engine.blocks import Field
from referee.engine.dice import D6, D10, D20, D100, Pool
from referee.engine.errors import Refusal
from referee.engine.world import GM
from referee.games.concurrent.rules.dice import die_for
from referee.history.luck import chi_squared_tail
from referee.table import switches, taps
from referee.table.ledger import Ledger
from referee.table.opening import open_tool
from referee.table.table import Table


@pytest.fixture
def tray(table):
    return open_tool(table, "tray/dice")


def give(table, game, answer):
    table.submit(game, GM, table.screen(game, GM).in_hand.id, answer)


def undo(table, game):
    table.undo(game, GM, table.screen(game, GM).undo[0])


def last_throw(table, game):
    return table.screen(game, GM).latest[-1].dice[0]


def test_the_apps_dice_come_from_the_operating_system(tmp_path):
    table = Table(tmp_path)
    assert isinstance(table.random, SystemRandom)
    table.close()


@pytest.mark.parametrize(
    "die", [D6, D10, D20, D100, *(die_for(units) for units in (1, 4, 8, 13, 19))], ids=lambda die: die.name
)
def test_f13_every_die_is_fair(table, tray, die):
    rolls = 300 * die.sides
    ledger = Ledger(table.journal, table.journal.game(tray), Random(13), 0)
    seen, marked = Counter(ledger.roll("key", Pool(GM, "", die, rolls, ""))), Counter(die.faces)
    assert set(seen) == set(marked)
    statistic = sum((seen[face] - 300 * count) ** 2 / (300 * count) for face, count in marked.items())
    assert chi_squared_tail(statistic, len(marked) - 1) > 0.001


def test_after_a_rewind_a_larger_pool_keeps_the_faces_and_a_smaller_one_shows_the_first(table, tray):
    rolled = []
    for count in (5, 9, 2, 9):
        give(table, tray, {"dice": f"{count}d100"})
        rolled.append(last_throw(table, tray).faces)
        undo(table, tray)
        table.forget()
    assert rolled == [rolled[1][:5], rolled[1], rolled[1][:2], rolled[1]]


def test_fresh_dice_differ_and_everybody_is_told(table, tray):
    give(table, tray, {"dice": "9d100"})
    first = last_throw(table, tray).faces
    undo(table, tray)
    switches.grant_fresh_dice(table, tray)
    assert "fresh dice" in table.screen(tray, None).latest[-1].text
    give(table, tray, {"dice": "9d100"})
    assert last_throw(table, tray).faces != first


def test_typed_dice_stand_after_a_rewind_and_mending_them_is_public(table, tray):
    switches.use_table_dice(table, tray, True)
    give(table, tray, {"dice": "2d6"})
    give(table, tray, {"by": "table", "faces": [3, 4]})
    undo(table, tray)
    give(table, tray, {"by": "app"})
    assert (last_throw(table, tray).faces, last_throw(table, tray).source) == ([3, 4], "table")
    undo(table, tray)
    give(table, tray, {"by": "table", "faces": [3, 5]})
    assert "mends" in table.log(tray, None)[0].lines[0].text


@pytest.fixture
def fifteen_d10s(table, tray):
    switches.use_table_dice(table, tray, True)
    give(table, tray, {"dice": "15d10"})
    return lambda run: taps.tap(table, tray, GM, table.screen(tray, GM).in_hand.id, "Enter", {"run": run})


@pytest.mark.parametrize(
    "run", ["103456789012345", "1 0 3 4 5 6 7 8 9 10 1 2 3 4 5", " 1,0,3,4,5,6,7,8,9,0, 1;2;3;4;5 "]
)
def test_f16_fifteen_d10s_are_typed_in_one_run_and_0_is_ten(table, tray, fifteen_d10s, run):
    fifteen_d10s(run)
    assert last_throw(table, tray).faces == [1, 10, 3, 4, 5, 6, 7, 8, 9, 10, 1, 2, 3, 4, 5]


@pytest.mark.parametrize(
    ("run", "cause"),
    [
        ("1" * 14, "15 dice, not 14"),
        ("1" * 16, "15 dice, not 16"),
        ("1 " * 14 + "11", "1 to 10"),
        ("²" * 15, "1 to 10"),
    ],
)
def test_f16_a_wrong_count_or_face_is_refused_and_the_typing_is_kept(table, tray, fifteen_d10s, run, cause):
    with pytest.raises(Refusal, match=cause):
        fifteen_d10s(run)
    blocks = table.screen(tray, GM).in_hand.form.blocks
    assert [block.value for block in blocks if isinstance(block, Field)] == [run]


def test_the_keypad_takes_00_as_a_hundred(table, tray):
    switches.use_table_dice(table, tray, True)
    give(table, tray, {"dice": "1d100"})
    for key in ("Tens/00", "Units/00"):
        taps.tap(table, tray, GM, table.screen(tray, GM).in_hand.id, key)
    assert last_throw(table, tray).faces == [100]
