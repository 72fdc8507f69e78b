"""How often each home wins four-player AYLA under the fair deal, beside the author's deal.

python -m benchmarks.ayla_fair_deal [GAMES] [SEED]

The target is every home between 20% and 30%.
"""

import sys

from referee.games.ayla.settings import AylaSettings
from referee.lab.bench import Experiment, run_bench

TARGET = (0.2, 0.3)


def main() -> None:
    games = int(sys.argv[1]) if sys.argv[1:] else 3000
    seed = int(sys.argv[2]) if sys.argv[2:] else 1
    for title, fair in (("The fair deal", True), ("The author's deal", False)):
        found = run_bench(Experiment("ayla", games, 4, AylaSettings(fair_deal=fair), seed, ()))
        homes = sorted(found.by_home, key=lambda share: -share.rate)
        within = sum(TARGET[0] <= share.rate <= TARGET[1] for share in homes)
        print(f"{title}: {within} of {len(homes)} homes on target; a median of {found.median_turns:g} turns")
        for share in homes:
            low, high = share.interval
            print(
                f"  {share.title:<10}{share.rate:6.1%}  (95%: {low:.1%} to {high:.1%}; {share.games:,} games)"
            )


if __name__ == "__main__":
    main()
