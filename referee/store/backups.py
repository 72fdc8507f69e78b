"""Whole copies of the database: taken while play goes on, thinned as they age, and put back."""

import hashlib
import logging
import os
import re
import shutil
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path, PurePath
from urllib.parse import quote

from referee.store.database import FILE_NAME, REVISION, DamagedError, Database, StoreError

FOLDER = "backups"
INTERVAL = 5 * 60
KEPT_LATEST = 6
KEPT_DAYS = 7
KEPT_MONTHS = 6
KEPT_REPLACED = 5

_STAMP = "%Y%m%d-%H%M%S-%f"
_NAME = re.compile(r"referee-(\d{8}-\d{6}-\d{6})Z(-replaced)?\.sqlite")
# Entries are never rewritten, and a game's row counts them, so these stand for the whole file.
_CONTENTS = (
    "SELECT * FROM game ORDER BY id",
    "SELECT * FROM campaign ORDER BY id",
    "SELECT * FROM seat ORDER BY game, seat",
    "SELECT * FROM laid ORDER BY game",
    "SELECT * FROM draft ORDER BY game, key",
    "SELECT * FROM document ORDER BY kind, id",
    "SELECT id FROM photo ORDER BY id",
)
# More than any game can have been rewound since its backup, so that no phone's old screen is taken.
_UNKNOWN_REWINDS = 10_000

_log = logging.getLogger(__name__)
_taking = threading.RLock()


@dataclass(frozen=True, slots=True)
class Backup:
    path: Path
    taken: float
    replaced: bool = False
    """It holds what a restore replaced."""

    @property
    def name(self) -> str:
        return self.path.name

    def games(self) -> list[tuple[str, str]]:
        """Each game's title and where it stood, the latest first. Nothing if the file can't be read."""
        sql = (
            "SELECT title, coalesce(json_extract(summary, '$.headline'), '') FROM game"
            " WHERE campaign IS NOT NULL ORDER BY updated DESC"
        )
        with suppress(sqlite3.Error), reading(self.path) as copy:
            return copy.execute(sql).fetchall()
        return []


@dataclass(frozen=True, slots=True)
class Recovery:
    backup: Backup
    damaged: Path
    """The folder that now holds the damaged file."""


class Backups:
    """Reads through a connection of its own, so a backup never holds up a move."""

    def __init__(self, database: Database) -> None:
        self._live = database.path
        self.folder = database.folder / FOLDER

    def all(self) -> list[Backup]:
        return list_backups(self.folder.parent)

    def take_if_due(self, *, force: bool = False) -> Backup | None:
        """Take one if anything has changed and, unless forced, the last is five minutes old. Never raises."""
        try:
            with _taking:
                last = self._last()
                if last and not force and abs(time.time() - last.taken) < INTERVAL:
                    return None
                contents = _digest(self._live)
                return None if not contents or _holds(last, contents) else self.take()
        except (StoreError, sqlite3.Error, OSError) as error:
            _log.warning("No backup was taken. %s", error)
            return None

    def take_unless_held(self) -> tuple[Backup, bool]:
        """A backup of things as they are, and whether it is new. Copies would only push older ones out."""
        with _taking:
            last = self._last()
            with suppress(sqlite3.Error):
                if last and _holds(last, _digest(self._live)) and is_sound(last.path):
                    return last, False
            return self.take(), True

    def _last(self) -> Backup | None:
        return next((backup for backup in self.all() if not backup.replaced), None)

    def take(self, *, replaced: bool = False) -> Backup:
        with _taking:
            # Later than every other, so that a clock set back can't have the newest thinned out first.
            taken = max([time.time(), *(backup.taken + 0.001 for backup in self.all())])
            stamp = datetime.fromtimestamp(taken, UTC).strftime(_STAMP)
            path = self.folder / f"referee-{stamp}Z{'-replaced' if replaced else ''}.sqlite"
            try:
                self.folder.mkdir(mode=0o700, exist_ok=True)
                _copy(self._live, path)
                self._thin()
            except (sqlite3.Error, OSError) as error:
                cause = getattr(error, "strerror", None) or error
                raise StoreError(f"A backup could not be written to {self.folder}: {cause}.") from error
            return Backup(path, taken, replaced)

    def _thin(self) -> None:
        backups = self.all()
        usual = [backup for backup in backups if not backup.replaced]
        kept = usual[:KEPT_LATEST] + [backup for backup in backups if backup.replaced][:KEPT_REPLACED]
        for period, count in (("%Y%m%d", KEPT_DAYS), ("%Y%m", KEPT_MONTHS)):
            last_of = {time.strftime(period, time.localtime(b.taken)): b for b in reversed(usual)}
            kept += list(last_of.values())[-count:]
        for backup in backups:
            if backup not in kept:
                backup.path.unlink(missing_ok=True)
        for leftover in self.folder.glob("referee-*.part*"):
            if time.time() - leftover.stat().st_mtime > 3600:
                leftover.unlink(missing_ok=True)


def list_backups(folder: Path) -> list[Backup]:
    """The backups in a data folder, the latest first."""
    found = []
    for path in (folder / FOLDER).glob("referee-*.sqlite"):
        if named := _NAME.fullmatch(path.name):
            with suppress(ValueError):
                taken = datetime.strptime(named[1], _STAMP).replace(tzinfo=UTC).timestamp()
                found.append(Backup(path, taken, bool(named[2])))
    return sorted(found, key=lambda backup: backup.taken, reverse=True)


def is_sound(path: Path) -> bool:
    """Whether a file is an undamaged database in a format that this release can open."""
    with suppress(sqlite3.Error), reading(path) as database:
        revision = database.execute("SELECT max(version_num) FROM alembic_version").fetchone()[0]
        return str(revision) <= REVISION and database.execute("PRAGMA quick_check(1)").fetchone() == ("ok",)
    return False


def latest_sound(folder: Path) -> Backup | None:
    return next((backup for backup in list_backups(folder) if is_sound(backup.path)), None)


def recover(folder: Path) -> Recovery:
    """Set a damaged database aside for the latest sound backup. Nothing may have it open."""
    backup = latest_sound(folder)
    if backup is None:
        raise DamagedError(
            f"{folder / FILE_NAME} is damaged, and there is no sound backup in {folder / FOLDER}. "
            "It has been left as it is: move it away to start afresh."
        )
    fresh = folder / f"{FILE_NAME}.recovered"
    damaged = folder / f"damaged-{datetime.now(UTC).strftime(_STAMP)}Z"
    try:
        _copy(backup.path, fresh)
        with closing(sqlite3.connect(fresh)) as copy, copy:
            copy.execute("UPDATE game SET rewinds = rewinds + ?", (_UNKNOWN_REWINDS,))
        damaged.mkdir(mode=0o700)
        for name in (f"{FILE_NAME}-wal", f"{FILE_NAME}-shm", FILE_NAME):
            if (folder / name).exists():
                shutil.move(folder / name, damaged / name)
        fresh.replace(folder / FILE_NAME)
    except (sqlite3.Error, OSError) as error:
        raise StoreError(f"The backup {backup.name} could not be put in place: {error}.") from error
    return Recovery(backup, damaged)


def overwrite(live: Database, source: Database) -> None:
    """Replace all that one database holds with another's, in one transaction."""
    try:
        with live.lock, reading(source.path) as new, closing(sqlite3.connect(live.path, timeout=5)) as old:
            old.execute("PRAGMA synchronous=FULL")
            new.backup(old, progress=_give_up_when_busy)
    except sqlite3.Error as error:
        raise StoreError(f"The backup could not be restored ({error}), and nothing has changed.") from error


def _give_up_when_busy(status: int, remaining: int, total: int) -> None:
    # The driver would otherwise try again for ever.
    if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        raise sqlite3.OperationalError("another program is using the database")


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    uri = read_only_uri(path.resolve())
    with closing(sqlite3.connect(uri, uri=True, isolation_level=None, timeout=5)) as connection:
        yield connection


def read_only_uri(path: PurePath) -> str:
    # `as_uri` makes a Windows share's server the authority, which SQLite refuses.
    return f"file:///{quote(os.fsencode(path.as_posix().removeprefix('/')), safe='/:')}?mode=ro"


def _holds(backup: Backup | None, contents: str) -> bool:
    with suppress(sqlite3.Error):
        return backup is not None and _digest(backup.path) == contents
    return False


def _digest(path: Path) -> str:
    """Differs whenever the contents do. Empty if there are none."""
    digest = hashlib.sha256()
    rows = 0
    with reading(path) as database:
        database.execute("BEGIN")
        for sql in _CONTENTS:
            for row in database.execute(sql):
                digest.update(ascii(row).encode())
                rows += 1
    return digest.hexdigest() if rows else ""


def _copy(source: Path, target: Path) -> None:
    """The copy gets its name only once it is whole and sound, so a bad one never displaces a good one."""
    part = target.with_suffix(".part")
    try:
        part.unlink(missing_ok=True)
        part.touch(mode=0o600)
        with reading(source) as live, closing(sqlite3.connect(part)) as copy:
            live.backup(copy, progress=_give_up_when_busy)
            copy.execute("PRAGMA journal_mode=DELETE")
        if not is_sound(part):
            raise DamagedError(f"{source} is damaged, so it was not copied.")
        with part.open("rb+") as written:
            os.fsync(written.fileno())
        part.replace(target)
    finally:
        part.unlink(missing_ok=True)
