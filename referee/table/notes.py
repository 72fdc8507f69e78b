"""Notes, treaties and photos: what people add to the record by hand. All of it is public."""

import hashlib
import time
from collections.abc import Sequence

from referee.engine.errors import Refusal
from referee.engine.events import Noted
from referee.engine.narration import Line
from referee.engine.words import listed, printable
from referee.engine.world import GM, Model
from referee.sitting.clock import GAP
from referee.sitting.log import log_entries
from referee.sitting.sitting import Sitting
from referee.store.journal import ChangeSet
from referee.store.photos import Photo
from referee.table.table import Table
from referee.table.taps import LONGEST_NOTE

BY_HAND = ("note", "treaty")
COMMENTS_AN_EVENING = 30

_COMMENTS = "comments"


class _Sent(Model):
    """One of a seat's latest comments."""

    entry: int
    at: float
    mark: str
    """Tells it if it is sent again."""


def add_note(
    table: Table,
    game: str,
    text: str,
    *,
    treaty: bool = False,
    seats: Sequence[str] = (),
    photo: Photo | None = None,
) -> None:
    """`seats` are the players whom a note is about, or the parties to a treaty."""
    text = _checked(text, "note")
    if not text and (treaty or photo is None):
        raise Refusal(
            "Write the treaty's terms first." if treaty else "Write the note first, or add a photo."
        )
    with table.sitting(game) as sitting:
        world = sitting.world
    if not set(seats) <= set(world.seats):
        raise Refusal("This game has no such seat.")
    parties = [seat for seat in world.seats if seat in seats]
    if treaty:
        if len(parties) < 2:
            raise Refusal("Choose the two or more players who sign it.")
        text = f"{listed(map(world.name, parties))} sign a treaty: {text}"
    line = Line(
        text=text or "A photo of the table.",
        depth="headline",
        event=Noted(kind="treaty" if treaty else "note"),
        seats=parties,
    )
    line.photo = _kept(table, photo)
    table.announce(game, line)


def add_comment(table: Table, game: str, seat: str, text: str, photo: Photo | None, nonce: str) -> None:
    """A player's own note, under their name. The same one sent again under its `nonce` adds nothing."""
    text = _checked(text, "comment")
    if not text and photo is None:
        raise Refusal("Write your comment first, or add a photo.")
    mark = hashlib.sha256(repr((nonce, text, photo and photo.id)).encode()).hexdigest()[:16]
    with table.sitting(game) as sitting:
        earlier, now = _sent_by(sitting, seat), time.time()
        if any(sent.mark == mark for sent in earlier):
            return
        if sum(abs(now - sent.at) < GAP for sent in earlier) >= COMMENTS_AN_EVENING:
            raise Refusal(f"A player is limited to {COMMENTS_AN_EVENING} comments and photos in an evening.")
        name = sitting.world.name(seat)
        line = Line(
            text=f"{name} writes: {text}" if text else f"{name} adds a photo.",
            depth="headline",
            event=Noted(kind="note"),
            seats=[seat],
            photo=_kept(table, photo),
        )
        latest = [*earlier, _Sent(entry=sitting.head.number + 1, at=now, mark=mark)][-COMMENTS_AN_EVENING:]
        drafts = {f"{seat}/{_COMMENTS}": {"sent": [sent.model_dump() for sent in latest]}}
        table.announce(game, line, ChangeSet(drafts=drafts), seat)


def comments_of(table: Table, game: str, seat: str) -> list[tuple[int, Line]]:
    """A seat's latest comments that still stand, each with its entry, the newest first."""
    with table.sitting(game) as sitting:
        numbers = [sent.entry for sent in reversed(_sent_by(sitting, seat))]
    found = [logged for number in numbers for logged in log_entries(table.journal, game, number, number)]
    return [
        (logged.number, line)
        for logged in found
        for line in logged.as_read_by(seat, False).lines
        if not logged.undone
    ]


def withdraw_note(table: Table, game: str, entry: int, actor: str = GM) -> None:
    """Take a note out of the story. Like anything undone, it is still there among the details."""
    with table.sitting(game) as sitting:
        found = log_entries(table.journal, game, entry, entry) if 0 < entry <= sitting.head.number else []
        if actor != GM and not (found and found[0].actor == actor):
            raise Refusal("You can take back only your own comments.")
        if not found or found[0].kind != "note" or not any(line.kind in BY_HAND for line in found[0].lines):
            raise Refusal("Only a note or a treaty can be withdrawn.")
        if found[0].undone:
            return
        text = f"{sitting.world.name(actor)} withdraws a {found[0].lines[0].kind}."
        change_set = table.note_entry(
            sitting, actor, Line(text=text, depth="detail", event=Noted(kind="undo"))
        )
        assert change_set.entry is not None
        change_set.entry.undoes = entry
        sitting.write(change_set)
    table.watchers.wake(game)


def _checked(text: str, what: str) -> str:
    if len(text) > LONGEST_NOTE:
        raise Refusal(f"A {what} is limited to {LONGEST_NOTE:,} characters.")
    return printable(text)


def _kept(table: Table, photo: Photo | None) -> str:
    if photo is None:
        return ""
    table.club.keep_photo(photo.id, photo.jpeg)
    return photo.id


def _sent_by(sitting: Sitting, seat: str) -> list[_Sent]:
    return [_Sent.model_validate(sent) for sent in sitting.draft(seat, _COMMENTS).get("sent", [])]
