"""A run of corrections to one thing reads as one entry."""

from referee.engine.events import Corrected
from referee.engine.narration import Line
from referee.store.tables import EntryRow


def replace_last_correction(entry: EntryRow, last: EntryRow) -> None:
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
