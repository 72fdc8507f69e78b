"""How often a bot with each habit wins AYLA against three without, under Plain and under Tuned.

python -m benchmarks.ayla_balance [GAMES_A_HABIT] [SEED]

The baseline is the fair share, and the target for Tuned is to be within three points of it.
"""

import sys

from referee.games.ayla.game import GAME
from referee.lab.bench import Experiment, run_bench

TARGET_POINTS = 3


def main() -> None:
    each = int(sys.argv[1]) if sys.argv[1:] else 1000
    seed = int(sys.argv[2]) if sys.argv[2:] else 1
    habits = tuple(habit.name for habit in GAME.habits)
    for name in ("plain", "tuned"):
        preset = GAME.preset(name)
        found = run_bench(Experiment("ayla", each * len(habits), 4, preset.settings, seed, habits))
        at_limit = found.lengths.get(max(found.lengths), 0)
        print(
            f"{preset.title}: {found.finished:,} of {found.games:,} finished, in a median of "
            f"{found.median_turns:g} turns ({at_limit} took {max(found.lengths)}). "
            f"Fair share {found.fair_share:.1%}"
            + f", target within {TARGET_POINTS} points"
            * (name == "tuned")
        )
        homes = sorted(found.by_home, key=lambda share: -share.rate)
        for share in (*found.by_habit, *found.by_seat, *homes):
            low, high = share.interval
            print(
                f"  {share.title:<16}{share.rate:6.1%}  (95%: {low:.1%} to {high:.1%}; {share.games:,} games)"
            )


if __name__ == "__main__":
    main()
