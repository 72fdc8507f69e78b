"""The chances of a battle fought to the end.

Every hit costs one point of strength and the standing order fixes who takes it, so a side's dice depend
on its strength alone. A battle is then a walk on a grid of two strengths, which is summed exactly.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import combinations_with_replacement
from math import comb, sqrt
from statistics import NormalDist

from referee.engine.estimates import margin_of_error
from referee.engine.odds import Odds
from referee.games.risk.armies import read_army
from referee.games.risk.combat import Ranks, Terms, best_first, next_victim, pairs_won, strike, terms
from referee.games.risk.pieces import Force
from referee.games.risk.settings import RiskSettings

MOST_EXACT_PAIRS = 3
_MOST_EXACT_STATES = 250_000
_MOST_DICE_TOLD_APART = 100
_RUNS, _FEWEST_RUNS, _MOST_WORK = 1_000, 20, 150_000
_POLICY = "To the end, losing infantry, then cavalry, then cannon"


@dataclass(slots=True)
class Ladder:
    """One side: its dice and pairs at each strength from 0 up, and its general's bonus."""

    rungs: list[tuple[int, int]]
    bonus: int = 0


def asked_odds(
    attack: str, defend: str, *, arctic: bool = False, settings: RiskSettings | None = None
) -> Odds:
    """The odds for two armies in words. The attacker's lists only the pieces engaged.

    >>> round(asked_odds("10", "5 infantry", arctic=True).attacker, 4)
    0.3272
    """
    settings = settings or RiskSettings()
    sides = Ranks(read_army(attack, settings)), Ranks(read_army(defend, settings))
    return battle_odds(sides, terms(settings, arctic=arctic), settings.general_bonus)


def battle_odds(sides: tuple[Ranks, Ranks], ground: Terms, bonus: int) -> Odds:
    attack, defence = (_ladder(ranks, side, ground, bonus) for side, ranks in enumerate(sides))
    policy = _POLICY + (f"; a general adds {bonus}." if attack.bonus or defence.bonus else ".")
    return _odds(attack, defence, ground.attacker_loss, policy)


def gunnery_odds(sides: tuple[Ranks, Ranks], bonus: int) -> Odds:
    """Survivors are counted in guns."""
    attack, defence = (Ladder([(n, n) for n in range(r.guns + 1)], bonus * r.led) for r in sides)
    return _odds(attack, defence, 1, "To the last gun; survivors are counted in guns.")


def _ladder(ranks: Ranks, side: int, ground: Terms, bonus: int) -> Ladder:
    # Horsemen without a report roll and fall just as infantry do.
    others = [piece.model_copy() for piece in ranks.pieces if piece.kind != "cavalry" or piece.reports]
    left = Ranks(Force(pieces=others))
    strength, guns = ranks.strength, ranks.guns
    spare = strength - left.strength
    rungs = []
    while strength:
        rungs.append(ground.dice(side, strength, guns))
        strength -= 1
        if spare:
            spare -= 1
        elif piece := next_victim(left):
            guns -= piece.kind == "cannon"
            strike(left.force, piece, {})
            spare, left.force.infantry = left.force.infantry, 0
    return Ladder([(0, 0), *reversed(rungs)], bonus * ranks.led)


@cache
def _hands(pairs: int) -> list[tuple[int, ...]]:
    return list(combinations_with_replacement(range(6, 0, -1), pairs))


@lru_cache(1024)
def _best(dice: int, pairs: int) -> list[float]:
    """The chance of each hand being the best `pairs` of so many dice."""
    chances = []
    for hand in _hands(pairs):
        lowest, free, ways = hand[-1], dice, 1
        for face, count in Counter(hand).items():
            if face > lowest:
                ways *= comb(free, count)
                free -= count
        # The rest show the hand's lowest face or less, and enough of them show exactly that.
        too_few = sum(comb(free, n) * (lowest - 1) ** (free - n) for n in range(hand.count(lowest)))
        chances.append(ways * (lowest**free - too_few) / 6**dice)
    return chances


@cache
def _verdicts(pairs: int, bonuses: tuple[int, int]) -> list[list[int]]:
    attacks, defences = ([best_first(hand, bonus) for hand in _hands(pairs)] for bonus in bonuses)
    return [[pairs_won(attack, defence, pairs) for attack in attacks] for defence in defences]


@lru_cache(1024)
def _against_each_hand(dice: int, pairs: int, bonuses: tuple[int, int]) -> list[list[float]]:
    rows = []
    for verdicts in _verdicts(pairs, bonuses):
        row = [0.0] * (pairs + 1)
        for won, chance in zip(verdicts, _best(dice, pairs), strict=True):
            row[won] += chance
        rows.append(row)
    return rows


@lru_cache(16_384)
def exchange_chances(attack: int, defence: int, pairs: int, bonuses: tuple[int, int]) -> tuple[float, ...]:
    """The chance that the attacker wins none of the pairs, one, two...

    >>> [round(chance * 7776) for chance in exchange_chances(3, 2, 2, (0, 0))]
    [2275, 2611, 2890]
    """
    rows = list(zip(_against_each_hand(attack, pairs, bonuses), _best(defence, pairs), strict=True))
    return tuple(sum([row[won] * chance for row, chance in rows]) for won in range(pairs + 1))


def _odds(attack: Ladder, defence: Ladder, attacker_loss: int, policy: str) -> Odds:
    pairs = min(attack.rungs[-1][1], defence.rungs[-1][1])
    error = 0.0
    if pairs <= MOST_EXACT_PAIRS and len(attack.rungs) * len(defence.rungs) <= _MOST_EXACT_STATES:
        attackers, defenders, neither = _summed(attack, defence, attacker_loss)
    else:
        ends = Counter(_sampled(attack, defence, attacker_loss))
        runs = ends.total()
        attackers = {a: n / runs for (a, _), n in sorted(ends.items()) if a}
        defenders = {d: n / runs for (_, d), n in sorted(ends.items()) if d}
        neither = ends[0, 0] / runs
        error = margin_of_error(sum(attackers.values()) * runs, runs)
    wins, holds = min(1.0, sum(attackers.values())), min(1.0, sum(defenders.values()))
    return Odds(wins, holds, neither, attackers, defenders, policy, error)


def _summed(
    attack: Ladder, defence: Ladder, attacker_loss: int
) -> tuple[dict[int, float], dict[int, float], float]:
    bonuses, most = (attack.bonus, defence.bonus), len(defence.rungs) - 1
    grid = [[0.0] * (most + 1) for _ in attack.rungs]
    grid[-1][most] = 1.0
    stretches: list[tuple[tuple[int, int], list[int]]] = []
    for d in range(most, 0, -1):
        if not stretches or stretches[-1][0] != defence.rungs[d]:
            stretches.append((defence.rungs[d], []))
        stretches[-1][1].append(d)
    for a in range(len(grid) - 1, 0, -1):
        row, (dice, reach) = grid[a], attack.rungs[a]
        for (against, their_reach), strengths in stretches:
            pairs = min(reach, their_reach)
            chances = exchange_chances(dice, against, pairs, bonuses)
            rows = [grid[max(0, a - (pairs - won) * attacker_loss)] for won in range(pairs + 1)]
            if pairs == 2:
                # Nearly all of a long battle, so it is spelled out.
                (lose, split, win), worst, middle = chances, rows[0], rows[1]
                for d in strengths:
                    if here := row[d]:
                        worst[d] += here * lose
                        middle[d - 1] += here * split
                        row[d - 2] += here * win
            else:
                for d in strengths:
                    if here := row[d]:
                        for won, chance in enumerate(chances):
                            rows[won][d - won] += here * chance
    attackers = {a: row[0] for a, row in enumerate(grid) if a and row[0]}
    return attackers, {d: chance for d, chance in enumerate(grid[0]) if d and chance}, grid[0][0]


def _fractions() -> Iterator[float]:
    """Knuth's 64-bit congruential sequence, so that the same question always gets the same estimate."""
    state = 1
    while True:
        state = (state * 6364136223846793005 + 1442695040888963407) & 0xFFFFFFFFFFFFFFFF
        yield ((state >> 12) + 0.5) / 2**52


@lru_cache(16_384)
def _mean_and_spread(attack: int, defence: int, pairs: int, bonuses: tuple[int, int]) -> tuple[float, float]:
    chances = exchange_chances(attack, defence, pairs, bonuses)
    mean = sum(won * chance for won, chance in enumerate(chances))
    return mean, sqrt(sum((won - mean) ** 2 * chance for won, chance in enumerate(chances)))


def _sampled(attack: Ladder, defence: Ladder, attacker_loss: int) -> Iterator[tuple[int, int]]:
    """The end of each of many battles. Long runs of exchanges are taken in one normally distributed leap."""
    fractions, normal, bonuses = _fractions(), NormalDist().inv_cdf, (attack.bonus, defence.bonus)
    work = 0
    for run in range(_RUNS):
        if work > _MOST_WORK and run >= _FEWEST_RUNS:
            return
        a, d = len(attack.rungs) - 1, len(defence.rungs) - 1
        while a and d:
            (dice, reach), (against, their_reach) = attack.rungs[a], defence.rungs[d]
            pairs = min(reach, their_reach)
            leap = min(a // attacker_loss, d) // (4 * pairs)
            if leap > 1 and pairs <= MOST_EXACT_PAIRS:
                # The dice are those of halfway through the leap.
                dice = min(attack.rungs[a - leap * pairs * attacker_loss // 4][0], _MOST_DICE_TOLD_APART)
                against = min(defence.rungs[d - leap * pairs // 4][0], _MOST_DICE_TOLD_APART)
                mean, spread = _mean_and_spread(dice, against, pairs, bonuses)
                pairs *= leap
                won = min(pairs, max(0, round(leap * mean + sqrt(leap) * spread * normal(next(fractions)))))
                work += 1
            else:
                faces = [int(next(fractions) * 6) + 1 for _ in range(dice + against)]
                won = pairs_won(
                    best_first(faces[:dice], attack.bonus), best_first(faces[dice:], defence.bonus), pairs
                )
                work += len(faces)
            a, d = max(0, a - (pairs - won) * attacker_loss), d - won
        yield a, d
