"""A move, or a whole turn, as the shots that show it: each a beat between two true positions."""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby, takewhile

from referee.engine.events import BattleEnded
from referee.engine.scene import Scene
from referee.playback import timing
from referee.playback.beats import Beat, cut
from referee.playback.scenes import part_way
from referee.playback.summary import Tally, tally_of
from referee.table.public import PublicEntry, PublicPosition, public_entries
from referee.table.table import Table


@dataclass(eq=False)
class Shot:
    beat: Beat
    start: PublicPosition
    end: PublicPosition
    done: list[Beat]
    """The beats between the same two positions that come before it."""
    to_come: list[Beat]
    seconds: float = 0
    """At the usual pace."""
    battle: tuple[int, int] = field(default=(0, 0))
    """Its number among its reel's battles, and how many those are."""
    tally: Tally | None = None
    """For the shot that closes a turn."""

    @cached_property
    def before(self) -> Scene | None:
        return self._scene(self.done, [self.beat, *self.to_come])

    @cached_property
    def after(self) -> Scene | None:
        return self._scene([*self.done, self.beat], self.to_come)

    def _scene(self, done: list[Beat], to_come: list[Beat]) -> Scene | None:
        start, end = self.start.view.scene, self.end.view.scene
        return part_way(start, end, done, to_come) if start and end else end

    @property
    def title(self) -> str:
        """For the GM's controls and for phones that wait. It gives no result away."""
        number, battles = self.battle
        if number:
            return f"Battle {number} of {battles}" if battles > 1 else "A battle"
        return "The summary" if self.tally else _TITLES.get(self.beat.kind, "The latest move")


_TITLES = {"orders": "Orders", "march": "A march", "roll": "A roll", "cards": "The cards", "win": "The end"}


def reel_of(table: Table, game: str, entries: list[PublicEntry], turn: int | None = None) -> list[Shot]:
    """Some entries in order, or only what they hold of one turn."""
    shots = [shot for entry in entries for shot in _shots(table, game, entry)]
    shots = [shot for shot in shots if turn is None or turn_of(shot) == turn]
    wanted = [timing.SUMMARY if shot.tally else timing.natural(shot.beat) for shot in shots]
    for shot, seconds in zip(shots, timing.fitted([shot.beat for shot in shots], wanted), strict=True):
        shot.seconds = seconds
    _number_battles(shots)
    return [shot for shot in shots if shot.seconds]


def turn_of(shot: Shot) -> int:
    return shot.tally.turn if shot.tally else shot.beat.lines[0].turn


def _shots(table: Table, game: str, entry: PublicEntry) -> list[Shot]:
    if not (beats := cut(entry.lines)):
        return []
    positions, shots = entry.positions(), list[Shot]()

    def end_of(beat: Beat) -> PublicPosition:
        return next(position for position in positions if position.said > beat.last)

    for end, run in groupby(beats, end_of):
        between = list(run)
        reached = max(between[0].first, shots[-1].end.said if shots else 0)
        start = next(position for position in reversed(positions) if position.said <= reached)
        shots += [Shot(beat, start, end, between[:n], between[n + 1 :]) for n, beat in enumerate(between)]
    for shot in shots:
        if shot.beat.kind == "turn":
            shot.tally = _tally_before(table, game, entry.number, shot.beat.lead.turn)
    return [
        shot for shot in shots if shot.beat.kind != "turn" or shot.tally or shot.beat.lead.depth != "detail"
    ]


def _tally_before(table: Table, game: str, entry: int, turn: int) -> Tally | None:
    """A turn in which no ground was won needs no summary."""
    lines = (line for one in public_entries(table, game, entry) for _, line in reversed(one.lines))
    earlier = takewhile(lambda line: line.turn >= turn - 1, lines)
    tally = tally_of(turn - 1, (line for line in earlier if line.turn == turn - 1))
    return tally if tally.taken and turn > 1 else None


def _number_battles(shots: list[Shot]) -> None:
    """A battle that stopped for a decision has several shots, and one number."""
    numbers: dict[Shot, int] = {}
    unfinished: dict[str, int] = {}
    count = 0
    for shot in shots:
        if shot.beat.kind == "battle":
            site = shot.beat.site
            if site not in unfinished:
                count += 1
            numbers[shot] = unfinished.pop(site, count)
            if not shot.beat.facts(BattleEnded):
                unfinished[site] = numbers[shot]
    for shot, number in numbers.items():
        shot.battle = number, count
