"""The GM's form in the dice tray, with the club's library on it, inside a game or apart from any."""

from collections.abc import Mapping

from referee.engine.blocks import Block, Choices, Draft, Text
from referee.engine.errors import Refusal, StaleError
from referee.engine.forms import Form, edited
from referee.engine.words import counted
from referee.engine.world import GM
from referee.games.tray.form import ROLL, TrayDraft, tray_form
from referee.games.tray.game import PLAIN_DICE
from referee.kit.handful import Handful, Library
from referee.kit.inputs import toggle, toggled
from referee.kit.page import Page, button
from referee.screens.prompts import asks_for
from referee.sitting.sitting import Sitting
from referee.store.journal import ChangeSet
from referee.table.side_rolls import order_roll
from referee.table.table import Table
from referee.table.taps import LONGEST_NOTE

_DRAFT = "tray"
_REAL_DICE = "Real dice"


class _Draft(TrayDraft):
    last: Handful = Handful(dice="1d6")
    rolls: int = 0
    """It is in the form's id, so that a second tap on one screen rolls nothing."""
    who: list[str] = []
    secret: bool = False


def form_in_tray(table: Table, game: str, library: Library) -> tuple[str, Form]:
    """Its id, and the form."""
    with table.sitting(game) as sitting:
        return _form(sitting, sitting.draft(GM, _DRAFT), library)


def tap_in_tray(
    table: Table, game: str, library: Library, form_id: str, key: str, fields: Mapping[str, str] = {}
) -> None:
    """With no key, only keep what was typed."""
    if any(len(text) > LONGEST_NOTE for text in fields.values()):
        raise Refusal(f"Text is limited to {LONGEST_NOTE:,} characters.")
    name = f"{GM}/{_DRAFT}"
    with table.sitting(game) as sitting:
        stored = sitting.draft(GM, _DRAFT)
        current, form = _form(sitting, stored, library)
        if form_id != current:
            raise StaleError("Those dice have been rolled already.")
        if typed := form.typed(fields):
            stored = edited(stored, typed)
            # Kept at once, so that a refused tap doesn't lose the typing.
            sitting.write(ChangeSet(drafts={name: stored}))
            _, form = _form(sitting, stored, library)
        pressed = form.press(key) if key else None
        if pressed and pressed.answer is not None:
            _roll(table, sitting, pressed.answer, stored, real_dice=key == _REAL_DICE)
        elif pressed:
            sitting.write(ChangeSet(drafts={name: edited(stored, pressed.edit or {})}))
    table.watchers.wake(game, GM)


def _roll(table: Table, sitting: Sitting, handful: Handful, stored: Draft, *, real_dice: bool) -> None:
    draft = _Draft.read(stored)
    after: Draft = {"rolls": draft.rolls + 1, "who": None}
    if not handful.table:
        after |= {"dice": None, "last": handful.model_dump(mode="json")}
    drafts = {f"{GM}/{_DRAFT}": edited(stored, after)}
    if sitting.row.rules == PLAIN_DICE:
        table.submit(sitting.row.id, GM, asks_for(sitting, GM)[0].id, handful, drafts)
    else:
        seats = _asked(sitting, draft)
        order_roll(
            table, sitting.row.id, handful, seats, secret=draft.secret, real_dice=real_dice, drafts=drafts
        )


def _can_roll(sitting: Sitting) -> list[str]:
    return [seat for seat in sitting.world.seats if sitting.mode(seat) not in ("computer", "caretaker")]


def _asked(sitting: Sitting, draft: _Draft) -> list[str]:
    return [seat for seat in _can_roll(sitting) if seat in draft.who]


def _form(sitting: Sitting, stored: Draft, library: Library) -> tuple[str, Form]:
    draft = _Draft.read(stored)
    page = Page[Handful, TrayDraft]("", draft, stored, Handful.check)
    asked = _asked(sitting, draft)
    verb = ROLL
    if asked:
        verb = f"Ask {counted(len(asked), 'player') if asked[1:] else sitting.world.name(asked[0])}"
    form = tray_form(page, library, draft.last, f"{verb} in secret" if draft.secret else verb)
    if sitting.row.rules != PLAIN_DICE:
        below_tabs = int(bool(library.tables))
        form.blocks[below_tabs:below_tabs] = _who_and_how(sitting, page, asked, draft.secret)
        if not (asked or sitting.row.table_dice):
            form.actions.insert(-1, page.submit(_REAL_DICE, form.actions[-1].answer))
    return f"tray.{draft.rolls}.{sitting.row.id}", form.ready(stored)


def _who_and_how(
    sitting: Sitting, page: Page[Handful, TrayDraft], asked: list[str], secret: bool
) -> list[Block]:
    rollers = [button("The GM", page.edit(who=None), selected=not asked)]
    for seat in _can_roll(sitting):
        tap = page.edit(who=toggled(asked, seat))
        rollers.append(button(sitting.world.name(seat), tap, owner=seat, selected=seat in asked))
    rollers.append(toggle("In secret", secret, page.sets("secret"), icon="lock"))
    readers = "Each roll is for the GM and whoever makes it." if asked else "It is logged for the GM alone."
    return [Choices("Who rolls", rollers), *([Text(readers, "muted")] if secret else [])]
