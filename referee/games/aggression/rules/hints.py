"""Hints, which both players must agree to and either can stop (G14)."""

from referee.engine.asks import Decision
from referee.engine.narration import Say
from referee.games.aggression.world import AggressionWorld, Steps
from referee.kit.steps import Decide, DecideErrand


class Hints(DecideErrand[AggressionWorld, bool], saved_as="aggression.Hints"):
    title = "Hints"
    icon = "eye"

    seat: str

    def ask(self, world: AggressionWorld) -> Decision:
        return self.decision(self.seat, "wish for hints")

    def carry_out(self, world: AggressionWorld, answer: bool, say: Say) -> Steps:
        name = world.name(self.seat)
        if not answer:
            world.hints = "off"
            say(f"{name} wants no hints, so they are off.", rule="G14", seats=[self.seat])
        elif world.hints == "off":
            world.hints = "asked"
            say(f"{name} asks for hints.", rule="G14", seats=[self.seat])
            return [AgreeToHints(seat=world.other(self.seat))]
        return []


class AgreeToHints(Decide[AggressionWorld, bool], saved_as="aggression.AgreeToHints"):
    key = ""

    seat: str

    def applies(self, world: AggressionWorld) -> bool:
        return world.hints == "asked"

    def ask(self, world: AggressionWorld) -> Decision:
        return self.decision(self.seat, "answer about hints")

    def if_absent(self, world: AggressionWorld) -> bool:
        return False

    def carry_out(self, world: AggressionWorld, answer: bool, say: Say) -> Steps:
        world.hints = "on" if answer else "off"
        says = "agrees: hints are on for both players" if answer else "would rather play without hints"
        say(f"{world.name(self.seat)} {says}.", rule="G14", seats=[self.seat])
        return []
