import pytest

from referee.history.packing_sheet import packing_sheet
from tests.history.helpers import (
    Page,
    play,
    start,
    world_of,
)


@pytest.mark.parametrize("rules", ["ayla", "concurrent", "risk"])
def test_the_packing_sheet_lists_all_that_stands_on_the_board(empty, rules):
    game = start(empty, rules)
    play(empty, game, most=60, habits=dict.fromkeys(world_of(empty, game).seats, "random"))
    screen, text = empty.screen(game, None), Page(packing_sheet(empty, game)).text.partition("Check by")[2]
    board, scene = screen.board, screen.scene
    occupied = [spot for spot in scene.spots.values() if spot.tokens]
    assert occupied and all(spot.notes and " ".join(spot.notes) in text for spot in occupied)
    assert all(on.note in text for on in scene.on_borders)
    assert all(f"{board.called(a)} to {board.called(b)}" in text for a, b in scene.roads)
