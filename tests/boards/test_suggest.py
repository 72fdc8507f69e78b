from itertools import combinations
from random import Random

from shapely import LineString

from referee.boards import edits
from referee.boards.shipped import shipped_board
from referee.boards.suggest import suggested_links


def scattered(points):
    board = edits.blank_board("Points")
    for x, y in points:
        board = edits.add_territory(board, x, y)
    return board


def test_a_square_grid_gets_its_sides_and_no_diagonals():
    board = scattered((100 * column, 100 * row) for column in range(4) for row in range(3))
    pairs = suggested_links(board)
    assert len(pairs) == 17
    assert all(board.at[a].x == board.at[b].x or board.at[a].y == board.at[b].y for a, b in pairs)


def test_tiny_and_heaped_boards_are_no_trouble():
    assert [len(suggested_links(scattered([(5, 5), (90, 5)][:n]))) for n in range(3)] == [0, 0, 1]
    assert len(suggested_links(scattered([(5, 5)] * 3))) == 3


def test_suggestions_do_not_cross():
    rng = Random(1)
    board = scattered((rng.uniform(0, 1200), rng.uniform(0, 900)) for _ in range(60))
    lines = [
        LineString([(board.at[end].x, board.at[end].y) for end in pair]) for pair in suggested_links(board)
    ]
    assert len(lines) > 90
    assert not any(a.crosses(b) for a, b in combinations(lines, 2))


def test_suggestions_find_most_of_a_real_boards_borders():
    board = shipped_board("ayla")
    suggested = set(suggested_links(edits.link(board, board.borders, "none")))
    right = len(suggested & set(board.borders))
    assert right > 0.8 * len(board.borders)
    assert right > 0.8 * len(suggested)


def test_links_that_exist_or_were_declined_are_not_suggested():
    board = edits.link(scattered([(0, 0), (100, 0), (50, 90)]), [("t2", "t1")], "one-way")
    assert suggested_links(board, {"t1|t3"}) == [("t2", "t3")]
