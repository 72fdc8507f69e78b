"""How long perfect play takes on random positions, and how soon a hopeless one is given up.

python -m benchmarks.aggression_solver

The baseline is plain minimax with a cache, on the same positions.
"""

import time
from functools import cache
from itertools import pairwise
from random import Random
from statistics import median

from referee.boards.generator import generate_board
from referee.boards.model import Board
from referee.games.aggression.rules.solver import Solver
from referee.games.aggression.settings import AggressionSettings
from referee.games.aggression.world import Holding, Holdings
from referee.lab.cases import adjudicate

SEATS = ["red", "blue"]
TARGET = 0.2
BASELINE_POSITIONS = 50


def deal(places: list[str], rng: Random) -> Holdings:
    """Every region is filled, which is the hardest case, and each side's troops are cut at random."""
    places, holdings = rng.sample(places, len(places)), {}
    for side, seat in enumerate(SEATS):
        own = places[side::2]
        troops = max(100, 5 * len(own))
        cuts = [0, *sorted(rng.sample(range(1, troops), len(own) - 1)), troops]
        for place, (low, high) in zip(own, pairwise(cuts), strict=True):
            holdings[place] = Holding(owner=seat, troops=high - low)
    return holdings


def minimax(board: Board, holdings: Holdings, combined: bool) -> int:
    red = frozenset(place for place, held in holdings.items() if held.owner == "red")

    @cache
    def lead(own: frozenset[str], enemy: frozenset[str], skipped: bool = False) -> int:
        results = []
        for target in enemy:
            near = [holdings[place].troops for place in board.neighbours[target] if place in own]
            if (sum(near) if combined else max(near, default=0)) > holdings[target].troops:
                results.append(-lead(enemy - {target}, own))
        if results:
            return max(results)
        return len(own) - len(enemy) if skipped else -lead(enemy, own, True)

    return lead(red, frozenset(holdings) - red)


def measure(regions: int, count: int, combined: bool) -> None:
    rng, settings = Random(regions), AggressionSettings(combined=combined)
    boards = [generate_board(regions, rng) for _ in range(count // 10)]
    times, plain, guesses = [], [], 0
    for number in range(count):
        board = boards[number % len(boards)]
        holdings = deal(list(board.at), rng)
        start = time.process_time()
        verdict = Solver(board, holdings, SEATS, settings).judge("red")
        times.append(time.process_time() - start)
        guesses += not verdict.exact
        if regions <= 20 and number < BASELINE_POSITIONS:
            start = time.process_time()
            if minimax(board, holdings, combined) != verdict.score:
                raise SystemExit(f"The solver and minimax disagree on position {number}.")
            plain.append(time.process_time() - start)
    rules = "combined" if combined else "classic"
    print(f"{count:,} positions of {regions} regions, {rules}: {guesses} too large to solve")
    target = f" (target {TARGET * 1000:.0f} ms)" if regions == 20 else ""
    print(f"  solver   median {median(times) * 1000:.2f} ms, slowest {max(times) * 1000:.1f} ms{target}")
    if plain:
        figures = f"median {median(plain) * 1000:.2f} ms, slowest {max(plain) * 1000:.1f} ms"
        print(f"  minimax  {figures}, on the first {len(plain)}")


def hopeless(regions: int) -> None:
    across = int(regions**0.5)
    borders = [
        [str(i), str(i + step)]
        for i in range(regions)
        for step in (1, across, across + 1)
        if i + step < regions
    ]
    holdings = deal([str(i) for i in range(regions)], Random(regions))
    position = {place: [held.owner, held.troops] for place, held in holdings.items()}
    start = time.process_time()
    found = adjudicate({"game": "aggression", "borders": borders, "position": position, "first": "red"})
    label = "solved" if found["exact"] else "a labelled guess"
    print(f"A case of {regions:,} regions: {label}, with its line, in {time.process_time() - start:.2f} s")


def main() -> None:
    for regions, count in ((20, 1000), (40, 100)):
        for combined in (False, True):
            measure(regions, count, combined)
    for regions in (200, 1000):
        hopeless(regions)


if __name__ == "__main__":
    main()
