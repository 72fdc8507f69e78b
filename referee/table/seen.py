"""How far each viewer has read their news."""

from referee.screens.fog import ALL_SO_FAR
from referee.screens.news import seen_up_to
from referee.store.journal import ChangeSet
from referee.table.table import Table


def dismiss(table: Table, game: str, viewer: str, entry: int) -> None:
    """A viewer has seen their news up to an entry. What came later stays, and a repeat changes nothing."""
    with table.sitting(game) as sitting:
        entry = sitting.row.entries if entry == ALL_SO_FAR else entry
        if seen_up_to(sitting, viewer) < entry <= sitting.row.entries:
            sitting.write(ChangeSet(drafts={f"{viewer}/seen": {"entry": entry}}))
    table.watchers.wake(game, viewer)
