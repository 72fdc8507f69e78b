"""The table of standings that closes a round."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from referee.engine.events import BattleEnded, Captured
from referee.engine.narration import Line
from referee.table.public import PublicPosition


@dataclass(slots=True)
class Tally:
    """What a turn's public events add up to."""

    turn: int
    battles: int = 0
    victories: Counter[str] = field(default_factory=Counter)
    taken: Counter[str] = field(default_factory=Counter)
    lost: Counter[str] = field(default_factory=Counter)


@dataclass(frozen=True, slots=True)
class Standing:
    seat: str
    name: str
    figure: int
    """The first of the game's public totals."""
    victories: int
    taken: int
    lost: int


def tally_of(turn: int, lines: Iterable[Line]) -> Tally:
    tally = Tally(turn)
    for line in lines:
        if isinstance(fact := line.fact, BattleEnded):
            tally.battles += 1
            tally.victories.update(filter(None, [fact.winner, *fact.allies]))
        elif isinstance(fact, Captured) and fact.winner:
            tally.taken[fact.winner] += 1
            tally.lost.update(filter(None, [fact.loser]))
    return tally


def standings(tally: Tally, position: PublicPosition) -> tuple[str, list[Standing]]:
    """What the figures count, and each player's row, the leader's first."""
    totals = position.totals
    counted = next((kind for figures in totals.values() for kind in figures), "")
    rows = [
        Standing(
            seat,
            position.name(seat),
            figures.get(counted, 0),
            tally.victories[seat],
            tally.taken[seat],
            tally.lost[seat],
        )
        for seat, figures in totals.items()
    ]
    return counted, sorted(rows, key=lambda row: -row.figure)
