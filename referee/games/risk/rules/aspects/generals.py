"""Generals: where they start, their bonus or reroll, and replacing them (56 to 62)."""

from typing import Literal

from referee.engine.asks import Decision, Roll
from referee.engine.dice import D6, Pool, Rolled
from referee.engine.errors import RuleError
from referee.engine.events import Placed
from referee.engine.narration import Say
from referee.engine.world import Model
from referee.games.risk.rules.actions import LocalAction, Steps, own_land, switched_on
from referee.games.risk.rules.armies import tell
from referee.games.risk.rules.reinforcement import check_price, open_to_troops, pay
from referee.games.risk.rules.sides import BattleStep
from referee.games.risk.world import RiskWorld
from referee.kit.steps import Decide, RollDice


def appoint(world: RiskWorld, place: str, rule: str, say: Say) -> None:
    land = world.lands[place]
    land.pieces.append(world.new_piece("general"))
    text = f"{world.name(land.owner)}'s general takes command in {world.called(place)}."
    tell(say, text, rule, Placed(owner=land.owner, place=place, count=1))


class PostGenerals(Decide[RiskWorld, str], saved_as="risk.PostGenerals"):
    """One player after another, after the last troop and before the first turn (56)."""

    key = ""

    def seat(self, world: RiskWorld) -> str:
        return next((seat for seat in world.order if world.alive(seat) and not world.has_general(seat)), "")

    def applies(self, world: RiskWorld) -> bool:
        return world.settings.generals and bool(self.seat(world))

    def ask(self, world: RiskWorld) -> Decision:
        return self.decision(self.seat(world), "general")

    def if_absent(self, world: RiskWorld) -> str:
        held = world.held_by(self.seat(world))
        return max(held, key=lambda place: (not world.cold(place), world.lands[place].strength))

    def check_answer(self, world: RiskWorld, answer: str) -> None:
        if world.land(answer).owner != self.seat(world):
            raise RuleError("56", "Your general starts in a territory of your own.")

    def carry_out(self, world: RiskWorld, answer: str, say: Say) -> Steps:
        appoint(world, answer, "56", say)
        return [self]


class Command(Model):
    reroll: int | None = None
    """The face of the die to roll again. None takes the bonus."""


class GeneralsChoice(BattleStep, Decide[RiskWorld, Command], saved_as="risk.GeneralsChoice"):
    """Once both sides have rolled: his bonus, or a reroll (57, V58)."""

    key = "command"
    side: Literal[0, 1]

    def applies(self, world: RiskWorld) -> bool:
        return super().applies(world) and self.in_hand(world)[1][self.side].led

    def ask(self, world: RiskWorld) -> Decision:
        return self.decision(world.asked(self.owner(world, self.side)), "general's choice")

    def if_absent(self, world: RiskWorld) -> Command:
        return Command()

    def check_answer(self, world: RiskWorld, answer: Command) -> None:
        if answer.reroll not in (None, *world.battles[self.battle].faces[self.side]):
            raise RuleError("V58", "A general rerolls one of his own dice.")

    def carry_out(self, world: RiskWorld, answer: Command, say: Say) -> Steps:
        if answer.reroll is None:
            return []
        world.battles[self.battle].bonuses[self.side] = 0
        return [Reroll(battle=self.battle, side=self.side, face=answer.reroll)]


class Reroll(BattleStep, RollDice[RiskWorld], saved_as="risk.Reroll"):
    key = "die"
    side: Literal[0, 1]
    face: int

    def ask(self, world: RiskWorld) -> Roll:
        owner, place = self.owner(world, self.side), world.battles[self.battle].place
        pool = Pool(owner, f"{world.name(owner)}'s reroll", D6, 1, f"reroll/{place}/{self.side}")
        return Roll(world.asked(owner), "the general", [pool])

    def carry_out(self, world: RiskWorld, rolled: Rolled, say: Say) -> Steps:
        battle, owner = world.battles[self.battle], self.owner(world, self.side)
        faces = battle.faces[self.side]
        faces[faces.index(self.face)] = rolled.face
        text = f"{world.name(owner)}'s general rerolls a {self.face}."
        say(text, depth="detail", rule="57", dice=rolled, seats=[owner], places=[battle.place])
        return []


def generals_posts(world: RiskWorld, seat: str) -> list[str]:
    """The HQ, or without a working one (V32) the largest garrisons (62)."""
    hq = world.hq_of(seat)
    if hq and world.friendly(seat, hq):
        return [hq]
    strengths = {place: world.lands[place].strength for place in open_to_troops(world, seat)}
    most = max(strengths.values(), default=0)
    return [place for place, strength in strengths.items() if strength == most]


class Promote(LocalAction):
    do: Literal["promote"] = "promote"

    def check(self, world: RiskWorld) -> None:
        switched_on(world.settings.generals, "56", "generals")
        own_land(world, self.place, "62")
        if world.has_general(world.now.seat):
            raise RuleError("V57", "You have a general already.")
        if self.place not in generals_posts(world, world.now.seat):
            raise RuleError("62", "A new general starts at your HQ, or without one in your largest garrison.")
        check_price(world, world.settings.general_price, "61")

    def carry_out(self, world: RiskWorld, say: Say) -> None:
        pay(world, world.settings.general_price)
        appoint(world, self.place, "61 62", say)
