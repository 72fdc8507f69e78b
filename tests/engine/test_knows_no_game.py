"""The engine names nothing of any game's, and what release 1.0.0 wrote with such names still works."""

import re
from pathlib import Path

import referee.engine
from referee.engine import world
from referee.engine.events import Noted
from referee.engine.narration import Line
from referee.engine.rulebook import ORIGINS
from referee.engine.scene import Scene
from referee.games.registry import GAMES, game_named


def test_no_game_icon_or_owner_is_named_in_the_engine():
    games = [game_named(name) for name in GAMES]
    names = {name for game in games for name in (game.name, *game.icons, *game.world.other_owners)}
    named = re.compile(rf"""["'.]({"|".join(names)})["']|\barctic\b|Risk II""")
    files = Path(referee.engine.__file__).parent.glob("*.py")
    assert [file.name for file in files if named.search(file.read_text("utf-8"))] == []


def test_released_names_still_work():
    scene = Scene(arctic=True)
    assert scene.snow and scene.arctic
    scene.arctic = False
    assert scene == Scene()
    assert world.World(players=[]).name(world.OUTLAWS) == "Outlaws"
    assert ORIGINS["Risk II"] == "From Risk II"


def test_a_stored_line_about_outlaws_still_reads_and_keeps_its_tag():
    for stored in ({"tag": "outlaws"}, {"tag": "outlaws", "event": {"kind": "outlaws"}}):
        line = Line.model_validate({"text": "Outlaws appear.", **stored})
        assert (line.fact, line.tag) == (Noted(kind="menace"), "outlaws")
