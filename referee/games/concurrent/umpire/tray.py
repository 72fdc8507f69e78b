"""Concurrent's part of the dice tray: one die by army size, and a battle with no game around it."""

from functools import cache, partial
from typing import Any, ClassVar, Literal

from pydantic import Field

from referee.boards.model import Board, Territory
from referee.engine.asks import Answers, Ask, Decision, Roll
from referee.engine.blocks import Block, Button, Choices, Draft, Forecast, Group, Row
from referee.engine.dice import Pool, Rolled, Throw
from referee.engine.errors import Refusal
from referee.engine.forms import Form, View, nudges
from referee.engine.narration import Say
from referee.engine.step import Step
from referee.engine.words import listed
from referee.engine.world import COLOURS, GM, MOST_UNITS, Model, World
from referee.games.concurrent.rules.dice import die_for, die_of, sizes
from referee.games.concurrent.rules.fighting import Fighting
from referee.games.concurrent.rules.odds import battle_odds
from referee.games.concurrent.screens.view import dice_rows
from referee.games.concurrent.settings import DEFAULTS, PRESETS, RISK2, ConcurrentSettings
from referee.games.concurrent.world import Column, ConcurrentWorld, Some, Steps
from referee.kit.game import Game

Rank = Literal[1, 2, 3, 4, 5]
FIELD = "the country"
SIDES = ("the west", "the north", "the east", "the south", "the sea")


class PickDie(Step[World], saved_as="concurrent.PickDie"):
    showing: dict[int, int] = {}
    """The die that was just rolled, by its rank, keeps its face up."""

    def asks(self, world: World) -> dict[str, Ask]:
        return {"rank": Decision(GM, "die", Rank)}

    def form(self, world: World, key: str, draft: Draft) -> Form:
        buttons = []
        for rank, size in sizes(DEFAULTS).items():
            die = die_of(rank)
            picture = Throw(owner=GM, label="", die=die, faces=[self.showing.get(rank, 0)])
            buttons.append(Button(size, answer=rank, detail=die.colour.capitalize(), picture=picture))
        return Form("Tap the size of the army to roll its die.", [Choices("Units", buttons, 3)], rule="10 C1")

    def resolve(self, world: World, answers: Answers, say: Say) -> list[Step[World]]:
        world.turn += 1
        return [CastDie(rank=answers["rank"])]


class CastDie(Step[World], saved_as="concurrent.CastDie"):
    rank: Rank

    def asks(self, world: World) -> dict[str, Ask]:
        army = f"{sizes(DEFAULTS)[self.rank]} units"
        return {"die": Roll(GM, army, [Pool(GM, army, die_of(self.rank), 1, "die")])}

    def resolve(self, world: World, answers: Answers, say: Say) -> list[Step[World]]:
        rolled: Rolled = answers["die"]
        die = die_of(self.rank)
        chance = die.faces.count(rolled.face) / die.sides
        say(f"The {die.colour} die shows {rolled.face}.", rule="C1", dice=rolled, chance=chance)
        return [PickDie(showing={self.rank: rolled.face})]


@cache
def _board() -> Board:
    sides = [Territory(id=side, name=side, x=0, y=0, neighbours=[FIELD]) for side in SIDES]
    field = Territory(id=FIELD, name=FIELD, x=0, y=0, neighbours=list(SIDES))
    return Board(name="A battle", width=1, height=1, territories=[field, *sides])


class TrayWorld(ConcurrentWorld):
    stand_alone: ClassVar[bool] = True

    board: Board = Field(default_factory=_board, exclude=True, repr=False)

    def name(self, owner: str | None) -> str:
        return owner.title() if owner in COLOURS else super().name(owner)


class Attacker(Model):
    owner: Literal["red", "green", "yellow", "purple", "orange"] = "red"
    units: Some = 6


class Skirmish(Model):
    clash: bool = False
    preset: Literal["concurrent", "risk2"] = "concurrent"
    attackers: list[Attacker] = Field(default=[Attacker()], min_length=1, max_length=len(SIDES))
    defender: Some = 4

    @property
    def settings(self) -> ConcurrentSettings:
        return RISK2 if self.preset == "risk2" else DEFAULTS


class DrawUp(Step[ConcurrentWorld], saved_as="concurrent.DrawUp"):
    last: Skirmish = Skirmish()

    def asks(self, world: ConcurrentWorld) -> dict[str, Ask]:
        return {"armies": Decision(GM, "armies", Skirmish)}

    def check(self, world: ConcurrentWorld, key: str, answer: Skirmish) -> None:
        if answer.clash and len(answer.attackers) > 1:
            raise Refusal("A clash is between just two armies.")

    def resolve(self, world: ConcurrentWorld, answers: Answers, say: Say) -> Steps:
        armies: Skirmish = answers["armies"]
        world.turn += 1
        world.settings, world.all_at_once = armies.settings, False
        world.put(FIELD, "blue", armies.defender)
        for side, army in zip(SIDES, armies.attackers, strict=False):
            world.put(side, army.owner, 1)
            if not armies.clash:
                world.columns.append(Column(origin=side, target=FIELD, **dict(army)))
        if armies.clash:
            west, east = SIDES[0], SIDES[2]
            world.put(east, "blue", 1)
            world.columns.append(Column(origin=west, target=east, **dict(armies.attackers[0])))
            world.columns.append(Column(owner="blue", origin=east, target=west, units=armies.defender))
        ours = listed(f"{world.name(army.owner)}'s {army.units}" for army in armies.attackers)
        say(f"{ours} against Blue's {armies.defender}.")
        return [Fighting(), DrawUp(last=armies)]

    def form(self, world: ConcurrentWorld, key: str, draft: Draft) -> Form:
        armies = Skirmish.model_validate(draft.get("armies", self.last))

        def edit(**changes: Any) -> Draft:
            return {"armies": armies.model_dump() | changes}

        def edit_army(index: int, **changes: Any) -> Draft:
            attackers = [army.model_dump() for army in armies.attackers]
            attackers[index] |= changes
            return edit(attackers=attackers)

        attackers, settings = armies.model_dump()["attackers"], armies.settings
        kinds = [
            Button("Invasion", edit(clash=False), selected=not armies.clash),
            Button("Clash", edit(clash=True, attackers=attackers[:1]), selected=armies.clash),
        ]
        blocks: list[Block] = [Choices("", kinds, 2)]
        for index, army in enumerate(armies.attackers):
            label = world.name(army.owner) + ("" if armies.clash else f" from {SIDES[index]}")
            die = die_for(army.units, settings).colour.capitalize()
            blocks.append(Row(label, str(army.units), f"{die} die", "swords", army.owner))
            sizing = {label: edit_army(index, units=n) for label, n in _steps(army.units).items()}
            blocks.append(
                Choices(
                    "",
                    [Button(n, e, key=f"Attacker {index + 1}/{n}", counts=True) for n, e in sizing.items()],
                    4,
                )
            )
        die = die_for(armies.defender, settings, garrison=not armies.clash).colour.capitalize()
        blocks.append(Row("Blue", str(armies.defender), f"{die} die", "shield", "blue"))
        sizing = {label: edit(defender=n) for label, n in _steps(armies.defender).items()}
        blocks.append(
            Choices("", [Button(n, e, key=f"Defender/{n}", counts=True) for n, e in sizing.items()], 4)
        )
        columns = [army.units for army in armies.attackers]
        odds = partial(battle_odds, settings, columns, armies.defender, clash=armies.clash)
        blocks.append(Forecast(armies.attackers[0].owner, "blue", odds))
        if not armies.clash:
            owners = dict.fromkeys(army.owner for army in armies.attackers)
            rival = [colour for colour in COLOURS[2:6] if colour not in owners][:1]
            more = [
                Button(owner.title(), edit(attackers=[*attackers, {"owner": owner, "units": 4}]), owner=owner)
                for owner in [*owners, *rival]
                if len(attackers) < len(SIDES)
            ]
            fewer = [Button("One fewer", edit(attackers=attackers[:-1]))] if len(attackers) > 1 else []
            blocks.append(Choices("Add a column, for a mass invasion", more + fewer))
        presets = [Button(p.title, edit(preset=n), selected=n == armies.preset) for n, p in PRESETS.items()]
        blocks.append(Choices("Rules", presets, 2))
        return Form(
            "Size up the armies.", blocks, [Button("Fight", answer=armies, icon="swords", tone="primary")]
        )


def _steps(units: int) -> dict[str, int]:
    return nudges(units, MOST_UNITS, (-5, -1, 1, 5), least=1)


def tools(**shared: Any) -> list[Game[Any]]:
    """`shared` holds the rules, the credit and the version, which are those of the whole game."""
    dice = Game(
        name="concurrent/dice",
        title="Concurrent dice",
        blurb="The five twelve-sided dice, by army size",
        icon="dice",
        world=World,
        start=lambda setup: (World(players=[]), [PickDie()]),
        view=lambda world, seat, look: View(
            "One die, by army size", panels=[Group("Faces", dice_rows(DEFAULTS))]
        ),
        **shared,
    )
    battle = Game[ConcurrentWorld](
        name="concurrent/battle",
        title="Concurrent battle",
        blurb="A clash, an invasion or a mass invasion, with its odds",
        icon="swords",
        world=TrayWorld,
        start=lambda setup: (TrayWorld(players=[], settings=DEFAULTS), [DrawUp()]),
        view=lambda world, seat, look: View(
            "One battle, with no game", panels=[Group("The dice", dice_rows(world.settings), folded=True)]
        ),
        **shared,
    )
    return [dice, battle]
