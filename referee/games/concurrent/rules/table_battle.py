"""A battle that is settled without the dice: with miniatures, or by typing in its result (C26)."""

from typing import Generic

from referee.engine.battles import Army, BattleResult, Briefing, Engagement, Side, Troops
from referee.engine.errors import RuleError
from referee.engine.step import W
from referee.games.concurrent.rules.fronts import LineUp
from referee.games.concurrent.rules.rolls import Losses


class TableBattle(Engagement[W], Generic[W]):
    def line_up(self, world: W) -> LineUp:
        raise NotImplementedError

    def briefing(self, world: W) -> Briefing:
        line_up, armies = self.line_up(world), []
        front = line_up.front
        for force in line_up.forces:
            side: Side | None = ("invader" if force.column else "defender") if front.has_garrison else None
            troops = [Troops(id="units", label="Units", count=force.units, icon="infantry")]
            armies.append(
                Army(owner=force.owner, label=force.label, side=side, troops=troops, strength=force.units)
            )
        return Briefing(
            title=front.title(line_up.world),
            place=front.site,
            place_name=line_up.world.called(front.site),
            locks=list(dict.fromkeys([*front.places, front.site])),
            armies=armies,
            notes=["Nobody retreats: the losing side is wiped out. After a draw the survivors fight on."],
        )

    def losses(self, world: W, result: BattleResult) -> Losses:
        forces = self.line_up(world).forces
        return [(force, lost.get("units", 0)) for force, lost in zip(forces, result.losses, strict=True)]

    def as_it_ends(self, world: W, result: BattleResult) -> BattleResult:
        if result.winner is None:
            return result
        typed = self.losses(world, result)
        winner = typed[result.winner][0]
        together = self.line_up(world).front.has_garrison and winner.column is not None
        losses = [
            {"units": lost if force is winner or (together and force.column) else force.units}
            for force, lost in typed
        ]
        return result.model_copy(update={"losses": losses})

    def check_result(self, world: W, result: BattleResult) -> None:
        losses = self.losses(world, result)
        if result.winner is not None:
            winner, lost = losses[result.winner]
            if lost >= winner.units:
                raise RuleError("C26", "The winner must have at least 1 unit left.")
            return
        left = [force for force, lost in losses if lost < force.units]
        invasion = self.line_up(world).front.has_garrison
        if len({bool(force.column) if invasion else force.owner for force in left}) < 2:
            raise RuleError("C26", "After a draw the fight goes on, so two sides must have a unit left.")
