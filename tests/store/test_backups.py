import subprocess
import sys
import threading
import time
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from referee.club.precedents import note_precedent
from referee.club.restoring import restore
from referee.engine.errors import Refusal, StaleError
from referee.engine.world import GM
from referee.store import backups as module
from referee.store.backups import INTERVAL, KEPT_LATEST, Backups, is_sound, list_backups, recover
from referee.store.database import FILE_NAME, DamagedError
from referee.table import seats, switches
from referee.table.opening import delete_game
from referee.table.table import Table
from tests.history.helpers import answer_once, club, latest, play, start, text_of, world_of

DAY = 86_400


@pytest.fixture
def table(tmp_path):
    with club(tmp_path / "data #1?", "mid-battle") as table:
        yield table


@pytest.fixture
def clock(monkeypatch):
    now = [time.time()]
    monkeypatch.setattr(module.time, "time", lambda: now[0])
    return now


def test_an_empty_folder_needs_no_backup(tmp_path):
    with club(tmp_path) as table:
        assert Backups(table.database).take_if_due(force=True) is None


def test_a_backup_is_due_only_when_something_has_changed_and_the_last_is_old(table, clock):
    backups, game = Backups(table.database), latest(table)
    assert backups.take_if_due().games() == [
        (table.journal.game(game).title, table.screen(game, None).headline)
    ]
    for change in (
        lambda: play(table, game, most=1),
        lambda: note_precedent(table.club, "ayla", "17", "A ruling"),
        lambda: seats.claim(table, game, "red"),
        lambda: table.club.keep_photo("ab", b"x"),
    ):
        assert Backups(table.database).take_if_due(force=True) is None
        change()
        assert backups.take_if_due() is None
        clock[0] += INTERVAL + 1
        assert is_sound(backups.take_if_due().path)
    play(table, game, most=1)
    assert backups.take_if_due(force=True)


def test_backups_thin_out_with_age(table, clock):
    backups, taken = Backups(table.database), []
    for pause in [31 * DAY] * 9 + [DAY] * 9 + [1] * 9:
        clock[0] += pause
        taken.append(backups.take().name)
    kept = [backup.name for backup in backups.all()]
    assert kept[:6] == taken[:-7:-1] and set(taken[11:17]) <= set(kept) and taken[5] in kept
    assert len(kept) <= 6 + 7 + 6 and taken[0] not in kept and taken[19] not in kept
    assert sorted(path.name for path in backups.folder.iterdir()) == sorted(kept)
    clock[0] -= 900 * DAY
    assert backups.take().name == backups.all()[0].name


def test_a_backup_is_taken_while_a_move_holds_the_database(table):
    taken = []
    with table.database.transaction() as session:
        session.connection().exec_driver_sql("UPDATE game SET title = 'Not yet committed'")
        thread = threading.Thread(target=lambda: taken.append(Backups(table.database).take_if_due()))
        thread.start()
        thread.join(20)
        assert taken and taken[0].games()[0][0] != "Not yet committed"


def test_a_backup_that_cannot_be_written_is_logged_and_stops_nothing(table, caplog):
    Backups(table.database).folder.write_text("a file in the way")
    assert Backups(table.database).take_if_due() is None
    assert "could not be written" in caplog.text
    play(table, latest(table), most=1)


HOST = """
import sys, time
from pathlib import Path
from referee.store.backups import Backups
from referee.table.notes import add_note
from referee.table.table import Table

table = Table(Path(sys.argv[1]))
game = table.journal.games()[0].id
add_note(table, game, "Before the backup")
Backups(table.database).take_if_due()
add_note(table, game, "After the backup")
print("acknowledged", flush=True)
time.sleep(60)
"""


def test_f07_after_a_kill_nothing_is_lost_and_the_automatic_backup_restores(table):
    folder = table.database.folder
    table.close()
    with subprocess.Popen([sys.executable, "-c", HOST, folder], stdout=subprocess.PIPE, text=True) as host:
        try:
            assert host.stdout.readline() == "acknowledged\n"
        finally:
            host.kill()
    with closing(Table(folder)) as reopened:
        assert "After the backup" in text_of(reopened)
        (backup,) = list_backups(folder)
        restore(reopened, backup.name)
        assert "Before the backup" in text_of(reopened) and "After the backup" not in text_of(reopened)
        play(reopened, latest(reopened), most=3)


def spoil(path, at=0):
    with Path(path).open("r+b") as file:
        file.seek(at)
        file.write(b"\xa5" * 20_000)


def test_f07_a_damaged_database_gives_way_to_the_latest_sound_backup_and_is_kept(table):
    backups, folder, game = Backups(table.database), table.database.folder, latest(table)
    good, record, ask = backups.take(), text_of(table), table.screen(game, GM).in_hand.id
    play(table, game, most=2)
    spoil(backups.take().path, 8_192)
    table.close()
    spoil(folder / FILE_NAME)
    damaged = (folder / FILE_NAME).read_bytes()
    with pytest.raises(DamagedError):
        Table(folder)
    assert backups.take_if_due(force=True) is None and len(backups.all()) == 2
    recovery = recover(folder)
    assert recovery.backup.path == good.path and (recovery.damaged / FILE_NAME).read_bytes() == damaged
    with closing(Table(folder)) as mended:
        assert text_of(mended) == record
        with pytest.raises(StaleError):
            mended.submit(game, GM, ask, {"by": "app"})


def test_with_no_sound_backup_a_damaged_database_is_left_alone(tmp_path):
    (tmp_path / FILE_NAME).write_bytes(b"not a database" * 100)
    with pytest.raises(DamagedError, match="no sound backup"):
        recover(tmp_path)
    assert list(tmp_path.iterdir()) == [tmp_path / FILE_NAME]


def test_f08_an_older_backup_wins_on_every_device_and_what_it_replaced_is_kept(table):
    game, backups = latest(table), Backups(table.database)
    cancelled = seats.claim(table, game, "red")
    older, then, old_ask = backups.take(), world_of(table, game), table.screen(game, GM).in_hand.id
    seats.reissue_all(table, game)
    keys = {seat: seats.claim(table, game, seat) for seat in then.seats}
    play(table, game, most=12)
    later, code, headline = (
        world_of(table, game),
        table.journal.game(game).join_code,
        table.screen(game, None).headline,
    )
    woken = []
    for viewer in (*keys, GM, None):
        table.watchers.add(game, viewer, lambda viewer=viewer: woken.append(viewer))
    woken.clear()

    replaced = restore(table, older.name)

    assert set(woken) == {*keys, GM, None} and world_of(table, game) == then != later
    for seat, key in keys.items():
        assert seats.seat_by_key(table, key) == (game, seat)
        assert "restores the backup" in table.log(game, seat, 1)[0].lines[0].text
    assert seats.game_by_code(table, "join_code", code) == game
    with pytest.raises(seats.DeadLink):
        seats.seat_by_key(table, cancelled)
    with pytest.raises(StaleError):
        table.submit(game, GM, old_ask, {"by": "app"})
    assert replaced.replaced and replaced.games()[0][1] == headline
    restore(table, replaced.name)
    assert world_of(table, game) == later


def test_f08_a_restore_gives_nobody_a_second_roll(table):
    game, older = latest(table), Backups(table.database).take()
    play(table, game, most=12)
    later, table.random = world_of(table, game), Random(99)
    restore(table, older.name)
    assert world_of(table, play(table, game, most=12)) == later


def test_f08_a_newer_game_goes_and_a_deleted_one_comes_back_with_free_seats(table):
    game = latest(table)
    key, older = seats.claim(table, game, "red"), Backups(table.database).take()
    newer = start(table)
    delete_game(table, game)
    restore(table, older.name)
    assert [row.id for row in table.journal.games()] == [game]
    with pytest.raises(Refusal, match="no longer here"):
        table.screen(newer, None)
    with pytest.raises(seats.DeadLink):
        seats.seat_by_key(table, key)


def test_f08_a_restore_in_the_thick_of_play_leaves_a_whole_journal(table):
    game, faults, stop = latest(table), [], threading.Event()
    switches.use_table_dice(table, game, False)
    older = Backups(table.database).take()

    def player():
        try:
            while not stop.wait(0.002):
                answer_once(table, game, Random(1))
        except Exception as error:
            faults.append(error)

    thread = threading.Thread(target=player)
    thread.start()
    try:
        for _ in range(3):
            restore(table, older.name)
            time.sleep(0.03)
    finally:
        stop.set()
        thread.join()
    count = table.journal.game(game).entries
    assert not faults and [e.number for e in table.journal.entries(game, 1, 10**6)[0]] == [
        *range(1, count + 1)
    ]


def test_a_damaged_or_unknown_backup_is_refused_and_changes_nothing(table):
    backups, before = Backups(table.database), text_of(table)
    spoil((backup := backups.take()).path, 8_192)
    for name, cause in [(backup.name, "damaged"), (f"../{FILE_NAME}", "no longer here")]:
        with pytest.raises(Refusal, match=cause):
            restore(table, name)
    assert text_of(table) == before and len(backups.all()) == 1


def test_b07_backing_up_again_with_nothing_changed_pushes_no_backup_out(table):
    backups, real = Backups(table.database), []
    for number in range(KEPT_LATEST):
        table.club.put("precedent", {str(number): {"notes": []}})
        backup, new = backups.take_unless_held()
        assert new
        real.insert(0, backup.name)
    assert [backups.take_unless_held()[1] for _ in range(6)] == [False] * 6
    assert [backup.name for backup in backups.all()] == real
    backups.all()[0].path.write_bytes(b"spoilt")
    assert backups.take_unless_held()[1]
