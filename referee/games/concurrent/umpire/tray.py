"""Concurrent's part of the dice tray: one die by army size, and a battle with no game around it."""

from typing import Any, Literal, Self

from referee.engine.blocks import Choices, Group
from referee.engine.dice import Pool, Rolled, Throw
from referee.engine.forms import Form
from referee.engine.narration import Say
from referee.engine.world import GM, World
from referee.games.concurrent.rules.dice import die_of, sizes
from referee.games.concurrent.screens.view import dice_rows
from referee.games.concurrent.settings import DEFAULTS
from referee.games.concurrent.umpire.tray_battle import DrawUp, TrayWorld, upgrade_battle
from referee.kit.game import Game
from referee.kit.page import Page
from referee.kit.tray import Tool, tray_tool, with_roll_in_tool

Rank = Literal[1, 2, 3, 4, 5]


class PickDie(Tool[World, Rank], saved_as="concurrent.PickDie", was=["concurrent.CastDie"]):
    what = "die"

    last: Rank = 1
    showing: dict[int, int] = {}
    """The die that was just rolled, by its rank, keeps its face up."""

    def show(self, world: World, page: Page[Any]) -> Form:
        buttons = []
        for rank, size in sizes(DEFAULTS).items():
            die = die_of(rank)
            picture = Throw(owner=GM, label="", die=die, faces=[self.showing.get(rank, 0)])
            buttons.append(page.submit(size, rank, detail=die.colour.capitalize(), picture=picture))
        return Form("Tap the size of the army to roll its die.", [Choices("Units", buttons, 3)], rule="10 C1")

    def pools(self, world: World) -> list[Pool]:
        return [Pool(GM, f"{sizes(DEFAULTS)[self.last]} units", die_of(self.last), 1, "die")]

    def read(self, world: World, rolled: Rolled, say: Say) -> Self:
        die = die_of(self.last)
        chance = die.faces.count(rolled.face) / die.sides
        say(f"The {die.colour} die shows {rolled.face}.", rule="C1", dice=rolled, chance=chance)
        return self.model_copy(update={"showing": {self.last: rolled.face}, "rolling": False})


def _upgrade_dice(saved: dict[str, Any], version: int) -> dict[str, Any]:
    return with_roll_in_tool(saved, {"concurrent.CastDie": "rank"}) if version == 2 else saved


def tools(**shared: Any) -> list[Game[Any]]:
    """`shared` holds the rules and the credit, which are those of the whole game."""
    dice = tray_tool(
        "concurrent/dice",
        "Concurrent dice",
        "The five twelve-sided dice, by army size",
        "dice",
        PickDie,
        panels=lambda world: [Group("Faces", dice_rows(DEFAULTS))],
        version=3,
        upgrade=_upgrade_dice,
        **shared,
    )
    battle = tray_tool(
        "concurrent/battle",
        "Concurrent battle",
        "A clash, an invasion or a mass invasion, with its odds",
        "swords",
        DrawUp,
        world=TrayWorld,
        panels=lambda world: [Group("The dice", dice_rows(world.settings), folded=True)],
        version=3,
        upgrade=upgrade_battle,
        **shared,
    )
    return [dice, battle]
