"""The data folder: one host at a time, where that host listens, and the GM's key."""

import os
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from referee.engine.errors import Refusal

_ADDRESS = "host.address"


class AlreadyHosted(Refusal):
    """Another process holds the data folder."""


@contextmanager
def only_host(folder: Path) -> Iterator[None]:
    """Hold the folder. SQLite's lock works everywhere, and dies with the process."""
    try:
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        lock = sqlite3.connect(folder / "host.lock", timeout=0, isolation_level=None, check_same_thread=False)
    except (OSError, sqlite3.Error) as error:
        raise _unusable(folder, error) from None
    with closing(lock):
        try:
            lock.execute("PRAGMA journal_mode=OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            if error.sqlite_errorname.startswith("SQLITE_BUSY"):
                raise AlreadyHosted(
                    f"Another Referee is already serving {folder}. Stop it, or use --data."
                ) from None
            raise _unusable(folder, error) from None
        # A host that was killed has left its address behind.
        _forget_address(folder)
        yield


@contextmanager
def address_left(folder: Path, address: str) -> Iterator[None]:
    """Tell a second launch where this host listens. A full disk is no reason not to serve."""
    with suppress(OSError):
        (folder / _ADDRESS).write_text(address, encoding="utf-8")
    try:
        yield
    finally:
        _forget_address(folder)


def address_of_host(folder: Path) -> str:
    """Empty while the host is starting or stopping."""
    try:
        return (folder / _ADDRESS).read_text(encoding="utf-8")
    except OSError:
        return ""


def _forget_address(folder: Path) -> None:
    with suppress(OSError):
        (folder / _ADDRESS).unlink()


def gm_key(folder: Path) -> str:
    """Kept beside the database, so that the GM's tablet still gets in after a restart or a restore."""
    path = folder / "gm.key"
    try:
        key = path.read_text(encoding="ascii", errors="ignore").strip() if path.exists() else ""
        if len(key) < 32 or not key.isalnum():
            key = secrets.token_hex(16)
            with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "w") as file:
                file.write(key)
    except OSError as error:
        raise _unusable(folder, error) from None
    return key


def _unusable(folder: Path, error: Exception) -> Refusal:
    cause = getattr(error, "strerror", None) or error
    return Refusal(f"The data folder {folder} can't be written to ({cause}). Choose another with --data.")
