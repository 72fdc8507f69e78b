"""A write that fails says so plainly, changes nothing, and can be tried again."""

import sqlite3
from random import Random

import pytest
from sqlalchemy import event

from referee.games.registry import GAMES
from referee.store.database import StoreError
from tests.support.games import start_short, stored
from tests.support.positions import bot_move


class Saboteur:
    """Fails the nth write of a transaction, its commit counting as the last."""

    def __init__(self, engine):
        self.countdown = 0
        event.listen(engine, "before_cursor_execute", self._statement)
        event.listen(engine, "commit", lambda connection: self._write())

    def _statement(self, connection, cursor, statement, *rest):
        if statement.startswith(("INSERT", "UPDATE", "DELETE")):
            self._write()

    def _write(self):
        self.countdown -= 1
        if self.countdown == 0:
            raise sqlite3.OperationalError("disk I/O error")


def in_memory_and_on_disk(table, game):
    held = repr(table.screen(game, "red"))
    position = stored(table, game)
    assert repr(table.screen(game, "red")) == held
    return position, table.journal.game(game).model_dump()


@pytest.mark.parametrize("rules", GAMES)
def test_each_write_of_a_game_is_failed_in_turn(table, rules):
    game, saboteur, failures = start_short(table, rules), Saboteur(table.database.engine), 0
    for move in range(12):
        before = in_memory_and_on_disk(table, game)
        for nth in range(1, 20):
            saboteur.countdown = nth
            try:
                played = bot_move(table, game, Random(move))
            except StoreError as error:
                failures += 1
                assert "was not saved" in str(error)
                assert in_memory_and_on_disk(table, game) == before
            else:
                break
        saboteur.countdown = 0
        assert table.journal.game(game).entries == before[1]["entries"] + played
    assert failures >= 12


@pytest.mark.parametrize(
    ("spoil", "mend", "cause"),
    [
        ("max_page_count=1", "max_page_count=1000000", "The disk is full"),
        ("query_only=ON", "query_only=OFF", "can't be written to"),
    ],
)
def test_a_full_or_read_only_disk_is_named_and_play_goes_on_once_it_is_mended(table, spoil, mend, cause):
    game, rng, acknowledged = start_short(table, "ayla"), Random(1), 0

    def pragma(text):
        with table.database.transaction() as session:
            session.connection().exec_driver_sql(f"PRAGMA {text}")

    pragma(spoil)
    with pytest.raises(StoreError, match=cause):
        while bot_move(table, game, rng):
            acknowledged += 1
    assert in_memory_and_on_disk(table, game)[1]["entries"] == acknowledged + 1
    pragma(mend)
    assert bot_move(table, game, rng)
