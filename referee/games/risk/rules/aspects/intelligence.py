"""Trading confirmed reports (74 to 78)."""

from collections.abc import Iterable
from typing import Literal

from referee.engine.asks import Decision
from referee.engine.errors import RuleError
from referee.engine.events import Lost, Paid, Placed
from referee.engine.narration import Say
from referee.engine.world import MOST_UNITS, Model, Units
from referee.games.risk.rules.actions import Action, Steps, own_land, room_for, switched_on
from referee.games.risk.rules.armies import tell
from referee.games.risk.rules.casualties import Casualties
from referee.games.risk.rules.pieces import Force
from referee.games.risk.world import Raiders, RiskWorld, post_of
from referee.kit.steps import Decide


class Trade(Action):
    do: Literal["trade"] = "trade"
    reward: Literal["coup", "cannon", "points"]
    place: str = ""
    """The city that gets the cannon."""

    @property
    def spot(self) -> str:
        return self.place

    def check(self, world: RiskWorld) -> None:
        settings = world.settings
        switched_on(settings.intelligence, "74", "intelligence cards")
        if world.confirmed.get(world.now.seat, 0) < settings.reports_per_trade:
            raise RuleError("74", f"A trade takes {settings.reports_per_trade} reports that have come home.")
        if world.confirmed[world.now.seat] - world.now.just_confirmed < settings.reports_per_trade:
            raise RuleError("V63", "Reports that came home in this phase can be traded next turn.")
        if self.reward == "cannon":
            switched_on(settings.forces and settings.cities, "V90", "cannon or without cities")
            land = own_land(world, self.place, "77")
            if not land.cities or land.raiders:
                raise RuleError("V71", "The cannon goes to an uncontested city of yours.")
            room_for(land, settings.cannon_strength)

    def carry_out(self, world: RiskWorld, say: Say) -> Steps:
        settings, now, seat = world.settings, world.now, world.now.seat
        world.confirmed[seat] -= settings.reports_per_trade
        trades = f"{world.name(seat)} trades {settings.reports_per_trade} reports for"
        if self.reward == "cannon":
            world.lands[self.place].pieces.append(world.new_piece("cannon", settings.cannon_strength))
            placed = Placed(owner=seat, place=self.place, count=settings.cannon_strength)
            tell(say, f"{trades} a cannon in {world.called(self.place)}.", "77", placed)
            return []
        paid = Paid(payee=seat, amount=settings.trade_points, purpose="trade")
        if self.reward == "points":
            now.points = min(MOST_UNITS, now.points + settings.trade_points)
            say(f"{trades} {settings.trade_points} points.", rule="78", event=paid, seats=[seat])
            return []
        now.levy = min(MOST_UNITS, now.levy + settings.trade_points)
        say(f"{trades} {settings.trade_points} troops and a coup.", rule="75", event=paid, seats=[seat])
        return [Coup()]


class Removal(Model):
    """How much strength to remove from each garrison, and from each party of raiders."""

    garrisons: dict[str, Units] = {}
    raiders: dict[str, Units] = {}


def removable(world: RiskWorld, force: Force | None, place: str) -> int:
    """One point always remains (76). A general is never removed, but he can be that point (V70)."""
    if force is None or force.owner in ("", world.now.seat) or world.locked(place):
        return 0
    return max(0, force.strength - 1)


def removal_of(world: RiskWorld, wishes: Iterable[tuple[str, Force, int]]) -> Removal:
    """As much of each wish as the rules allow, in order: so much from this force in this place."""
    removal, left = Removal(), world.settings.trade_removes
    for place, force, wanted in wishes:
        if count := min(wanted, left, removable(world, force, place)):
            (removal.raiders if isinstance(force, Raiders) else removal.garrisons)[place] = count
            left -= count
    return removal


class Coup(Decide[RiskWorld, Removal], saved_as="risk.Coup"):
    """The trader picks where enemy troops are removed, and each victim picks the pieces (V70)."""

    key = "removal"

    def targets(self, world: RiskWorld) -> list[tuple[str, Force]]:
        raids = [(place, land.raiders) for place, land in world.lands.items() if land.raiders]
        return [(p, force) for p, force in (*world.lands.items(), *raids) if removable(world, force, p)]

    def applies(self, world: RiskWorld) -> bool:
        return bool(world.settings.trade_removes and world.alive(world.now.seat) and self.targets(world))

    def ask(self, world: RiskWorld) -> Decision:
        return self.decision(world.now.seat, "coup")

    def if_absent(self, world: RiskWorld) -> Removal:
        return Removal()

    def _struck(self, world: RiskWorld, removal: Removal) -> list[tuple[str, Force | None, int]]:
        garrisons = [(place, world.land(place), n) for place, n in removal.garrisons.items() if n]
        raiders = [(place, world.land(place).raiders, n) for place, n in removal.raiders.items() if n]
        return [*garrisons, *raiders]

    def check_answer(self, world: RiskWorld, answer: Removal) -> None:
        struck = self._struck(world, answer)
        if sum(count for _, _, count in struck) > world.settings.trade_removes:
            raise RuleError("75", f"A coup removes {world.settings.trade_removes} at most.")
        for place, force, count in struck:
            if count > (most := removable(world, force, place)):
                raise RuleError("76", f"You can remove {most} at most from {world.called(place)}.")

    def carry_out(self, world: RiskWorld, answer: Removal, say: Say) -> Steps:
        seat, steps = world.now.seat, Steps()
        for place, force, count in self._struck(world, answer):
            assert force
            whose = f"{world.name(force.owner)}'s{' raiders' if isinstance(force, Raiders) else ''}"
            text = f"{world.name(seat)}'s coup removes {count} of {whose} in {world.called(place)}."
            tell(say, text, "75", Lost(owner=force.owner, place=place, count=count, to=seat))
            steps.append(Casualties(post=post_of(force, place), count=count, spares_general=True))
        return steps
