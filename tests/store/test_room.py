"""The room that games take on the disk, and getting it back."""

import base64
import gzip
import json
import os
import zlib
from contextlib import closing
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

from referee.club.transfer import export_campaigns
from referee.engine.narration import Line
from referee.table.opening import delete_game
from referee.table.table import Table
from tests.history.helpers import play, start


def on_disk(table):
    return sum(path.stat().st_size for path in table.folder.glob("referee.sqlite*"))


def test_a_position_takes_a_fraction_of_the_room_on_disk_but_unpacks_on_its_own_in_an_archive(table):
    game, file = play(table, start(table, "ayla"), most=12), BytesIO()
    row = table.journal.game(game)
    position = table.journal.entry(game, row.entries).snapshot
    with table.database.transaction() as session:
        sql = "SELECT length(snapshot) FROM entry WHERE number = ?"
        stored = session.connection().exec_driver_sql(sql, (row.entries,)).scalar()
    assert stored < len(zlib.compress(position, 9)) / 2
    export_campaigns(table, [row.campaign], file)
    last = json.loads(ZipFile(file).read(f"games/{game}/journal.jsonl").splitlines()[-1])
    assert zlib.decompress(base64.urlsafe_b64decode(last["snapshot"])) == position


def check_that_deleting_frees_the_disk(table):
    kept, game = start(table, "aggression", ["Ann", "Bob"]), start(table, "aggression", ["Ann", "Bob"])
    for _ in range(10):
        table.announce(game, Line(text=os.urandom(200_000).hex()))
    table.database.shrink()
    before = on_disk(table)
    delete_game(table, game)
    assert on_disk(table) < before - 1_900_000
    assert len(table.screen(kept, None).seats) == 2


def test_deleting_a_game_frees_the_disk(table):
    check_that_deleting_frees_the_disk(table)


def test_so_it_does_in_a_database_that_release_1_0_0_made(tmp_path):
    frozen = Path(__file__).parents[1] / "saves/format-1/referee.sqlite.gz"
    (tmp_path / "referee.sqlite").write_bytes(gzip.decompress(frozen.read_bytes()))
    with closing(Table(tmp_path)) as table:
        check_that_deleting_frees_the_disk(table)
