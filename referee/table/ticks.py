"""Ticking off the to-do list. A tick is no move: it is shared by every device, and no undo touches it."""

from collections.abc import Collection

from referee.engine.errors import Refusal, StaleError
from referee.engine.world import GM
from referee.sitting.sitting import Sitting
from referee.sitting.todo import Difference, ToDo
from referee.store.journal import ChangeSet
from referee.store.laid import Laid
from referee.table.laying import with_ticks, without_ticks
from referee.table.table import Table


def tick(table: Table, game: str, viewer: str, lines: Collection[str]) -> None:
    """Say that these lines have been done. Any that has changed since it was read stays on the list."""
    ids = set(lines)
    with table.sitting(game) as sitting:
        now = difference(sitting)
        chores = [chore for chore in now.chores if chore.id in ids and viewer in (GM, chore.owner)]
        if chores:
            lay(table, sitting, with_ticks(now.laid, chores, sitting.moment))
        elif not any(ticked.chore.id in ids for ticked in now.laid.ticked):
            raise StaleError("That line has changed, so nothing was ticked. The list is up to date now.")


def take_back(table: Table, game: str, viewer: str, lines: Collection[str]) -> None:
    """Put ticked lines back on the list."""
    ids = set(lines)
    with table.sitting(game) as sitting:
        laid = difference(sitting).laid
        if mine := {t.chore.id for t in laid.ticked if t.chore.id in ids and viewer in (GM, t.chore.owner)}:
            lay(table, sitting, without_ticks(laid, mine))


def use_physical_board(table: Table, game: str, wanted: bool) -> None:
    """With none there is no list. The ticks are kept, should the board come back."""
    with table.sitting(game) as sitting:
        lay(table, sitting, difference(sitting).laid.model_copy(update={"physical": wanted}))


def set_out(table: Table, game: str) -> None:
    """The pieces are in their box, so the list puts every one of them on a bare board."""
    with table.sitting(game) as sitting:
        lay(table, sitting, difference(sitting).laid.model_copy(update={"pieces": [], "ticked": []}))


def whole_list(table: Table, game: str) -> tuple[Difference | None, ToDo | None]:
    """How the position differs from the real table, and the GM's list for it. None where there is none."""
    with table.sitting(game) as sitting:
        now = sitting.difference
        return now, now.shown_to(GM, sitting.moment) if now else None


def difference(sitting: Sitting) -> Difference:
    if sitting.difference is None:
        raise Refusal(f"{sitting.game.title} has no board to keep in step.")
    return sitting.difference


def lay(table: Table, sitting: Sitting, laid: Laid) -> None:
    sitting.write(ChangeSet(laid=laid))
    table.watchers.wake(sitting.row.id)
