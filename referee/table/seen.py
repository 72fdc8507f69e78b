"""How far each viewer has read their news."""

from referee.screens.news import seen_up_to
from referee.store.journal import ChangeSet
from referee.table.table import Table


def dismiss(table: Table, game: str, viewer: str, entry: int) -> None:
    """A viewer has seen their news up to an entry. What came later stays, and a repeat changes nothing."""
    with table.sitting(game) as sitting:
        if seen_up_to(sitting, viewer) < entry <= sitting.row.entries:
            sitting.write(ChangeSet(drafts={f"{viewer}/seen": {"entry": entry}}))
    table.watchers.wake(game, viewer)
