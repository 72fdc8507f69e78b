"""Entries' positions on their way to and from the disk, where each is packed against its game's first."""

import zlib
from collections.abc import Iterator

from sqlalchemy import Connection, insert
from sqlmodel import Session

from referee.store.compression import pack_position, unpack_position
from referee.store.tables import EntryRow

_NEW_ENTRY = insert(EntryRow)


def opening_of(bound: Connection, game: str) -> bytes:
    """Empty until the game has its first entry."""
    sql = "SELECT snapshot FROM entry WHERE game = ? AND number = 1"
    packed = bound.exec_driver_sql(sql, (game,)).scalar()
    return zlib.decompress(packed) if packed else b""


def insert_entry(bound: Connection, entry: EntryRow) -> None:
    snapshot = pack_position(entry.snapshot, opening_of(bound, entry.game))
    bound.execute(_NEW_ENTRY, entry.model_dump() | {"snapshot": snapshot})


def read_entry(session: Session, game: str, number: int) -> EntryRow | None:
    if entry := session.get(EntryRow, (game, number)):
        session.expunge(entry)
        entry.snapshot = unpack_position(entry.snapshot, opening_of(session.connection(), game))
    return entry


def every_position(bound: Connection, game: str) -> Iterator[bytes]:
    opening = opening_of(bound, game)
    with bound.exec_driver_sql("SELECT snapshot FROM entry WHERE game = ? ORDER BY number", (game,)) as rows:
        for (packed,) in rows:
            yield unpack_position(packed, opening)
