"""What the GM does during a check of the board. The check is kept, so it carries on from any device."""

from collections.abc import Collection

from referee.engine.blocks import Draft
from referee.engine.errors import Refusal, StaleError
from referee.engine.world import GM
from referee.screens.board_check import CHECK, PlaceToCheck, board_check
from referee.screens.prompts import errands_for, form_for
from referee.sitting.sitting import Sitting
from referee.sitting.todo import Difference
from referee.store.journal import ChangeSet
from referee.store.laid import Chore, Laid
from referee.table import taps
from referee.table.laying import with_ticks, without_ticks
from referee.table.table import Table
from referee.table.ticks import difference


def turn_to(table: Table, game: str, region: int) -> None:
    """Begin a check, or go to another of its regions."""
    with table.sitting(game) as sitting:
        difference(sitting)
        _keep(table, sitting, sitting.draft(GM, CHECK) | {"region": max(0, region)})


def finish(table: Table, game: str) -> None:
    with table.sitting(game) as sitting:
        _keep(table, sitting, {})


def confirm(table: Table, game: str, ids: Collection[str]) -> None:
    """These places of the region in hand match the app, whatever the list still said of them."""
    with table.sitting(game) as sitting:
        now = difference(sitting)
        draft = sitting.draft(GM, CHECK)
        seen = draft.get("seen", [])
        if not (new := set(ids) - set(seen)):
            return
        assert sitting.board is not None
        places = [place for place in board_check(now, sitting.board, draft).places if place.id in new]
        if not draft or not places:
            raise StaleError("That place has changed, so nothing was ticked. The list is up to date now.")
        chores = [chore for place in places if (chore := _as_chore(now, place)).changes]
        laid = with_ticks(now.laid, chores, sitting.moment) if chores else None
        _keep(table, sitting, draft | {"seen": [*seen, *(place.id for place in places)]}, laid)


def take_back(table: Table, game: str, id: str) -> None:
    with table.sitting(game) as sitting:
        draft = sitting.draft(GM, CHECK)
        if id in draft.get("seen", ()):
            laid = without_ticks(difference(sitting).laid, [id])
            _keep(table, sitting, draft | {"seen": [other for other in draft["seen"] if other != id]}, laid)


def correct(table: Table, game: str, place: str) -> None:
    """Open the game's correction, at this place if it has one."""
    with table.sitting(game) as sitting:
        prompt = next(iter(errands_for(sitting, GM)), None)
        if prompt is None:
            raise Refusal("The game is over. Undo its last move to correct anything.")
        taps.take_up(table, game, GM, prompt.id)
        button = form_for(sitting, prompt, {}).places.get(place)
        if button and not button.refusal:
            taps.tap(table, game, GM, prompt.id, button.key)


def _as_chore(now: Difference, checked: PlaceToCheck) -> Chore:
    return Chore(
        id=checked.id,
        place=checked.place,
        owner=now.holder(checked.place),
        name=checked.name,
        holding=checked.holding,
        way="Checked by the GM",
        changes=[(piece, change) for piece, change in now.changes.items() if piece.place == checked.place],
    )


def _keep(table: Table, sitting: Sitting, draft: Draft, laid: Laid | None = None) -> None:
    sitting.write(ChangeSet(drafts={f"{GM}/{CHECK}": draft}, laid=laid))
    table.watchers.wake(sitting.row.id, None if laid else GM)
