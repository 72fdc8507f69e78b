"""AYLA's exact odds from cold caches, beside icepool's.

python -m benchmarks.ayla_odds

icepool works in exact fractions and Referee in floats. icepool is given its fastest form: `map` with a fixed
`repeat` and a cached step. The repeat is the fewest rounds that leave under 1e-8 undecided.
"""

import time
from collections.abc import Callable
from functools import cache, partial
from itertools import combinations_with_replacement, count, product
from typing import Any

import icepool

from referee.games.ayla.rules import odds
from referee.games.ayla.rules.combat import fighter
from referee.games.ayla.rules.stands import HC, HI
from referee.games.ayla.settings import AylaSettings

TARGET_RATIO, TARGET_MS = 100, 50
SETTINGS = AylaSettings()
ELEPHANTS = [
    {"name": "elephants", "price": 45, "dice": 5, "becomes": "heavy infantry"},
    {"name": "light cavalry", "price": 15, "dice": 1, "becomes": "medium infantry"},
    {"name": "engines", "price": 25, "dice": 5, "moves": False},
]
LONG_CHAIN = [
    {"name": "mammoths", "price": 90, "dice": 8, "becomes": "elephants"},
    {"name": "elephants", "price": 60, "dice": 6, "becomes": "chariots"},
    {"name": "chariots", "price": 40, "dice": 4, "becomes": "heavy cavalry"},
]

# Dice left after each number of hits, under the usual standing order.
CAVALRY = [15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0]
INFANTRY = [15, 13, 12, 10, 9, 7, 6, 4, 3, 1, 0]
# The same for 2 elephants and 1 light cavalry, and for 2 engines and 1 heavy infantry.
HERD = [11, 9, 7, 7, 6, 4, 3, 1, 0]
BATTERY = [13, 8, 3, 1, 0]


def by_icepool(repeat: int, attack: list[int] = CAVALRY, defence: list[int] = INFANTRY) -> Any:
    hit = icepool.Die({1: 3, 0: 7})
    hits = cache(lambda dice: dice @ hit)

    @cache
    def step(ours: int, theirs: int) -> Any:
        if not attack[ours] or not defence[theirs]:
            return ours, theirs
        taken = (ours + hits(defence[theirs])).clip(0, len(attack) - 1)
        given = (theirs + hits(attack[ours])).clip(0, len(defence) - 1)
        return icepool.tupleize(taken, given)

    return icepool.Die([(0, 0)]).map(step, star=True, repeat=repeat)


def chance(ends: Any, test: Callable[[int, int], bool]) -> float:
    return float(sum(n for (a, d), n in ends.items() if test(CAVALRY[a], INFANTRY[d])) / ends.denominator())


def cold(work: Callable[[], object], runs: int) -> float:
    """The best of some runs, in seconds of CPU."""
    times = []
    for _ in range(runs):
        odds.forget()
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def slowest(settings: AylaSettings) -> tuple[float, str]:
    """Of any five a side. Work grows with a force's states and dice, so the leaders in those are timed."""
    roster, leaders = settings.roster, []
    for kinds in (roster.mobile(roster.troops), roster.troops):
        sides = [fighter(settings, sorted(five)) for five in combinations_with_replacement(kinds, 5)]
        states = {side: len(odds.Decline(side).states) for side in sides}
        by_states = sorted(sides, key=states.__getitem__)
        by_both = sorted(sides, key=lambda side: states[side] * side.dice)
        leaders.append({*by_states[-2:], *by_both[-3:]})
    return max(
        (
            cold(partial(odds.melee_odds, *pair), 2),
            " against ".join(roster.brief(side.stands) for side in pair),
        )
        for pair in product(*leaders)
    )


def main() -> None:
    repeat = next(n for n in count(10) if chance(by_icepool(n), lambda a, d: bool(a and d)) < 1e-8)
    sides = fighter(SETTINGS, [HC] * 5), fighter(SETTINGS, [HI] * 5)
    ours, theirs = cold(lambda: odds.melee_odds(*sides), 20), cold(lambda: by_icepool(repeat), 3)
    gap = abs(odds.melee_odds(*sides).attacker - chance(by_icepool(repeat), lambda a, d: a > 0 == d))
    print("5 heavy cavalry against 5 heavy infantry, the full distribution of survivors")
    print(f"  Referee  {ours * 1000:8.2f} ms")
    print(f"  icepool  {theirs * 1000:8.2f} ms ({repeat} rounds, exact fractions; they differ by {gap:.0e})")
    print(f"  {theirs / ours:.0f} times as fast (target {TARGET_RATIO})")

    club = AylaSettings.model_validate({"own_troops": ELEPHANTS})
    armies = "2 elephants, 1 light cavalry", "2 engines, 1 heavy infantry"
    won = odds.melee_odds(*(fighter(club, club.roster.read(army)) for army in armies)).attacker
    ends = by_icepool(repeat, HERD, BATTERY)
    exact = sum(n for (a, d), n in ends.items() if HERD[a] and not BATTERY[d]) / ends.denominator()
    print(f"{' against '.join(armies)}: {won:.6f}, which differs from icepool by {abs(won - exact):.0e}")

    print(f"The slowest of any five a side (target {TARGET_MS} ms)")
    for title, own in (
        ("The author's five", []),
        ("With elephants", ELEPHANTS),
        ("A chain of six", LONG_CHAIN),
    ):
        for repeats, hits in ((True, "usual hits"), (False, "one hit a stand")):
            seconds, fight = slowest(AylaSettings.model_validate({"own_troops": own, "repeat_hits": repeats}))
            print(f"  {f'{title}, {hits}':<36}{seconds * 1000:6.1f} ms  {fight}")


if __name__ == "__main__":
    main()
