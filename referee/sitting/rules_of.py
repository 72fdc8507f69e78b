"""The rules by which a saved game is played, if they are here."""

from typing import Any

from referee.games.outside import NotInstalled
from referee.games.registry import find_game
from referee.kit.game import Game
from referee.store.compression import unpack
from referee.store.journal import Journal
from referee.store.tables import GameRow


def rules_of(journal: Journal, row: GameRow) -> Game[Any]:
    if game := find_game(row.rules):
        return game
    raise NotInstalled(row.rules, unpack(journal.entry(row.id, row.entries).snapshot).get("package"))
