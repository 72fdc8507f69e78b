"""Adding a staged database to the live one, all or nothing, while play goes on.

SQLite has one writer at a time. So the bulk goes over first, a little at a time, under placeholders that no
list shows. One short transaction then puts the games' own rows in their place.
"""

import logging
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager

from sqlalchemy import Connection, insert, update
from sqlmodel import col

from referee.engine.progress import report
from referee.store.copying import columns_of
from referee.store.database import Database, StoreError
from referee.store.tables import CampaignRow, GameRow
from referee.store.unused_photos import stored_photos, sweep_photos

_BULK = {"entry": 1_000, "ledger": 5_000}
"""How many rows of each go over at once."""
_COPY_PHOTOS = "INSERT OR IGNORE INTO main.photo (id, jpeg) SELECT id, jpeg FROM staged.photo"
_PLACEHOLDERS = "SELECT id FROM game WHERE campaign IS NULL AND rules = ''"

_log = logging.getLogger(__name__)


class Arriving:
    def __init__(self, apart: Database, staged: Database, ids: Mapping[str, str]) -> None:
        self._apart = apart
        self._ids = ids
        self._photos = stored_photos(staged) - stored_photos(apart)
        with apart.transaction() as session:
            session.connection().exec_driver_sql("ATTACH ? AS staged", (str(staged.path),))

    def finish(self, campaigns: Iterable[CampaignRow], games: Mapping[str, GameRow]) -> None:
        """`games` gives each game's new row by its staged id. Nothing that is there already is replaced."""
        with self._apart.writing() as session:
            bound = session.connection()
            for campaign in campaigns:
                bound.execute(insert(CampaignRow), campaign.model_dump())
            for staged_id, row in games.items():
                self._check_whole(bound, staged_id)
                bound.execute(update(GameRow).where(col(GameRow.id) == row.id).values(row.model_dump()))
                for table in ("game_board", "laid", "seat", "draft"):
                    bound.exec_driver_sql(_copying(table), (row.id, staged_id))
            kept = columns_of("document")
            bound.exec_driver_sql(
                f"INSERT OR IGNORE INTO main.document ({kept}) SELECT {kept} FROM staged.document"
            )
            # A host that stopped meanwhile may have swept some away.
            bound.exec_driver_sql(f"{_COPY_PHOTOS} WHERE id NOT IN (SELECT id FROM main.photo)")

    def bring_bulk(self) -> None:
        with self._apart.writing() as session:
            for game in self._ids.values():
                row = GameRow(id=game, rules="", title="", created=0, updated=0, join_code="", screen_code="")
                session.connection().execute(insert(GameRow), row.model_dump())
            copies = [*self._copies(session.connection())]
        for done, (sql, values) in enumerate(copies, 1):
            with self._apart.writing() as session:
                if session.connection().exec_driver_sql(_PLACEHOLDERS).first() is None:
                    raise _interrupted()
                session.connection().exec_driver_sql(sql, values)
            # This takes no lock from a writer, so a waiting move gets its turn.
            self._apart.checkpoint()
            report("Adding it to your data", done, len(copies))

    def _copies(self, bound: Connection) -> Iterator[tuple[str, tuple[object, ...]]]:
        for table, at_once in _BULK.items():
            # The plus keeps SQLite from walking the game's whole index for each piece.
            sql = f"{_copying(table, '+game')} AND rowid >= ? AND rowid < ?"
            spans = f"SELECT game, min(rowid), max(rowid) FROM staged.{table} GROUP BY game"
            for staged_id, first, last in bound.exec_driver_sql(spans).all():
                for start in range(first, last + 1, at_once):
                    yield sql, (self._ids[staged_id], staged_id, start, start + at_once)
        for photo in self._photos:
            yield f"{_COPY_PHOTOS} WHERE id = ?", (photo,)

    def _check_whole(self, bound: Connection, staged_id: str) -> None:
        for table in _BULK:
            here, there = (
                bound.exec_driver_sql(f"SELECT count(*) FROM {name}.{table} WHERE game = ?", (game,)).scalar()
                for name, game in (("main", self._ids[staged_id]), ("staged", staged_id))
            )
            if here != there:
                raise _interrupted()

    def take_back(self) -> None:
        drop_placeholders(self._apart, self._ids.values())
        if self._photos:
            sweep_photos(self._apart, self._photos)
        self._apart.shrink()


@contextmanager
def arriving(live: Database, staged: Database, ids: Mapping[str, str]) -> Iterator[Arriving]:
    """`ids` gives each game's new id by its staged one. Nothing shows until the block calls `finish`."""
    # A connection of its own, which forgets the staged file when it closes.
    with closing(Database(live.folder)) as apart:
        arrival = Arriving(apart, staged, ids)
        try:
            arrival.bring_bulk()
            yield arrival
        except BaseException:
            arrival.take_back()
            raise


def drop_placeholders(database: Database, among: Iterable[str] | None = None) -> None:
    """Remove what unfinished imports have left. What can't be removed now stays out of sight."""
    try:
        with database.transaction() as session:
            left = set(session.connection().exec_driver_sql(_PLACEHOLDERS).scalars())
        for game in left if among is None else left.intersection(among):
            with database.writing() as session:
                sql = f"DELETE FROM game WHERE id = ? AND id IN ({_PLACEHOLDERS})"
                session.connection().exec_driver_sql(sql, (game,))
    except StoreError as error:
        _log.warning("An unfinished import was not removed. %s", error)


def _copying(table: str, game: str = "game") -> str:
    kept = columns_of(table, "game")
    return f"INSERT INTO main.{table} (game, {kept}) SELECT ?, {kept} FROM staged.{table} WHERE {game} = ?"


def _interrupted() -> StoreError:
    return StoreError("A restore or a restart interrupted the import, so nothing was imported. Try again.")
