"""Removing the photos that nothing refers to any more."""

import logging
import zlib
from collections.abc import Iterator

from sqlalchemy import Connection, delete
from sqlmodel import SQLModel, col, select

from referee.store.database import Database, StoreError
from referee.store.photos import photos_in
from referee.store.tables import PhotoRow

# A sweep that finds every photo in these reads no further, which is what usually happens.
_USUAL_PLACES = (
    "SELECT body FROM document",
    "SELECT board FROM game_board",
    "SELECT lines FROM entry WHERE kind = 'note'",
)

_log = logging.getLogger(__name__)


def sweep_photos(database: Database) -> None:
    """Call it only before serving: an open page may hold a deleted board, and start a game on it.

    Where anything can't be read, every photo stays.
    """
    try:
        with database.transaction() as session:
            unused = set(session.exec(select(PhotoRow.id)))
            for document in _everything(session.connection()):
                unused -= photos_in(document)
                if not unused:
                    break
            for photo in unused:
                session.exec(delete(PhotoRow).where(col(PhotoRow.id) == photo))
    except (StoreError, zlib.error) as error:
        _log.warning("No photo was removed. %s", error)


def _everything(bound: Connection) -> Iterator[bytes]:
    """All that is stored, so that no new table or field can be overlooked."""
    tables = [f"SELECT * FROM {name}" for name in SQLModel.metadata.tables if name != "photo"]
    for sql in (*_USUAL_PLACES, *tables):
        with bound.exec_driver_sql(sql) as rows:
            for row in rows:
                for value in row:
                    yield zlib.decompress(value) if isinstance(value, bytes) else str(value).encode()
