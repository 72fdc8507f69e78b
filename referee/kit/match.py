"""A game played in place, with no journal: for bots, cases and tests."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, Generic

from referee.boards.model import Board
from referee.engine.asks import Decision
from referee.engine.dice import Chance, Pool
from referee.engine.errors import Refusal
from referee.engine.narration import Say
from referee.engine.play import Play, Question
from referee.engine.state import State
from referee.engine.step import W
from referee.engine.world import COLOURS, Player, Settings
from referee.kit.game import Game, Setup


class SeededDice:
    def __init__(self, random: Random) -> None:
        self._random = random

    def roll(self, key: str, pool: Pool) -> list[int]:
        random, die = self._random.random, pool.die
        return [die.face(int(random() * die.sides) + 1) for _ in range(pool.count)]

    def draw(self, key: str, deck: list[str], count: int) -> list[str]:
        return self._random.sample(deck, count)


def usual_setup(
    game: Game[Any],
    rng: Random,
    players: int | None = None,
    settings: Settings | None = None,
    board: Board | None = None,
) -> Setup:
    """A game's defaults, with players named after their colours."""
    count = game.usual_players if players is None else players
    if not 0 <= count <= len(COLOURS):
        raise Refusal(f"A game has at most {len(COLOURS)} seats, so {count} players won't do.")
    settings = settings or game.preset().settings
    if board is None and game.board:
        board = game.board(settings, rng)
    seated = [Player(seat=colour, name=colour.title()) for colour in COLOURS[:count]]
    return Setup(seated, settings, board)


class Match(Generic[W]):
    def __init__(self, game: Game[W], state: State[W], *, seed: int = 0, listening: bool = False) -> None:
        self.game = game
        self.rng = Random(seed)
        self.chance: Chance = SeededDice(self.rng)
        self.play = Play(state, Say(listening=listening))
        self.play.settle()

    @property
    def world(self) -> W:
        return self.play.state.world

    def waiting(self) -> list[Question]:
        return [question for question in self.play.questions() if not question.answered]

    def step_bots(self, habits: Mapping[str, str]) -> bool:
        """Let chance or a bot give one answer. False once nothing is asked."""
        for question in self.play.questions():
            if question.answered:
                continue
            if isinstance(question.ask, Decision):
                habit = habits.get(question.ask.seat, "")
                self.play.decide(
                    question, self.game.bot_answer(self.world, question.step, question.key, self.rng, habit)
                )
            else:
                self.play.roll(question, self.chance)
            return True
        return False

    def play_out(self, habits: Sequence[str] = (), most_answers: int = 200_000) -> bool:
        """Let bots play, with a habit for each seat in order. True if the game ended by its rules."""
        by_seat = dict(zip(self.world.seats, habits, strict=False))
        for _ in range(most_answers):
            if not self.step_bots(by_seat):
                break
        return self.world.winners is not None
