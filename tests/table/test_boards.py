import zipfile
from io import BytesIO

import pytest
from PIL import Image

from referee.boards import edits
from referee.boards.editor import Editor, Touch
from referee.boards.shipped import SHIPPED
from referee.engine.errors import Refusal
from referee.store.photos import clean_photo
from referee.table import boards
from referee.table.table import Table
from tests.boards.helpers import CONQUEST, DOMINATION, isles


@pytest.fixture
def club(tmp_path):
    table = Table(tmp_path)
    yield table.club
    table.close()


def picture(width=420, height=300, form="PNG"):
    file = BytesIO()
    Image.new("RGB", (width, height), "tan").save(file, form)
    return file.getvalue()


def zipped(files):
    file = BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return file.getvalue()


def test_the_library_has_the_shipped_boards_and_the_clubs_own_unless_empty(club):
    first, second = boards.save_board(club, isles()), boards.save_board(club, isles())
    boards.save_board(club, edits.blank_board("Not begun"))
    library = boards.library(club)
    assert list(library) == [*SHIPPED, first, second]
    assert [library[first].name, library[second].name] == ["Isles", "Isles 2"]
    boards.delete_board(club, first)
    assert first not in boards.library(club)
    with pytest.raises(Refusal, match="no longer here"):
        boards.edit_board(club, first, Editor.undo)
    with pytest.raises(Refusal, match="can't be deleted"):
        boards.delete_board(club, "world")


def test_edits_and_their_undo_outlive_a_restart(club, tmp_path):
    key = boards.save_board(club, isles())
    boards.edit_board(club, key, lambda editor: editor.remove("Holm"))
    left = boards.edit_board(club, key, lambda editor: editor.tap(Touch(9, 9)))
    again = Table(tmp_path)
    assert boards.open_editor(again.club, key) == left
    for _ in range(2):
        boards.edit_board(again.club, key, Editor.undo)
    assert boards.library(again.club)[key] == isles()
    again.close()


def test_a_refused_edit_saves_nothing(club):
    key = boards.save_board(club, isles())
    with pytest.raises(Refusal):
        boards.edit_board(club, key, lambda editor: (editor.remove("Holm"), editor.rename("Far Ness", "")))
    assert boards.find_board(club, key) == isles()


@pytest.mark.parametrize(
    "files",
    [
        {"Isles.map": CONQUEST.encode(), "ISLES.BMP": picture(form="BMP")},
        {"Isles.map": CONQUEST.encode(), "a scan.png": picture()},
        {"isles_map.gif": picture(9, 9, "GIF"), "isles_pic.png": picture(), "a.txt": DOMINATION.encode()},
        {
            "all.zip": zipped(
                {"m/a.map": DOMINATION, "m/._a.map": "?", "m/isles_pic.png": picture(), "a.cards": ""}
            )
        },
    ],
    ids=["named", "the only one", "among others", "zipped"],
)
def test_a_map_comes_in_over_its_picture_with_its_positions_unmoved(club, files):
    imported = boards.import_board(club, files)
    board = boards.find_board(club, imported.key)
    assert (board.width, board.height, board.territories[1].x, board.territories[1].y) == (420, 300, 200, 60)
    assert Image.open(BytesIO(club.photo(board.picture))).size == (420, 300)
    assert (imported.warnings, imported.missing_picture) == (["One-way link from Far Ness to Île Verte."], "")


def test_a_maps_picture_can_come_later_and_a_photo_is_stretched_to(club):
    imported = boards.import_board(club, {"Isles.map": CONQUEST.encode()})
    assert imported.missing_picture == "Isles.bmp"
    board = boards.find_board(club, imported.key)
    assert boards.lay_photo(club, board, clean_photo(picture())).at["Holm"].x == 200
    assert boards.lay_photo(club, board, clean_photo(picture(1560, 1000))).at["Holm"].x == 800


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"a.map": CONQUEST.encode()[:-90], "Isles.bmp": picture()}, "a.map can't be read. Line 13"),
        ({"a.map": CONQUEST.encode(), "Isles.bmp": picture()[:60]}, "damaged or cut short"),
        ({"a.png": picture()}, "no map among"),
        ({"a.map": b"", "b.map": b""}, "one map at a time"),
        ({"a.zip": zipped({"a.map": CONQUEST})[:-30]}, "damaged"),
        ({"a.zip": zipped({"a.map": bytes(40 * 2**20)})}, "2 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_nothing_is_half_imported(club, files, message):
    with pytest.raises(Refusal, match=message):
        boards.import_board(club, files)
    assert boards.own_boards(club) == {}


def test_an_exported_board_opens_at_another_club_with_its_picture(club, tmp_path):
    board = boards.lay_photo(club, isles().changed(name='../Our "Isles"'), clean_photo(picture()))
    name, data = boards.export_board(club, boards.save_board(club, board))
    assert name == "Our-Isles-board.json"
    other = Table(tmp_path / "other")
    arrived = boards.find_board(other.club, boards.import_board(other.club, {name: data}).key)
    assert arrived.changed(picture=board.picture) == board
    assert Image.open(BytesIO(other.club.photo(arrived.picture))).size == (420, 300)
    other.close()
