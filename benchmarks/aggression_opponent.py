"""How well the computer plays Aggression, how long it thinks, and how long a new map takes.

python -m benchmarks.aggression_opponent

Each line is 200 single games on new maps, with the computer first in half of them. The baseline is
random play against itself.
"""

import time
from random import Random
from statistics import median

from referee.boards.generator import generate_board
from referee.boards.model import Board
from referee.games.aggression.game import GAME
from referee.games.aggression.settings import AggressionSettings
from referee.kit.match import Match, usual_setup

GAMES = 200


def maps(regions: int, count: int) -> list[Board]:
    boards, times = [], []
    for seed in range(count):
        start = time.process_time()
        boards.append(generate_board(regions, Random(seed)))
        times.append(time.process_time() - start)
    print(f"{regions}-region map: median {median(times) * 1000:.0f} ms, slowest {max(times) * 1000:.0f} ms")
    return boards


def duel(label: str, boards: list[Board], habits: tuple[str, str], combined: bool = False) -> None:
    wins = draws = 0
    slowest = 0.0
    for number, board in enumerate(boards):
        setup = usual_setup(
            GAME, Random(number), 2, AggressionSettings(match=False, combined=combined), board
        )
        match = Match(GAME, GAME.begin(setup), seed=number)
        match.play.decide(match.waiting()[0], "first" if number % 2 else "second")
        while match.world.winners is None:
            start = time.process_time()
            match.step_bots(dict(zip(match.world.seats, habits, strict=True)))
            slowest = max(slowest, time.process_time() - start)
        wins += match.world.winners == ["red"]
        draws += not match.world.winners
    print(f"{label}: won {wins} and drew {draws} of {len(boards)}; slowest move {slowest * 1000:.0f} ms")


def main() -> None:
    boards = maps(20, GAMES)
    duel("Random against random (baseline)", boards, ("random", "random"))
    duel(f"Computer against random (target {GAMES * 9 // 10} wins)", boards, ("", "random"))
    duel("The same with combined attacks", boards, ("", "random"), combined=True)
    for habit in GAME.habits:
        duel(f"Computer against “{habit.title}”", boards, ("", habit.name))
    duel("Computer against itself, 40 regions, combined", maps(40, 20), ("", ""), combined=True)


if __name__ == "__main__":
    main()
