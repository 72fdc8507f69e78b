"""A long run of the monkey: random taps, corrections and undos in every game, with every screen checked.

python -m benchmarks.monkey [GAMES_OF_EACH] [FIRST_SEED] [GAME ...]
"""

import sys
import traceback
from collections import Counter
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from referee.games.registry import GAMES
from referee.kit.testing.monkey import Monkey
from referee.table.table import Table
from tests.support.subjects import subject_named

STEPS = 200


def main() -> None:
    games, first = (int(sys.argv[n]) if len(sys.argv) > n else usual for n, usual in ((1, 20), (2, 100)))
    faults = 0
    for rules in sys.argv[3:] or GAMES:
        done, refused = Counter[str](), Counter[str]()
        subject = subject_named(rules)
        for seed in range(first, first + games):
            with TemporaryDirectory() as folder, closing(Table(Path(folder), Random(seed))) as table:
                monkey = Monkey(subject, table, seed)
                try:
                    monkey.play(STEPS)
                except Exception:
                    faults += 1
                    print(f"{rules}, seed {seed}:\n{traceback.format_exc(-6)}", flush=True)
                done += monkey.done + Counter({"steps with a battle parked": monkey.parked})
                refused += monkey.refused
        print(f"{rules}: {', '.join(f'{act} {times}' for act, times in done.most_common())}", flush=True)
        for what, times in refused.most_common(12):
            print(f"  refused {times}: {what}")
    print(f"{faults} faults")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
