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

from referee.club.transfer import export_campaigns, import_archive
from referee.engine.narration import Line
from referee.store.compression import has_dictionary
from referee.table.opening import delete_game
from referee.table.table import Table
from tests.history.helpers import play, start


def on_disk(table):
    return sum(path.stat().st_size for path in table.folder.glob("referee.sqlite*"))


def stored_positions(table, game):
    with table.database.transaction() as session:
        sql = "SELECT snapshot FROM entry WHERE game = ? ORDER BY number"
        return session.connection().exec_driver_sql(sql, (game,)).scalars().all()


def read_as_release_1_0_0_said(file, game):
    entries = map(json.loads, ZipFile(file).read(f"games/{game}/journal.jsonl").splitlines())
    return [json.loads(zlib.decompress(base64.urlsafe_b64decode(entry["snapshot"]))) for entry in entries]


def test_a_position_takes_a_fraction_of_the_room_but_unpacks_on_its_own_in_an_archive(table, tmp_path):
    game, file = play(table, start(table, "ayla"), most=12), BytesIO()
    row, stored = table.journal.game(game), stored_positions(table, game)
    positions = [table.journal.entry(game, number + 1).snapshot for number in range(row.entries)]
    assert len(stored[-1]) < len(zlib.compress(positions[-1], 9)) / 2
    export_campaigns(table, [row.campaign], file)
    assert read_as_release_1_0_0_said(file, game) == list(map(json.loads, positions))
    with closing(Table(tmp_path / "away")) as away:
        import_archive(away, file)
        assert stored_positions(away, away.games()[0].id) == stored


def test_a_format_1_archive_shrinks_as_it_is_imported(table):
    file = BytesIO((Path(__file__).parents[1] / "saves/format-1/campaign.referee").read_bytes())
    games = [
        game for c in json.loads(ZipFile(file).read("manifest.json"))["campaigns"] for game in c["games"]
    ]
    then = read_as_release_1_0_0_said(file, next(game["id"] for game in games if game["rules"] == "ayla"))
    import_archive(table, file)
    game = table.journal.find(rules="ayla").id
    assert [json.loads(table.journal.entry(game, n + 1).snapshot) for n in range(len(then))] == then
    assert list(map(has_dictionary, stored_positions(table, game))) == [False] + [True] * (len(then) - 1)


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
