"""Small maps and positions, written as text."""

from functools import cache
from itertools import pairwise
from random import Random

from referee.boards.generator import generate_board
from referee.boards.model import Board, Territory
from referee.engine.blocks import Choices, Row, Text, walk
from referee.engine.forms import edited
from referee.engine.world import Player
from referee.games.aggression.game import GAME
from referee.games.aggression.rules.turns import NextMove
from referee.games.aggression.settings import AggressionSettings
from referee.games.aggression.world import Holding
from referee.kit.game import Setup
from tests.support.trial import Trial

PLAYERS = [Player(seat="red", name="Ann"), Player(seat="blue", name="Ben")]
SEATS = ["red", "blue"]


def board_of(paths):
    """ "ABC DE" links A to B to C, and D to E. "A>B" links one way."""
    links = {letter: [] for letter in paths if letter.isalpha()}
    for path in paths.split():
        for a, b in pairwise(path.replace(">", "")):
            links[a].append(b)
            if ">" not in path:
                links[b].append(a)
    territories = [Territory(id=p, name=p, x=50 * i, y=50, neighbours=links[p]) for i, p in enumerate(links)]
    return Board(name="Test", width=1000, height=100, territories=territories)


def opening(paths="ABCDEF", **settings):
    board = board_of(paths) if isinstance(paths, str) else paths
    world, steps = GAME.start(Setup(PLAYERS, AggressionSettings(**{"match": False} | settings), board))
    return Trial(GAME, world, *steps)


def deploying(paths="ABCDEF", **settings):
    """Ann, who is red, goes first."""
    trial = opening(paths, **settings)
    trial.answer("blue", "second")
    return trial


def attacking(paths, red, blue, mover="red", **settings):
    """`red` and `blue` are written "A5 C12"."""
    world = opening(paths, **settings).world
    for seat, held in (("red", red), ("blue", blue)):
        world.holdings |= {word[0]: Holding(owner=seat, troops=int(word[1:])) for word in held.split()}
    world.phase, world.first, world.mover, world.reserves = "attack", mover, mover, dict.fromkeys(SEATS, 0)
    return Trial(GAME, world, NextMove())


def mover(trial):
    (question,) = trial.waiting()
    return question.ask.seat


def place(trial, *moves):
    """Each of "A5", "B12" by whoever is to move."""
    for move in moves:
        trial.answer(mover(trial), {"region": move[0], "troops": int(move[1:])})


def attack(trial, targets):
    for target in targets:
        trial.answer(mover(trial), {"target": target})


def errand(trial, seat, index, *keys):
    """Tap through an errand's form."""
    draft = {}
    for key in keys:
        chosen = GAME.errands(trial.world, seat)[index]
        button = chosen.form(trial.world, seat, draft).ready(draft).press(key)
        if button.answer is not None:
            trial.play.run_errand(chosen, button.answer)
        draft = edited(draft, button.edit or {})


def words(blocks):
    shown = [
        block.text if isinstance(block, Text) else f"{block.label}: {block.value} {block.detail}"
        for block in walk(blocks)
        if isinstance(block, Text | Row)
    ]
    return "\n".join(shown)


def looked(world, *labels, look=None):
    """The room's view after tapping these of its buttons, and the look that they leave."""
    look = look or {}
    for label in labels:
        rows = [block for block in walk(GAME.view(world, None, look).stage) if isinstance(block, Choices)]
        (button,) = [button for row in rows for button in row.buttons if button.label == label]
        look = edited(look, button.edit)
    return GAME.view(world, None, look), look


@cache
def island(regions=20, seed=0):
    return generate_board(regions, Random(seed))


def lattice(size):
    """A board far too large to solve."""
    across = int(size**0.5)
    steps = (1, across, across + 1)
    territories = [
        Territory(
            id=str(i),
            name=f"Region {i}",
            x=i % across,
            y=i // across,
            neighbours=[str(j) for step in steps for j in (i - step, i + step) if 0 <= j < size],
        )
        for i in range(size)
    ]
    return Board(name="Lattice", width=across + 1, height=size // across + 1, territories=territories)


def scattered(board, rng, most=30):
    return {p: Holding(owner=rng.choice(SEATS), troops=rng.randint(1, most)) for p in board.at}
