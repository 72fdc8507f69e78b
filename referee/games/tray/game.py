"""Plain dice: the smallest thing that the engine can run."""

from typing import Any, Literal, get_args

from pydantic import Field

from referee.engine.asks import Answers, Ask, Decision, Roll
from referee.engine.blocks import Button, Choices, Draft
from referee.engine.dice import Die, Pool, Rolled
from referee.engine.forms import Form, View
from referee.engine.narration import Say
from referee.engine.step import Step
from referee.engine.world import GM, Model, World
from referee.kit.game import Game

Sides = Literal[6, 10, 20, 100]
MOST_DICE = 20


class Handful(Model):
    sides: Sides = 6
    count: int = Field(default=1, ge=1, le=MOST_DICE)

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}"


class PickUp(Step[World], saved_as="tray.PickUp"):
    last: Handful = Handful()

    def asks(self, world: World) -> dict[str, Ask]:
        return {"dice": Decision(GM, "dice", Handful)}

    def form(self, world: World, key: str, draft: Draft) -> Form:
        hand = self.last.model_copy(update=draft)
        dice = [Button(f"d{n}", {"sides": n}, selected=n == hand.sides) for n in get_args(Sides)]
        counts = [Button(str(n), {"count": n}, selected=n == hand.count) for n in range(1, MOST_DICE + 1)]
        roll = Button(f"Roll {hand}", answer=hand, icon="dice", tone="primary")
        return Form("Choose your dice.", [Choices("Die", dice, 4), Choices("How many", counts, 5)], [roll])

    def resolve(self, world: World, answers: Answers, say: Say) -> list[Step[World]]:
        world.turn += 1
        return [Cast(hand=answers["dice"])]


class Cast(Step[World], saved_as="tray.Cast"):
    hand: Handful

    def asks(self, world: World) -> dict[str, Ask]:
        pool = Pool(GM, str(self.hand), Die(self.hand.sides), self.hand.count, "plain")
        return {"dice": Roll(GM, str(self.hand), [pool])}

    def resolve(self, world: World, answers: Answers, say: Say) -> list[Step[World]]:
        rolled: Rolled = answers["dice"]
        say(f"{self.hand} comes to {sum(rolled.throws[0].faces)}.", dice=rolled)
        return [PickUp(last=self.hand)]


TOOLS: list[Game[Any]] = [
    Game(
        name="tray/dice",
        title="Plain dice",
        blurb="d6, d10, d20 and d100",
        icon="dice",
        world=World,
        start=lambda setup: (World(players=[]), [PickUp()]),
        view=lambda world, seat, look: View("Plain dice"),
        keeper="referee.club.dice:DiceKeeper",
    )
]
