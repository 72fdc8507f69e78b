"""What a phone's gazette costs as a campaign grows.

python -m benchmarks.gazette

Bots play one game of AYLA, which is copied to make campaigns of 4 and of 40 games, one to an evening. The
page is asked for through the players' app, each time just after a new entry, so that it is written afresh.
The baseline is the whole campaign's edition, which is what release 1.0.0 gave a phone.
"""

import time
from contextlib import ExitStack, closing
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from referee.phones.app import players_app
from referee.store.copying import copy_game
from referee.store.tables import EntryRow, GameRow
from referee.table.notes import add_note
from referee.table.table import Table
from tests.history.helpers import NAMES, play, start
from tests.support.clients import InProcess

SIZES, RUNS, TARGET = (4, 40), 9, 1.5
WEEK = 7 * 86_400


def campaign_of_copies(table: Table, games: int) -> GameRow:
    row = table.row(play(table, start(table, "ayla", NAMES[:4], campaign="Thursdays")))
    last, (campaign,) = table.journal.entry(row.id, row.entries), table.campaigns()
    for number in range(1, games):
        name, ago = f"copy{number}", number * WEEK
        changes = {"id": name, "join_code": name, "screen_code": name}
        changes |= {"created": row.created - ago, "updated": row.updated - ago}
        copy = GameRow(**row.model_dump() | changes)
        copy_game(table.database, row.id, copy, campaign, EntryRow(**last.model_dump() | {"game": name}))
        with table.database.transaction() as session:
            session.connection().exec_driver_sql("UPDATE entry SET at = at - ? WHERE game = ?", (ago, name))
    return row


def cost(table: Table, row: GameRow, query: str = "") -> tuple[float, float]:
    """In milliseconds of processor time, and in KB."""
    client = InProcess(players_app(table))
    add_note(table, row.id, "One more line.")
    began = time.process_time()
    page = client.get(f"/screen/{row.screen_code}/gazette{query}").raise_for_status()
    return 1000 * (time.process_time() - began), len(page.content) / 1000


def main() -> None:
    with TemporaryDirectory() as scratch, ExitStack() as stack:
        tables = [stack.enter_context(closing(Table(Path(scratch, str(n)), Random(3)))) for n in SIZES]
        clubs = [(table, campaign_of_copies(table, n)) for table, n in zip(tables, SIZES, strict=True)]
        print(f"{'':34}{SIZES[0]:>4} games{SIZES[1]:>6} games   times (target {TARGET})")
        for name, query, runs in (("The evening", "", RUNS), ("Baseline: the campaign", "?evening=0", 1)):
            taken = [[cost(*club, query) for club in clubs] for _ in range(runs)]
            for column, unit in enumerate(("ms", "KB")):
                few, many = (median(run[club][column] for run in taken) for club in (0, 1))
                print(f"{f'{name}, {unit}':34}{few:10.0f}{many:12.0f}{many / few:8.2f}")


if __name__ == "__main__":
    main()
