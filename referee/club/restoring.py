"""Going back to a backup while phones are attached."""

import shutil
import time
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from referee.engine.errors import Refusal
from referee.engine.events import Corrected
from referee.engine.narration import Line
from referee.sitting.sitting import Sitting
from referee.store.backups import Backup, Backups, is_sound, overwrite
from referee.store.copying import copy_ledgers
from referee.store.database import FILE_NAME
from referee.store.journal import ChangeSet
from referee.store.laid import Laid
from referee.store.tables import GameRow, SeatRow
from referee.table.opening import new_code
from referee.table.table import Table


def restore(table: Table, name: str) -> Backup:
    """Put the backup of this name in place of everything, and return the backup of what it replaced.

    Today's codes, seat keys, rolls and laid boards are kept, so phones stay seated, nobody gets a second
    roll, and the to-do list says what to put back.
    """
    backups = Backups(table.database)
    backup = next((backup for backup in backups.all() if backup.name == name), None)
    if backup is None:
        raise Refusal("That backup is no longer here.")
    if not is_sound(backup.path):
        raise Refusal("That backup is damaged, or from a newer Referee. Nothing has changed.")
    with TemporaryDirectory(prefix="restoring-", dir=table.database.folder) as folder:
        shutil.copyfile(backup.path, Path(folder, FILE_NAME))
        with closing(Table(Path(folder))) as older, _paused(table):
            for row in older.journal.games():
                _bring_up_to_date(older, row, table, backup)
            copy_ledgers(table.database, older.database)
            replaced = backups.take(replaced=True)
            overwrite(table.database, older.database)
            table.forget()
    return replaced


def _bring_up_to_date(older: Table, row: GameRow, table: Table, backup: Backup) -> None:
    # A game that has been deleted since may have had keys cancelled, so none of its own is trusted.
    seats = {s.seat: SeatRow(game=row.id, seat=s.seat, mode=s.mode) for s in older.journal.seats(row.id)}
    changes = {"join_code": new_code(), "screen_code": new_code(), "rewinds": row.rewinds + 1}
    if today := table.journal.find(id=row.id):
        seats |= {seat.seat: seat for seat in table.journal.seats(row.id)}
        changes = {
            "join_code": today.join_code,
            "screen_code": today.screen_code,
            "joining": today.joining,
            "rewinds": max(row.rewinds, today.rewinds) + 1,
            "fresh_dice": max(row.fresh_dice, today.fresh_dice),
        }
    laid = _laid_today(table, today) if today else None
    older.journal.write(row.id, ChangeSet(game=changes, seats=list(seats.values()), laid=laid))
    if today and (today.entries, today.updated) != (row.entries, row.updated):
        when = time.strftime("%d %B at %H:%M", time.localtime(backup.taken)).lstrip("0")
        older.announce(row.id, Line(text=f"The GM restores the backup of {when}.", event=Corrected()))


def _laid_today(table: Table, row: GameRow) -> Laid | None:
    if laid := table.journal.laid(row.id):
        return laid
    # A restore may be what mends a game that won't open.
    with suppress(Refusal, ValueError, zlib.error):
        difference = Sitting(table.journal, row).difference
        return difference.laid if difference else None
    return None


@contextmanager
def _paused(table: Table) -> Iterator[None]:
    """No move is under way, and none can begin."""
    while True:
        with ExitStack() as held:
            # In the order in which a move takes them.
            sittings = dict(table._sittings)
            for sitting in sittings.values():
                held.enter_context(sitting.lock)
            held.enter_context(table.club.lock)
            held.enter_context(table._lock)
            if table._sittings == sittings:
                with table.database.lock:
                    yield
                return
