"""A board's picture in the club's library: its shapes, its tracing, and turning and squaring it up."""

import sys
from functools import partial
from io import BytesIO

import pytest
from PIL import Image

from referee.boards import edits
from referee.boards.editor import Editor, Touch
from referee.club import board_pictures, board_tracing, boards
from referee.club.board_files import SeveralMaps
from referee.engine.errors import Refusal
from referee.store.photos import clean_photo
from tests.boards.helpers import CONQUEST, DOMINATION, INPUTS, moor_files, picture, zipped
from tests.support import drawn_maps as maps


@pytest.fixture
def club(table):
    return table.club


def imported(club, files, which=""):
    return boards.open_editor(club, boards.import_board(club, "all.zip", zipped(files), which))


def outlined(board):
    return [bool(land.outline) for land in board.territories]


@pytest.mark.parametrize("without", ["", "moor_pic.png"])
def test_a_download_comes_in_with_its_own_shapes(club, without):
    board = imported(club, {name: data for name, data in moor_files().items() if name != without}).board
    assert maps.accuracy(board, maps.right_labels(INPUTS / "moor.zip", board))[0] >= 0.99
    assert bool(board.picture) == (not without)


@pytest.mark.parametrize(
    ("shapes", "cause"),
    [(picture(200, 100, "GIF"), "200 × 100 pixels, which is the wrong size"), (b"?", "isn't a picture")],
)
def test_bad_shapes_get_a_plain_message_and_the_board_is_kept(club, shapes, cause):
    key = boards.import_board(club, "moor.zip", zipped(moor_files() | {"moor_map.gif": shapes}))
    before = boards.open_editor(club, key)
    assert cause in before.notes[0] and not any(outlined(before.board))
    with pytest.raises(Refusal, match=cause):
        boards.add_shapes(club, key, shapes)
    assert boards.open_editor(club, key) == before
    boards.add_shapes(club, key, moor_files()["moor_map.gif"])
    assert all(outlined(boards.find_board(club, key)))


def test_a_zip_of_several_maps_asks_which_and_gives_each_its_own_picture(club):
    files = moor_files() | {"more/Isles.map": DOMINATION, "notes.csv": "?"}
    with pytest.raises(SeveralMaps) as several:
        imported(club, files)
    assert several.value.maps == ["moor.map", "more/Isles.map"] and not boards.own_boards(club)
    assert [bool(imported(club, files, which).board.picture) for which in ("MOOR", "more/Isles.map")] == [
        True,
        False,
    ]
    with pytest.raises(Refusal, match="no map called “Fen”"):
        imported(club, files, "Fen")


def test_a_workbook_says_to_save_it_as_csv(club):
    with pytest.raises(Refusal, match="Save its sheet as CSV"):
        imported(club, {"xl/workbook.xml": ""})


@pytest.mark.parametrize("platform", [sys.platform, "android"])
def test_tracing_goes_on_in_the_background_and_keeps_changes_made_meanwhile(club, monkeypatch, platform):
    files = moor_files()
    del files["moor_map.gif"]
    key = boards.import_board(club, "moor.zip", zipped(files))
    if platform == "android":
        monkeypatch.setattr("referee.lab.workers.all_cores", lambda: 0)
    with club.lock:
        tracing = board_tracing.start_tracing(club, key)
        assert board_tracing.start_tracing(club, key) is tracing
        boards.edit_board(club, key, lambda editor: editor.rename("2", "Marsh"))
    tracing.wait()
    board = boards.find_board(club, key)
    assert (tracing.trouble, board.at["2"].name) == ("", "Marsh") and tracing.done > 0.8
    assert min(maps.accuracy(board, maps.right_labels(INPUTS / "moor.zip", board))) > 0.9
    assert not any(outlined(boards.edit_board(club, key, Editor.undo).board))


@pytest.mark.parametrize("stopped", [False, True])
def test_a_tracing_that_finds_no_borders_or_is_stopped_leaves_the_board_alone(club, monkeypatch, stopped):
    monkeypatch.setattr("referee.lab.workers.all_cores", lambda: 0)
    key = boards.import_board(club, "a.zip", zipped({"Isles.map": CONQUEST, "Isles.png": picture()}))
    before, tracing = boards.open_editor(club, key), board_tracing.start_tracing(club, key)
    if stopped:
        tracing.stop()
    tracing.wait()
    assert ("no borders to follow" in tracing.trouble) != stopped
    assert boards.open_editor(club, key) == before


def tap_corners(club, key, purpose, *corners):
    editor = boards.edit_board(club, key, partial(Editor.await_corners, purpose=purpose))
    for corner in corners:
        editor = boards.edit_board(club, key, partial(board_pictures.tap_corner, club, point=corner))
    return editor


def is_red(club, board, x, y):
    red, _, blue = board_pictures.picture_of(club, board).getpixel((x, y))
    return red > blue


def test_a_sideways_photo_is_turned_and_cropped_with_what_is_on_it(club):
    key = boards.board_from_photo(club, (INPUTS / "sideways_board.jpg").read_bytes())
    first = boards.edit_board(club, key, lambda editor: editor.tap(Touch(50, 250))).board
    assert is_red(club, first, 50, 250)
    board = boards.edit_board(club, key, partial(board_pictures.turn, club, clockwise=True)).board
    assert (board.width, board.height, board.at["t1"].x, board.at["t1"].y) == (300, 200, 50, 50)
    assert is_red(club, board, 50, 50) and not is_red(club, board, 250, 150)
    board = tap_corners(club, key, "crop", (220, 150), (20, 30)).board
    assert (board.width, board.height, board.at["t1"].x, board.at["t1"].y) == (200, 120, 30, 20)
    boards.edit_board(club, key, Editor.undo)
    assert boards.edit_board(club, key, Editor.undo).board == first


def test_four_corners_in_any_order_square_a_photo_up(club):
    page = maps.drawn(maps.island(6, 1, 400))
    taken = maps.photographed(page)
    key = boards.board_from_photo(club, taken.file())
    for land in taken.truth.territories:
        boards.edit_board(
            club, key, lambda e, land=land: e.apply("", edits.add_territory(e.board, land.x, land.y))
        )
    board = tap_corners(club, key, "square", *(taken.corners[n] for n in (2, 0, 3, 1))).board
    for land, drawn in zip(board.territories, page.truth.territories, strict=True):
        wanted = drawn.x / page.truth.width, drawn.y / page.truth.height
        assert (land.x / board.width, land.y / board.height) == pytest.approx(wanted, abs=0.005)
    table_top = board_pictures.picture_of(club, board).getpixel((5, 5))
    assert table_top[2] > 120


@pytest.mark.parametrize(
    "corners",
    [[(9, 9)] * 4, [(0, 0), (50, 50), (100, 100), (150, 150)], [(0, 0), (190, 0), (60, 60), (0, 290)]],
)
def test_corners_that_are_no_board_are_refused(club, corners):
    key = boards.board_from_photo(club, (INPUTS / "sideways_board.jpg").read_bytes())
    before = boards.find_board(club, key)
    with pytest.raises(Refusal, match="corners"):
        tap_corners(club, key, "square", *corners)
    assert boards.find_board(club, key) == before


def test_heic_opens_where_its_library_is_installed():
    pillow_heif = pytest.importorskip("pillow_heif", reason="The heic extra isn't installed.")
    file = BytesIO()
    pillow_heif.from_pillow(Image.new("RGB", (120, 80), "red")).save(file)
    photo = clean_photo(file.getvalue())
    assert Image.open(BytesIO(photo.jpeg)).getpixel((60, 40))[0] > 240 and photo.width == 120
