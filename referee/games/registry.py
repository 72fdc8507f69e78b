"""The games by name. Each is imported when first wanted, so a command starts quickly."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from typing import Any

from referee.engine.errors import Refusal
from referee.engine.world import Owner
from referee.games import outside
from referee.kit.game import Game
from referee.kit.listing import Listing

GAMES = (
    "ayla",
    "concurrent",
    "risk",
    "aggression",
    "terrain",
    "campaign",
)
"""Those that come with Referee. `game_names` has the installed ones too."""

_TRAY = "tray"
_OURS = (*GAMES, _TRAY)
_on_trial: dict[str, Game[Any]] = {}


def find_game(name: str) -> Game[Any] | None:
    """A game ("ayla"), or one of its tools in the dice tray ("ayla/melee")."""
    folder = name.partition("/")[0]
    if folder == _TRAY:
        found = _plain_tools()
    else:
        game = _shipped(folder) if folder in GAMES else _from_outside().get(folder)
        found = [game, *game.tools] if game else []
    return next((game for game in found if game.name == name), None)


def game_named(name: str) -> Game[Any]:
    if game := find_game(name):
        return game
    raise Refusal(f"There is no game called “{name[:60]}”. Choose from: {', '.join(game_names())}.")


def game_names() -> list[str]:
    return [*GAMES, *_from_outside()]


def listings() -> dict[str, Listing]:
    """Every game's, by its name. This loads none of our own games."""
    ours = {name: import_module(f"referee.games.{name}").LISTING for name in GAMES}
    return ours | {name: Listing(g.title, g.blurb, g.icon, g.short) for name, g in _from_outside().items()}


def all_games() -> list[Game[Any]]:
    return [game_named(name) for name in game_names()]


def all_tools() -> list[Game[Any]]:
    return [*_plain_tools(), *(tool for game in all_games() for tool in game.tools)]


def broken_games() -> list[str]:
    """A sentence for each installed game that had to be skipped."""
    return outside.installed(_OURS).faults


@contextmanager
def as_if_installed(game: Game[Any]) -> Iterator[Game[Any]]:
    """Lets a test play a game by name, whether its package is installed or not."""
    if game.name in GAMES and game is _shipped(game.name):
        yield game
        return
    _on_trial[game.name] = outside.adopted(game, _OURS)
    try:
        yield _on_trial[game.name]
    finally:
        del _on_trial[game.name]


def own_icon(name: str) -> str | None:
    """The art of an icon that some game brings."""
    return next((game.icons[name] for game in _might_bring(name) if name in game.icons), None)


def own_owner(owner: str) -> Owner | None:
    """An owner that some game brings."""
    brought = (game.world.other_owners for game in _might_bring(owner))
    return next((owners[owner] for owners in brought if owner in owners), None)


def _might_bring(name: str) -> Iterator[Game[Any]]:
    if "." in name:
        return filter(None, [find_game(name.partition(".")[0])])
    # Those that are imported already come first, as it is nearly always one of theirs.
    return map(_shipped, sorted(GAMES, key=lambda game: f"referee.games.{game}.game" not in sys.modules))


@cache
def _shipped(name: str) -> Game[Any]:
    game: Game[Any] = import_module(f"referee.games.{name}.game").GAME
    return game


def _plain_tools() -> list[Game[Any]]:
    tools: list[Game[Any]] = import_module(f"referee.games.{_TRAY}.game").TOOLS
    return tools


def _from_outside() -> dict[str, Game[Any]]:
    return outside.installed(_OURS).games | _on_trial
