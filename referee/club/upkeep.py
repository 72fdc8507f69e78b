"""Looking after the data folder: its soundness, its backups and its photos."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from referee.store.arriving import drop_placeholders
from referee.store.backups import Backups, is_sound
from referee.store.database import DamagedError
from referee.store.unused_photos import stored_photos, sweep_photos
from referee.table.table import Table


def sound_table(folder: Path) -> Table:
    """A table whose database has been checked for damage."""
    table = Table(folder)
    if not is_sound(table.database.path):
        table.close()
        raise DamagedError(f"{table.database.path} is damaged.")
    return table


def backups_of(table: Table) -> Backups:
    return Backups(table.database)


def remove_unused_photos(table: Table) -> None:
    """Only while nobody is playing: a photo is stored a moment before whatever refers to it."""
    drop_placeholders(table.database)
    sweep_photos(table.database, stored_photos(table.database))


@contextmanager
def removing_unused_photos_afterwards(table: Table) -> Iterator[None]:
    """Photos added meanwhile are spared. The search may read every position, so it waits until the end."""
    drop_placeholders(table.database)
    earlier = stored_photos(table.database)
    yield
    sweep_photos(table.database, earlier)
