"""What a database or a backup holds, in outline, read without opening it for play."""

import json
import sqlite3
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from referee.store.backups import reading
from referee.store.database import StoreError


@dataclass(frozen=True, slots=True)
class HeldGame:
    title: str
    entries: int
    claims: dict[str, Any]


@dataclass(frozen=True, slots=True)
class Holdings:
    games: dict[str, HeldGame]
    documents: dict[tuple[str, str], dict[str, Any]]
    """By kind and id."""

    def of_kind(self, wanted: str) -> dict[str, dict[str, Any]]:
        return {key: body for (kind, key), body in self.documents.items() if kind == wanted}


def holdings(path: Path) -> Holdings:
    try:
        with reading(path) as database:
            games = database.execute("SELECT id, title, entries, claims FROM game WHERE campaign IS NOT NULL")
            return Holdings(
                {
                    game: HeldGame(title, entries, json.loads(claims))
                    for game, title, entries, claims in games
                },
                {
                    (kind, key): json.loads(body)
                    for kind, key, body in database.execute("SELECT kind, id, body FROM document")
                },
            )
    except (sqlite3.Error, ValueError) as error:
        raise StoreError(f"{path.name} can't be read: it is damaged, or no longer here.") from error
