"""Who goes first (rule 4, G3, G9)."""

from typing import Literal

from referee.engine.asks import Decision
from referee.engine.narration import Say
from referee.games.aggression.world import AggressionWorld, Steps
from referee.kit.steps import Decide

Order = Literal["first", "second"]


class ChooseOrder(Decide[AggressionWorld, Order], saved_as="aggression.ChooseOrder"):
    key = ""

    def applies(self, world: AggressionWorld) -> bool:
        return world.phase == "opening"

    def ask(self, world: AggressionWorld) -> Decision:
        return self.decision(world.mover, "choice of order")

    def if_absent(self, world: AggressionWorld) -> Order:
        return "second"

    def carry_out(self, world: AggressionWorld, answer: Order, say: Say) -> Steps:
        seat = world.mover
        say(f"{world.name(seat)} accepts the map and goes {answer}.", rule="G3 G9", seats=[seat])
        # The reserves are left alone, since the GM may have corrected one as a handicap.
        world.phase = "deployment"
        world.first = world.mover = seat if answer == "first" else world.other(seat)
        return []
