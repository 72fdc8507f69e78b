"""Perfect play in the attack phase: alpha-beta search over sets of regions held as bits.

Troops never change, so a region that can't be attacked now is *safe* for good, and one that safe
regions can beat by themselves is *doomed*. The rest are *contested*. Losing a region never helps its
owner, so a spare move is worth nothing, and a doomed region that threatens no contested one can be
counted and forgotten. What is left of a 20-region game is usually a handful of regions.
"""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import zip_longest

from referee.boards.model import Board
from referee.games.aggression.rules.combat import facing
from referee.games.aggression.settings import AggressionSettings
from referee.games.aggression.world import AggressionWorld, Holdings, Prospect

EFFORT = 250_000
"""How much one solver may search, in regions looked at. It isn't a time, so answers never vary."""
_DEEPEST = 150
_MOST_TO_SAMPLE = 48

_Fight = tuple[int, int, int]
"""The regions still at stake, the doomed among them, and the safe regions that still bear on them."""


class _TooLarge(Exception):
    pass


@dataclass(frozen=True, slots=True)
class Verdict:
    score: int
    """The first seat's final lead, in units that only the solver's own verdicts share."""
    exact: bool


def _bits(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


class Solver:
    """Solves one position and those that follow from it, each named by the regions `gone` since."""

    def __init__(
        self,
        board: Board,
        holdings: Holdings,
        seats: list[str],
        settings: AggressionSettings,
        effort: float = EFFORT,
    ) -> None:
        self._seats, self._combined, self._effort = seats, settings.combined, effort
        self._places = [place for place, held in holdings.items() if not held.struck]
        self._index = {place: i for i, place in enumerate(self._places)}
        self._troops = [holdings[place].troops for place in self._places]
        # Where troops break a tie, a region outweighs any difference in troops, and its own are added.
        self._region = 2 * sum(self._troops) + 1 if settings.tie == "most troops" else 1
        self._sides = [self._mask(p for p in self._places if holdings[p].owner == seat) for seat in seats]
        self._threats = [0] * len(self._places)
        self._victims = [0] * len(self._places)
        for target, place in enumerate(self._places):
            for origin in map(self._index.__getitem__, facing(board, holdings, place)):
                if self._combined or self._troops[origin] > self._troops[target]:
                    self._threats[target] |= 1 << origin
                    self._victims[origin] |= 1 << target
        self._sums: dict[int, int] = {}
        self._bounds: dict[tuple[_Fight, int], tuple[int, int]] = {}

    @classmethod
    def of(cls, world: AggressionWorld, effort: int = EFFORT) -> "Solver":
        return cls(world.board, world.holdings, world.seats, world.settings, effort)

    def solve(self, seat: str, gone: Iterable[str] = ()) -> int | None:
        """The score under best play with `seat` to move, or None if the position is too large."""
        side = self._seats.index(seat)
        settled, fight = self._survey(gone, side)
        try:
            score = settled + self._exactly(fight, side)
        except _TooLarge:
            return None
        return -score if side else score

    def judge(self, seat: str, gone: Iterable[str] = ()) -> Verdict:
        """The same, falling back on a guess."""
        gone = list(gone)
        if (score := self.solve(seat, gone)) is not None:
            return Verdict(score, exact=True)
        side = self._seats.index(seat)
        settled, fight = self._survey(gone, side)
        score = settled + self._guess(fight, side)[1]
        return Verdict(-score if side else score, exact=False)

    def line(self, seat: str, gone: Iterable[str] = ()) -> Iterator[str]:
        """The regions that fall under best play, or a guess at it, in order. A stuck seat is skipped."""
        side, gone = self._seats.index(seat), list(gone)
        alive, fight = self._alive(gone), self._survey(gone, side)[1]
        while fight[0]:
            target = self._best(fight, side)
            yield self._places[target]
            alive, fight, side = alive ^ 1 << target, self._strike(fight, side, target)[1], 1 - side
        # Only doomed regions are left to take, so the order no longer matters.
        left = ([i for i in _bits(alive & self._sides[s]) if self._falls(i, alive)] for s in (1 - side, side))
        for pair in zip_longest(*left):
            yield from (self._places[target] for target in pair if target is not None)

    def choose(self, seat: str, gone: Iterable[str] = ()) -> str:
        """A best attack, or a guess at one, for a seat that has an attack."""
        return next(self.line(seat, gone))

    def prospect(self, score: int, *, exact: bool = True) -> Prospect:
        winner = None if score == 0 else self._seats[score < 0]
        return Prospect(winner=winner, margin=round(abs(score) / self._region), exact=exact)

    def for_seat(self, seat: str, score: int) -> int:
        """A score turned so that more is better for this seat."""
        return score if seat == self._seats[0] else -score

    def _mask(self, places: Iterable[str]) -> int:
        return sum(1 << self._index[place] for place in places)

    def _alive(self, gone: Iterable[str]) -> int:
        return (1 << len(self._places)) - 1 - self._mask(gone)

    def _sum(self, mask: int) -> int:
        total = self._sums.get(mask)
        if total is None:
            total = self._sums[mask] = sum(self._troops[i] for i in _bits(mask))
        return total

    def _worth(self, mask: int) -> int:
        return mask.bit_count() if self._region == 1 else mask.bit_count() * self._region + self._sum(mask)

    def _falls(self, target: int, to: int) -> bool:
        threats = self._threats[target] & to
        return self._sum(threats) > self._troops[target] if self._combined else threats != 0

    def _survey(self, gone: Iterable[str], side: int) -> tuple[int, _Fight]:
        """A side's lead once the certain losses are counted, and the fight that remains."""
        alive = self._alive(gone)
        gain, fight = self._reduce(alive, 0, 0, alive, side)
        return self._worth(alive & self._sides[side]) - self._worth(alive & ~self._sides[side]) + gain, fight

    def _reduce(self, stake: int, doomed: int, safe: int, relieved: int, side: int) -> tuple[int, _Fight]:
        """Look again at the `relieved` regions, and count off whatever is now certain."""
        alive, exposed = stake | safe, 0
        for i in _bits(relieved & stake & ~doomed):
            if not self._falls(i, alive):
                stake ^= 1 << i
                safe |= 1 << i
                exposed |= self._victims[i]
        for i in _bits(exposed & stake & ~doomed):
            if self._falls(i, safe):
                doomed |= 1 << i
        armed = 0
        for i in _bits(stake & ~doomed):
            armed |= self._threats[i]
        idle, own = doomed & ~armed, self._sides[side]
        gain = self._worth(idle & ~own) - self._worth(idle & own) if idle else 0
        return gain, (stake ^ idle, doomed ^ idle, safe & armed)

    def _strike(self, fight: _Fight, side: int, target: int) -> tuple[int, _Fight]:
        stake, doomed, safe = fight
        bit = 1 << target
        gain, after = self._reduce(stake ^ bit, doomed & ~bit, safe, self._victims[target], side)
        return gain + self._worth(bit), after

    def _moves(self, fight: _Fight, side: int) -> list[int]:
        """The attacks worth trying, the most urgent first."""
        stake, doomed, _ = fight
        contested, threats, victims = stake & ~doomed, self._threats, self._victims
        ranked = []
        for target in _bits(stake & ~self._sides[side]):
            urgency = 1 / (threats[target] & stake).bit_count() if contested >> target & 1 else 0.0
            for own in _bits(victims[target] & contested):
                urgency += (1 + (victims[own] & contested).bit_count() / 2) / (
                    threats[own] & stake
                ).bit_count()
            ranked.append((-urgency, target))
        ranked.sort()
        moves: list[int] = []
        for _, target in ranked:
            # A doomed region can wait for one that threatens all that it does.
            reach = victims[target] & contested
            if not doomed >> target & 1 or not any(
                reach & victims[other] == reach
                and (not self._combined or self._troops[other] >= self._troops[target])
                for other in moves
            ):
                moves.append(target)
        return moves

    def _best(self, fight: _Fight, side: int) -> int:
        moves = self._moves(fight, side)
        try:
            goal = self._exactly(fight, side)
        except _TooLarge:
            return moves[0] if fight[0].bit_count() > _MOST_TO_SAMPLE else self._guess(fight, side)[0]
        # The hard part is done, and a solved position's line must not tail off into guesses.
        effort, self._effort = self._effort, math.inf
        for target in moves:
            gain, after = self._strike(fight, side, target)
            if gain - self._search(after, 1 - side, gain - goal + 1) >= goal:
                break
        self._exactly(after, 1 - side)
        self._effort = effort
        return target

    def _exactly(self, fight: _Fight, side: int) -> int:
        """What the side to move gains from a fight, found by halving the range that it could lie in."""
        if fight[0].bit_count() > _DEEPEST:
            raise _TooLarge
        low, high = self._known(fight, side)
        while low < high:
            goal = (low + high + 1) // 2
            found = self._search(fight, side, goal)
            low, high = (found, high) if found >= goal else (low, found)
        return low

    def _known(self, fight: _Fight, side: int) -> tuple[int, int]:
        if known := self._bounds.get((fight, side)):
            return known
        stake, doomed, _ = fight
        own, worth = self._sides[side], self._worth
        return worth(doomed & ~own) - worth(stake & own), worth(stake & ~own) - worth(doomed & own)

    def _search(self, fight: _Fight, side: int, goal: int) -> int:
        """A lower bound on the mover's gain if it reaches `goal`, and an upper bound if it doesn't."""
        low, high = self._known(fight, side)
        if low >= goal:
            return low
        if high < goal:
            return high
        size, best = fight[0].bit_count(), low
        for target in self._moves(fight, side):
            self._effort -= size
            if self._effort < 0:
                raise _TooLarge
            gain, after = self._strike(fight, side, target)
            best = max(best, gain - self._search(after, 1 - side, gain - goal + 1))
            if best >= goal:
                break
        self._bounds[fight, side] = (best, high) if best >= goal else (low, best)
        return best

    def _guess(self, fight: _Fight, side: int) -> tuple[int, int]:
        """The attack that does best if both sides then make the most urgent one each time, and its gain."""
        moves = self._moves(fight, side)[: 1 if fight[0].bit_count() > _MOST_TO_SAMPLE else None]
        return max(((move, self._rush(fight, side, move)) for move in moves), key=lambda tried: tried[1])

    def _rush(self, fight: _Fight, side: int, target: int) -> int:
        total, sign = 0, 1
        while True:
            gain, fight = self._strike(fight, side, target)
            total += sign * gain
            if not fight[0]:
                return total
            side, sign = 1 - side, -sign
            target = self._moves(fight, side)[0]
