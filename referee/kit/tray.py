"""A tool in the dice tray: the GM chooses something, its pools are rolled, and the tool reads them."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, Generic, Self

from referee.engine.asks import A, Answers, Ask, Roll
from referee.engine.blocks import Block
from referee.engine.dice import Outcomes, Pool, Rolled
from referee.engine.forms import View
from referee.engine.narration import Say
from referee.engine.rulebook import Rule
from referee.engine.scene import Icon
from referee.engine.step import Step, W
from referee.engine.world import GM, World
from referee.kit.game import Game
from referee.kit.steps import Deciding, Steps

Upgrade = Callable[[dict[str, Any], int], dict[str, Any]]


class Tool(Deciding[W, A], Generic[W, A]):
    """Subclass it with `show`, `pools` and `read`, and give `last` a default. It never ends."""

    what: ClassVar[str] = "dice"
    takes_result: ClassVar[bool] = False
    """Its form can also take the result of real dice: see `Page.results`."""

    last: A
    """What was chosen most lately."""
    rolling: bool = False

    def check_answer(self, world: W, answer: A) -> None:
        """Raise `RuleError` if that can't be rolled for."""

    def pools(self, world: W) -> list[Pool]:
        """The dice for `self.last`. With none, it is read at once."""
        raise NotImplementedError

    def results(self, world: W) -> list[Outcomes]:
        """The questions by which real dice can be entered as just their result."""
        return []

    def read(self, world: W, rolled: Rolled, say: Say) -> Self | None:
        """Say what the dice mean. To change `last`, or to roll again, return the tool as it should be."""
        raise NotImplementedError

    def asks(self, world: W) -> dict[str, Ask]:
        if not self.rolling:
            return {"choice": self.decision(GM, self.what, takes_result=self.takes_result)}
        pools = self.pools(world)
        return {"dice": Roll(GM, self.what, pools)} if pools else {}

    def check(self, world: W, key: str, answer: A) -> None:
        self.check_answer(world, answer)

    def outcomes(self, world: W, key: str) -> list[Outcomes]:
        return self.results(world)

    def resolve(self, world: W, answers: Answers, say: Say) -> Steps[W]:
        if not self.rolling:
            # The ledger keys dice by the turn, so each use must have its own.
            world.turn += 1
            return [self.model_copy(update={"last": answers["choice"], "rolling": True})]
        after = self.read(world, answers.get("dice", Rolled(throws=[])), say)
        return [after or self.model_copy(update={"rolling": False})]


def tray_tool(
    name: str,
    title: str,
    blurb: str,
    icon: Icon,
    tool: Callable[[], Step[Any]],
    *,
    world: type[World] = World,
    panels: Callable[[Any], list[Block]] = lambda world: [],
    rules: Sequence[Rule] = (),
    follows_house_rules: bool = False,
    credit: str = "",
    version: int = 1,
    upgrade: Upgrade = lambda saved, version: saved,
) -> Game[Any]:
    """A tool as the small game that `Game.tools` lists. `name` is the game's and the tool's: "ayla/hits"."""
    return Game(
        name=name,
        title=title,
        blurb=blurb,
        icon=icon,
        world=world,
        start=lambda setup: (world(players=[]), [tool()]),
        view=lambda world, seat, look: View(title, panels=panels(world)),
        rules=rules,
        follows_house_rules=follows_house_rules,
        credit=credit,
        version=version,
        upgrade=upgrade,
    )


def with_roll_in_tool(saved: dict[str, Any], fields: Mapping[str, str]) -> dict[str, Any]:
    """Upgrades a save from when a tool's roll was a step of its own, whose name the tool lists in `was`.

    `fields` gives, for each such step, the field that held what is now `last`.
    """
    for agenda in saved["agendas"]:
        front = agenda["steps"][0]
        if front["step"] in fields:
            agenda["steps"] = [{"step": front["step"], "last": front[fields[front["step"]]], "rolling": True}]
    return saved
