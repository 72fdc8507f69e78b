"""Copying rows in bulk, within one database or from another."""

import sqlite3
from contextlib import closing

from sqlalchemy import insert
from sqlmodel import SQLModel

from referee.store.database import Database, StoreError
from referee.store.positions import insert_entry
from referee.store.tables import CampaignRow, EntryRow, GameRow


def columns_of(table: str, *others: str) -> str:
    return ", ".join(f'"{c.name}"' for c in SQLModel.metadata.tables[table].columns if c.name not in others)


def copy_game(database: Database, source: str, copy: GameRow, campaign: CampaignRow, last: EntryRow) -> None:
    """A new game with another's boards, seats and entries before `last`, but no key, roll or draft."""
    kept = columns_of("entry", "game")
    with database.transaction() as session:
        bound = session.connection()
        bound.execute(insert(CampaignRow).prefix_with("OR IGNORE"), campaign.model_dump())
        bound.execute(insert(GameRow), copy.model_dump())
        for sql in (
            "INSERT INTO game_board (game, board) SELECT ?1, board FROM game_board WHERE game = ?2",
            "INSERT INTO laid (game, board) SELECT ?1, board FROM laid WHERE game = ?2",
            "INSERT INTO seat (game, seat, mode, key_hash)"
            " SELECT ?1, seat, mode, '' FROM seat WHERE game = ?2",
        ):
            bound.exec_driver_sql(sql, (copy.id, source))
        bound.exec_driver_sql(
            f"INSERT INTO entry (game, {kept}) SELECT ?, {kept} FROM entry WHERE game = ? AND number < ?",
            (copy.id, source, last.number),
        )
        insert_entry(bound, last)


def copy_ledgers(source: Database, target: Database) -> None:
    """Give each of the target's games the rolls that the source has for it."""
    kept = columns_of("ledger")
    try:
        with closing(sqlite3.connect(target.path)) as connection, connection:
            connection.execute("ATTACH ? AS today", (str(source.path),))
            connection.execute(
                f"INSERT OR REPLACE INTO main.ledger ({kept}) SELECT {kept} FROM today.ledger"
                " WHERE game IN (SELECT id FROM main.game)"
            )
    except sqlite3.Error as error:
        raise StoreError(
            f"The dice ledger could not be copied ({error}), and nothing has changed."
        ) from error
