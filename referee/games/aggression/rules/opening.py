"""Who goes first (rule 4, G3, G9), and setting out the return game."""

from typing import Literal

from referee.engine.asks import Answers, Ask, Decision
from referee.engine.blocks import Button, Draft, Text
from referee.engine.forms import Form
from referee.engine.narration import Say
from referee.engine.step import Step
from referee.games.aggression.world import AggressionWorld

Order = Literal["first", "second"]


class ChooseOrder(Step[AggressionWorld], saved_as="aggression.ChooseOrder"):
    def asks(self, world: AggressionWorld) -> dict[str, Ask]:
        if world.phase != "opening":
            return {}
        return {world.mover: Decision(world.mover, "choice of order", Order)}

    def stand_in(self, world: AggressionWorld, key: str) -> Order:
        return "second"

    def form(self, world: AggressionWorld, key: str, draft: Draft) -> Form:
        notes = [
            Text(
                "Going first gives you first pick. Going second lets you answer each placement.", rule="4 G9"
            ),
            Text("Agree on the borders now: tap a region to see its neighbours.", "muted", rule="G3"),
        ]
        actions = [Button("Go first", answer="first", tone="primary"), Button("Go second", answer="second")]
        return Form(f"{world.name(key)}, first or second?", [*notes], actions, rule="4 G3 G9")

    def resolve(self, world: AggressionWorld, answers: Answers, say: Say) -> list[Step[AggressionWorld]]:
        for seat, order in answers.items():
            say(f"{world.name(seat)} accepts the map and goes {order}.", rule="G3 G9", seats=[seat])
            # The reserves are left alone, since the GM may have corrected one as a handicap.
            world.phase = "deployment"
            world.first = world.mover = seat if order == "first" else world.other(seat)
        return []


def set_out(world: AggressionWorld, first: str) -> None:
    """A clean map and full reserves."""
    world.holdings, world.blows, world.spent, world.corrected = {}, [], [], False
    world.reserves = dict.fromkeys(world.seats, world.settings.troops)
    world.phase, world.first, world.mover, world.moved = "deployment", first, first, []
    world.skipped = None
