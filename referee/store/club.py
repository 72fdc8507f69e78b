"""What a club keeps between games: documents by kind and id, and photos."""

import threading
import time
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from sqlalchemy import delete
from sqlmodel import col, select

from referee.engine.errors import Refusal
from referee.store.database import Database
from referee.store.tables import DocumentRow, GameRow, PhotoRow

Document = dict[str, Any]


class Club:
    def __init__(self, database: Database, changed: Callable[[], None] = lambda: None) -> None:
        self._database = database
        self._changed = changed
        self.lock = threading.RLock()
        """Hold this to read a document, change it and put it back."""

    def all(self, kind: str) -> dict[str, Document]:
        """Every document of a kind by its id, the oldest first."""
        with self._database.transaction() as session:
            rows = select(DocumentRow).where(DocumentRow.kind == kind)
            rows = rows.order_by(col(DocumentRow.created), col(DocumentRow.id))
            return {row.id: row.body for row in session.exec(rows)}

    def get(self, kind: str, name: str) -> Document | None:
        with self._database.transaction() as session:
            row = session.get(DocumentRow, (kind, name))
            return row.body if row else None

    def put(self, kind: str, documents: Mapping[str, Document]) -> None:
        """Add or replace documents, all or none."""
        now = time.time()
        with self._database.writing() as session:
            for name, body in documents.items():
                row = session.get(DocumentRow, (kind, name)) or DocumentRow(kind=kind, id=name, created=now)
                row.body = body
                session.add(row)
        self._changed()

    def remove(self, kind: str, names: Iterable[str]) -> None:
        with self._database.transaction() as session:
            doomed = col(DocumentRow.id).in_(list(names))
            session.exec(delete(DocumentRow).where(col(DocumentRow.kind) == kind, doomed))
        self._changed()

    def keep_photo(self, photo_id: str, jpeg: bytes) -> None:
        """Store a photo that `clean_photo` has made."""
        with self._database.writing() as session:
            session.merge(PhotoRow(id=photo_id, jpeg=jpeg))

    def photo(self, photo_id: str) -> bytes:
        with self._database.transaction() as session:
            if row := session.get(PhotoRow, photo_id):
                return row.jpeg
        raise Refusal("That photo is no longer here.")

    def finished(self) -> set[str]:
        """The ids of the games that are over."""
        with self._database.transaction() as session:
            rows = session.exec(select(GameRow.id, GameRow.summary))
            return {game for game, summary in rows if summary.get("winners") is not None}

    def claims(self) -> dict[str, Document]:
        """What each game has taken from the club's kit, by the game's id. Secret."""
        with self._database.transaction() as session:
            rows = session.exec(select(GameRow.id, GameRow.claims).order_by(col(GameRow.created)))
            return {game: dict(claims) for game, claims in rows if claims}
