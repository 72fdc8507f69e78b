"""Looking after the database for an evening: a check for damage, backups, and a sweep at the end."""

import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path

from referee.club.upkeep import backups_of, removing_unused_photos_afterwards, sound_table
from referee.host.memory import give_back_memory
from referee.store.backups import latest_sound, recover
from referee.store.database import DamagedError
from referee.table.table import Table

_LOOK_EVERY = 20


@contextmanager
def open_table(folder: Path, agree: Callable[[str], bool]) -> Iterator[Table]:
    """`agree` is asked before a backup takes a damaged file's place."""
    try:
        table = sound_table(folder)
    except DamagedError as damage:
        if backup := latest_sound(folder):
            taken = datetime.fromtimestamp(backup.taken)
            offer = f"{damage} The latest sound backup is from {taken:%d %B %Y, %H:%M}."
            if not agree(f"{offer} Put it in place, and keep the damaged file?"):
                raise DamagedError(
                    f"{offer} Add --recover to use it; the damaged file will be kept."
                ) from None
        print(f"The backup is in place. The damaged file is in {recover(folder).damaged}.", flush=True)
        table = Table(folder)
    with closing(table), removing_unused_photos_afterwards(table):
        yield table


@contextmanager
def backed_up(table: Table) -> Iterator[None]:
    backups = backups_of(table)
    stop = threading.Event()

    def keep() -> None:
        backups.take_if_due(force=True)
        while not stop.wait(_LOOK_EVERY):
            backups.take_if_due()
            give_back_memory()

    keeper = threading.Thread(target=keep, name="backups", daemon=True)
    keeper.start()
    try:
        yield
    finally:
        stop.set()
        keeper.join()
        backups.take_if_due(force=True)
