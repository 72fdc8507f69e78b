"""A seat belongs to whoever arrived in it, and passes nothing on to the next to take its colour."""

from collections.abc import Iterable

from referee.sitting.sitting import Sitting
from referee.store.journal import ChangeSet
from referee.store.tables import SeatRow


def reset_seats(sitting: Sitting, seats: Iterable[str], change_set: ChangeSet) -> None:
    """As an arrival is made or undone, cut its seat off from any phone, and drop its mode and its drafts."""
    for seat in seats:
        change_set.seats = [*change_set.seats, SeatRow(game=sitting.row.id, seat=seat)]
        change_set.drafts |= {key: {} for key in sitting.drafts if key.startswith(f"{seat}/")}
