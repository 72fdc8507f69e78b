"""Navies on the sea lanes (79 to 85). `routes` has crossing them, and `attacks` attacking across."""

from typing import Literal

from referee.engine.errors import RuleError
from referee.engine.events import Moved, Placed
from referee.engine.narration import Say
from referee.engine.scene import border_id
from referee.engine.words import counted
from referee.engine.world import Units
from referee.games.risk.rules.actions import Action, Some, Steps, own_land, room_for, switched_on, unlocked
from referee.games.risk.rules.armies import tell
from referee.games.risk.rules.attacks import check_no_raid
from referee.games.risk.rules.battle import open_battle
from referee.games.risk.rules.reinforcement import check_price, open_land, pay
from referee.games.risk.world import Battle, Pace, Post, RiskWorld


class PortAction(Action):
    """Something done at one end of a lane."""

    port: str
    far: str

    @property
    def spot(self) -> str:
        return self.port

    @property
    def lane(self) -> str:
        return border_id(self.port, self.far)

    def check(self, world: RiskWorld) -> None:
        switched_on(world.settings.sea, "79", "navies")
        own_land(world, self.port, "V73")
        if not world.is_lane(self.port, self.far):
            raise RuleError("V72", f"No sea lane runs that way from {world.called(self.port)}.")
        unlocked(world, self.lane)


class LaunchNavy(PortAction):
    do: Literal["navy"] = "navy"
    count: Some = 1
    drawn: bool = False
    """From the port's garrison, rather than bought."""

    def check(self, world: RiskWorld) -> None:
        super().check(world)
        room_for(world.navy(world.now.seat, self.lane), self.count)
        if not self.drawn:
            open_land(world, self.port)
            check_price(world, self.count, "V73", troops=True)
        elif self.count > world.lands[self.port].infantry:
            raise RuleError("V73 V65", "Only infantry who carry no report can become ships.")
        elif self.count >= world.lands[self.port].figures:
            raise RuleError("V73", f"One piece must stay in {world.called(self.port)}.")

    def carry_out(self, world: RiskWorld, say: Say) -> None:
        seat, lane = world.now.seat, self.lane
        world.launched(seat, self.port, lane).infantry += self.count
        text = f"{world.name(seat)} puts {counted(self.count, 'ship')} on the lane {world.called(lane)}"
        if self.drawn:
            world.lands[self.port].infantry -= self.count
            moved = Moved(owner=seat, origin=self.port, target=lane, count=self.count)
            tell(say, f"{text}, drawn from {world.called(self.port)}.", "79", moved)
        else:
            pay(world, self.count, troops=True)
            tell(say, f"{text}.", "79", Placed(owner=seat, place=lane, count=self.count))


class SwitchEnds(PortAction):
    """The navy comes to `port` (V74)."""

    do: Literal["switch ends"] = "switch ends"

    def check(self, world: RiskWorld) -> None:
        super().check(world)
        navy = world.navy(world.now.seat, self.lane)
        if navy is None or navy.port == self.port:
            raise RuleError("V74", "You have no navy at the other end of that lane.")

    def carry_out(self, world: RiskWorld, say: Say) -> None:
        world.launched(world.now.seat, self.port, self.lane).port = self.port
        text = f"{world.name(world.now.seat)}'s navy moves to the {world.called(self.port)} end of its lane."
        say(text, rule="V74", places=[self.lane])


class LaneAttack(Action):
    do: Literal["lane"] = "lane"
    lane: str
    enemy: str
    pace: Pace = "once"
    stop_at: Units = 0

    def battle(self, world: RiskWorld) -> Battle:
        posts = [Post(role="navy", place=self.lane, owner=owner) for owner in (world.now.seat, self.enemy)]
        return Battle(kind="lane", posts=posts, pace=self.pace, stop_at=self.stop_at)

    def check(self, world: RiskWorld) -> None:
        seat = world.now.seat
        if self.enemy == seat or not (world.navy(seat, self.lane) and world.navy(self.enemy, self.lane)):
            raise RuleError("V75", "A lane battle takes your navy and an enemy's on one lane.")
        unlocked(world, self.lane)
        check_no_raid(world, self.lane)

    def carry_out(self, world: RiskWorld, say: Say) -> Steps:
        seat = world.now.seat
        world.now.attacked.append(self.lane)
        text = f"{world.name(seat)} attacks {world.name(self.enemy)}'s navy on {world.called(self.lane)}."
        say(text, rule="84", seats=[seat, self.enemy], places=[self.lane])
        return open_battle(world, self.battle(world))
