"""`referee position`."""

import gzip
import json
from collections import Counter
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from referee.cli.main import run
from referee.engine.world import GM
from referee.store.database import FILE_NAME
from referee.table import ticks
from referee.table.table import Table
from tests.support.positions import bot_move, play_until, start
from tests.support.wooden import lines, position, tick_all

RELEASE_1 = Path(__file__).parents[1] / "saves" / "format-1" / "referee.sqlite.gz"


def printed(folder, capsys):
    assert run(["position", "--data", str(folder), "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def added_up(rows, key):
    counts = {(row["place"], row["owner"], row["piece"]): row[key] for row in rows}
    assert len(counts) == len(rows)
    return counts


@pytest.mark.parametrize("rules", ["ayla", "concurrent", "risk"])
def test_a_new_table_is_bare_until_something_is_ticked(table, rules, capsys):
    game = start(table, rules, 3)
    play_until(table, game, lambda sitting: sitting.world.turn == 2)
    before = printed(table.database.folder, capsys)
    assert before["pieces"] and added_up(before["pieces"], "count") == added_up(before["todo"], "change")
    chore = lines(table, game)[0]
    ticks.tick(table, game, GM, [chore.id])
    after = printed(table.database.folder, capsys)
    assert after["pieces"] == before["pieces"]
    assert after["todo"] == [row for row in before["todo"] if row["place"] != chore.place]


def test_what_is_to_be_taken_off_is_negative(table, capsys):
    game = start(table, "risk", 3)
    play_until(table, game, lambda sitting: sitting.world.turn)
    tick_all(table, game)
    before = position(table, game)
    while position(table, game) == before:
        table.undo(game, GM, table.screen(game, GM).undo[0])
    todo = printed(table.database.folder, capsys)["todo"]
    assert sum(row["change"] for row in todo) == position(table, game).total() - before.total() < 0


def test_it_prints_for_a_person_while_a_host_is_running(host, capsys):
    with host.table() as table:
        bot_move(table, start(table, "concurrent", 3), Random(1))
    host.start()
    assert run(["position", "--data", str(host.folder)]) == 0
    out = capsys.readouterr().out
    assert "Still to do on the table:\n  Anna\n" in out and out.count("Put on 1 unit.") == 42


def test_a_game_with_no_board_has_nothing_on_the_table(table, capsys):
    start(table, "terrain")
    shown = printed(table.database.folder, capsys)
    assert shown["pieces"] == shown["todo"] == []


def test_a_folder_with_no_game_is_refused_in_one_line(table, capsys):
    assert run(["position", "--data", str(table.database.folder), "--json"]) == 1
    out, err = capsys.readouterr()
    assert not out and err.startswith("referee: No game has been played") and err.count("\n") == 1


def test_a_game_saved_by_release_1_opens_with_nothing_to_do_and_lists_what_follows(tmp_path, capsys):
    (tmp_path / FILE_NAME).write_bytes(gzip.decompress(RELEASE_1.read_bytes()))
    assert printed(tmp_path, capsys)["todo"] == []
    with closing(Table(tmp_path, Random(1))) as table:
        for row in table.journal.games():
            if row.rules in ("ayla", "concurrent", "risk"):
                laid, rng = position(table, row.id), Random(1)
                assert laid and lines(table, row.id) == []
                while position(table, row.id) == laid:
                    bot_move(table, row.id, rng)
                table.forget()
                for piece, change in (change for chore in lines(table, row.id) for change in chore.changes):
                    laid[piece] += change
                assert laid == Counter(position(table, row.id))
