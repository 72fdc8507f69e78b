from pathlib import Path
from random import Random

import pytest

from referee.boards.read import read_board
from referee.games.concurrent.game import GAME
from referee.games.concurrent.settings import DEFAULTS, RISK2
from referee.kit.match import Match, usual_setup
from tests.games.concurrent.helpers import board_of

MAPS = Path(__file__).parents[4] / "shared" / "data" / "maps"
NO_MAPS = pytest.param(None, marks=pytest.mark.skip(reason="the community maps are not beside the project"))


def played(players, habits=(), settings=DEFAULTS, board=None, seed=0):
    match = Match(GAME, GAME.begin(usual_setup(GAME, Random(seed), players, settings, board)), seed=seed)
    assert match.play_out(habits)
    return match.world


@pytest.mark.parametrize("players", range(2, 9))
def test_any_number_of_bots_reach_the_share(players):
    world = played(players, ["", "bold", "careful"], RISK2 if players % 2 else DEFAULTS)
    assert len(world.held(*world.winners)) >= 26


def test_good_play_beats_random_play():
    assert sum(played(2, ["random", ""], seed=seed).winners == ["blue"] for seed in range(10)) >= 9


@pytest.mark.parametrize(
    "links",
    [
        {"a": "b", "b": ""},
        {"a": "b", "b": "a", "c": "", "d": "", "e": "", "f": ""},
        {"a": "b", "b": "c", "c": "a"},
    ],
)
def test_bots_finish_on_awkward_boards(links):
    assert played(2, ["random", ""], RISK2, board_of(links)).winners


@pytest.mark.parametrize("path", sorted(MAPS.glob("*.map")) or [NO_MAPS], ids=lambda path: path and path.stem)
def test_bots_finish_on_a_community_map(path):
    assert played(4, board=read_board(path.read_bytes(), path.name).board).winners
