import pytest

from referee.boards.shipped import shipped_board
from referee.engine.errors import Refusal
from referee.games.ayla.game import GAME
from referee.games.ayla.settings import AylaSettings
from tests.games.ayla.helpers import BOARD, campaign


@pytest.mark.parametrize("players", [2, 6])
@pytest.mark.parametrize("strip", ["nothing", "kingdoms", "links"])
def test_any_board_can_be_made_to_suit_and_bots_finish_on_it(strip, players):
    board = shipped_board("world")
    gone = {"kingdoms": {"continent": ""}, "links": {"neighbours": []}, "nothing": {}}[strip]
    board = board.changed(territories=[t.model_copy(update=gone) for t in board.territories], sea_lanes=[])
    lacks = GAME.lacks(board, AylaSettings(), players)
    with pytest.raises(Refusal, match="doesn't suit"):
        campaign(0, players, board=board)
    board = lacks[0].fill(board)
    assert GAME.lacks(board, AylaSettings(), players) == []
    assert campaign(0, players, board=board, turn_limit=6).play_out()


def test_a_small_board_offers_easier_ranks_and_a_tiny_one_is_refused():
    def part(count):
        kept = [t.id for t in BOARD.territories[:count]]
        cut = [
            t.model_copy(update={"neighbours": [n for n in t.neighbours if n in kept]})
            for t in BOARD.territories
        ]
        return BOARD.changed(territories=cut[:count])

    (lack,) = GAME.lacks(part(6), AylaSettings(), 2)
    assert GAME.lacks(part(6), AylaSettings(**lack.switch_off), 2) == []
    split = GAME.lacks(part(6), AylaSettings(), 5)[0].fill(part(6))
    assert sum(map(bool, split.members.values())) == 5
    assert [(lack.fill, lack.switch_off) for lack in GAME.lacks(part(3), AylaSettings(), 4)] == [(None, {})]
