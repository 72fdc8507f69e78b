"""The chances of a clash, an invasion or a mass invasion fought to the end."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from hashlib import shake_128
from itertools import product

from referee.engine.errors import Refusal
from referee.engine.estimates import margin_of_error
from referee.engine.odds import Odds
from referee.engine.world import MOST_UNITS
from referee.games.concurrent.rules.combat import beats, chance_of, chances_of_lowest, invasion_losses, stake
from referee.games.concurrent.rules.dice import bands, die_of
from referee.games.concurrent.settings import DEFAULTS, ConcurrentSettings

MOST_COLUMNS = 50

# Work is counted in steps and never timed, so the same battle always gets the same answer.
AT_A_GLANCE = 40_000
IN_A_FORM = 250_000
ON_REQUEST = 8_000_000

POLICY = "Fought to the end. The weakest die in the battle sets each loss."

Columns = tuple[int, ...]


def asked_odds(
    attacks: list[int], defend: int, *, clash: bool = False, settings: ConcurrentSettings | None = None
) -> Odds:
    """
    >>> round(asked_odds([10], 10).attacker, 3)
    0.699
    """
    if not 1 <= len(attacks) <= MOST_COLUMNS:
        raise Refusal(f"A battle has 1 to {MOST_COLUMNS} attacking columns, not {len(attacks)}.")
    if clash and len(attacks) > 1:
        raise Refusal("A clash is between two columns, so it takes just one attacking army.")
    for units in (*attacks, defend):
        if not 1 <= units <= MOST_UNITS:
            raise Refusal(f"An army has 1 to {MOST_UNITS:,} units, not {units}.")
    return battle_odds(settings or DEFAULTS, attacks, defend, clash=clash, work=ON_REQUEST)


def battle_odds(
    settings: ConcurrentSettings,
    columns: Sequence[int],
    garrison: int,
    *,
    clash: bool = False,
    work: int = IN_A_FORM,
) -> Odds:
    """Exact where that takes no more than `work`, and otherwise an estimate that takes about as much."""
    return exact_odds(settings, columns, garrison, clash=clash, work=work) or estimated_odds(
        settings, columns, garrison, clash=clash, work=work
    )


def _ranks(settings: ConcurrentSettings, most: int, *, garrison: bool) -> list[int]:
    """The rank of every size of army up to `most`."""
    ranks = [0] * (most + 1)
    for rank, least in bands(settings, garrison=garrison).items():
        ranks[least:] = [rank] * (most + 1 - least)
    return ranks


def exact_odds(
    settings: ConcurrentSettings, columns: Sequence[int], garrison: int, *, clash: bool = False, work: int
) -> Odds | None:
    """Carry the chance of each position forward, from the biggest armies down. None if it is too much work.

    A row holds the chance of each size of garrison while the columns have one set of sizes. A garrison
    that is wiped out lands on index 0 or below, and so in the spare cells at the row's end.
    """
    column_rank = _ranks(settings, max(columns), garrison=False)
    garrison_rank = _ranks(settings, garrison, garrison=not clash)
    width = garrison + 1 + max(settings.losses) * len(columns)
    by_total: defaultdict[int, dict[Columns, list[float]]] = defaultdict(dict)
    chances: dict[tuple[Columns, int], list[float]] = {}
    patterns: dict[tuple[int, int], list[tuple[list[int], int]]] = {}

    def row_of(sizes: Columns) -> list[float]:
        rows = by_total[sum(sizes)]
        return rows.get(sizes) or rows.setdefault(sizes, [0.0] * width)

    def ways_on(sizes: Columns, at_stake: int) -> list[tuple[list[float], int]]:
        """For each way in which a roll can fall, the row that it leads to and the garrison's loss."""
        key = len(sizes), at_stake
        if key not in patterns:
            patterns[key] = [invasion_losses(won, at_stake) for won in _falls(len(sizes))]
        return [
            (row_of(tuple(sorted([n - less for n, less in zip(sizes, lost, strict=True) if n > less]))), fall)
            for lost, fall in patterns[key]
        ]

    row_of(tuple(sorted(columns)))[garrison] = 1.0
    attacker_left: defaultdict[int, float] = defaultdict(float)
    for total in range(sum(columns), 0, -1):
        for sizes, row in by_total.get(total, {}).items():
            ranks, falls = tuple([column_rank[n] for n in sizes]), 1 << len(sizes)
            against = at_stake = 0
            work -= width
            for left in range(garrison, 0, -1):
                if not (here := row[left]):
                    continue
                if garrison_rank[left] != against:
                    against = garrison_rank[left]
                    work -= 20 + (0 if (ranks, against) in chances else 100 * falls * len(sizes))
                    if work < 0:
                        return None
                    if (ranks, against) not in chances:
                        chances[ranks, against] = _chances(settings, ranks, against, clash=clash)
                    if at_stake != (at_stake := stake(settings, (*ranks, against))):
                        onward = ways_on(sizes, at_stake)
                        work -= 20 * falls
                    moves = list(zip(chances[ranks, against], onward, strict=True))
                for chance, (after, fall) in moves:
                    after[left - fall] += here * chance
                work -= 2 * falls
            if taken := row[0] + sum(row[garrison + 1 :]):
                attacker_left[total] += taken
        by_total.pop(total, None)
    held = {left: chance for left, chance in enumerate(row_of(())[: garrison + 1]) if chance}
    taken_with = dict(sorted(attacker_left.items()))
    return Odds(
        min(1.0, sum(taken_with.values())), min(1.0, sum(held.values())), 0.0, taken_with, held, POLICY
    )


def _falls(columns: int) -> list[tuple[bool, ...]]:
    """Every way in which a roll can fall: which columns win."""
    return list(product((True, False), repeat=columns))


def _chances(settings: ConcurrentSettings, ranks: Columns, against: int, *, clash: bool) -> list[float]:
    dice = tuple(die_of(rank, settings) for rank in ranks)
    theirs = die_of(against, settings)
    if clash:
        return list(chances_of_lowest((theirs, *dice)))
    return [chance_of(won, dice, theirs, beats(settings)) for won in _falls(len(ranks))]


class _FixedThrows:
    """A fixed, well-mixed run of throws, so that an estimate doesn't waver from one tap to the next."""

    _UNEVEN = bytes(range(252, 256))

    def __init__(self, settings: ConcurrentSettings, seed: str) -> None:
        self._seed = seed
        self._faces = {rank: bytes(die_of(rank, settings).faces * 22)[:256] for rank in range(1, 6)}
        self._bytes, self._at, self._reel = b"", 0, 0

    def throw(self, rank: int, times: int) -> bytes:
        if self._at + times > len(self._bytes):
            self._reel += 1
            reel = shake_128(f"{self._seed}/{self._reel}".encode()).digest(1 << 16)
            self._bytes = reel.translate(None, self._UNEVEN)
            self._at = 0
        self._at += times
        return self._bytes[self._at - times : self._at].translate(self._faces[rank])


def estimated_odds(
    settings: ConcurrentSettings, columns: Sequence[int], garrison: int, *, clash: bool = False, work: int
) -> Odds:
    """Fight the battle over and over. Rolls are thrown in runs too short for any die to change."""
    column_rank = _ranks(settings, max(columns), garrison=False)
    garrison_rank = _ranks(settings, garrison, garrison=not clash)
    column_least, garrison_least = bands(settings), bands(settings, garrison=not clash)
    throws, wins = _FixedThrows(settings, f"{sorted(columns)}/{garrison}"), beats(settings)
    taken: Counter[int] = Counter()
    held: Counter[int] = Counter()
    fights = 0
    while work > 0:
        sizes, left = list(columns), garrison
        while sizes and left > 0:
            ranks, against = [column_rank[n] for n in sizes], garrison_rank[left]
            at_stake = stake(settings, (*ranks, against))
            spare = min([n - column_least[rank] for n, rank in zip(sizes, ranks, strict=True)])
            run = min(spare, (left - garrison_least[against]) // len(sizes)) // at_stake + 1
            theirs, survivors = throws.throw(against, run), []
            for units, rank in zip(sizes, ranks, strict=True):
                ours = throws.throw(rank, run)
                won = sum(map(int.__gt__ if clash else wins, ours, theirs))
                lost = sum(map(int.__lt__, ours, theirs)) if clash else run - won
                left -= won * at_stake
                if units > lost * at_stake:
                    survivors.append(units - lost * at_stake)
            work -= 30 + len(sizes) * (15 + run * (1 + 2 * clash))
            sizes = survivors
        fights += 1
        if sizes:
            taken[sum(sizes)] += 1
        else:
            held[left] += 1
    error = margin_of_error(taken.total(), fights)
    ours_left, theirs_left = ({n: side[n] / fights for n in sorted(side)} for side in (taken, held))
    return Odds(taken.total() / fights, held.total() / fights, 0.0, ours_left, theirs_left, POLICY, error)
