"""How long a six-player round of Concurrent takes to play back, and what it costs the host.

python -m benchmarks.playback

Its length is read from the playback's own clock, from the reveal to the end of the summary. The baseline
for the cost is the same round resolved and saved without keeping the positions that it passes through.
"""

import time
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from unittest.mock import patch

from benchmarks.concurrent_round import answer, lock_all_sheets
from referee.engine.world import GM
from referee.kit.steps import REVEAL
from referee.phones.television.canvas import RoomCanvas
from referee.phones.visitors import Visitor
from referee.playback.televisions import Televisions
from referee.table.table import Table
from tests.support.positions import start
from tests.support.television import Clock, play_through

GAMES, ROUNDS = 4, 4
COLUMNS = ("battles", "shown", "seconds", "ms a shot", "saved, ms", "baseline")


def resolving(table: Table, game: str) -> float:
    began = time.process_time()
    answer(table, game, "round")
    return 1000 * (time.process_time() - began)


def a_round(table: Table, game: str) -> tuple[float, ...]:
    clock, shots, drawing = Clock(), [], []
    televisions, started = Televisions(table, clock), clock.now
    playback = televisions.playback(game)
    canvas = RoomCanvas(table, Visitor(game, None, table.row(game).screen_code), televisions, str)

    def watch() -> None:
        for showing in play_through(playback, clock):
            began = time.process_time()
            canvas.draw()
            drawing.append(1000 * (time.process_time() - began))
            shots.append(showing.shot)

    with playback.watched():
        answer(table, game, REVEAL)
        watch()
        with patch("referee.table.pending_entry.take_still"):
            # The first time throws the dice, and each later one reads them from the ledger.
            for _ in range(2):
                baseline = resolving(table, game)
                table.undo(game, GM, table.row(game).entries)
        saved = resolving(table, game)
        watch()
    battles = sum(line.kind == "battle" for line in table.log(game, None, 1)[0].lines)
    shown = sum(bool(shot.battle[0]) for shot in shots)
    return battles, shown, clock.now - started, median(drawing), saved, baseline


def main() -> None:
    rounds = []
    with TemporaryDirectory() as folder, closing(Table(Path(folder), Random(1))) as table:
        rng = Random(2)
        for _ in range(GAMES):
            game = start(table, "concurrent", 6)
            for _ in range(ROUNDS):
                lock_all_sheets(table, game, rng)
                if not table.screen(game, None).verdict:
                    rounds.append(a_round(table, game))
    print(f"{len(rounds)} rounds" + "".join(f"{name:>11}" for name in COLUMNS) + "   target: 90 seconds")
    for name, pick in (("Median", median), ("Most", max)):
        print(f"{name:<9}" + "".join(f"{pick(column):>11.1f}" for column in zip(*rounds, strict=True)))


if __name__ == "__main__":
    main()
