"""The luck ledger: what each player could expect and got, the least likely rolls, and each die's faces."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from referee.engine.dice import Die
from referee.engine.narration import Line
from referee.history.chronicle import Passage

Hand = Literal["app", "table"]
HANDS: dict[Hand, str] = {"app": "The app's dice", "table": "Table dice"}

_FEWEST_ROLLS = 10
_FEWEST_EXPECTED = 5
_FLUKES = 5


@dataclass(slots=True)
class Account:
    """One owner's rolls with one kind of dice, in the game's own units."""

    owner: str
    hand: Hand
    rolls: int = 0
    expected: float = 0.0
    actual: float = 0.0
    squares: float = 0.0

    @property
    def balance(self) -> float:
        return self.actual - self.expected

    @property
    def deviations(self) -> float:
        """The balance over its standard error, which is estimated from these same rolls."""
        return self.balance / math.sqrt(self.squares) if self.squares else 0.0

    @property
    def verdict(self) -> str:
        if self.rolls < _FEWEST_ROLLS:
            return "Too few rolls to judge"
        if abs(self.deviations) < 1:
            return "About as expected"
        tail = math.erfc(abs(self.deviations) / math.sqrt(2)) / 2
        return f"{'Lucky' if self.balance > 0 else 'Unlucky'}: about {one_in(tail)}"


@dataclass(slots=True)
class Tally:
    """The faces that one kind of die has shown."""

    die: Die
    hand: Hand
    faces: Counter[int] = field(default_factory=Counter)

    @property
    def rolled(self) -> int:
        return self.faces.total()

    def classes(self) -> dict[str, tuple[int, float]]:
        """How often each face came up and how often it should have. A d100 is counted by tens."""
        found: dict[str, tuple[int, float]] = {}
        for face, sides in sorted(Counter(self.die.faces).items()):
            low = face - (face - 1) % 10
            label = f"{low}–{low + 9}" if self.die.sides == 100 else str(face)
            seen, due = found.get(label, (0, 0.0))
            found[label] = seen + self.faces[face], due + self.rolled * sides / self.die.sides
        return found

    @property
    def fairness(self) -> float | None:
        """The chance that a fair die strays this far, by Pearson's test; None if it is too soon to say."""
        classes = list(self.classes().values())
        if len(classes) < 2 or min(due for _, due in classes) < _FEWEST_EXPECTED:
            return None
        return chi_squared_tail(sum((seen - due) ** 2 / due for seen, due in classes), len(classes) - 1)

    @property
    def verdict(self) -> str:
        chance = self.fairness
        if chance is None:
            return "Too few rolls to judge."
        if chance >= 0.05:
            return f"Nothing odd: a fair die strays this far {min(chance, 0.99):.0%} of the time."
        odd = "Uneven, but it happens" if chance >= 0.001 else "Suspect"
        return f"{odd}: a fair die strays this far about {one_in(chance)} times."


@dataclass(slots=True)
class LuckLedger:
    accounts: list[Account]
    tallies: list[Tally]
    flukes: list[Line]
    """The least likely results."""
    rolls: int
    """How many results have a known chance. Among so many, some are bound to be rare."""


def luck_ledger(record: Iterable[Passage]) -> LuckLedger:
    """A roll that was undone and repeated counts once."""
    accounts: dict[tuple[str, Hand], Account] = {}
    tallies: dict[tuple[Die, Hand], Tally] = {}
    flukes = list[Line]()
    rolls = 0
    hand: Hand = "app"
    for passage in record:
        line = passage.line
        if passage.undone:
            continue
        # A line that gives only the luck follows the one with its dice.
        for throw in line.dice:
            hand = "app" if throw.source == "app" else "table"
            if throw.faces:
                tallies.setdefault((throw.die, hand), Tally(throw.die, hand)).faces.update(throw.faces)
        for luck in line.luck:
            account = accounts.setdefault((luck.owner, hand), Account(luck.owner, hand))
            account.rolls += 1
            account.expected += luck.expected
            account.actual += luck.actual
            account.squares += (luck.actual - luck.expected) ** 2
        if line.chance:
            rolls += 1
            if line.chance < 0.1:
                flukes = sorted([*flukes, line], key=lambda rare: rare.chance or 0)[:_FLUKES]
    return LuckLedger(
        sorted(accounts.values(), key=lambda account: (account.hand, -account.deviations)),
        sorted(tallies.values(), key=lambda tally: (tally.hand, tally.die.sides, -tally.rolled)),
        flukes,
        rolls,
    )


def one_in(chance: float) -> str:
    """
    >>> one_in(0.16), one_in(0.000437), one_in(0)
    ('1 in 6', '1 in 2,300', '1 in a million or more')
    """
    return "1 in a million or more" if chance < 1e-6 else f"1 in {float(f'{1 / chance:.2g}'):,.0f}"


def chi_squared_tail(statistic: float, freedom: int) -> float:
    """The chance of a statistic at least this large, by the closed form for whole degrees of freedom."""
    half = statistic / 2
    if half <= 0:
        return 1.0
    odd = freedom % 2 / 2
    terms = (
        math.exp((n + odd) * math.log(half) - half - math.lgamma(n + odd + 1)) for n in range(freedom // 2)
    )
    return min(1.0, sum(terms) + (math.erfc(math.sqrt(half)) if odd else 0.0))
