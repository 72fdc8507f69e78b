"""An import goes into the live database a little at a time, yet arrives whole or not at all."""

import io
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from random import Random

import pytest

from referee.club.restoring import restore
from referee.club.transfer import import_archive
from referee.club.upkeep import backups_of, remove_unused_photos, removing_unused_photos_afterwards
from referee.engine.errors import Refusal
from referee.engine.narration import Line
from referee.store.database import Database, StoreError
from referee.table.table import Table
from tests.history.helpers import answer_once, start
from tests.store.test_archive import everything_in, sound


@pytest.fixture
def import_while(table, monkeypatch):
    """Imports five entries and a photo, one at a time, and calls `meanwhile(pieces so far)` after each."""

    def run(meanwhile):
        pieces = iter(range(1, 100))
        archive = io.BytesIO(sound())
        monkeypatch.setattr("referee.store.arriving._BULK", {"entry": 1, "ledger": 1_000})
        monkeypatch.setattr(Database, "checkpoint", lambda _: meanwhile(next(pieces)))
        return import_archive(table, archive)

    return run


def test_play_goes_on_between_the_pieces_and_no_list_shows_half_a_game(table, import_while):
    game, free = start(table, "ayla"), []

    def can_lock():
        return table.club.lock.acquire(blocking=False) and not table.club.lock.release()

    def meanwhile(pieces):
        answer_once(table, game, Random(pieces))
        assert [row.id for row in table.games()] == [game] and len(table.campaigns()) == 1
        # Terrain's moves take the club's lock.
        with ThreadPoolExecutor(1) as pool:
            free.append(pool.submit(can_lock).result())

    import_while(meanwhile)
    assert len(free) >= 6 and all(free)
    arrived = table.journal.find(rules="aggression")
    assert arrived.entries == 5 and table.club.photo(table.log(arrived.id, None)[0].lines[0].photo)


@pytest.mark.parametrize("after", [1, 6])
def test_an_import_that_fails_half_way_leaves_nothing(table, import_while, after):
    start(table, "aggression", ["Anna", "Boris"])
    before = everything_in(table)

    def meanwhile(pieces):
        if pieces == after:
            raise StoreError("The disk is full.")

    with pytest.raises(Refusal, match="full"):
        import_while(meanwhile)
    assert everything_in(table) == before


def test_what_a_killed_import_left_is_never_shown_and_goes_at_the_next_start(table, import_while, tmp_path):
    before, killed = everything_in(table), tmp_path / "killed"
    killed.mkdir()

    def meanwhile(pieces):
        if pieces == 3:
            with closing(sqlite3.connect(table.database.path)) as database:
                database.execute("VACUUM INTO ?", (str(killed / table.database.path.name),))

    import_while(meanwhile)
    with closing(Table(killed)) as left:
        assert not left.games() and not left.journal.codes("join_code") and everything_in(left) != before
        with removing_unused_photos_afterwards(left):
            assert sorted(everything_in(left)) == sorted(before)


@pytest.mark.parametrize("what", ["a start", "a restore to before it", "a restore to the middle of it"])
def test_an_import_that_loses_its_pieces_is_refused(table, import_while, what):
    game, backups = start(table, "aggression", ["Anna", "Boris"]), backups_of(table)
    taken = [backups.take()]

    def meanwhile(pieces):
        if pieces == 1 and "middle" in what:
            taken.append(backups.take())
        if pieces == 3:
            remove_unused_photos(table) if what == "a start" else restore(table, taken[-1].name)

    with pytest.raises(Refusal, match="interrupted the import"):
        import_while(meanwhile)
    assert [row.id for row in table.games()] == [game] and not table.journal.find(rules="")


WRITES = {
    "a move": lambda table, game: answer_once(table, game, Random(1)),
    "a note": lambda table, game: table.announce(game, Line(text="Tea")),
    "a document": lambda table, game: table.club.put("host", {"a": {}}),
    "a photo": lambda table, game: table.club.keep_photo("a", b"a"),
}


@pytest.mark.parametrize("write", WRITES.values(), ids=WRITES)
def test_a_write_waits_its_turn_behind_another_connections(table, write):
    game = start(table, "ayla")
    table.screen(game, None)
    before = everything_in(table)
    with closing(sqlite3.connect(table.database.path, check_same_thread=False)) as other:
        other.execute("BEGIN IMMEDIATE")
        letting_go = threading.Timer(0.15, other.rollback)
        letting_go.start()
        try:
            write(table, game)
        finally:
            letting_go.join()
    assert everything_in(table) != before
