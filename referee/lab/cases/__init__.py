"""Case files: a position, orders and dice, worked out by the same steps as live play.

A game's own `adjudicate` is never given the case's `expect`.
"""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from referee.engine.errors import Refusal
from referee.games.registry import find_game, game_named, game_names
from referee.kit.cases import known_key


def adjudicate(case: object) -> dict[str, Any]:
    """Work out a case of any game."""
    if not isinstance(case, dict):
        raise Refusal('A case is one JSON object, such as {"game": "concurrent", ...}.')
    case = {known_key(key, ("game", "expect")): value for key, value in case.items()}
    named = case.get("game")
    if not isinstance(named, str):
        raise Refusal(f"A case must name its “game”, one of: {', '.join(game_names())}.")
    game = named.strip().lower()
    if "/" in game or not find_game(game):
        raise Refusal(f"There is no game called “{named[:60]}”. Choose from: {', '.join(game_names())}.")
    if not (cases := game_named(game).cases):
        raise Refusal(f"{game_named(game).title} has no case files.")
    work_out: Callable[[dict[str, Any]], dict[str, Any]] = import_module(cases).adjudicate
    return work_out({key: value for key, value in case.items() if key != "expect"} | {"game": game})
