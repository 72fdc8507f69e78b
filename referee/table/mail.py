"""Secret notes, offers and treaties. Only agreeing to one is a move."""

from collections.abc import Mapping, Sequence

from referee.engine.blocks import Draft
from referee.engine.errors import Refusal, StaleError
from referee.engine.events import Noted
from referee.engine.forms import Form, edited
from referee.engine.narration import Line
from referee.engine.words import listed, printable, quoted
from referee.engine.world import GM
from referee.screens.mail import WRITING, Act, Send, mail_form, waiting_on_the_console, words_field
from referee.sitting import deals
from referee.sitting.mail import Note, Proposal, as_drafts, box_of, note_of, proposal_in
from referee.sitting.sitting import Sitting
from referee.store.journal import ChangeSet
from referee.table.opening import new_code
from referee.table.pending_entry import PendingEntry
from referee.table.table import Table
from referee.table.taps import LONGEST_NOTE

MOST_SENT = 1_000
LONGEST_TERMS = 1_000
"""A treaty's terms are saved with every position while it lasts."""


def mail(table: Table, game: str, viewer: str) -> Form:
    with table.sitting(game) as sitting:
        return mail_form(sitting, viewer)


def unread_on_the_console(table: Table, game: str) -> list[str]:
    with table.sitting(game) as sitting:
        return waiting_on_the_console(sitting)


def mark_read(table: Table, game: str, viewer: str, changes: int | None = None) -> None:
    """`changes` is the count that their screen had. If more has come since, all stays unread."""
    with table.sitting(game) as sitting:
        box = box_of(sitting, viewer)
        # The pages that make a proposal have actions, and show no notes.
        if (
            changes in (None, box.changes)
            and (box.unread or box.fresh)
            and not mail_form(sitting, viewer).actions
        ):
            box.fresh, box.unread = box.unread, []
            _keep(table, sitting, viewer, as_drafts(viewer, box))


def tap_mail(table: Table, game: str, viewer: str, key: str, fields: Mapping[str, str] = {}) -> None:
    """Press a button of a viewer's mail; with no key, only keep what was typed."""
    if any(len(text) > LONGEST_NOTE for text in fields.values()):
        raise Refusal(f"A note is limited to {LONGEST_NOTE:,} characters.")
    with table.sitting(game) as sitting:
        form, draft = mail_form(sitting, viewer), sitting.draft(viewer, WRITING)
        if (typed := edited(draft, form.typed(fields))) != draft:
            # Kept at once, so that a refused tap doesn't lose the typing.
            sitting.write(ChangeSet(drafts={f"{viewer}/{WRITING}": typed}))
        if not key:
            return
        button = form.press(key)
        match button.answer:
            case Send(to, proposal):
                _send(table, sitting, viewer, to, str(typed.get(words_field(sitting, viewer), "")), proposal)
            case Act("publish", number):
                _publish(table, sitting, viewer, number)
            case Act() as act:
                _answer(table, sitting, viewer, act)
            case _:
                _keep(table, sitting, viewer, {f"{viewer}/{WRITING}": edited(typed, button.edit or {})})


def _keep(table: Table, sitting: Sitting, viewer: str, drafts: dict[str, Draft]) -> None:
    sitting.write(ChangeSet(drafts=drafts))
    touched = {viewer, *(key.partition("/")[0] for key in drafts)}
    if any(sitting.mode(seat) in ("tablet", "paper") for seat in touched):
        touched.add(GM)
    for who in touched:
        table.watchers.wake(sitting.row.id, who)


def _send(
    table: Table, sitting: Sitting, viewer: str, to: Sequence[str], words: str, proposal: Proposal | None
) -> None:
    world, words = sitting.world, printable(words)
    if not (words or proposal):
        raise Refusal("Write the note first.")
    if proposal and proposal.kind == "treaty" and len(words) > LONGEST_TERMS:
        raise Refusal(f"A treaty's terms are limited to {LONGEST_TERMS:,} characters.")
    if box_of(sitting, viewer).sent >= MOST_SENT:
        raise Refusal(f"Each player sends {MOST_SENT:,} notes a game at most.")
    note = Note(sender=viewer, to=list(to), text=words, turn=world.turn)
    drafts: dict[str, Draft] = {f"{viewer}/{WRITING}": {}}
    if proposal:
        note.proposal = proposal.id = new_code(10)
        # Words that were meant for the GM must not slip past the couriers.
        note.text = words if sitting.game.diplomacy.allows_notes(world) else ""
        drafts |= as_drafts(viewer, proposal)
    for reader in (viewer, *to):
        box = box_of(sitting, reader)
        box.count += 1
        box.changes += 1
        box.proposals += [box.count] if proposal else []
        if reader == viewer:
            box.sent += 1
            box.fresh = [box.count]
        else:
            box.unread.append(box.count)
        drafts |= as_drafts(reader, box) | as_drafts(reader, note, box.count)
    _keep(table, sitting, viewer, drafts)


def _publish(table: Table, sitting: Sitting, viewer: str, number: int) -> None:
    note, name = _note(sitting, viewer, number), sitting.world.name
    note.published = True
    to = listed("the GM" if reader == GM else name(reader) for reader in note.to)
    line = Line(
        text=f"{name(viewer)} publishes a note to {to}: {quoted(note.text)}",
        depth="headline",
        event=Noted(kind="note"),
        seats=[seat for seat in sitting.world.seats if seat in (viewer, *note.to)],
    )
    table.announce(sitting.row.id, line, ChangeSet(drafts=as_drafts(viewer, note, number)), viewer)


def _note(sitting: Sitting, viewer: str, number: int) -> Note:
    if (note := note_of(sitting, viewer, number)) is None:
        raise StaleError("That note is no longer here.")
    return note


def _answer(table: Table, sitting: Sitting, viewer: str, act: Act) -> None:
    """The form has such a button only while the proposal is open, and only for those whom it concerns."""
    note = _note(sitting, viewer, act.number)
    proposal = proposal_in(sitting, note)
    assert proposal is not None
    drafts = _flagged(sitting, note, viewer)
    if act.do != "accept":
        proposal.closed = "declined" if act.do == "decline" else "withdrawn"
    else:
        deals.check(sitting.game, sitting.world, note, proposal, viewer)
        if set(note.to) <= {viewer, *proposal.accepted}:
            _agree(table, sitting, viewer, note, proposal, drafts)
            return
        proposal.accepted.append(viewer)
    _keep(table, sitting, viewer, drafts | as_drafts(note.sender, proposal))


def _flagged(sitting: Sitting, note: Note, actor: str) -> dict[str, Draft]:
    """The other parties find the proposal unread again."""
    drafts: dict[str, Draft] = {}
    for reader in {note.sender, *note.to}:
        box = box_of(sitting, reader)
        copies = [n for n in box.proposals if note_of(sitting, reader, n) == note]
        if reader == actor:
            box.fresh = sorted({*box.fresh, *copies})
            box.unread = [n for n in box.unread if n not in copies]
        else:
            box.unread = sorted({*box.unread, *copies})
        box.changes += 1
        drafts |= as_drafts(reader, box)
    return drafts


def _agree(
    table: Table, sitting: Sitting, viewer: str, note: Note, proposal: Proposal, drafts: dict[str, Draft]
) -> None:
    pending = table.begin(sitting)
    deals.carry_out(sitting.game, pending.world, note, proposal, pending.say)
    names = listed(sitting.world.name(s) for s in sitting.world.seats if s in (note.sender, *note.to))
    public = any(line.to is None for line in pending.say.lines)
    if public and (proposal.gives.place or proposal.asks.place):
        _hand_back(pending, (note.sender, viewer))
    pending.play.recheck()
    pending.play.settle()
    # Others have agreed to it, so no one player may take it back.
    pending.play.revealed = True
    label = f"The {proposal.kind} between {names}" if public else "A secret deal"
    table.commit(sitting, pending, viewer, "errand", label, {"agree": proposal.id}, ChangeSet(drafts=drafts))


def _hand_back(pending: PendingEntry, seats: Sequence[str]) -> None:
    """Both sides' sealed answers. To return only one that no longer fits would hint at what was in it."""
    for question in pending.questions:
        ask = question.ask
        if ask.seat in seats and ask.sealed and question.answered:
            pending.play.unlock(question)
            text = f"A place has changed hands, so look at your {ask.what} again."
            pending.say(text, to=ask.seat, event=Noted(kind="returned"))
