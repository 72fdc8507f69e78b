"""Reading a game's past. What is returned may hold secrets, so filter it before showing it."""

from collections.abc import Iterator

from referee.boards.model import Board
from referee.engine.world import GM, World
from referee.sitting.clock import GAP, clock_drafts, counted_from
from referee.sitting.position import Position
from referee.sitting.sitting import read_snapshot, shared_board
from referee.store import queries
from referee.store.queries import Narration, Run
from referee.store.tables import GameRow
from referee.table.table import Table
from referee.table.turn_totals import TurnTotals, turn_totals_in


def stored_row(table: Table, game: str) -> GameRow:
    """Unlike `Table.row`, this doesn't open the game for play."""
    return table.journal.game(game)


def stored_board(table: Table, game: str) -> Board | None:
    packed = table.journal.board(game)
    return shared_board(packed) if packed else None


def narration(table: Table, game: str, entries: range, *, newest_first: bool = False) -> Iterator[Narration]:
    """It is fetched a page at a time, so play goes on meanwhile."""
    return queries.narration(table.database, game, entries.start, entries.stop - 1, newest_first=newest_first)


def turn_starts(table: Table, game: str) -> list[int]:
    """The entry that began each turn, leaving out those that were undone."""
    return queries.turn_starts(table.database, game)


def turn_at(table: Table, game: str, entry: int) -> int:
    return table.journal.entry(game, entry).turn


def move_in_force(table: Table, game: str, entry: int) -> int:
    """The entry that made the position held by this one, which may be only a note or an undo."""
    return table.journal.entry(game, entry).live


def world_at(table: Table, game: str, entry: int, now: Position) -> World:
    """An earlier world, read with the rules and the board of the position now."""
    return read_snapshot(now.game, table.journal.entry(game, entry).snapshot, now.board).world


def turns_passed(table: Table, game: str, entry: int) -> dict[int, TurnTotals]:
    """The totals as each turn began that the computer played on into, within one entry."""
    return turn_totals_in(table.journal.entry(game, entry))


def runs_of_play(table: Table, row: GameRow) -> list[tuple[float, Run]]:
    """Each stretch with no long pause, with a moment that keeps it in order if the clock was put back."""
    drafts = clock_drafts(table.database, row.id)
    moment = 0.0
    found: list[tuple[float, Run]] = []
    for run in queries.runs(table.database, row.id, row.entries, GAP):
        if found and queries.only_comments(table.database, row.id, run, GM):
            # What is written the morning after belongs to the evening.
            found[-1] = found[-1][0], found[-1][1]._replace(last=run.last)
            continue
        moment = max(moment, run.began, counted_from(drafts, run.first))
        found.append((moment, run))
    return found


def last_moved(table: Table, game: str) -> float:
    """When the latest move was made or undone. A fresh code, a seat's change or a note is no move."""
    with table.sitting(game) as sitting:
        return next((one.at for one in reversed(sitting.recent) if one.kind != "note"), sitting.live.at)


def position_made(table: Table, game: str) -> float:
    """When the move that stands now was made."""
    with table.sitting(game) as sitting:
        return sitting.live.at
