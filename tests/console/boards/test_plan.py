"""What a finger means on the editor's plan."""

from typing import get_args
from xml.etree import ElementTree

import pytest

from referee.boards import edits
from referee.boards.editor import Editor, Tool
from referee.boards.shipped import shipped_board
from referee.console.boards.plan import Plan
from tests.boards.helpers import community_map, community_maps, isles


def touched(tool, x, y, board=None, **state):
    touch = Plan(Editor(board=board or isles(), tool=tool, **state)).touch(x, y)
    return touch.place or touch.line


def test_a_near_miss_places_a_territory_but_paints_the_nearest():
    assert [touched(tool, 203, 62) for tool in ("place", "group")] == ["Holm", "Holm"]
    assert [touched(tool, 200, 38) for tool in ("place", "group")] == [None, "Holm"]


def test_a_link_can_be_tapped_unless_a_pair_is_half_made():
    assert touched("link", 265, 67) == ("Far Ness", "Holm")
    assert touched("link", 265, 67, chosen="Holm") is None


def test_a_link_round_the_world_is_tapped_at_the_edge():
    world = shipped_board("world")
    y = (world.at["Alaska"].y + world.at["Kamchatka"].y) / 2
    assert touched("link", 1, y, world) == ("Alaska", "Kamchatka")


@pytest.mark.parametrize("row", community_maps())
def test_every_territory_of_a_real_map_can_be_tapped(row):
    board = community_map(row).board
    plan = Plan(Editor(board=board, tool="link"))
    assert [plan.touch(land.x, land.y).place for land in board.territories] == list(board.at)


@pytest.mark.parametrize("tool", get_args(Tool))
def test_names_stay_text_with_every_tool(tool):
    board = edits.add_ocean(edits.rename(isles(), {"Holm": "<b>&\"'"}), 60, 50)
    board = edits.link(edits.add_territory(board, 60, 50), [("t1", "Great Skerry")], "lane")
    layer = Plan(Editor(board=board, tool=tool, chosen="Holm", suggesting=True)).layer(["gone"])
    assert "<b>&\"'" in ElementTree.fromstring(layer).itertext()
