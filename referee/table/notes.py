"""Notes, treaties and photos: what people add to the record by hand. All of it is public."""

import unicodedata
from collections.abc import Sequence

from referee.engine.errors import Refusal
from referee.engine.events import Noted
from referee.engine.narration import Line
from referee.engine.words import listed
from referee.engine.world import GM
from referee.sitting.log import log_entries
from referee.store.photos import Photo
from referee.table.table import Table
from referee.table.taps import LONGEST_NOTE

BY_HAND = ("note", "treaty")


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
    if len(text) > LONGEST_NOTE:
        raise Refusal(f"A note is limited to {LONGEST_NOTE:,} characters.")
    text = "\n".join(map(_printable, text.splitlines())).strip()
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
    if photo is not None:
        table.club.keep_photo(photo.id, photo.jpeg)
        line.photo = photo.id
    table.announce(game, line)


def withdraw_note(table: Table, game: str, entry: int) -> None:
    """Take a note out of the story. Like anything undone, it is still there among the details."""
    with table.sitting(game) as sitting:
        found = log_entries(table.journal, game, entry, entry)
        if not found or found[0].kind != "note" or not any(line.kind in BY_HAND for line in found[0].lines):
            raise Refusal("Only a note or a treaty can be withdrawn.")
        if found[0].undone:
            return
        line = Line(
            text=f"The GM withdraws a {found[0].lines[0].kind}.", depth="detail", event=Noted(kind="undo")
        )
        change_set = table.note_entry(sitting, GM, line)
        assert change_set.entry is not None
        change_set.entry.undoes = entry
        sitting.write(change_set)
    table.watchers.wake(game)


def _printable(text: str) -> str:
    return "".join(" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in text).rstrip()
