"""What a player does in a phase. Each action checks itself against the rules, and then carries itself out."""

from typing import Annotated, ClassVar, Generic, Literal, TypeVar

from pydantic import Field

from referee.engine.asks import Decision
from referee.engine.errors import Refusal, RuleError, refusal_of
from referee.engine.narration import Say
from referee.engine.step import Step
from referee.engine.world import MOST_UNITS, Model
from referee.games.risk.rules.pieces import Force
from referee.games.risk.world import Land, RiskWorld
from referee.kit.steps import Decide

Steps = list[Step[RiskWorld]]
Some = Annotated[int, Field(ge=1, le=MOST_UNITS)]


class Action(Model):
    @property
    def spot(self) -> str:
        """Where it is done, if it goes nowhere. The form stays open there for the next action."""
        return ""

    def check(self, world: RiskWorld) -> None:
        """Raise `RuleError` unless the player whose turn it is may do this."""

    def carry_out(self, world: RiskWorld, say: Say) -> Steps | None:
        """Returns whatever must happen before the phase goes on."""
        raise NotImplementedError

    def refusal(self, world: RiskWorld) -> Refusal | None:
        return refusal_of(self.check, world)


class LocalAction(Action):
    place: str

    @property
    def spot(self) -> str:
        return self.place

    def announce(self, world: RiskWorld, deed: str, rule: str, say: Say) -> None:
        seat = world.now.seat
        text = f"{world.name(seat)} {deed} in {world.called(self.place)}."
        say(text, rule=rule, seats=[seat], places=[self.place])


class Done(Action):
    """Ends the phase."""

    do: Literal["done"] = "done"


PhaseAction = TypeVar("PhaseAction", bound=Action)


class Phase(Decide[RiskWorld, PhaseAction], Generic[PhaseAction], saved_as="risk.Phase"):
    """Asks the player whose turn it is for one action after another, until they are done."""

    key = "action"
    what: ClassVar[str]
    at: str = ""
    """The last action's `spot`."""

    def applies(self, world: RiskWorld) -> bool:
        return world.alive(world.now.seat)

    def instead(self, world: RiskWorld, say: Say) -> Steps:
        return self.close(world, say)

    def ask(self, world: RiskWorld) -> Decision:
        return self.decision(world.now.seat, self.what)

    def check_answer(self, world: RiskWorld, answer: PhaseAction) -> None:
        answer.check(world)

    def carry_out(self, world: RiskWorld, answer: PhaseAction, say: Say) -> Steps:
        if isinstance(answer, Done):
            return self.close(world, say)
        self.at = answer.spot
        return [*(answer.carry_out(world, say) or []), self]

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
