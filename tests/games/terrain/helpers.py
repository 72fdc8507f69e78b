"""Selections dealt from plain cards whose ids say where they were in the deck."""

from referee.engine.asks import Decision
from referee.engine.blocks import Picture, walk
from referee.engine.world import CLUB, COLOURS, Player
from referee.games.terrain.game import GAME
from referee.games.terrain.rules.cards import Card, Piece, Road
from referee.games.terrain.rules.claims import claims_in
from referee.games.terrain.rules.deal import Loan, Offer
from referee.games.terrain.rules.sides import ChooseSides
from referee.games.terrain.settings import TerrainSettings
from referee.games.terrain.world import TerrainWorld
from tests.support.trial import Trial

NAMES = ["Anna", "Boris", "Cleo", "Dev"]


def piece(look, x=30, y=10, length=12, kind=None):
    return Piece(kind=kind or look, look=look, x=x, y=y, length=length, breadth=8)


def card(name="c", width=96, pieces=None, **more):
    pieces = (
        [piece("hill", 10, 10), piece("knoll", 30, 30, 8), piece("town", 40, 12)]
        if pieces is None
        else pieces
    )
    return Card(
        **{
            "id": name,
            "width": width,
            "depth": 48,
            "pieces": pieces,
            "roads": [Road(points=[(40, 0), (40, 48)])],
        }
        | more
    )


def begun(players=2, **settings):
    seated = [Player(seat=seat, name=name) for seat, name in zip(COLOURS, NAMES[:players], strict=False)]
    return Trial(GAME, TerrainWorld(players=seated, settings=TerrainSettings(**settings)), ChooseSides())


def offer(trial, pool=24, **more):
    trial.answer(CLUB, Offer(cards={f"c{n}": f"Card {n}" for n in range(pool)}, **more))


def deal(trial, pool=24, turns=(1, 1, 1), width=96, count=11):
    """Deal c0, c1 and so on in order."""
    offer(trial, pool, square=width == 48)
    names = [f"c{n}" for n in range(min(pool, count))]
    trial.draw(*names)
    trial.roll(*turns)
    trial.answer(
        CLUB, Loan(cards=[card(name, width, author="Secret Author", favours="north") for name in names])
    )
    return trial


def dealt(**how):
    """Anna (red) invades Boris (blue)."""
    trial = begun()
    trial.draw("red")
    return deal(trial, **how)


def hand(*cards, turns=(0, 0, 0)):
    return {"placed": [{"card": n, "turn": turn} for n, turn in zip(cards, turns, strict=True)]}


def lay(trial, invader="red", defender="blue"):
    trial.answer(invader, hand(0, 1, 2))
    trial.answer(defender, hand(0, 1, 2))
    return trial


def pick(trial, column="B", row="Y", invader="red", defender="blue"):
    trial.answer(invader, column)
    trial.answer(defender, row)
    return trial


def step(trial):
    return trial.question(Decision).step


def grid(trial):
    return {cell: laid.card.id for cell, laid in step(trial).grid.items()}


def claims(trial):
    return claims_in(trial.world.claims)


def pictures(blocks):
    return [block.subject for block in walk(blocks) if isinstance(block, Picture)]
