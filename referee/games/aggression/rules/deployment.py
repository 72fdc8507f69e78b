"""Placing troops (rules 3 to 6, G1, G2)."""

from referee.engine.asks import Decision
from referee.engine.errors import RuleError
from referee.engine.events import Placed
from referee.engine.narration import Say
from referee.engine.words import counted
from referee.engine.world import Model
from referee.games.aggression.world import AggressionWorld, Holding, Steps
from referee.kit.steps import Decide


class Placement(Model):
    region: str
    troops: int


class Place(Decide[AggressionWorld, Placement], saved_as="aggression.Place"):
    key = ""

    def applies(self, world: AggressionWorld) -> bool:
        return world.phase == "deployment" and world.can_place(world.mover)

    def ask(self, world: AggressionWorld) -> Decision:
        return self.decision(world.mover, "placement")

    def if_absent(self, world: AggressionWorld) -> Placement:
        # Nobody may pass, so a missing player spends as little as the rules allow.
        return Placement(region=min(world.empty, key=lambda p: len(world.board.touching[p])), troops=1)

    def check_answer(self, world: AggressionWorld, answer: Placement) -> None:
        if answer.region not in world.board.at:
            raise RuleError("4", "That region is not on this map.")
        if held := world.holdings.get(answer.region):
            name = world.board.called(answer.region)
            if held.owner == world.mover:
                raise RuleError("G2", f"{name} is yours already, and can't be topped up.")
            raise RuleError("4", f"{name} is taken. Choose an empty region.")
        if answer.troops < 1:
            raise RuleError("G2", "Place at least 1 troop: nobody may pass.")
        if answer.troops > (left := world.reserves[world.mover]):
            raise RuleError("3", f"You have only {counted(left, 'troop')} left.")

    def carry_out(self, world: AggressionWorld, answer: Placement, say: Say) -> Steps:
        seat, region, troops = world.mover, answer.region, answer.troops
        world.holdings[region] = Holding(owner=seat, troops=troops)
        world.reserves[seat] -= troops
        left = world.reserves[seat]
        if not left:
            world.spent.append(seat)
        world.pass_the_move()
        name = world.board.called(region)
        say(
            f"{world.name(seat)} places {troops} in {name}, and has {left or 'none'} left.",
            rule="3 4",
            why=f"{left + troops} − {troops} = {left}",
            event=Placed(owner=seat, place=region, count=troops),
            seats=[seat],
            places=[region],
        )
        return []
