"""A phone's log, a page at a time. One round of a game may have thousands of dice, so pages go by size."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from markupsafe import Markup

from referee.phones.pages import templates
from referee.sitting.log import LogEntry

LARGEST_PAGE = 90_000
"""In bytes. The buttons and the 10,000 or so that are spare keep a page under 100 KB."""
_AROUND_AN_ENTRY = 100


@dataclass(slots=True)
class LogPage:
    entries: list[tuple[LogEntry, list[Markup]]] = field(default_factory=list)
    """Each with those of its lines that are on this page, drawn."""
    rest: tuple[str, int] | None = None
    """The mark of the entry, and the line in it, at which the next page starts."""


def log_page(entries: Sequence[LogEntry], first_line: int, most: int) -> LogPage:
    """Up to `most` of these entries, from a line of the first."""
    macros: Any = templates.get_template("blocks.html").module
    page, room = LogPage(), LARGEST_PAGE
    for count, logged in enumerate(entries):
        start, drawn = 0 if count else first_line, list[Markup]()
        room -= _AROUND_AN_ENTRY
        for number, line in enumerate(logged.lines[start:], start):
            html = macros.line(line)
            room -= len(html.encode(errors="replace"))
            if page.entries and (room < 0 or count == most):
                page.rest = logged.mark, number
                return page
            if not drawn:
                page.entries.append((logged, drawn))
            drawn.append(html)
    return page
