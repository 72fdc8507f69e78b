"""The slowest move on 420 territories, against the slowest on 42, here and in release 1.0.0.

python -m benchmarks.large_map

Six bots play two rounds of Concurrent, in which one move fights every battle of a round. The maps are
honeycombs. Each game is played three times with the same dice, and each move's least processor time counts.
"""

import gc
import json
import sys
import time
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

SIZES = {42: (7, 6), 420: (21, 20)}
MOVES, REPEATS, PLAYERS, TARGET = 24, 3, 6, 12
STAGES = ("played and saved", "and drawn for six phones")


def play(size: int, repeat: int) -> list[tuple[float, float]]:
    """Milliseconds to each stage, for each move."""
    from benchmarks.boards_import import honeycomb
    from referee.boards.read import read_board
    from referee.phones.regions import regions
    from referee.table.table import Table
    from tests.support.clients import next_answer
    from tests.support.positions import start

    # Under a new name it is a new board, of which nothing has been drawn.
    board = read_board(honeycomb(*SIZES[size]), f"honeycomb {repeat}.map").board
    with (
        TemporaryDirectory() as folder,
        closing(Table(Path(folder), Random(1))) as table,
        closing(Table(Path(folder))) as reader,
    ):
        game, rng, times = start(table, "concurrent", PLAYERS, board=board), Random(0), []
        seats = [seat.seat for seat in table.screen(game, None).seats]

        def draw() -> None:
            for seat in seats:
                regions(table.screen(game, seat), "")

        draw()
        while len(times) < MOVES and (coming := next_answer(reader, game, rng)):
            began = time.process_time()
            table.submit(game, *coming)
            saved = time.process_time()
            draw()
            times.append((1000 * (saved - began), 1000 * (time.process_time() - began)))
        return times


def slowest() -> dict[str, list[float]]:
    """Run in either version's tree. For each stage, the slowest move on each size."""
    # As the host has it.
    gc.set_threshold(20_000, 20, 20)
    runs = {size: [] for size in SIZES}
    for repeat in range(REPEATS):
        for size in SIZES:
            runs[size].append(play(size, repeat))
            gc.collect()
            gc.freeze()
    return {
        stage: [max(min(one[n] for one in move) for move in zip(*runs[size], strict=True)) for size in SIZES]
        for n, stage in enumerate(STAGES)
    }


def main() -> None:
    from benchmarks.release import ROOT, release_tree, run_in

    print(f"{'The slowest move, ms':<36}{42:>8}{420:>8}{'times':>8}   target: {TARGET}")
    with release_tree() as release:
        for version, tree in (("1.0.0", release), ("Now", ROOT)):
            for stage, (small, large) in json.loads(run_in(tree, "-P", __file__, "measure")).items():
                name = f"{version}: {stage}"
                print(f"{name:<36}{small:>8.1f}{large:>8.1f}{large / small:>8.1f}", flush=True)


if __name__ == "__main__":
    if sys.argv[1:] == ["measure"]:
        print(json.dumps(slowest()))
    else:
        main()
