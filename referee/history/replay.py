"""A game turn by turn: its public positions, and the totals from which the charts are drawn."""

from dataclasses import dataclass
from functools import cached_property

from referee.club.records import move_in_force, turn_starts, turns_passed, world_at
from referee.drawing.charts import Series, line_chart
from referee.drawing.palette import Theme
from referee.drawing.svg import Drawing
from referee.engine.forms import View
from referee.engine.scene import Scene
from referee.engine.world import World
from referee.history.campaigns import names_in, turn_word
from referee.kit.game import BoardWorld
from referee.sitting.log import is_over
from referee.table.table import Table
from referee.table.turn_totals import Totals as Totals
from referee.table.turn_totals import TurnTotals, totals_of

_MOST_POINTS = 120


@dataclass(frozen=True, slots=True)
class Frame:
    entry: int
    turn: int
    view: View
    totals: Totals
    over: bool


class Replay:
    """`entries` holds the entry that began each turn, and last the one that holds the latest position."""

    def __init__(self, table: Table, game: str, within: range | None = None) -> None:
        self._table = table
        with table.paused(game):
            self.row = table.row(game)
            self._now = table.position(game)
            starts = self._starts = turn_starts(table, game)
        self.game, self.board = self._now.game, self._now.board
        self.names = names_in(self.row)
        # Once it is over, everything is told.
        self._fog = self.game.fog if is_over(self.row) else None
        if within is None or (within.start <= 1 and within.stop > self.row.entries):
            self.entries = sorted({*starts, move_in_force(table, game, self.row.entries)})
        else:
            first = move_in_force(table, game, max(1, within.start - 1))
            last = move_in_force(table, game, within[-1])
            self.entries = sorted({first, last, *(entry for entry in starts if first < entry < last)})
        # The bare board on which a position was typed in is no part of the story.
        opening = self.world(self.entries[0])
        if len(self.entries) > 1 and isinstance(opening, BoardWorld) and opening.being_painted:
            del self.entries[0]

    def frame(self, entry: int) -> Frame:
        world = self.world(entry)
        view = self._fog.view(world, "") if self._fog else self.game.view(world, None, {})
        return Frame(
            entry, world.turn, view, self._shown(totals_of(self.game, world)), world.winners is not None
        )

    @property
    def believers(self) -> list[str]:
        """The seats that had maps of their own, which may now be shown."""
        return list(self.names) if self._fog else []

    def believed(self, entry: int, seat: str) -> Scene | None:
        return self._fog.view(self.world(entry), seat).scene if self._fog else None

    def world(self, entry: int) -> World:
        """This holds secrets."""
        return world_at(self._table, self.row.id, entry, self._now)

    @cached_property
    def series(self) -> dict[str, list[Series]]:
        """For each kind of total, every player's figure after each turn. Turn 0 is the set-up."""
        points: dict[str, dict[str, dict[float, float]]] = {}
        for entry in [*self.entries[: -1 : self._stride], self.entries[-1]]:
            for turn, totals in self._after_turns(entry).items():
                for seat, figures in self._shown(totals).items():
                    for kind, figure in figures.items():
                        points.setdefault(kind, {}).setdefault(seat, {})[turn] = figure
        return {
            kind: [
                Series(seat, self.names.get(seat, seat.title()), list(line.items()))
                for seat, line in lines.items()
            ]
            for kind, lines in points.items()
            if any(len(line) > 1 and any(figure for figure in line.values()) for line in lines.values())
        }

    def chart(self, kind: str, theme: Theme) -> Drawing:
        return line_chart(self.series[kind], theme, across=turn_word(self.row), gaps=self._stride == 1)

    @property
    def _stride(self) -> int:
        return len(self.entries) // _MOST_POINTS + 1

    def _after_turns(self, entry: int) -> dict[int, TurnTotals]:
        """What one entry tells of the totals after each turn, which are those as the next one began."""
        world, last = self.world(entry), entry == self.entries[-1]
        if world.turn == 0 and len(self.entries) > 2:
            return {}
        now = totals_of(self.game, world)
        after = {turn - 1: totals for turn, totals in turns_passed(self._table, self.row.id, entry).items()}
        if last and (entry not in self._starts or world.winners is not None):
            return after | {world.turn: now}
        began = after.setdefault(max(0, world.turn - 1), now)
        return after | {world.turn: now} if last and self._shown(began) != self._shown(now) else after

    def _shown(self, both: TurnTotals) -> Totals:
        totals, hidden = both.public, both.hidden if is_over(self.row) else {}
        return {seat: totals.get(seat, {}) | hidden.get(seat, {}) for seat in totals | hidden}


def kinds_in(totals: Totals) -> list[str]:
    return list(dict.fromkeys(kind for figures in totals.values() for kind in figures))
