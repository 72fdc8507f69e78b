"""A seat belongs to whoever arrived in it, and passes nothing on to the next to take its colour."""

from collections.abc import Iterable

from referee.engine.narration import Line
from referee.store.journal import Writing
from referee.store.tables import SeatRow
from referee.table.sitting import Sitting


def arrivals(lines: Iterable[Line]) -> list[str]:
    return [line.seats[0] for line in lines if line.kind == "arrival"]


def vacate(sitting: Sitting, seats: Iterable[str], writing: Writing) -> None:
    """As an arrival is made or undone, cut its seat off from any phone, and drop its mode and its drafts."""
    for seat in seats:
        writing.seats = [*writing.seats, SeatRow(game=sitting.row.id, seat=seat)]
        writing.drafts |= {key: {} for key in sitting.drafts if key.startswith(f"{seat}/")}
