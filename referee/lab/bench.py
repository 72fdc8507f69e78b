"""The balance bench: bots play many whole games by the real rules, and the wins are counted.

Game number n depends on the seed and n alone, so the findings are the same on any number of cores.
"""

import logging
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from random import Random
from typing import Any

from referee.boards.model import Board
from referee.engine.errors import Refusal
from referee.engine.words import listed
from referee.engine.world import COLOURS, Settings
from referee.games.registry import all_games, game_named
from referee.kit.game import Game
from referee.kit.match import Match, usual_setup
from referee.lab.findings import Findings, Outcome, tally
from referee.lab.workers import spread

MOST_GAMES = 100_000

_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Experiment:
    game: str
    games: int
    players: int | None = None
    settings: Settings | None = None
    """The game's first preset, if None."""
    seed: int = 0
    habits: tuple[str, ...] = ()
    """In each game one bot has one of these, and the others play their best. Each visits every seat."""
    board: Board | None = None


def benched_games() -> list[Game[Any]]:
    return [game for game in all_games() if game.contest]


def habit_titles(game: Game[Any], settings: Settings | None = None) -> dict[str, str]:
    habits = [*(game.club_habits(settings) if settings else ()), *game.habits]
    return {habit.name: habit.title for habit in habits} | {"random": "Plays at random"}


def run_bench(
    experiment: Experiment,
    *,
    cores: int | None = None,
    progress: Callable[[list[Outcome]], None] = lambda outcomes: None,
    stopped: Callable[[], bool] = lambda: False,
) -> Findings:
    """Play the games in worker processes, one for each core unless `cores` says otherwise (0 for none).

    `progress` gets the outcomes so far, in order, after each game. Once `stopped()` is true, the findings
    of those are returned.
    """
    check_experiment(experiment)
    outcomes: list[Outcome] = []
    with closing(spread(play_game, experiment, experiment.games, cores, stopped)) as played:
        for outcome in played:
            outcomes.append(outcome)
            progress(outcomes)
    return findings_of(experiment, outcomes)


def findings_of(experiment: Experiment, outcomes: list[Outcome]) -> Findings:
    game = game_named(experiment.game)
    players = game.usual_players if experiment.players is None else experiment.players
    titles = habit_titles(game, experiment.settings)
    return tally(outcomes, COLOURS[:players], {habit: titles[habit] for habit in experiment.habits})


def check_experiment(experiment: Experiment) -> None:
    game = game_named(experiment.game)
    if not game.contest:
        choices = listed((other.name for other in benched_games()), "or")
        raise Refusal(f"{game.title} has no winner for bots to play for. Choose {choices}.")
    if not 1 <= experiment.games <= MOST_GAMES:
        raise Refusal(f"The bench plays from 1 to {MOST_GAMES:,} games, not {experiment.games}.")
    known = habit_titles(game, experiment.settings)
    for habit in experiment.habits:
        if habit not in known:
            raise Refusal(f"{game.title} has no habit “{habit[:60]}”. Choose from: {', '.join(known)}.")
    game.begin(usual_setup(game, Random(0), experiment.players, experiment.settings, experiment.board))


def play_game(experiment: Experiment, number: int) -> Outcome:
    """One game of an experiment, counted from 0."""
    game, rng = game_named(experiment.game), Random(f"{experiment.seed}/{number}")
    setup = usual_setup(game, rng, experiment.players, experiment.settings, experiment.board)
    seats = [player.seat for player in setup.players]
    habits = {}
    if experiment.habits:
        lap, which = divmod(number, len(experiment.habits))
        habits[seats[lap % len(seats)]] = experiment.habits[which]
    try:
        match = Match(game, game.begin(setup), seed=rng.getrandbits(64))
        match.play_out([habits.get(seat, "") for seat in seats])
    except Exception:
        # One broken game must not cost the other 999. It is reported as unfinished.
        _log.exception("Game %d of %s with seed %d broke", number, experiment.game, experiment.seed)
        return Outcome(None, 0, habits, {})
    return Outcome(match.world.winners, match.world.turn, habits, game.homes(match.world))
