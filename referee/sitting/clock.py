"""Keeping play in order when the host's clock is put back.

Entries keep the time that the clock showed. Play that begins behind earlier play also leaves a draft that
says when it must be counted from.
"""

from collections.abc import Mapping

from referee.engine.blocks import Draft
from referee.store.database import Database
from referee.store.queries import drafts_under, latest_moment
from referee.store.tables import EntryRow

GAP = 5 * 3600
"""A pause of this many seconds ends an evening."""

_KEY = "clock/from "


def noting_clock(database: Database, entry: EntryRow) -> dict[str, Draft]:
    """The drafts to store with an entry that begins a game, or its evening."""
    latest = latest_moment(database, _KEY)
    return {f"{_KEY}{entry.number}": {"at": latest + 1}} if latest > entry.at else {}


def clock_drafts(database: Database, game: str) -> dict[str, Draft]:
    return drafts_under(database, game, _KEY)


def counted_from(drafts: Mapping[str, Draft], entry: int) -> float:
    """The moment that places the play begun by an entry; 0 if its own time does."""
    at = drafts.get(f"{_KEY}{entry}", {}).get("at")
    return at if isinstance(at, int | float) else 0
