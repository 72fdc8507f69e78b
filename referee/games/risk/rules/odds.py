"""The chances of a battle fought to the end.

Every hit costs one point of strength and the standing order fixes who takes it, so a side's dice depend
on its strength alone. A battle is then a walk on a grid of two strengths, which is summed exactly.
In a raid, the walk also ends wherever the garrison is down to one piece.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import combinations_with_replacement
from math import comb, sqrt
from statistics import NormalDist
from typing import Literal

from referee.engine.errors import RuleError
from referee.engine.estimates import margin_of_error
from referee.engine.odds import Odds
from referee.games.risk.rules.armies import alike, read_army
from referee.games.risk.rules.combat import (
    First,
    Ranks,
    Terms,
    best_first,
    next_victim,
    pairs_won,
    strike,
    terms,
)
from referee.games.risk.rules.pieces import Force
from referee.games.risk.settings import RiskSettings

MOST_EXACT_PAIRS = 3
_MOST_EXACT_STATES = 250_000
_MOST_DICE_TOLD_APART = 100
_RUNS, _FEWEST_RUNS, _MOST_WORK = 1_000, 20, 150_000
_ORDERS: dict[First, str] = {"infantry": "infantry, then cavalry", "cavalry": "cavalry, then infantry"}


@dataclass(slots=True)
class Ladder:
    """One side: its dice and pairs at each strength from 0 up, and its general's bonus."""

    rungs: list[tuple[int, int]]
    bonus: int = 0
    breaks: frozenset[int] = frozenset()
    """The strengths at which an exchange leaves it beaten, though not destroyed."""


@dataclass(frozen=True, slots=True)
class Garrison:
    """The side of a raid that must retreat once it is down to one piece (22, V25)."""

    side: int
    needs_a_loss: bool = True
    first: First = "infantry"
    """Its standing order, which decides what its last piece is."""


def asked_odds(
    attack: str,
    defend: str,
    *,
    arctic: bool = False,
    raid: Literal["attacker", "defender"] | None = None,
    settings: RiskSettings | None = None,
) -> Odds:
    """The odds for two armies in words. The attacker's lists only the pieces engaged.

    `raid` names the raiders' side, in a fight inside a raided territory.

    >>> round(asked_odds("10", "5 infantry", arctic=True).attacker, 4)
    0.3272
    >>> round(asked_odds("5", "1 cavalry", raid="defender").attacker, 4)
    0.4576
    """
    settings = settings or RiskSettings()
    sides = Ranks(read_army(attack, settings)), Ranks(read_army(defend, settings))
    garrison = None
    if raid:
        garrison = Garrison(int(raid == "attacker"), settings.retreat_needs_a_loss)
        raiders = sides[1 - garrison.side]
        if arctic:
            raise RuleError("V52", "There are no raids in the Arctic.")
        if raiders.infantry or raiders.guns:
            raise RuleError("13", f"Raiders are cavalry or a general, and the {raid} has other pieces.")
    ground = terms(settings, arctic=arctic, guns_on_raiders=raid == "defender")
    return battle_odds(sides, ground, settings.general_bonus, garrison)


def battle_odds(
    sides: tuple[Ranks, Ranks], ground: Terms, bonus: int, garrison: Garrison | None = None
) -> Odds:
    ladders = [_ladder(ranks, side, ground, bonus) for side, ranks in enumerate(sides)]
    policy = [f"To the end, losing {_ORDERS[garrison.first if garrison else 'infantry']}, then cannon"]
    if garrison:
        breaks = _lone_strengths(sides[garrison.side], garrison)
        ladders[garrison.side] = replace(ladders[garrison.side], breaks=breaks)
        policy.append("a garrison down to one piece is forced out")
    attack, defence = ladders
    if attack.bonus or defence.bonus:
        policy.append(f"a general adds {bonus}")
    return _odds(attack, defence, ground.attacker_loss, "; ".join(policy) + ".")


def _lone_strengths(ranks: Ranks, garrison: Garrison) -> frozenset[int]:
    """Each strength at which a garrison is forced out. A gun that breaks is many pieces again."""
    # Two of each kind come to the same last pieces as any greater number.
    pieces = [piece.model_copy() for group in alike(ranks.force.pieces).values() for piece in group[:2]]
    left = replace(ranks, force=Force(infantry=min(2, ranks.infantry), pieces=pieces))
    lone = set()
    while left.strength:
        if left.force.figures == 1:
            lone.add(left.strength)
        strike(left.force, next_victim(left, garrison.first), {})
    return frozenset(lone - {ranks.strength} if garrison.needs_a_loss else lone)


def gunnery_odds(sides: tuple[Ranks, Ranks], bonus: int) -> Odds:
    """Survivors are counted in guns."""
    attack, defence = (Ladder([(n, n) for n in range(r.guns + 1)], bonus * r.led) for r in sides)
    return _odds(attack, defence, 1, "To the last gun; survivors are counted in guns.")


def catch_chance(bonuses: tuple[int, int]) -> float:
    """That a warship sinks a transport, with ties rolled again (90, V82).

    >>> round(catch_chance((0, 0)), 3), round(catch_chance((1, 0)), 3)
    (0.5, 0.677)
    """
    higher = exchange_chances(1, 1, 1, bonuses)[1]
    lower = exchange_chances(1, 1, 1, (bonuses[1], bonuses[0]))[1]
    return higher / (higher + lower)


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
    # While either side has a chance, rounding must not make the other certain.
    most = 1 - 1e-10 if attackers and defenders else 1.0
    wins, holds = min(most, sum(attackers.values())), min(most, sum(defenders.values()))
    return Odds(wins, holds, neither, attackers, defenders, policy, error)


def _summed(
    attack: Ladder, defence: Ladder, attacker_loss: int
) -> tuple[dict[int, float], dict[int, float], float]:
    bonuses, most = (attack.bonus, defence.bonus), len(defence.rungs) - 1
    grid = [[0.0] * (most + 1) for _ in attack.rungs]
    # The first exchange is fought even by a garrison that is forced out after it.
    (dice, reach), (against, their_reach) = attack.rungs[-1], defence.rungs[-1]
    pairs = min(reach, their_reach)
    for won, chance in enumerate(exchange_chances(dice, against, pairs, bonuses)):
        grid[max(0, len(grid) - 1 - (pairs - won) * attacker_loss)][most - won] += chance
    stretches: list[tuple[tuple[int, int], list[int]]] = []
    for d in range(most, 0, -1):
        if d in defence.breaks:
            continue
        if not stretches or stretches[-1][0] != defence.rungs[d]:
            stretches.append((defence.rungs[d], []))
        stretches[-1][1].append(d)
    for a in range(len(grid) - 1, 0, -1):
        if a in attack.breaks:
            continue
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
    # A garrison that destroys the raiders stays, however little is left of it.
    attackers = {a: row[0] + sum(row[d] for d in defence.breaks) for a, row in enumerate(grid) if a}
    defenders = {d: grid[0][d] + sum(grid[a][d] for a in attack.breaks) for d in range(1, most + 1)}
    return _possible(attackers), _possible(defenders), grid[0][0]


def _possible(chances: dict[int, float]) -> dict[int, float]:
    return {strength: chance for strength, chance in chances.items() if chance}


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
    floors = max(attack.breaks, default=0), max(defence.breaks, default=0)
    work = 0
    for run in range(_RUNS):
        if work > _MOST_WORK and run >= _FEWEST_RUNS:
            return
        a, d = len(attack.rungs) - 1, len(defence.rungs) - 1
        while a and d:
            (dice, reach), (against, their_reach) = attack.rungs[a], defence.rungs[d]
            pairs = min(reach, their_reach)
            leap = min((a - floors[0]) // attacker_loss, d - floors[1]) // (4 * pairs)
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
            if a and d:
                a, d = 0 if a in attack.breaks else a, 0 if d in defence.breaks else d
        yield a, d
