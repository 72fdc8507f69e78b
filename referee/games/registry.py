"""The games by name. Each is imported when first wanted, so a command starts quickly."""

from importlib import import_module
from typing import Any

from referee.engine.errors import Refusal
from referee.kit.game import Game

GAMES = (
    "ayla",
    "concurrent",
    "risk",
    "aggression",
    "terrain",
)
_TRAY = "tray"


def game_named(name: str) -> Game[Any]:
    """A game ("ayla"), or one of its tools in the dice tray ("ayla/melee")."""
    folder = name.partition("/")[0]
    if folder in GAMES or (folder == _TRAY and name != _TRAY):
        module = import_module(f"referee.games.{folder}.game")
        found: list[Game[Any]] = module.TOOLS if folder == _TRAY else [module.GAME, *module.GAME.tools]
        for game in found:
            if game.name == name:
                return game
    raise Refusal(f"There is no game called “{name[:60]}”. Choose from: {', '.join(GAMES)}.")


def all_games() -> list[Game[Any]]:
    return [game_named(name) for name in GAMES]


def all_tools() -> list[Game[Any]]:
    plain: list[Game[Any]] = import_module(f"referee.games.{_TRAY}.game").TOOLS
    return [*plain, *(tool for game in all_games() for tool in game.tools)]
