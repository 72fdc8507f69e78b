from io import BytesIO

import pytest
from PIL import Image

from referee.boards import edits
from referee.boards.editor import Editor, Touch
from referee.boards.shipped import SHIPPED
from referee.club import boards
from referee.engine.errors import Refusal
from referee.table.table import Table
from tests.boards.helpers import CONQUEST, DOMINATION, isles, picture, zipped


@pytest.fixture
def club(table):
    return table.club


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
    again = Table(tmp_path / "data")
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
        {"Isles.map": CONQUEST, "ISLES.BMP": picture(form="BMP")},
        {"Isles.map": CONQUEST, "a scan.png": picture()},
        {
            "m/a.map": DOMINATION,
            "m/._a.map": "?",
            "m/a.gif": picture(9, 9, "GIF"),
            "m/isles_pic.png": picture(),
        },
    ],
    ids=["named", "the only one", "among others"],
)
def test_a_zipped_map_comes_in_over_its_picture_with_its_positions_unmoved(club, files):
    board = boards.find_board(club, boards.import_board(club, "all.zip", zipped(files | {"a.cards": ""})))
    assert (board.width, board.height, board.territories[1].x, board.territories[1].y) == (420, 300, 200, 60)
    assert Image.open(BytesIO(club.photo(board.picture))).size == (420, 300)


@pytest.mark.parametrize(
    ("name", "size", "x", "width"),
    [
        ("isles.png", (4096, 900), 200, 4096),
        ("renamed.png", (420, 300), 200, 420),
        ("ours.png", (1560, 999), 800, 1560),
    ],
)
def test_a_maps_own_picture_can_come_later_and_any_other_stretches_it(club, name, size, x, width):
    key = boards.import_board(club, "Isles.map", CONQUEST.encode())
    boards.add_picture(club, key, name, picture(*size))
    board = boards.find_board(club, key)
    assert (board.at["Holm"].x, board.width) == (x, width)
    assert boards.edit_board(club, key, Editor.undo).board == isles()


def test_an_import_keeps_what_it_mended_for_the_editor_to_show(club):
    key = boards.import_board(club, "a.map", DOMINATION.replace("\n3 2 5", "\n3 2 3 5").encode())
    editor = boards.open_editor(club, key)
    assert editor.notes == ["Far Ness links to itself on line 21. That link is dropped."]
    assert (editor.tool, editor.picture_name) == ("check", "isles_pic.png")


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.zip", zipped({"a.map": CONQUEST[:-90], "Isles.bmp": picture()}), "a.map can't be read. Line 13"),
        ("a.zip", zipped({"a.map": CONQUEST, "Isles.bmp": picture()[:60]}), "damaged or cut short"),
        ("a.png", picture(), "That is a picture"),
        ("a.zip", zipped({"a.map": "", "b.map": ""}), "holds 2 maps: a.map and b.map"),
        ("a.zip", zipped({"a.txt": ""}), "holds no .map.*From a photo"),
        ("a.zip", zipped({"a.map": CONQUEST})[:-30], "damaged"),
        ("a.zip", zipped({"a.map": bytes(40 * 2**20)}), "2 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_nothing_is_half_imported(club, name, data, message):
    with pytest.raises(Refusal, match=message):
        boards.import_board(club, name, data)
    assert boards.own_boards(club) == {}


def test_an_exported_board_opens_at_another_club_with_its_picture(club, tmp_path):
    key = boards.save_board(club, isles().changed(name='../Our "Isles"'))
    boards.add_picture(club, key, "photo.png", picture())
    board = boards.find_board(club, key)
    name, data = boards.export_board(club, key)
    assert name == "Our-Isles-board.json"
    other = Table(tmp_path / "other")
    arrived = boards.find_board(other.club, boards.import_board(other.club, name, data))
    assert arrived.changed(picture=board.picture) == board
    assert Image.open(BytesIO(other.club.photo(arrived.picture))).size == (420, 300)
    other.close()
