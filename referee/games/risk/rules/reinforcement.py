"""What can be bought, built and launched in the reinforcement phase."""

from typing import Annotated, Literal

from pydantic import Field

from referee.engine.errors import RuleError
from referee.engine.events import Moved, Placed
from referee.engine.narration import Say
from referee.engine.scene import border_id
from referee.engine.words import counted
from referee.engine.world import MOST_UNITS
from referee.games.risk.rules.actions import Action, Steps, own_land, room_for, switched_on, unlocked
from referee.games.risk.rules.armies import full_strength
from referee.games.risk.rules.territory import tidy
from referee.games.risk.world import Land, Navy, RiskWorld

Troop = Literal["infantry", "cavalry", "cannon"]
Count = Annotated[int, Field(ge=1, le=MOST_UNITS)]


def open_to_troops(world: RiskWorld, seat: str) -> list[str]:
    """Uncontested land (V4), or raided land for a player who has no other (V19)."""
    held = world.held_by(seat)
    places = [place for place in held if not world.lands[place].raiders] or held
    return [
        p for p in places if world.lands[p].infantry < MOST_UNITS and not (world.parked and world.locked(p))
    ]


def _open_land(world: RiskWorld, place: str) -> Land:
    land = own_land(world, place, "V4")
    if land.raiders and place not in open_to_troops(world, world.now.seat):
        raise RuleError("V19", f"Nothing can be placed in {world.called(place)} while it is raided.")
    return land


def _uncontested(world: RiskWorld, place: str) -> Land:
    land = own_land(world, place, "53")
    if land.raiders:
        raise RuleError("V19", f"Nothing can be built in {world.called(place)} while it is raided.")
    return land


def _afford(world: RiskWorld, price: int, rule: str, *, troops: bool = False) -> None:
    now = world.now
    if price > (purse := now.points + now.levy * troops):
        if price <= now.points + now.levy:
            raise RuleError("75", "The troops from a coup can only be infantry or cavalry.")
        raise RuleError(rule, f"That costs {price}, and you have {purse}.")


def _pay(world: RiskWorld, price: int, *, troops: bool = False) -> None:
    levied = min(price, world.now.levy) if troops else 0
    world.now.levy -= levied
    world.now.points -= price - levied


def put_on(world: RiskWorld, place: str, kind: Troop, count: int, say: Say) -> None:
    land, called = world.lands[place], world.called(place)
    if kind == "infantry":
        land.infantry += count
    else:
        land.pieces += [world.new_piece(kind, full_strength(kind, world.settings)) for _ in range(count)]
    if say.listening:
        placed = Placed(owner=land.owner, place=place, count=count * full_strength(kind, world.settings))
        text = f"{world.name(land.owner)} places {count} {kind} in {called}."
        say(text, rule="V4", event=placed, seats=[land.owner], places=[place])


class Recruit(Action):
    do: Literal["recruit"] = "recruit"
    place: str
    kind: Troop = "infantry"
    count: Count = 1

    def price(self, world: RiskWorld) -> int:
        return self.count * full_strength(self.kind, world.settings)

    def check(self, world: RiskWorld) -> None:
        land = _open_land(world, self.place)
        switched_on(self.kind == "infantry" or world.settings.forces, "V4", "cavalry and cannon")
        _afford(world, self.price(world), "V4", troops=self.kind != "cannon")
        room_for(land, self.price(world))

    def carry_out(self, world: RiskWorld, say: Say) -> Steps:
        _pay(world, self.price(world), troops=self.kind != "cannon")
        put_on(world, self.place, self.kind, self.count, say)
        return []


class TradeUp(Action):
    do: Literal["trade up"] = "trade up"
    place: str
    kind: Literal["cavalry", "cannon"]

    def check(self, world: RiskWorld) -> None:
        if not (world.settings.trading_up and world.settings.forces):
            raise RuleError("V5", "Infantry are never traded up for cavalry or cannon.")
        if _open_land(world, self.place).infantry < (needed := full_strength(self.kind, world.settings)):
            raise RuleError("V5", f"That takes {needed} infantry.")

    def carry_out(self, world: RiskWorld, say: Say) -> Steps:
        given = full_strength(self.kind, world.settings)
        world.lands[self.place].infantry -= given
        seat = world.now.seat
        text = (
            f"{world.name(seat)} gives up {given} infantry in {world.called(self.place)}, to trade them up."
        )
        say(text, rule="V5", seats=[seat], places=[self.place])
        put_on(world, self.place, self.kind, 1, say)
        return []


def cities_left(world: RiskWorld, seat: str) -> int:
    shared = world.settings.city_limit_for == "everybody"
    built = sum(world.built.values()) if shared else world.built.get(seat, 0)
    return max(0, world.settings.most_cities - built)


class BuildCity(Action):
    do: Literal["city"] = "city"
    place: str

    def check(self, world: RiskWorld) -> None:
        switched_on(world.settings.cities, "51", "cities")
        _uncontested(world, self.place)
        if not cities_left(world, world.now.seat):
            raise RuleError("52", f"The limit of {world.settings.most_cities} cities has been reached.")
        _afford(world, world.settings.city_price, "51")

    def carry_out(self, world: RiskWorld, say: Say) -> Steps:
        seat, called = world.now.seat, world.called(self.place)
        _pay(world, world.settings.city_price)
        world.lands[self.place].cities += 1
        world.built[seat] = world.built.get(seat, 0) + 1
        say(f"{world.name(seat)} builds a city in {called}.", rule="51", seats=[seat], places=[self.place])
        return []


def generals_posts(world: RiskWorld, seat: str) -> list[str]:
    """The HQ, or without a working one (V32) the largest garrisons (62)."""
    hq = world.hq_of(seat)
    if hq and world.friendly(seat, hq):
        return [hq]
    strengths = {place: world.lands[place].strength for place in open_to_troops(world, seat)}
    most = max(strengths.values(), default=0)
    return [place for place, strength in strengths.items() if strength == most]


def appoint(world: RiskWorld, place: str, rule: str, say: Say) -> None:
    land, called = world.lands[place], world.called(place)
    land.pieces.append(world.new_piece("general"))
    text = f"{world.name(land.owner)}'s general takes command in {called}."
    placed = Placed(owner=land.owner, place=place, count=1)
    say(text, rule=rule, event=placed, seats=[land.owner], places=[place])


class Promote(Action):
    do: Literal["promote"] = "promote"
    place: str

    def check(self, world: RiskWorld) -> None:
        switched_on(world.settings.generals, "56", "generals")
        own_land(world, self.place, "62")
        if world.has_general(world.now.seat):
            raise RuleError("V57", "You have a general already.")
        if self.place not in generals_posts(world, world.now.seat):
            raise RuleError("62", "A new general starts at your HQ, or without one in your largest garrison.")
        _afford(world, world.settings.general_price, "61")

    def carry_out(self, world: RiskWorld, say: Say) -> Steps:
        _pay(world, world.settings.general_price)
        appoint(world, self.place, "61 62", say)
        return []


class RebuildHQ(Action):
    do: Literal["rebuild"] = "rebuild"
    place: str

    def check(self, world: RiskWorld) -> None:
        settings = world.settings
        switched_on(settings.headquarters, "63", "headquarters")
        if world.hq_of(world.now.seat):
            raise RuleError("V67", "You have an HQ, and it can't be moved.")
        land = _uncontested(world, self.place)
        if land.strength < settings.hq_garrison or (settings.generals and not land.all_of("general")):
            general = "your general and " if settings.generals else ""
            raise RuleError("73", f"A new HQ needs {general}a strength of {settings.hq_garrison}.")

    def carry_out(self, world: RiskWorld, say: Say) -> Steps:
        seat, called = world.now.seat, world.called(self.place)
        world.lands[self.place].hq = seat
        world.now.just_confirmed = world.lands[self.place].reports
        say(f"{world.name(seat)} rebuilds an HQ in {called}.", rule="73", seats=[seat], places=[self.place])
        tidy(world, self.place, say)
        return []


def _lane_from(world: RiskWorld, port: str, far: str) -> tuple[Land, str]:
    switched_on(world.settings.sea, "79", "navies")
    land, lane = own_land(world, port, "V73"), border_id(port, far)
    if not world.is_lane(port, far):
        raise RuleError("V72", f"No sea lane runs that way from {world.called(port)}.")
    unlocked(world, lane)
    return land, lane


class LaunchNavy(Action):
    do: Literal["navy"] = "navy"
    port: str
    far: str
    count: Count = 1
    drawn: bool = False
    """From the port's garrison, rather than bought."""

    def check(self, world: RiskWorld) -> None:
        land, lane = _lane_from(world, self.port, self.far)
        room_for(world.navy(world.now.seat, lane), self.count)
        if not self.drawn:
            _open_land(world, self.port)
            _afford(world, self.count, "V73", troops=True)
        elif self.count > land.infantry:
            raise RuleError("V73 V65", "Only infantry who carry no report can become ships.")
        elif self.count >= land.figures:
            raise RuleError("V73", f"One piece must stay in {world.called(self.port)}.")

    def carry_out(self, world: RiskWorld, say: Say) -> Steps:
        seat, lane = world.now.seat, border_id(self.port, self.far)
        if self.drawn:
            world.lands[self.port].infantry -= self.count
        else:
            _pay(world, self.count, troops=True)
        if (navy := world.navy(seat, lane)) is None:
            navy = Navy(owner=seat, port=self.port)
            world.navies.setdefault(lane, []).append(navy)
        navy.infantry += self.count
        ships, called = counted(self.count, "ship"), world.called(lane)
        source = f", drawn from {world.called(self.port)}" if self.drawn else ""
        say(
            f"{world.name(seat)} puts {ships} on the lane {called}{source}.",
            rule="79",
            event=Moved(owner=seat, origin=self.port, target=lane, count=self.count)
            if self.drawn
            else Placed(owner=seat, place=lane, count=self.count),
            seats=[seat],
            places=[lane],
        )
        return []


class SwitchEnds(Action):
    do: Literal["switch ends"] = "switch ends"
    port: str
    """The navy's new end."""
    far: str

    def check(self, world: RiskWorld) -> None:
        navy = world.navy(world.now.seat, _lane_from(world, self.port, self.far)[1])
        if navy is None or navy.port == self.port:
            raise RuleError("V74", "You have no navy at the other end of that lane.")

    def carry_out(self, world: RiskWorld, say: Say) -> Steps:
        seat, lane, end = world.now.seat, border_id(self.port, self.far), world.called(self.port)
        navy = world.navy(seat, lane)
        assert navy
        navy.port = self.port
        say(f"{world.name(seat)}'s navy moves to the {end} end of its lane.", rule="V74", places=[lane])
        return []
