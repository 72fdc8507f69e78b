"""Removing the photos that nothing refers to any more."""

import logging
import zlib
from collections.abc import Collection, Iterator

from sqlalchemy import Connection, delete
from sqlmodel import SQLModel, col, select

from referee.store.copying import columns_of
from referee.store.database import Database, StoreError
from referee.store.positions import every_position
from referee.store.tables import PhotoRow

# A sweep that finds every photo in these reads no further, which is what usually happens.
_USUAL_PLACES = (
    "SELECT body FROM document",
    "SELECT board FROM game_board",
    "SELECT lines FROM entry WHERE kind = 'note'",
)

_log = logging.getLogger(__name__)


def stored_photos(database: Database) -> set[str]:
    with database.transaction() as session:
        return set(session.exec(select(PhotoRow.id)))


def sweep_photos(database: Database, among: Collection[str]) -> None:
    """Never call it while serving: an open page may hold a deleted board, and start a game on it.

    Where anything can't be read, or another program writes meanwhile, every photo stays.
    """
    # Imported here, so that the host doesn't wait for Pillow.
    from referee.store.photos import photos_in

    unused = set(among)
    try:
        with database.transaction() as session:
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
    tables = [
        f"SELECT {columns_of(name, 'snapshot')} FROM {name}"
        for name in SQLModel.metadata.tables
        if name != "photo"
    ]
    for sql in (*_USUAL_PLACES, *tables):
        with bound.exec_driver_sql(sql) as rows:
            for row in rows:
                yield b" ".join(zlib.decompress(v) if isinstance(v, bytes) else str(v).encode() for v in row)
    for game in bound.exec_driver_sql("SELECT id FROM game").scalars().all():
        yield from every_position(bound, game)
