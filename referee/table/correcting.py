"""What every game's corrections share: whether the real board shows them yet, and one entry for a run."""

from referee.engine.blocks import Block, Button, Choices, Draft
from referee.engine.events import Corrected
from referee.engine.narration import Line
from referee.store.tables import EntryRow

STILL_TO_DO = "still to do"
"""The key in a correction's draft by which the GM says that the real board has yet to be changed."""


def real_board_choice(draft: Draft) -> Block:
    to_do = bool(draft.get(STILL_TO_DO))
    return Choices(
        "The real board",
        [
            Button("Already shows this", {STILL_TO_DO: None}, selected=not to_do),
            Button("List it to do", {STILL_TO_DO: True}, selected=to_do),
        ],
        columns=2,
    )


def join_run(entry: EntryRow, last: EntryRow) -> None:
    """Have a correction take the place of the entry before it, if that corrected the same thing."""
    subject = _subject(entry)
    if subject and subject == _subject(last) and entry.turn == last.turn:
        entry.undoes, entry.before = last.number, last.before


def _subject(entry: EntryRow) -> str:
    """Empty unless the entry did nothing but correct one thing."""
    if entry.kind != "errand" or entry.revealed:
        return ""
    events = (Line.model_validate(line).event for line in entry.lines)
    subjects = {event.subject if isinstance(event, Corrected) else "" for event in events}
    return subjects.pop() if len(subjects) == 1 else ""
