from random import Random

import pytest

from referee.boards.shipped import shipped_board
from referee.games.risk.game import GAME
from referee.games.risk.settings import PRESETS, RiskSettings
from referee.kit.match import Match, usual_setup
from tests.games.risk.helpers import grid, play, refused


def test_the_world_lacks_nothing_and_classic_risk_needs_only_land():
    assert not GAME.lacks(shipped_board("world"), RiskSettings(), 6)
    assert not GAME.lacks(grid(3, 2), PRESETS["classic"].settings, 6)
    assert "each of the 6 players" in GAME.lacks(grid(2, 2), PRESETS["classic"].settings, 6)[0].text


@pytest.mark.parametrize("fill", [True, False])
@pytest.mark.parametrize("size", [(5, 4), (3, 1)])
def test_a_bare_board_with_one_way_links_plays_once_each_lack_is_filled_or_switched_off(fill, size):
    board, settings = grid(*size, one_way=True), RiskSettings(round_limit=25)
    assert [dict(lack.switch_off) for lack in GAME.lacks(board, settings, 3)] == [
        {"arctic": False},
        {"sea": False},
        {"oceans": False},
    ]
    while lacks := GAME.lacks(board, settings, 3):
        if fill:
            board = lacks[0].fill(board)
        else:
            settings = settings.model_copy(update=lacks[0].switch_off)
    match = Match(GAME, GAME.begin(usual_setup(GAME, Random(1), 3, settings, board)), listening=True)
    assert match.play_out(["random", "", "random"])
    assert not [line.text for line in match.play.say.lines if "t0." in line.text + line.why]


def test_a_one_way_link_is_attacked_ridden_and_marched_along_in_its_own_direction_only():
    def table(phase, **position):
        played = play(phase, **position)
        territories = [
            t.model_copy(update={"neighbours": [n for n in t.neighbours if (t.id, n) != ("China", "Ural")]})
            for t in played.world.board.territories
        ]
        played.world.board = played.world.board.changed(territories=territories)
        return played

    assert table("battle", Ural="red 3", China="blue 1").attack("Ural", "China").dice == (2, 1)
    with refused("V1"):
        table("battle", China="red 3", Ural="blue 1").attack("China", "Ural")
    with refused("11"):
        table("fortification", China="red 1, 1 cavalry", Ural="red 1").move("China", "Ural", "1 cavalry")
    with refused("V36"):
        fight = table("battle", China="red 1, 1 cavalry", Ural="red 9", Ukraine="blue 9").attack(
            "Ural", "Ukraine"
        )
        fight.throw((6, 1)).say(press="once", riders={"China": "1 cavalry"})
