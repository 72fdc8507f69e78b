"""The games by name. Each is imported when first wanted, so a command starts quickly."""

import sys
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from typing import Any

from referee.engine.errors import Refusal
from referee.engine.world import Owner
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


@cache
def own_icon(name: str) -> str | None:
    """The art of an icon that some game brings."""
    return next((game.icons[name] for game in _loaded_first() if name in game.icons), None)


@cache
def own_owner(owner: str) -> Owner | None:
    """An owner that some game brings."""
    brought = (game.world.other_owners for game in _loaded_first())
    return next((owners[owner] for owners in brought if owner in owners), None)


def _loaded_first() -> Iterator[Game[Any]]:
    return map(game_named, sorted(GAMES, key=lambda name: f"referee.games.{name}.game" not in sys.modules))
