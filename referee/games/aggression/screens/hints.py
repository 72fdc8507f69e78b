"""What hints say, and the forms that ask for them (G14)."""

from dataclasses import dataclass

from referee.engine.blocks import Text
from referee.engine.forms import Form
from referee.engine.words import listed
from referee.games.aggression.rules.combat import targets
from referee.games.aggression.rules.hints import AgreeToHints, Hints
from referee.games.aggression.rules.review import told_to
from referee.games.aggression.rules.solver import EFFORT, Solver
from referee.games.aggression.world import AggressionWorld, Prospect
from referee.kit.page import Page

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


@Hints.add_form
def wish_form(step: Hints, world: AggressionWorld, page: Page[bool]) -> Form:
    if world.hints == "off":
        prompt = f"Hints are off. {world.name(world.other(step.seat))} would have to agree."
        return Form(prompt, [_WHAT], [page.submit("Ask for hints", True, tone="primary")], "G14")
    prompt = "Hints are on for both players." if world.hints == "on" else "Hints have been asked for."
    return Form(prompt, [], [page.submit("Play without hints", False, tone="primary")], "G14")


@AgreeToHints.add_form
def agreement_form(step: AgreeToHints, world: AggressionWorld, page: Page[bool]) -> Form:
    actions = [page.submit("Allow hints", True, tone="primary"), page.submit("No hints", False)]
    return Form(f"{world.name(world.other(step.seat))} asks for hints.", [_WHAT], actions, "G14")
