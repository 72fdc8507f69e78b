"""Picking a game up again: what last happened, who is to play, and what the board should add up to."""

import time
from dataclasses import dataclass

from referee.club.records import last_moved, position_made
from referee.engine.narration import Line
from referee.history.campaigns import date_text
from referee.history.chronicle import Search, passages
from referee.history.replay import Totals, kinds_in
from referee.sitting.clock import GAP
from referee.sitting.log import is_over
from referee.sitting.waiting import known_questions, knows_of, waiting_as_known, waiting_text
from referee.store.tables import GameRow
from referee.table.table import Table

_ENTRIES_BACK = 200
_MOST_LINES = 6
_STORY = ("battle", "captured")


@dataclass(frozen=True, slots=True)
class Recap:
    title: str
    headline: str
    last_played: float
    story: list[Line]
    waiting: str
    locked: list[str]
    """The players whose sealed orders are in."""
    parked: list[str]
    totals: Totals
    names: dict[str, str]

    @property
    def kinds(self) -> list[str]:
        return kinds_in(self.totals)

    @property
    def when(self) -> str:
        hours = (time.time() - self.last_played) / 3600
        if hours < 24:
            return "within the hour" if hours < 1 else f"{hours:.0f} hour{'s' if hours >= 1.5 else ''} ago"
        return f"on {date_text(self.last_played)}"


def needs_recap(game: GameRow, left: float | None = None) -> bool:
    """Whether this is another evening than the one on which the game was left."""
    return game.campaign is not None and not is_over(game) and time.time() - (left or game.updated) >= GAP


def awaits_recap(table: Table, game: str) -> bool:
    """The same until the evening's first move."""
    return needs_recap(table.row(game), last_moved(table, game))


def recap_of(table: Table, game: str) -> Recap:
    """It reads only the end of the journal, so a long campaign opens as quickly as a short one."""
    with table.paused(game):
        row = table.row(game)
        position = table.position(game)
        played = position_made(table, game)
    world, questions = position.world, position.questions
    entries = range(max(1, row.entries - _ENTRIES_BACK), row.entries + 1)
    told = [p.line for p in passages(table, row, entries, Search("battles")) if p.line.kind != "turn"]
    # What happened twice, such as a continent lost and regained, is told the last time only.
    last = {line.text: line for line in told}
    lines = [line for line in told if last[line.text] is line]
    # The latest headlines and battles, made up with other events where there are too few.
    news = [n for n, line in enumerate(lines) if line.depth == "headline"][-(_MOST_LINES - 2) :]
    rest = sorted(
        set(range(len(lines))) - set(news), key=lambda n: (lines[n].kind in _STORY, n), reverse=True
    )
    sealed = (q.ask.seat for q in known_questions(world, questions, None) if q.answered and q.ask.sealed)
    return Recap(
        title=row.title,
        headline=row.summary["headline"],
        last_played=played,
        story=[lines[n] for n in sorted([*news, *rest][:_MOST_LINES])],
        waiting=waiting_text(world, waiting_as_known(world, questions)),
        locked=[world.name(seat) for seat in dict.fromkeys(sealed)],
        parked=[title for title in world.parked if knows_of(world, title, None)],
        totals=position.game.totals(world),
        names={seat: world.name(seat) for seat in world.seats},
    )
