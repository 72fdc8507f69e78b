"""Every board game plays on any board that suits it."""

from random import Random

import pytest

from referee.boards import edits
from referee.boards.suggest import suggested_links
from referee.games.registry import game_named
from referee.kit.match import Match, usual_setup
from tests.boards.helpers import community_map, community_maps

BOARD_GAMES = ["concurrent", "risk", "ayla", "aggression"]


def suited(game, board, players):
    """Take each offer that the game makes, as the new-game page does."""
    settings = game.preset().settings
    for _ in range(20):
        lacks = game.lacks(board, settings, players)
        if not lacks:
            return board, settings
        lack = lacks[0]
        assert lack.fill or lack.switch_off, lack.text
        if lack.fill:
            board = lack.fill(board).changed()
        else:
            settings = type(settings).model_validate(dict(settings) | dict(lack.switch_off))
    raise AssertionError(f"The offers don't mend this: {lack.text}")


def bots_finish(name, board, players=None):
    game, rng = game_named(name), Random(1)
    board, settings = suited(game, board, players or game.usual_players)
    match = Match(game, game.begin(usual_setup(game, rng, players, settings, board)), seed=1)
    return match.play_out()


@pytest.mark.parametrize("row", community_maps())
def test_bots_finish_concurrent_on_each_real_map(row):
    assert bots_finish("concurrent", community_map(row).board)


def sketch():
    """A board as the editor leaves it after a few minutes: points, suggested links and nothing else."""
    board = edits.blank_board("Sketch")
    for row in range(4):
        for column in range(6):
            board = edits.add_territory(board, 100 + column * 100 + row % 2 * 50, 100 + row * 90)
    return edits.link(board, suggested_links(board), "border")


def awkward():
    """Every third link is one-way, one corner can't be left, and another has no links at all."""
    board = sketch()
    board = edits.link(board, board.borders[::3], "one-way")
    board = edits.link(board, [(other, "t1") for other in board.touching["t1"]], "one-way")
    return edits.link(board, [(other, "t24") for other in board.touching["t24"]], "none")


@pytest.mark.parametrize("board", [sketch, awkward])
@pytest.mark.parametrize("name", BOARD_GAMES)
def test_each_game_plays_on_a_home_made_board_once_it_has_what_it_lacks(name, board):
    assert bots_finish(name, board(), 2)
