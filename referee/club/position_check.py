"""Loading all of an imported game's positions in turn, to find any that can't be played."""

from typing import Any

from pydantic_core import from_json

from referee.boards.model import Board
from referee.engine.world import World
from referee.kit.game import Game
from referee.sitting.sitting import read_save
from referee.table.keepers import keepers


class PositionCheck:
    """A move changes little, so the parts that it left alone are taken from the position before, ready made.

    The world's own validators still see every position whole.
    """

    def __init__(self, game: Game[Any], board: Board | None) -> None:
        self._game = game
        self._board = board
        self._keepers = keepers()
        self._written: dict[str, Any] = {}
        self._loaded: dict[str, Any] = {}
        """The last world's fields, as they were written and as they were loaded."""

    def check(self, position: bytes) -> None:
        """Raises whatever loading it would."""
        saved = from_json(position)
        try:
            world = self._load(saved | {"world": self._ready_made(saved)})
        except Exception:  # A game's validators may expect plain JSON, so only that can be refused.
            world = self._load(from_json(position))
        if world.claims:
            for keeper in self._keepers:
                keeper.check_claims(world.claims)
        self._written, self._loaded = (saved["world"], vars(world)) if self._current(saved) else ({}, {})

    def _load(self, saved: dict[str, Any]) -> World:
        return read_save(self._game, saved, self._board).world

    def _current(self, saved: dict[str, Any]) -> bool:
        """An older save is rewritten as it loads."""
        return bool(saved.get("version", 1) == self._game.version)

    def _ready_made(self, saved: dict[str, Any]) -> dict[str, Any]:
        world: dict[str, Any] = saved["world"]
        return _reusing(world, self._written, self._loaded) if self._current(saved) else world


def _reusing(now: dict[str, Any], then: dict[str, Any], loaded: dict[str, Any]) -> dict[str, Any]:
    """`now`, with the loaded form in place of each value that is what it was `then`."""
    parts = dict(now)
    for key, value in now.items():
        if key in then and key in loaded:
            if value == then[key]:
                parts[key] = loaded[key]
            elif type(value) is type(then[key]) is type(loaded[key]) is dict:
                parts[key] = _reusing(value, then[key], loaded[key])
    return parts
