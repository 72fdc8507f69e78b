"""What a run of bot games shows, and how sure that is."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import NormalDist, median

_Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True, slots=True)
class Outcome:
    winners: list[str] | None
    """Empty for a draw, and None if the game didn't end by its rules."""
    turns: int
    habits: dict[str, str]
    homes: dict[str, str]

    def credit(self, seat: str) -> float:
        """A shared win is split."""
        return 1 / len(self.winners) if self.winners and seat in self.winners else 0.0


@dataclass(frozen=True, slots=True)
class Share:
    """How often one seat, habit or home won."""

    name: str
    title: str
    wins: float
    games: int

    @property
    def rate(self) -> float:
        return self.wins / self.games if self.games else 0.0

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval, which stays honest for few games and for rates near 0 or 1.

        >>> [round(end, 3) for end in Share("red", "Red", 250, 1000).interval]
        [0.224, 0.278]
        """
        if not self.games:
            return 0.0, 1.0
        rate, slack = self.rate, _Z * _Z / self.games
        middle = (rate + slack / 2) / (1 + slack)
        half = math.sqrt(slack * rate * (1 - rate) + slack * slack / 4) / (1 + slack)
        return max(0.0, min(rate, middle - half)), min(1.0, max(rate, middle + half))


@dataclass(frozen=True, slots=True)
class Findings:
    games: int
    finished: int
    draws: int
    by_seat: list[Share]
    by_habit: list[Share]
    by_home: list[Share]
    lengths: dict[int, int]
    """How many finished games lasted each number of turns."""

    @property
    def fair_share(self) -> float:
        """What each would win if seat, habit and home made no difference."""
        return (1 - self.draws / max(1, self.finished)) / len(self.by_seat)

    @property
    def median_turns(self) -> float:
        return median(Counter(self.lengths).elements()) if self.lengths else 0

    def verdict(self, share: Share) -> str:
        """ "strong" or "weak" if a fair share lies outside the interval, and otherwise nothing."""
        low, high = share.interval
        return "strong" if low > self.fair_share else "weak" if high < self.fair_share else ""


def tally(outcomes: Sequence[Outcome], seats: Sequence[str], habits: Mapping[str, str]) -> Findings:
    """Rates are out of the finished games in which that seat, habit or home took part."""
    finished = [outcome for outcome in outcomes if outcome.winners is not None]

    def share(name: str, title: str, credits: list[float]) -> Share:
        return Share(name, title, math.fsum(credits), len(credits))

    by_habit: dict[str, list[float]] = {habit: [] for habit in habits}
    by_home: dict[str, list[float]] = {}
    for outcome in finished:
        for seat, habit in outcome.habits.items():
            by_habit[habit].append(outcome.credit(seat))
        for seat, home in outcome.homes.items():
            by_home.setdefault(home, []).append(outcome.credit(seat))
    return Findings(
        games=len(outcomes),
        finished=len(finished),
        draws=sum(not outcome.winners for outcome in finished),
        by_seat=[share(seat, seat.title(), [outcome.credit(seat) for outcome in finished]) for seat in seats],
        by_habit=[share(habit, habits[habit], credits) for habit, credits in by_habit.items()],
        by_home=[share(home, home, by_home[home]) for home in sorted(by_home)],
        lengths=dict(sorted(Counter(outcome.turns for outcome in finished).items())),
    )
