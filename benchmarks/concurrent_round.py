"""A six-player round of Concurrent, revealed, fought and saved through the real table and store.

python -m benchmarks.concurrent_round

The baseline is the same round in memory, with no narration and no journal.
"""

import time
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from referee.engine.world import COLOURS, GM
from referee.games.concurrent.game import GAME
from referee.kit.match import Match
from referee.kit.steps import REVEAL
from referee.table.opening import Entrant, new_game
from referee.table.table import Table

GAMES, ROUNDS, TARGET_MS = 6, 5, 250


def answer(table: Table, game: str, what: object) -> None:
    with table.sitting(game) as sitting:
        ask = sitting.ask_id(next(question for question in sitting.questions() if not question.answered))
    table.submit(game, GM, ask, what)


def in_memory(table: Table, game: str) -> float:
    with table.sitting(game) as sitting:
        match = Match(GAME, GAME.load(sitting.state.dump(), sitting.board))
    start, turn = time.perf_counter(), match.world.turn
    while match.world.turn == turn and match.step_bots({}):
        pass
    return time.perf_counter() - start


def lock_all_sheets(table: Table, game: str, rng: Random) -> None:
    """Answer for the players until only the GM is asked, or the game is over."""
    while True:
        with table.sitting(game) as sitting:
            question = next((q for q in sitting.questions() if not q.answered), None)
            if question is None or question.key == REVEAL:
                return
            sent = GAME.bot_answer(sitting.world, question.step, question.key, rng)
            ask = sitting.ask_id(question)
        table.submit(game, question.ask.seat, ask, sent)


def main() -> None:
    rounds = []
    with TemporaryDirectory() as folder:
        table, rng = Table(Path(folder), Random(1)), Random(2)
        for _ in range(GAMES):
            game = new_game(table, "concurrent", [Entrant(seat, "") for seat in COLOURS[:6]])
            for _ in range(ROUNDS):
                lock_all_sheets(table, game, rng)
                if table.screen(game, None).verdict:
                    break
                baseline, start = in_memory(table, game), time.perf_counter()
                answer(table, game, REVEAL)
                answer(table, game, "round")
                took, lines = time.perf_counter() - start, table.log(game, GM, 1)[0].lines
                battles, rolls = sum(x.tag == "battle" for x in lines), sum(bool(x.dice) for x in lines)
                rounds.append((1000 * took, 1000 * baseline, battles, rolls))
        table.close()
    print(f"{len(rounds)} rounds{'battles':>12}{'rolls':>8}{'saved, ms':>12}{'in memory':>12}{'target':>8}")
    for name, row in (
        ("Median", [median(column) for column in zip(*rounds, strict=True)]),
        ("Slowest", max(rounds)),
    ):
        took, baseline, fought, rolled = row
        print(f"{name:<9}{fought:>12.0f}{rolled:>8.0f}{took:>12.1f}{baseline:>12.1f}{TARGET_MS:>8}")


if __name__ == "__main__":
    main()
