import math

import pytest

from referee.boards import edits
from referee.boards.editor import Editor
from referee.boards.geometry import inside
from referee.boards.gridding import change_grid, paint_cells, type_first_name, type_size
from referee.boards.suggest import shared_borders
from referee.engine.errors import Refusal
from tests.boards.helpers import isles

KINDS = ["hex columns", "hex rows", "squares"]


def gridded(**fields):
    editor = Editor(board=edits.blank_board("Moor"))
    change_grid(editor, "Lay a grid", **{"columns": 6, "rows": 5} | fields)
    return editor


def named(board):
    return {land.name: land for land in board.territories}


def links(board, name):
    return sorted(board.called(other) for other in named(board)[name].neighbours)


def middle(editor, name):
    land = named(editor.board)[name]
    return land.x, land.y


@pytest.mark.parametrize("back", [False, True])
@pytest.mark.parametrize("kind", KINDS)
def test_cells_are_regular_lie_on_the_board_and_link_exactly_where_they_share_a_side(kind, back):
    board = gridded(kind=kind, back=back).board
    assert sorted(shared_borders(board)) == sorted(board.borders) and not board.one_way
    for land in board.territories:
        (ring,) = land.outline
        assert inside((land.x, land.y), ring)
        assert all(0 <= x <= board.width and 0 <= y <= board.height for x, y in ring)
        reaches = [math.dist((land.x, land.y), corner) for corner in ring]
        assert max(reaches) - min(reaches) < 0.1


def test_hexes_are_named_by_column_and_row_with_even_columns_lower():
    editor = gridded(rows=14)
    assert links(editor.board, "0412") == ["0312", "0313", "0411", "0413", "0512", "0513"]
    assert editor.unnamed() == []
    type_first_name(editor, "1000")
    assert editor.board.territories[0].name == "1000"


def test_squares_may_link_at_their_corners_and_cells_may_be_bare_points():
    assert links(gridded(kind="squares").board, "0101") == ["0102", "0201"]
    board = gridded(kind="squares", diagonals=True, points=True).board
    assert links(board, "0101") == ["0102", "0201", "0202"]
    assert not any(land.outline for land in board.territories)


@pytest.mark.parametrize("kind", KINDS)
def test_two_taps_fit_it_to_a_printed_grid(kind):
    editor = gridded(kind=kind, corners=[(100, 120), (900, 700)])
    assert (middle(editor, "0101"), middle(editor, "0605")) == ((100, 120), (900, 700))
    with pytest.raises(Refusal, match="top left cell first"):
        change_grid(editor, "Fit", corners=[(900, 700), (100, 120)])


@pytest.mark.parametrize("kind", KINDS)
def test_taps_and_strokes_paint_cells_out_and_in(kind):
    editor = gridded(kind=kind)
    whole, (a, b) = editor.board, (middle(editor, name) for name in ("0101", "0105"))
    paint_cells(editor, [a])
    assert named(whole).keys() - named(editor.board).keys() == {"0101"}
    paint_cells(editor, [a])
    assert set(editor.board.borders) == set(whole.borders) and not editor.board.one_way
    editor.brush = "rub"
    paint_cells(editor, [(a[0] + 1, a[1]), (b[0] + 1, b[1])])
    assert named(whole).keys() - named(editor.board).keys() == {f"010{row}" for row in range(1, 6)}
    assert editor.undos[-1].label == "Paint 5 cells out"


def test_resizing_keeps_what_was_done_by_hand_and_undo_brings_the_old_grid_back():
    editor = gridded()
    paint_cells(editor, [middle(editor, "0202")])
    editor.rename("c0r0", "Keep")
    editor.apply("River", edits.link(editor.board, [("c3r3", "c3r4")], "none"))
    editor.apply("Ferry", edits.link(editor.board, [("c0r0", "c4r4")], "lane"))
    before = editor.board, editor.grid
    type_size(editor, "8 × 7")
    board = editor.board
    assert len(board.territories) == 55 and "0202" not in named(board) and not board.one_way
    assert links(board, "Keep") == ["0102", "0201", "0505"] and board.is_lane("c0r0", "c4r4")
    assert "0405" not in links(board, "0404") and "0406" in links(board, "0405")
    editor.undo()
    assert (editor.board, editor.grid) == before
    editor.redo()
    assert (editor.board, editor.grid.columns) == (board, 8)


def test_a_first_grid_replaces_the_territories_until_it_is_undone():
    editor = Editor(board=isles())
    change_grid(editor, "Lay a grid")
    assert "Holm" not in editor.board.at
    editor.undo()
    assert (editor.board, editor.grid) == (isles(), None)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("40x26", "1,040 cells.*1,000 territories"),
        ("999999 999999", "1,000 territories"),
        ("0x4", "1 to 99"),
        ("big", "24 x 16"),
    ],
)
def test_a_grid_past_the_limit_is_refused_and_the_board_is_kept(typed, cause):
    editor = gridded()
    before = editor.model_copy(deep=True)
    with pytest.raises(Refusal, match=cause):
        type_size(editor, typed)
    assert editor == before


def test_the_oldest_undos_go_once_outlines_make_them_heavy():
    editor = gridded(columns=40, rows=25)
    for n in range(5):
        change_grid(editor, f"Shift {n}", back=not editor.grid.back)
    assert [change.label for change in editor.undos] == ["Shift 2", "Shift 3", "Shift 4"]
