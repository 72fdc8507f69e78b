"""Trading confirmed reports (74 to 78)."""

from typing import Literal

from referee.engine.asks import Answers, Ask, Decision
from referee.engine.blocks import Block, Button, Draft, Meter, Row
from referee.engine.errors import RuleError
from referee.engine.events import Lost, Paid, Placed
from referee.engine.forms import Form
from referee.engine.narration import Say
from referee.engine.step import Step
from referee.engine.world import MOST_UNITS, Model, Units
from referee.games.risk.rules.actions import Action, Steps, own_land, room_for, switched_on
from referee.games.risk.rules.casualties import Casualties
from referee.games.risk.rules.pieces import Force
from referee.games.risk.world import Raiders, RiskWorld, post_of


class Trade(Action):
    do: Literal["trade"] = "trade"
    reward: Literal["coup", "cannon", "points"]
    place: str = ""
    """The city that gets the cannon."""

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
            say(
                f"{trades} a cannon in {world.called(self.place)}.",
                rule="77",
                event=Placed(owner=seat, place=self.place, count=settings.cannon_strength),
                seats=[seat],
                places=[self.place],
            )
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


class Coup(Step[RiskWorld], saved_as="risk.Coup"):
    """The trader picks where enemy troops are removed, and each victim picks the pieces (V70)."""

    def targets(self, world: RiskWorld) -> list[tuple[str, str, Force]]:
        forces = [("garrisons", place, land) for place, land in world.lands.items()]
        raids = [("raiders", place, land.raiders) for place, land in world.lands.items() if land.raiders]
        return [(role, place, f) for role, place, f in (*forces, *raids) if removable(world, f, place)]

    def asks(self, world: RiskWorld) -> dict[str, Ask]:
        if not (world.settings.trade_removes and world.alive(world.now.seat) and self.targets(world)):
            return {}
        return {"removal": Decision(world.now.seat, "coup", Removal)}

    def stand_in(self, world: RiskWorld, key: str) -> Removal:
        return Removal()

    def _struck(self, world: RiskWorld, removal: Removal) -> list[tuple[str, Force | None, int]]:
        struck: list[tuple[str, Force | None, int]] = []
        struck += [(place, world.land(place), n) for place, n in removal.garrisons.items() if n]
        return struck + [(place, world.land(place).raiders, n) for place, n in removal.raiders.items() if n]

    def check(self, world: RiskWorld, key: str, answer: Removal) -> None:
        struck = self._struck(world, answer)
        if sum(count for _, _, count in struck) > world.settings.trade_removes:
            raise RuleError("75", f"A coup removes {world.settings.trade_removes} at most.")
        for place, force, count in struck:
            if count > (most := removable(world, force, place)):
                raise RuleError("76", f"You can remove {most} at most from {world.called(place)}.")

    def form(self, world: RiskWorld, key: str, draft: Draft) -> Form:
        left = most = world.settings.trade_removes
        plan: dict[str, dict[str, int]] = {"garrisons": {}, "raiders": {}}
        targets = self.targets(world)
        for role, place, force in targets:
            wanted = draft.get(f"{role} {place}")
            if isinstance(wanted, int) and (count := min(wanted, left, removable(world, force, place))) > 0:
                plan[role][place], left = count, left - count
        blocks: list[Block] = [Meter("Removed", most - left, most, world.now.seat, rule="75")]
        places: dict[str, Button] = {}
        for role, place, force in targets:
            name, count = f"{role} {place}", plan[role].get(place, 0)
            room = min(left, removable(world, force, place) - count)
            full = None if room else RuleError("76", "No more can be removed there.")
            label = world.called(place) + (" raiders" if role == "raiders" else "")
            if count or role == "raiders":
                steps = [Button("−", {name: max(0, count - 1)}), Button("+", {name: count + 1}, refusal=full)]
                steps.append(Button("Most", {name: count + room}, refusal=full))
                detail = f"Leaves {force.strength - count}"
                blocks.append(Row(label, str(count), detail, owner=force.owner, buttons=steps))
            if role == "garrisons":
                places[place] = Button(label, {name: count + 1}, owner=force.owner, refusal=full, counts=True)
        strike = Button("Remove none", answer=Removal(**plan))
        if left < most:
            strike.label, strike.tone = "Remove", "primary"
        prompt = f"Remove up to {most} enemy strength. Each tap on a territory takes 1."
        return Form(prompt, blocks, [strike], "75 76 V70", places, [*plan["garrisons"], *plan["raiders"]])

    def resolve(self, world: RiskWorld, answers: Answers, say: Say) -> Steps:
        struck = [(p, f, n) for p, f, n in self._struck(world, answers.get("removal", Removal())) if f]
        seat = world.now.seat
        for place, force, count in struck:
            whose = f"{world.name(force.owner)}'s{' raiders' if isinstance(force, Raiders) else ''}"
            text = f"{world.name(seat)}'s coup removes {count} of {whose} in {world.called(place)}."
            lost = Lost(owner=force.owner, place=place, count=count, to=seat)
            say(text, rule="75", event=lost, seats=[seat, force.owner], places=[place])
        return [Casualties(post=post_of(f, place), count=n, spares_general=True) for place, f, n in struck]
