"""Hints, which both players must agree to and either can stop (G14)."""

from dataclasses import dataclass
from typing import ClassVar

from referee.engine.asks import Answers, Ask, Decision
from referee.engine.blocks import Button, Draft, Text
from referee.engine.forms import Form
from referee.engine.narration import Say
from referee.engine.scene import Icon
from referee.engine.step import Errand, Step
from referee.engine.words import listed
from referee.games.aggression.rules.combat import targets
from referee.games.aggression.rules.review import told_to
from referee.games.aggression.rules.solver import EFFORT, Solver
from referee.games.aggression.world import AggressionWorld, Prospect

_WHAT = Text("Both players would see the computer's placement, and where each attack leads.", rule="G14")


@dataclass(frozen=True, slots=True)
class Outlook:
    best: list[str]
    prospects: dict[str, Prospect]
    """Where each attack leads with best play. Empty in a position too large to solve."""
    text: str


def outlook(world: AggressionWorld, seat: str) -> Outlook:
    # A form is worked out for every redraw, so a hint gets less effort than a move.
    solver, called = Solver.of(world, EFFORT // 4), world.board.called
    scores = {}
    for target in targets(world, seat):
        if (score := solver.solve(world.other(seat), [target])) is None:
            guess = solver.choose(seat)
            return Outlook([guess], {}, f"Hint: too large to solve, but the best guess is {called(guess)}.")
        scores[target] = score
    top = max(scores.values(), key=lambda score: solver.for_seat(seat, score))
    best = [target for target, score in scores.items() if score == top]
    which = "any attack" if len(best) == len(scores) > 1 else listed(map(called, best), "or")
    text = f"Hint: {which} leads to {told_to(seat, solver.prospect(top))} with best play."
    return Outlook(best, {target: solver.prospect(score) for target, score in scores.items()}, text)


class Hints(Errand[AggressionWorld], saved_as="aggression.Hints"):
    title: ClassVar[str] = "Hints"
    icon: ClassVar[Icon] = "eye"

    seat: str

    def asks(self, world: AggressionWorld) -> dict[str, Ask]:
        return {self.seat: Decision(self.seat, "wish for hints", bool)}

    def form(self, world: AggressionWorld, key: str, draft: Draft) -> Form:
        other = world.name(world.other(key))
        if world.hints == "off":
            ask = Button("Ask for hints", answer=True, tone="primary")
            return Form(f"Hints are off. {other} would have to agree.", [_WHAT], [ask], "G14")
        prompt = "Hints are on for both players." if world.hints == "on" else "Hints have been asked for."
        return Form(prompt, [], [Button("Play without hints", answer=False, tone="primary")], "G14")

    def resolve(self, world: AggressionWorld, answers: Answers, say: Say) -> list[Step[AggressionWorld]]:
        name = world.name(self.seat)
        if not answers[self.seat]:
            world.hints = "off"
            say(f"{name} wants no hints, so they are off.", rule="G14", seats=[self.seat])
        elif world.hints == "off":
            world.hints = "asked"
            say(f"{name} asks for hints.", rule="G14", seats=[self.seat])
            return [AgreeToHints(seat=world.other(self.seat))]
        return []


class AgreeToHints(Step[AggressionWorld], saved_as="aggression.AgreeToHints"):
    seat: str

    def asks(self, world: AggressionWorld) -> dict[str, Ask]:
        return {self.seat: Decision(self.seat, "answer about hints", bool)} if world.hints == "asked" else {}

    def stand_in(self, world: AggressionWorld, key: str) -> bool:
        return False

    def form(self, world: AggressionWorld, key: str, draft: Draft) -> Form:
        actions = [Button("Allow hints", answer=True, tone="primary"), Button("No hints", answer=False)]
        return Form(f"{world.name(world.other(key))} asks for hints.", [_WHAT], actions, "G14")

    def resolve(self, world: AggressionWorld, answers: Answers, say: Say) -> list[Step[AggressionWorld]]:
        for seat, agreed in answers.items():
            world.hints = "on" if agreed else "off"
            says = "agrees: hints are on for both players" if agreed else "would rather play without hints"
            say(f"{world.name(seat)} {says}.", rule="G14", seats=[seat])
        return []
