"""Whole games of Risk by bots, with all seven aspects beside classic Risk.

python -m benchmarks.risk_games
"""

import time
from random import Random
from statistics import median

from referee.games.risk.game import GAME
from referee.kit.match import Match, usual_setup

GAMES, TARGET_SECONDS = 40, 2


def main() -> None:
    print(f"{GAMES} four-player games of each preset, in seconds of CPU (target {TARGET_SECONDS} a game)")
    for preset in GAME.presets.values():
        times, rounds, conquests = [], [], 0
        for seed in range(GAMES):
            start = time.process_time()
            match = Match(GAME, GAME.begin(usual_setup(GAME, Random(seed), 4, preset.settings)), seed=seed)
            match.play_out()
            times.append(time.process_time() - start)
            rounds.append(match.world.turn)
            conquests += sum(map(match.world.alive, match.world.seats)) == 1
        print(f"  {preset.title:14} median {median(times):.2f}, slowest {max(times):.2f}; ", end="")
        print(f"median {median(rounds):.0f} rounds; {conquests} ended with one player left")


if __name__ == "__main__":
    main()
