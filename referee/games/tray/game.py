"""Any dice and any table, with no game set up."""

from dataclasses import replace
from typing import Any

from referee.engine.dice import Outcomes, Pool, Rolled
from referee.engine.forms import Form
from referee.engine.narration import Say
from referee.engine.world import GM, World
from referee.games.tray.form import TrayDraft, tray_form
from referee.kit.game import Game
from referee.kit.handful import Handful, Library
from referee.kit.page import Page
from referee.kit.tray import Tool, tray_tool, with_roll_in_tool

PLAIN_DICE = "tray/dice"


class PickUp(Tool[World, Handful], saved_as="tray.PickUp", was=["tray.Cast"]):
    last: Handful = Handful(dice="1d6")

    def show(self, world: World, page: Page[Handful, TrayDraft]) -> Form:
        return tray_form(page, Library(), self.last)

    def check_answer(self, world: World, answer: Handful) -> None:
        answer.check()

    def pools(self, world: World) -> list[Pool]:
        return self.last.pools(GM)

    def results(self, world: World) -> list[Outcomes]:
        return self.last.expression.results()

    def read(self, world: World, rolled: Rolled, say: Say) -> None:
        self.last.tell(say, rolled)


def _upgrade(saved: dict[str, Any], version: int) -> dict[str, Any]:
    """Version 1 rolled so many dice of so many sides, in a step of its own."""
    for agenda in with_roll_in_tool(saved, {"tray.Cast": "hand"})["agendas"]:
        for step in agenda["steps"]:
            step["last"] = {"dice": f"{step['last']['count']}d{step['last']['sides']}"}
    return saved


_TOOL = tray_tool(
    PLAIN_DICE,
    "Dice and tables",
    "Any dice, and the club's tables",
    "dice",
    PickUp,
    version=2,
    upgrade=_upgrade,
)
TOOLS: list[Game[Any]] = [replace(_TOOL, keeper="referee.club.dice:DiceKeeper")]
