"""A player's standing orders. A game declares them as facts, and each tap changes one."""

from collections.abc import Sequence
from typing import ClassVar, Generic

from referee.engine.asks import Decision
from referee.engine.errors import Refusal
from referee.engine.forms import Form
from referee.engine.narration import Say
from referee.engine.scene import Icon
from referee.engine.step import W
from referee.kit.facts import Fact, Part, facts_in
from referee.kit.facts_form import Change, FactsDraft, fact_blocks
from referee.kit.page import Page
from referee.kit.steps import DecideErrand, Steps


class GiveStandingOrders(DecideErrand[W, Change], Generic[W]):
    """Subclass it with `facts` and `in_words`."""

    title = "Standing orders"
    icon: ClassVar[Icon] = "shield"
    what = "standing orders"
    rule: ClassVar[str] = ""

    seat: str

    def facts(self, world: W) -> Sequence[Part]:
        raise NotImplementedError

    def in_words(self, world: W, changed: Fact) -> str:
        """The orders for the log, or just the one that has changed. `changed` holds its new value."""
        raise NotImplementedError

    def _fact(self, world: W, name: str) -> Fact | None:
        return next((fact for fact in facts_in(self.facts(world)) if fact.of.name == name), None)

    def ask(self, world: W) -> Decision:
        return self.decision(self.seat, self.what)

    def check_answer(self, world: W, answer: Change) -> None:
        fact = self._fact(world, answer.fact)
        if fact is None or not fact.allows(answer.value):
            raise Refusal("That is not one of this game's standing orders.")

    def carry_out(self, world: W, answer: Change, say: Say) -> Steps[W]:
        if fact := self._fact(world, answer.fact):
            fact.of.set(answer.value)
            orders = self.in_words(world, self._fact(world, answer.fact) or fact)
            say(f"{world.name(self.seat)}'s standing orders: {orders}.", rule=self.rule, seats=[self.seat])
        return []

    def show(self, world: W, page: Page[Change, FactsDraft]) -> Form:
        prompt = f"{world.name(self.seat)}'s standing orders answer for them, so that play needn't pause."
        return Form(prompt, fact_blocks(self.facts(world), "", page), rule=self.rule)
