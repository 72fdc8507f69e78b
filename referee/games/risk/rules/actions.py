"""What a player does in a phase. Each action checks itself against the rules, and then carries itself out."""

from typing import Any, ClassVar, Literal

from referee.engine.asks import Answers, Ask, Decision
from referee.engine.blocks import Button
from referee.engine.errors import Refusal, RuleError, refusal_of
from referee.engine.narration import Say
from referee.engine.step import Step
from referee.engine.world import MOST_UNITS, Model
from referee.games.risk.rules.pieces import Force
from referee.games.risk.world import Land, RiskWorld

Steps = list[Step[RiskWorld]]


class Action(Model):
    def check(self, world: RiskWorld) -> None:
        """Raise `RuleError` unless the player whose turn it is may do this."""

    def carry_out(self, world: RiskWorld, say: Say) -> Steps:
        """Returns whatever must happen before the phase goes on."""
        raise NotImplementedError

    def refusal(self, world: RiskWorld) -> Refusal | None:
        return refusal_of(self.check, world)

    def button(self, world: RiskWorld, label: str, **looks: Any) -> Button:
        """A button that submits this, or is dimmed and says why not."""
        return Button(label, answer=self, refusal=self.refusal(world), **looks)


class Done(Action):
    """Ends the phase."""

    do: Literal["done"] = "done"


class Phase(Step[RiskWorld], saved_as="risk.Phase"):
    """Asks the player whose turn it is for one action after another, until they are done."""

    what: ClassVar[str]
    actions: ClassVar[Any]
    at: str = ""
    """Where the last action was done on the spot, so that the form is still open there for the next."""

    def asks(self, world: RiskWorld) -> dict[str, Ask]:
        seat = world.now.seat
        return {"action": Decision(seat, self.what, self.actions)} if world.alive(seat) else {}

    def stand_in(self, world: RiskWorld, key: str) -> Action:
        return Done()

    def check(self, world: RiskWorld, key: str, answer: Action) -> None:
        answer.check(world)

    def resolve(self, world: RiskWorld, answers: Answers, say: Say) -> Steps:
        action = answers.get("action")
        if action is None or isinstance(action, Done):
            return self.close(world, say)
        self.at = getattr(action, "place", "") or getattr(action, "port", "")
        return [*action.carry_out(world, say), self]

    def close(self, world: RiskWorld, say: Say) -> Steps:
        return []


def switched_on(on: bool, rule: str, what: str) -> None:
    if not on:
        raise RuleError(rule, f"This game is played without {what}.")


def unlocked(world: RiskWorld, *places: str) -> None:
    for place in places if world.parked else ():
        if world.locked(place):
            raise RuleError("V96", f"{world.called(place)} is frozen until its battle on the table is over.")


def own_land(world: RiskWorld, place: str, rule: str) -> Land:
    land = world.land(place)
    if land.owner != world.now.seat:
        raise RuleError(rule, f"{world.called(place)} is not yours.")
    unlocked(world, place)
    return land


def own_force(world: RiskWorld, place: str) -> Force:
    force = world.force_in(world.now.seat, place)
    if force is None:
        raise Refusal("You have no pieces there.")
    unlocked(world, place)
    return force


def room_for(force: Force | None, strength: int) -> None:
    if (force.worth if force else 0) + strength > MOST_UNITS:
        raise Refusal(f"One place holds {MOST_UNITS:,} at most.")
