"""The cold, and laying cannon down (42, 46). `sides` has Arctic battles, and `routes` hampered cavalry."""

from typing import Literal

from referee.engine.errors import RuleError
from referee.engine.events import Lost
from referee.engine.narration import Say
from referee.games.risk.rules.actions import LocalAction, Steps, own_land
from referee.games.risk.rules.armies import tell
from referee.games.risk.rules.casualties import Casualties
from referee.games.risk.rules.fortification import check_fresh, check_holder
from referee.games.risk.rules.pieces import HALTED, Party, PieceId
from referee.games.risk.world import RiskWorld, post_of
from referee.kit.steps import Automatic


class Attrition(Automatic[RiskWorld], saved_as="risk.Attrition"):
    """The cold takes its toll of each Arctic garrison, once in its owner's turn (42, V47, V48)."""

    def applies(self, world: RiskWorld) -> bool:
        return world.settings.arctic and world.settings.attrition > 0 and not world.now.frozen

    def run(self, world: RiskWorld, say: Say) -> Steps:
        seat, toll = world.now.seat, world.settings.attrition
        world.now.frozen = True
        places = [place for place in world.held_by(seat) if world.cold(place) and not world.locked(place)]
        for place in places:
            lost = Lost(owner=seat, place=place, count=min(toll, world.lands[place].strength))
            tell(say, f"The cold takes {lost.count} from {world.called(place)}.", "42", lost)
        return [Casualties(post=post_of(world.lands[place], place), count=toll) for place in places]


class TipGun(LocalAction):
    """Lay an Arctic cannon down to move it (46), or stand it up again (V54)."""

    do: Literal["tip"] = "tip"
    piece: PieceId

    def check(self, world: RiskWorld) -> None:
        land = own_land(world, self.place, "46")
        (gun,) = check_fresh(world, land, Party(pieces=[self.piece]))
        if gun.kind != "cannon" or (gun.state == "ready" and not world.cold(self.place)):
            raise RuleError("46", "Only a cannon in the Arctic is laid down.")
        check_holder(world, self.place, 0, [gun], "V54")

    def carry_out(self, world: RiskWorld, say: Say) -> None:
        gun = world.lands[self.place].piece(self.piece)
        gun.spent = HALTED
        if gun.state == "ready":
            gun.state = "down"
            self.announce(world, "lays down a cannon", "46", say)
        else:
            gun.state = "ready"
            self.announce(world, "stands up a cannon", "V54", say)
