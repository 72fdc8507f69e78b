"""Concurrent's odds from cold caches, beside sampling 200 fights through the same dice.

python -m benchmarks.concurrent_odds
"""

import time
from collections.abc import Callable
from functools import partial
from random import Random

from referee.engine.odds import Odds
from referee.games.concurrent.rules import combat
from referee.games.concurrent.rules.dice import die_of, rank_of
from referee.games.concurrent.rules.odds import IN_A_FORM, ON_REQUEST, battle_odds
from referee.games.concurrent.settings import DEFAULTS

BATTLES = [
    ([100], 100, False, IN_A_FORM, 50),
    ([100], 100, True, IN_A_FORM, 50),
    ([99], 98, False, IN_A_FORM, 50),
    ([30, 20, 10], 40, False, ON_REQUEST, 500),
    ([30, 20, 10], 40, False, IN_A_FORM, 50),
    ([50] * 6, 250, False, IN_A_FORM, 50),
    ([1] * 20, 10, False, IN_A_FORM, 50),
    ([9999], 9999, True, IN_A_FORM, 50),
]
"""Columns, garrison, whether it is a clash, the work allowed, and the target in milliseconds."""


def sampled(columns: list[int], garrison: int, clash: bool, fights: int = 200) -> Odds:
    random, taken = Random(0), 0
    dice = {rank: die_of(rank).faces for rank in range(1, 6)}
    ranks = [0] + [rank_of(units) for units in range(1, max(*columns, garrison) + 1)]
    for _ in range(fights):
        sizes, left = columns, garrison
        while sizes and left > 0:
            stake = combat.stake(DEFAULTS, [ranks[units] for units in (*sizes, left)])
            against = random.choice(dice[ranks[left]])
            faces = [random.choice(dice[ranks[units]]) for units in sizes]
            if not clash or faces != [against]:
                lost, fall = combat.invasion_losses([face >= against for face in faces], stake)
                sizes, left = [n - less for n, less in zip(sizes, lost, strict=True) if n > less], left - fall
        taken += bool(sizes)
    return Odds(taken / fights, 1 - taken / fights)


def cold(work: Callable[[], Odds], runs: int) -> tuple[float, Odds]:
    """The best of some runs, in milliseconds of CPU."""
    times = []
    for _ in range(runs):
        for cached in (combat._ways, combat.chance_of, combat.chances_of_lowest):
            cached.cache_clear()
        start = time.process_time()
        odds = work()
        times.append(time.process_time() - start)
    return 1000 * min(times), odds


def main() -> None:
    print(f"{'Battle':<38}{'Attacker':>22}{'ms':>8}{'target':>8}{'200 fights':>12}{'ms':>8}")
    for columns, garrison, clash, work, target in BATTLES:
        ms, odds = cold(partial(battle_odds, DEFAULTS, columns, garrison, clash=clash, work=work), 3)
        baseline_ms, baseline = cold(partial(sampled, columns, garrison, clash), 1)
        sizes = f"{len(columns)} × {columns[0]}" if len(columns) > 3 else ", ".join(map(str, columns))
        name = f"{sizes} {'clash with' if clash else 'invade'} {garrison}"
        name += ", in a form" if work == IN_A_FORM else ""
        answer = f"{odds.attacker:.2%} " + ("exact" if odds.exact else f"± {odds.error:.1%}")
        print(f"{name:<38}{answer:>22}{ms:>8.1f}{target:>8}{baseline.attacker:>12.1%}{baseline_ms:>8.1f}")


if __name__ == "__main__":
    main()
