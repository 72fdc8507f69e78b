"""Opening the SQLite file, migrating it, and transactions that fail in plain words."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, Engine, StaticPool, create_engine, event
from sqlalchemy.exc import DBAPIError
from sqlmodel import Session

from referee import __version__
from referee.engine.errors import Refusal

FILE_NAME = "referee.sqlite"
REVISION = "0002"
MIGRATIONS = Path(__file__).with_name("migrations")


class StoreError(Refusal):
    """The database could not be read or written."""


class DamagedError(StoreError):
    """The file is not a sound database. It has been left as it is."""


def _explained(error: BaseException | None, path: Path) -> StoreError:
    code = getattr(error, "sqlite_errorname", "")
    if code.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
        return DamagedError(f"{path} is damaged ({error}).")
    if code.startswith("SQLITE_FULL"):
        return StoreError("The disk is full, so that was not saved. Free some space and try again.")
    if code.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_PERM")):
        return StoreError("The data folder can't be written to, so nothing was saved. Check its permissions.")
    if code.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
        return StoreError("Another program is using the database, so that was not saved. Try again.")
    return StoreError(f"The database failed ({error}), so that was not saved. Nothing earlier is lost.")


def _begin(bound: Connection) -> None:
    bound.exec_driver_sql(bound.get_execution_options().get("begin", "BEGIN"))


def _connect(path: Path) -> Engine:
    def connection() -> sqlite3.Connection:
        # Transactions are begun by hand, since the driver would leave reads and DDL outside them.
        opened = sqlite3.connect(path, check_same_thread=False, isolation_level=None, timeout=5)
        try:
            # Without fullfsync, an Apple drive calls a write done while it is still in the drive's cache.
            for pragma in ("journal_mode=WAL", "synchronous=FULL", "fullfsync=ON", "foreign_keys=ON"):
                opened.execute(f"PRAGMA {pragma}")
        except sqlite3.Error:
            opened.close()
            raise
        return opened

    engine = create_engine("sqlite://", creator=connection, poolclass=StaticPool, hide_parameters=True)
    event.listen(engine, "begin", _begin)
    return engine


class Database:
    """One connection, used by one thread at a time."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.path = folder / FILE_NAME
        self.lock = threading.RLock()
        try:
            folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        except OSError as error:
            raise StoreError(f"The data folder {folder} can't be made: {error.strerror}.") from None
        self.engine = _connect(self.path)
        try:
            self.migrate()
        except Refusal:
            self.close()
            raise

    @contextmanager
    def transaction(self) -> Iterator[Session]:
        """Commits, to the disk, on the way out. Rows stay readable afterwards."""
        with self.lock:
            try:
                with Session(self.engine, expire_on_commit=False) as session, session.begin():
                    yield session
            except DBAPIError as error:
                raise _explained(error.orig, self.path) from error
            except sqlite3.Error as error:
                raise _explained(error, self.path) from error

    @contextmanager
    def writing(self) -> Iterator[Session]:
        """Waits its turn behind another connection's write. One that had read first would fail at once."""
        with self.transaction() as session:
            session.connection(execution_options={"begin": "BEGIN IMMEDIATE"})
            yield session

    def close(self) -> None:
        """The next transaction opens the file again."""
        with self.lock:
            self.engine.dispose()

    def shrink(self) -> None:
        """Give the room that a deletion has freed back to the disk now, and not at the next checkpoint."""
        self._outside_a_transaction("PRAGMA wal_checkpoint(TRUNCATE)")

    def checkpoint(self) -> None:
        """Move what has been written into the main file now, so that no later write has that to do."""
        self._outside_a_transaction("PRAGMA main.wal_checkpoint(PASSIVE)")

    def use_as_scratch(self) -> None:
        """For one that will be thrown away: write each page once, and don't wait for the disk."""
        self._outside_a_transaction("PRAGMA journal_mode=MEMORY; PRAGMA synchronous=OFF")

    def _outside_a_transaction(self, script: str) -> None:
        """For tidying only: if the disk is full or another program is reading, nothing is lost."""
        with self.lock, closing(self.engine.raw_connection()) as connection, suppress(sqlite3.Error):
            connection.executescript(script)

    def migrate(self) -> None:
        with self.transaction() as session:
            bound = session.connection()
            revision: Any = None
            if bound.exec_driver_sql("SELECT 1 FROM sqlite_master WHERE name = 'alembic_version'").first():
                revision = bound.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
            if revision == REVISION:
                return
            if revision is not None and str(revision) > REVISION:
                raise StoreError(
                    f"{self.path} was written by a newer Referee, in format {str(revision).lstrip('0')}. "
                    f"This one ({__version__}) reads up to format {int(REVISION)}, and has left it untouched."
                )
            # Alembic takes a fifth of a second to import, and is seldom needed.
            from alembic import command
            from alembic.config import Config

            config = Config(attributes={"connection": bound})
            config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
            # A packaged app has only compiled files. Beside sources, a stale one would count as a migration.
            config.set_main_option("sourceless", str(__file__.endswith(".pyc")).lower())
            command.upgrade(config, REVISION)
        # From now on the file shrinks when a game is deleted.
        self._outside_a_transaction("PRAGMA auto_vacuum=FULL; VACUUM; PRAGMA wal_checkpoint(TRUNCATE)")
