"""Risk's exact odds from cold caches, beside icepool's.

python -m benchmarks.risk_odds

icepool works in exact fractions and Referee in floats. icepool is given its fastest form: `map` with a fixed
`repeat` and a cached step. The repeat is the fewest exchanges that leave under 1e-8 undecided.
"""

import time
from collections.abc import Callable
from functools import cache, partial
from itertools import product
from typing import Any

import icepool

from referee.games.risk.rules import odds

TARGET_RATIO, TARGET_MS = 100, 50
ARMIES = ("100", "99, 1 general", "10 cannon", "9, 9 cannon, 1 general", "24, 5 cavalry, 5 cannon, 1 general")


def exchange() -> Callable[[int, int], Any]:
    @cache
    def losses(attack: int, defence: int) -> Any:
        pairs = min(attack, defence)
        won = (
            icepool.d6.pool(attack)
            .highest(pairs)
            .sort_pair(">", icepool.d6.pool(defence).highest(pairs))
            .size()
        )
        return won.map(lambda n: icepool.Vector((pairs - n, n)))

    @cache
    def step(a: int, d: int) -> Any:
        return (
            losses(min(a, 3), min(d, 2)).map(lambda lost: (a - lost[0], d - lost[1]), star=False)
            if a and d
            else (a, d)
        )

    return step


def by_icepool(repeat: int) -> Any:
    return icepool.Die([(100, 100)]).map(exchange(), star=True, repeat=repeat)


def chance(ends: Any, test: Callable[[int, int], object]) -> float:
    return float(sum(n for (a, d), n in ends.items() if test(a, d)) / ends.denominator())


def fewest_exchanges() -> int:
    ends, step, repeat = by_icepool(95), exchange(), 95
    while chance(ends, lambda a, d: a and d) >= 1e-8:
        ends, repeat = ends.map(step, star=True), repeat + 1
    return repeat


def cold(work: Callable[[], object], runs: int) -> float:
    """The best of some runs, in seconds of CPU."""
    times = []
    for _ in range(runs):
        for cached in vars(odds).values():
            if hasattr(cached, "cache_clear"):
                cached.cache_clear()
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def main() -> None:
    repeat = fewest_exchanges()
    ours, theirs = cold(lambda: odds.asked_odds("100", "100"), 20), cold(lambda: by_icepool(repeat), 3)
    gap = abs(odds.asked_odds("100", "100").attacker - chance(by_icepool(repeat), lambda a, d: not d))
    print("100 infantry against 100, the full distribution of survivors")
    print(f"  Referee  {ours * 1000:8.2f} ms")
    print(
        f"  icepool  {theirs * 1000:8.2f} ms ({repeat} exchanges, exact fractions; they differ by {gap:.0e})"
    )
    print(f"  {theirs / ours:.0f} times as fast (target {TARGET_RATIO})")

    battles = product(ARMIES, ARMIES, (False, True))
    times = {(a, d, cold_): cold(partial(odds.asked_odds, a, d, arctic=cold_), 1) for a, d, cold_ in battles}
    attack, defend, arctic = worst = max(times, key=times.__getitem__)
    print(f"Slowest of {len(times)} battles at 100 a side: {attack} against {defend}{', Arctic' * arctic}")
    print(f"  {times[worst] * 1000:.1f} ms (target {TARGET_MS} ms)")
    estimate = odds.asked_odds("8500", "9999")
    took = cold(lambda: odds.asked_odds("8500", "9999"), 1)
    print(
        f"An estimate of 8,500 against 9,999: {took * 1000:.0f} ms, good to {estimate.error * 100:.1f} points"
    )


if __name__ == "__main__":
    main()
