import math
from itertools import combinations
from statistics import mean

import pytest

from referee.boards import edits
from referee.boards.layout import spread_out
from referee.boards.shipped import SHIPPED, shipped_board


def gaps(board, pairs):
    return [math.dist((board.at[a].x, board.at[a].y), (board.at[b].x, board.at[b].y)) for a, b in pairs]


@pytest.mark.parametrize("name", SHIPPED)
def test_linked_territories_lie_close_together(name):
    board = spread_out(shipped_board(name))
    assert mean(gaps(board, board.borders)) < mean(gaps(board, combinations(board.at, 2))) / 2.5


@pytest.mark.parametrize("links", [0, 1, 30, 83])
def test_each_has_room_on_the_board_however_few_the_links(links):
    world = shipped_board("world")
    board = spread_out(edits.link(world, world.borders[links:], "none"))
    assert min(gaps(board, combinations(board.at, 2))) >= 79
    assert all(0 < land.x < board.width and 0 < land.y < board.height for land in board.territories)
