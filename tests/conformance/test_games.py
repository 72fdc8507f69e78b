"""Every game that comes with Referee passes the suite that is shipped for games from outside."""

import ast
from pathlib import Path

import pytest

import referee
from referee.games.registry import GAMES, all_tools, game_named
from referee.kit.testing import conformance
from referee.kit.testing.faults import logged_faults
from referee.kit.testing.forms import check_tool
from tests.support.subjects import options_for

for name in GAMES:
    globals()[f"Test{name.title()}"] = conformance(game_named(name), **options_for(game_named(name)))


@pytest.mark.parametrize("tool", [tool.name for tool in all_tools() if tool.name.startswith("tray/")])
def test_every_plain_tool_rolls_and_logs_its_dice(tool, table):
    with logged_faults():
        check_tool(table, tool)


def test_every_game_has_a_bot_and_with_a_board_says_what_stands_on_it(game):
    assert game.bot and bool(game.pieces) == bool(game.board)


def test_no_shipped_line_is_given_a_tag_in_place_of_an_event():
    package = Path(referee.__file__).parent
    tagging = [
        f"{path.relative_to(package).as_posix()}:{node.lineno}"
        for path in package.rglob("*.py")
        if "tag=" in (source := path.read_text("utf-8")) and path.name != "narration.py"
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Call) and {word.arg for word in node.keywords} & {"tag", "event"} == {"tag"}
    ]
    assert not tagging
