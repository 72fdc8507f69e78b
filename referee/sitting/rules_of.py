"""The rules by which a saved game is played, if they are here."""

from typing import Any

from pydantic_core import from_json

from referee.games.outside import NotInstalled
from referee.games.registry import find_game
from referee.kit.game import Game
from referee.store.journal import Journal
from referee.store.tables import GameRow


def rules_of(journal: Journal, row: GameRow) -> Game[Any]:
    if game := find_game(row.rules):
        return game
    raise NotInstalled(row.rules, from_json(journal.entry(row.id, row.entries).snapshot).get("package"))
