"""A game played in place, with no journal: for bots, cases and tests."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any, Generic, Self

from referee.boards.model import Board
from referee.engine.asks import Ask, Decision, Roll
from referee.engine.dice import Chance, Pool
from referee.engine.errors import Refusal
from referee.engine.narration import Say
from referee.engine.play import Play, Question, parse
from referee.engine.state import State
from referee.engine.step import W
from referee.engine.words import counted, listed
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
    count = (game.usual_players or game.players[0]) if players is None else players
    if not 0 <= count <= len(COLOURS):
        raise Refusal(f"A game has at most {len(COLOURS)} seats, so {count} players won't do.")
    settings = settings or game.preset().settings
    if board is None and game.board:
        board = game.board(settings, rng)
    seated = [Player(seat=colour, name=colour.title()) for colour in COLOURS[:count]]
    return Setup(seated, settings, board)


class _GivenDice(SeededDice):
    def __init__(self, random: Random, faces: Sequence[int]) -> None:
        super().__init__(random)
        self._faces = iter(faces)

    def roll(self, key: str, pool: Pool) -> list[int]:
        return [pool.die.read(next(self._faces)) for _ in range(pool.count)]


class Match(Generic[W]):
    """A game with no screens and no database, for the tests of its rules. Begin one with `Match.new`."""

    def __init__(self, game: Game[W], state: State[W], *, seed: int = 0, listening: bool = False) -> None:
        self.game = game
        self.rng = Random(seed)
        self.chance: Chance = SeededDice(self.rng)
        self.play = Play(state, Say(listening=listening))
        self.play.settle()

    @classmethod
    def new(
        cls,
        game: Game[W],
        players: int | None = None,
        *,
        settings: Settings | None = None,
        board: Board | None = None,
        seed: int = 0,
    ) -> Self:
        """The game's usual set-up, except for what is given. Its seats are the first of `COLOURS`."""
        setup = usual_setup(game, Random(seed), players, settings, board)
        return cls(game, game.begin(setup), seed=seed, listening=True)

    @property
    def world(self) -> W:
        """The position. A test may change it."""
        return self.play.state.world

    @property
    def log(self) -> list[str]:
        """Every line that has been said, secret or not."""
        return [line.text for line in self.play.say.lines]

    def decide(self, seat: str, answer: object) -> None:
        """Answer what a seat, or the GM, is being asked. An illegal answer raises its `Refusal`."""
        question = self._first(
            f"a decision from {seat}", lambda ask: isinstance(ask, Decision) and ask.seat == seat
        )
        self.play.decide(question, parse(question.ask.answer, answer))

    def roll(self, *faces: int) -> None:
        """Answer the next roll with these faces, pool by pool. With none, roll or draw at random."""
        question = self._first("a roll or a draw", lambda ask: not isinstance(ask, Decision))
        dice = sum(pool.count for pool in question.ask.pools) if isinstance(question.ask, Roll) else 0
        if faces and len(faces) != dice:
            raise Refusal(f"“{question.ask.what}” takes {counted(dice, 'die', 'dice')}, not {len(faces)}.")
        self.play.roll(question, _GivenDice(self.rng, faces) if faces else self.chance)

    def _first(self, what: str, fits: Callable[[Ask], bool]) -> Question:
        # The asks are worked out again, since a test may have changed the world.
        self.play.recheck()
        self.play.settle()
        for question in self.waiting():
            if fits(question.ask):
                return question
        asked = listed(f"{question.ask.what} from {question.ask.seat}" for question in self.waiting())
        raise Refusal(f"The game is waiting for {asked}, and not for {what}.")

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
