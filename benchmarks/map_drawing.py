"""How long a map takes to draw and how much it weighs: python -m benchmarks.map_drawing"""

import gzip
import time
from collections.abc import Callable
from functools import partial
from statistics import median

from referee.boards.shipped import shipped_board
from referee.drawing.hit import place_at
from referee.drawing.map import draw_map, map_ground, map_position, map_shapes
from tests.drawing.scenes import armies, campaign, crowded_risk, dotted

MOST_STATIC_KB = 60


def milliseconds(work: Callable[[], object], runs: int = 15) -> float:
    times = []
    for _ in range(runs):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return median(times) * 1000


def kilobytes(svg: str) -> float:
    return len(gzip.compress(svg.encode())) / 1000


def main() -> None:
    world, ayla, large, largest = shipped_board("world"), shipped_board("ayla"), dotted(255), dotted(1000)
    cases = [
        ("World, 30 arrows", world, armies(world, 30), 10),
        ("World, every piece", world, crowded_risk(world), 10),
        ("AYLA", ayla, campaign(ayla), 10),
        ("255 points, 30 arrows", large, armies(large, 30), 40),
        ("1,000 points", largest, armies(largest), None),
    ]
    print("The baseline draws the whole map afresh, with nothing remembered.")
    print(
        f"{'':24}{'baseline':>10}{'position':>10}{'target':>8}{'tap':>9}{'static':>10}{'target':>8}{'position':>10}"
    )
    for name, board, scene, target in cases:
        afresh = milliseconds(partial(draw_map, board.model_copy(), scene), runs=1)
        static = kilobytes(map_shapes(board) + map_ground(board))
        position = milliseconds(partial(map_position, board, scene))
        tap = milliseconds(partial(place_at, board, scene, board.width / 2, board.height / 2))
        print(
            f"{name:24}{afresh:7.0f} ms{position:7.1f} ms{f'{target} ms' if target else '':>8}{tap:6.1f} ms"
            f"{static:7.1f} KB{MOST_STATIC_KB:5} KB{kilobytes(map_position(board, scene)):7.1f} KB"
        )


if __name__ == "__main__":
    main()
