"""The parts of a report that the GM can retitle or remove, in the order printed."""

from collections.abc import Iterator
from dataclasses import dataclass
from textwrap import shorten

from referee.history.report import Report


@dataclass(frozen=True, slots=True)
class Item:
    key: str
    what: str
    headline: str = ""
    """As the gazette wrote it. Empty if it has none to change."""
    removable: bool = True


def items_of(report: Report) -> Iterator[Item]:
    yield Item(report.key, "The lead, and the picture to post", report.headline, removable=False)
    for chapter in report.chapters:
        yield Item(chapter.key, report.turns(chapter.first_turn, chapter.last_turn), chapter.title)
    for battle in report.battles:
        yield Item(battle.key, f"A great battle, {report.turn_word.lower()} {battle.line.turn}", battle.title)
    for key, passage in report.notes.items():
        # A note is withdrawn instead, so that it leaves the table's screens too.
        if passage.line.kind != "note":
            yield Item(key, shorten(passage.line.text, 100, placeholder="…"))
    sections = {
        "Promotions": report.promotions,
        **report.exhibits,
        "Now it can be told": report.secrets or (report.end.over and report.payments),
        "The dice": report.luck.accounts or report.luck.flukes,
    }
    yield from (Item(heading, heading) for heading, content in sections.items() if content)
