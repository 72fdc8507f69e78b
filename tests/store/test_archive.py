import base64
import io
import json
import tracemalloc
import zipfile
import zlib
from contextlib import closing
from functools import cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pytest

from referee.boards.shipped import shipped_board
from referee.club.boards import own_boards, save_board
from referee.club.precedents import PRECEDENT, note_precedent
from referee.club.transfer import export_campaigns, import_archive
from referee.engine.errors import Refusal
from referee.engine.world import GM
from referee.games.terrain.club.pool import CardPool
from referee.history.campaigns import all_campaigns, find_campaign
from referee.store.archive_reader import read_archive
from referee.store.compression import pack_position
from referee.store.database import Database
from referee.table import seats, taps
from referee.table.notes import add_note
from tests.history.helpers import (
    answer_once,
    club,
    latest,
    play,
    snap,
    start,
    text_of,
    undo,
    waiting,
    world_of,
)


@pytest.fixture
def home(tmp_path):
    with club(tmp_path / "home", "mid-battle") as table:
        yield table


@pytest.fixture
def away(tmp_path):
    with club(tmp_path / "away") as table:
        yield table


def exported(table):
    file = io.BytesIO()
    export_campaigns(table, [find_campaign(table).id], file)
    return file.getvalue()


def members(archive):
    with zipfile.ZipFile(io.BytesIO(archive)) as opened:
        return {name: opened.read(name) for name in opened.namelist()}


def zipped(files, method=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method, compresslevel=1) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return file.getvalue()


def everything_in(table):
    with table.database.transaction() as session:
        return list(session.connection().connection.driver_connection.iterdump())


def test_export_then_import_gives_the_same_history_and_plays_on_from_mid_battle(home, away):
    add_note(home, latest(home), "Half time", photo=snap())
    import_archive(away, io.BytesIO(exported(home)))
    for form in ("md", "html", "csv", "jsonl"):
        assert text_of(away, form) == text_of(home, form)
    for table in (home, away):
        game, table.random = latest(table), Random(7)
        assert table.screen(game, None).shows and world_of(table, game).battles
        play(table, game, most=25)
    assert world_of(away, latest(away)) == world_of(home, latest(home))
    assert away.log(latest(away), "red", 1)[0].lines == home.log(latest(home), "red", 1)[0].lines


def test_a_roll_that_was_made_before_the_export_still_stands_after_it(home, away):
    rolled = home.log(latest(home), None, 1)[0].lines
    undo(home, latest(home))
    import_archive(away, io.BytesIO(exported(home)))
    answer_once(away, latest(away), Random(1))
    assert away.log(latest(away), None, 1)[0].lines == rolled


def test_sealed_orders_and_drafts_travel_but_no_key_or_code_does(home, away):
    game = play(home, start(home, campaign="Sealed"), lambda world: world.turn == 1)
    key = seats.claim(home, game, "blue")
    seats.set_mode(home, game, "green", "paper")
    answer_once(home, game, Random(1))
    hand = home.screen(game, "blue").in_hand
    taps.tap(
        home, game, "blue", hand.id, next(b.key for b in hand.form.buttons() if b.edit and not b.refusal)
    )
    home.club.put("host", {"key": {"key": "the-gms-own-key"}})
    row, archive = home.journal.game(game), exported(home)
    hashes = [seat.key_hash for seat in home.journal.seats(game) if seat.key_hash]
    for private in (key, *hashes, row.join_code, row.screen_code, "the-gms-own-key"):
        assert private.encode() not in b"".join(members(archive).values())
    import_archive(away, io.BytesIO(archive))
    for seat in ("red", "blue"):
        assert repr(away.screen(latest(away), seat).in_hand) == repr(home.screen(game, seat).in_hand)
    shown = away.screen(latest(away), GM).seats
    assert [(s.state, s.mode, s.claimed) for s in shown][::2] == [
        ("locked", "phone", False),
        ("waiting", "paper", False),
    ]
    assert (
        len(waiting(away, latest(away))) == 2 and away.journal.game(latest(away)).join_code != row.join_code
    )


def test_boards_cards_and_precedents_travel_but_another_campaigns_photos_do_not(home, away):
    add_note(home, latest(home), "", photo=snap("red"))
    game = play(home, start(home, "terrain", ["Anna", "Boris"], campaign="Fields"))
    add_note(home, game, "", photo=snap("blue"))
    save_board(home.club, shipped_board("ayla"))
    note_precedent(home.club, "ayla", "17", "Theirs")
    note_precedent(away.club, "ayla", "17", "Ours")
    archive = exported(home)
    for _ in range(2):
        import_archive(away, io.BytesIO(archive))
    assert own_boards(away.club) == own_boards(home.club) != {}
    assert CardPool(away.club).cards() == CardPool(home.club).cards()
    assert CardPool(away.club).gazetteer()[0].name == CardPool(home.club).gazetteer()[0].name
    assert [note["text"] for note in away.club.get(PRECEDENT, "ayla:17")["notes"]] == ["Ours", "Theirs"]
    assert sum(name.startswith("photos/") for name in members(archive)) == 1


def test_an_import_never_overwrites_a_campaign(home):
    archive, game = exported(home), latest(home)
    play(home, game, most=3)
    before = text_of(home)
    news = [import_archive(home, io.BytesIO(archive))[0] for _ in range(2)]
    assert [arrival.campaign.name for arrival in news] == ["Thursdays (imported)", "Thursdays (imported 2)"]
    assert len(all_campaigns(home)) == 3 and text_of(home) == before and "unchanged" in news[0].news


def test_an_export_that_could_not_be_imported_again_is_refused(home, monkeypatch):
    monkeypatch.setattr("referee.store.archive_writer.MOST_BYTES", 10_000)
    with pytest.raises(Refusal, match="500 MB"):
        exported(home)


@cache
def sound():
    with TemporaryDirectory() as folder, club(Path(folder)) as table:
        game = play(table, start(table, "aggression", ["Anna", "Boris"]), most=3)
        add_note(table, game, "", photo=snap())
        return exported(table)


def changed(ending, change):
    """A sound archive with one member changed, or left out if `change` gives None."""
    files = {name: change(data) if name.endswith(ending) else data for name, data in members(sound()).items()}
    return zipped({name: data for name, data in files.items() if data is not None})


def with_manifest(**fields):
    return changed("manifest.json", lambda data: json.dumps(json.loads(data) | fields))


def with_game(**fields):
    (campaign,) = json.loads(members(sound())["manifest.json"])["campaigns"]
    return with_manifest(campaigns=[campaign | {"games": [campaign["games"][0] | fields]}])


def with_entry(**fields):
    """The second entry changed: one that only an undo would load."""

    def change(data):
        first, second, *rest = data.splitlines()
        return b"\n".join([first, json.dumps(json.loads(second) | fields).encode(), *rest])

    return changed("journal.jsonl", change)


def with_position(text):
    return with_entry(snapshot=base64.urlsafe_b64encode(zlib.compress(text, 1)).decode())


def against(opening, position):
    """Packed as the database packs it, which an archive must not."""
    return base64.urlsafe_b64encode(pack_position(position, opening)).decode()


def opening():
    (journal,) = (data for name, data in members(sound()).items() if name.endswith("journal.jsonl"))
    return zlib.decompress(base64.urlsafe_b64decode(json.loads(journal.splitlines()[0])["snapshot"]))


def with_snapshot(change):
    packed = change(zlib.compress(opening()))
    return with_entry(snapshot=base64.urlsafe_b64encode(packed).decode())


def with_document(kind, body):
    return changed(
        "documents.jsonl", lambda _: json.dumps({"kind": kind, "id": "a", "created": 0, "body": body})
    )


def claiming_to_be_small(archive):
    """The index says that each member unpacks to ten bytes."""
    data, at = bytearray(archive), 0
    while (at := data.find(b"PK\x01\x02", at + 1)) > 0:
        data[at + 24 : at + 28] = (10).to_bytes(4, "little")
    return bytes(data)


def claiming_to_be_huge(archive):
    at = archive.rindex(b"PK\x01\x02") + 24
    return archive[:at] + (501 * 1024**2).to_bytes(4, "little") + archive[at + 4 :]


def with_a_vast_index():
    return zipped({f"{n:03}" + "x" * 60_000: b"" for n in range(150)})


ROLL = {"text": "", "dice": [{"owner": "red", "label": "", "die": {"sides": 10**9}, "faces": [1]}]}
BAD = {
    "empty": (lambda: b"", "empty"),
    "text": (lambda: b'{"format": 1}', "not a Referee archive"),
    "another zip": (lambda: zipped({"word/document.xml": "<a/>"}), "not a Referee archive"),
    "another manifest": (lambda: zipped({"manifest.json": "[]"}), "not a Referee archive"),
    "cut short": (lambda: sound()[: len(sound()) // 2], "cut short"),
    "cut at the very end": (lambda: sound()[:-5], "cut short"),
    "newer": (lambda: with_manifest(format=3, novelty=1), "format 3.*up to format 2"),
    "newer position": (lambda: with_position(b'{"format": 99}'), "format 99"),
    "unknown game": (lambda: with_game(rules="chess"), "no game called"),
    "unknown seat mode": (lambda: with_game(seats={"red": "pigeon"}), "played in a way"),
    "smuggled code": (lambda: with_game(join_code="a"), "join code"),
    "id as a path": (lambda: with_game(id="../../x"), "damaged.*id"),
    "climbing path": (lambda: zipped(members(sound()) | {"../../evil": "x"}), "doesn't belong"),
    "climbing folder": (
        lambda: zipped({f"../{n}": data for n, data in members(sound()).items()}),
        "not a Referee",
    ),
    "absolute path": (lambda: zipped(members(sound()) | {"/photos/evil.jpg": "x"}), "doesn't belong"),
    "windows path": (lambda: zipped(members(sound()) | {"games\\..\\..\\evil": "x"}), "doesn't belong"),
    "no journal": (lambda: changed("journal.jsonl", lambda _: None), "missing"),
    "no board": (lambda: changed("board.json", lambda _: None), "board"),
    "short journal": (lambda: changed("journal.jsonl", lambda data: data.splitlines()[0]), "has 1 of 5"),
    "entry out of order": (lambda: with_entry(number=9), "out of order"),
    "entry from the future": (lambda: with_entry(before=4), "doesn't come before"),
    "time out of range": (lambda: with_entry(at=1e300), "at:"),
    "not a number": (lambda: with_entry(at=float("nan")), "not JSON"),
    "impossible die": (lambda: with_entry(lines=[ROLL]), "no such die"),
    "impossible roll": (
        lambda: changed("ledger.jsonl", lambda _: '{"key": "0/1/a/d6", "source": "app", "values": [7]}'),
        "face that it doesn't have",
    ),
    "repeated draft": (lambda: changed("drafts.jsonl", lambda _: '{"key": "a", "draft": {}}\n' * 2), "twice"),
    "impossible position": (lambda: with_position(b'{"format": 1, "world": {}, "agendas": []}'), "players"),
    "position that is no save": (lambda: with_position(b"[]"), "can't be played"),
    "impossible name": (lambda: with_position(opening().replace(b'"Anna"', b"7")), "name"),
    "a position that needs another": (lambda: with_entry(snapshot=against(opening(), opening())), "damaged"),
    "no position": (lambda: with_snapshot(lambda packed: b""), "position is cut short"),
    "half a position": (lambda: with_snapshot(lambda packed: packed[:-4]), "position is cut short"),
    "a stowaway": (lambda: with_snapshot(lambda packed: packed + b"x"), "something follows"),
    "bad card": (lambda: with_document("card", {"card": {"pieces": 3}}), "a card"),
    "unknown document": (lambda: with_document("host", {}), "knows nothing"),
    "swapped photo": (lambda: changed(".jpg", lambda _: b"<svg onload=alert(1)>"), "not the photo"),
    "deep": (lambda: changed("journal.jsonl", lambda _: "[" * 100_000), "too deeply"),
    "deep position": (lambda: with_position(b"[" * 100_000), "can't be played"),
    "bzip2": (lambda: zipped(members(sound()), zipfile.ZIP_BZIP2), "not a Referee archive"),
}
BOMBS = {
    "declared": (lambda: claiming_to_be_huge(sound()), "500 MB"),
    "undeclared": (
        lambda: claiming_to_be_small(changed("manifest.json", lambda _: b" " * 60_000_000)),
        "damaged",
    ),
    "one long line": (lambda: changed("journal.jsonl", lambda _: b" " * 60_000_000), "8 MB"),
    "inside a position": (lambda: with_position(b" " * 60_000_000), "8 MB"),
    "a flood of values": (lambda: changed("manifest.json", lambda _: b"[" + b"[]," * 2_000_000), "500,000"),
    "a vast index": (with_a_vast_index, "more files"),
}


@pytest.mark.parametrize(("make", "cause"), BAD.values(), ids=BAD)
def test_a_bad_archive_is_refused_with_its_cause_and_changes_nothing(away, tmp_path, make, cause):
    before = everything_in(away), sorted(tmp_path.rglob("*"))
    with pytest.raises(Refusal, match=cause):
        import_archive(away, io.BytesIO(make()))
    assert (everything_in(away), sorted(tmp_path.rglob("*"))) == before


@pytest.mark.parametrize(("make", "cause"), BOMBS.values(), ids=BOMBS)
def test_a_bomb_is_refused_in_little_memory(away, make, cause):
    file = io.BytesIO(make())
    tracemalloc.start()
    try:
        with pytest.raises(Refusal, match=cause):
            read_archive(file, away.database)
        assert tracemalloc.get_traced_memory()[1] < 40_000_000
    finally:
        tracemalloc.stop()


def test_many_positions_that_each_look_small_are_refused_together(away, monkeypatch):
    archive = with_position(b" " * 5_000_000)
    monkeypatch.setattr("referee.store.archive_reader.MOST_BYTES", 4_000_000)
    with pytest.raises(Refusal, match="500 MB"):
        read_archive(io.BytesIO(archive), away.database)


def test_a_flipped_byte_anywhere_is_refused_or_harmless(tmp_path):
    rng, refused = Random(1), 0
    with closing(Database(tmp_path)) as database:
        # Half of them in the index, where the offsets and sizes are.
        for at in [*rng.sample(range(len(sound())), 60), *rng.sample(range(-600, 0), 120)]:
            data = bytearray(sound())
            data[at] ^= rng.randint(1, 255)
            try:
                read_archive(io.BytesIO(data), database)
            except Refusal:
                refused += 1
            with database.transaction() as session:
                for name in ("game", "campaign", "photo"):
                    session.connection().exec_driver_sql(f"DELETE FROM {name}")
    assert 90 < refused < 180


@pytest.mark.parametrize("folder", ["", "Our club/"])
def test_an_archive_that_was_unzipped_and_zipped_again_on_windows_or_a_mac_still_reads(away, folder):
    files = {
        folder + name: data
        if name.endswith(".jpg") or not data
        else b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n") + b"\r\n"
        for name, data in members(sound()).items()
    }
    litter = {
        f"{folder}games/": b"",
        f"__MACOSX/{folder}._manifest.json": b"\0",
        f"{folder}games/.DS_Store": b"\0",
    }
    litter |= {folder: b""} if folder else {}
    assert import_archive(away, io.BytesIO(zipped(files | litter)))[0].games == 1


def test_an_archive_whose_positions_no_import_would_unpack_is_not_written(home, away, monkeypatch):
    unpacked = sum(map(len, members(exported(home)).values()))
    for side in ("writer", "reader"):
        monkeypatch.setattr(f"referee.store.archive_{side}.MOST_BYTES", unpacked + 100)
    read_archive(io.BytesIO(exported(home)), away.database)
    monkeypatch.setattr("referee.store.archive_limits._LIKELY_RATIO", 1)
    with pytest.raises(Refusal, match="500 MB"):
        exported(home)
