"""“Just now”: the last thing that happened, cut down to its weightiest lines."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from referee.engine.dice import Throw
from referee.engine.narration import Line
from referee.engine.world import GM
from referee.sitting.log import LogEntry

MOST_LINES = 8
_ALL_SHOWN = 4

_WEIGHTS = {
    "victory": 9,
    "elimination": 8,
    "warning": 8,
    "returned": 8,
    "absent": 6,
    "promotion": 6,
    "lost": 5,
    "battle": 5,
    "captured": 5,
    "turn": 5,
}
_BY_DEPTH = {"headline": 6, "event": 3, "detail": 1}


def last_lines(newest_first: Iterable[LogEntry]) -> list[Line]:
    """Every line of the last act, in order. Typed dice spread one act over several entries."""
    lines: list[Line] = []
    for logged in newest_first:
        if logged.undone or (lines and logged.kind in ("note", "undo")):
            continue
        # Any player may glance at the console, so a secret roll stays in the tray and the log.
        if logged.kind == "note" and any(GM in (line.to or ()) for line in logged.lines):
            continue
        lines[:0] = [line for line in logged.lines if line.kind != "chore"]
        if lines and logged.kind != "dice":
            break
    return lines


def last_dice(lines: Sequence[Line]) -> list[Throw]:
    """The dice last thrown, unless their battle is over."""
    for line in reversed(lines):
        if line.kind == "battle":
            break
        if line.dice and line.kind != "roll":
            return line.dice
    return []


def own_outcome(newest_first: Iterable[LogEntry], viewer: str) -> Line | None:
    """What came of the last act, if it was this viewer's and rolled for them, with its last dice."""
    entries = (logged for logged in newest_first if not logged.undone)
    if (last := next(entries, None)) is None or last.actor != viewer or last.kind in ("note", "undo"):
        return None
    theirs = [line for line in last.lines if viewer in line.seats]
    if not (rolls := [line for line in theirs if line.dice]):
        return None
    result = next((line for line in reversed(theirs) if line.kind == "battle"), rolls[-1])
    return result.model_copy(update={"dice": rolls[-1].dice})


def weightiest(lines: Sequence[Line], viewer: str | None, most: int = MOST_LINES) -> list[Line]:
    """What matters most to a viewer, in order, with the last roll, and what it cost if there is room."""
    last_roll = max((number for number, line in enumerate(lines) if line.dice), default=len(lines))

    def weight(number: int) -> tuple[bool, int, int]:
        line = lines[number]
        mine = line.to is not None or viewer in line.seats
        return number == last_roll, max(_WEIGHTS.get(line.kind, 0), _BY_DEPTH[line.depth]) + 2 * mine, number

    few = len(lines) <= _ALL_SHOWN
    worthy = [n for n, line in enumerate(lines) if few or n >= last_roll or _stands_alone(line)]
    return _citing_once([lines[n] for n in sorted(sorted(worthy, key=weight)[-most:])])


def _stands_alone(line: Line) -> bool:
    """Of the details only rolls do, and not a battle's, which its result sums up."""
    return line.depth != "detail" or (bool(line.dice) and line.kind != "exchange")


def _citing_once(lines: list[Line]) -> list[Line]:
    """A run of lines under one rule needs one help button, unless a line has its own sum to show."""
    return lines[:1] + [
        line.model_copy(update={"rule": ""})
        if line.rule and line.rule == last.rule and not line.why
        else line
        for last, line in pairwise(lines)
    ]
