"""A turn's income, and the troops that it buys (V1, V4 to V6)."""

from dataclasses import dataclass
from typing import Literal

from referee.boards.model import Continent
from referee.engine.errors import RuleError
from referee.engine.events import Placed
from referee.engine.narration import Say
from referee.engine.words import counted
from referee.engine.world import MOST_UNITS
from referee.games.risk.rules.actions import LocalAction, Some, own_land, room_for, switched_on
from referee.games.risk.rules.armies import tell
from referee.games.risk.world import Land, RiskWorld

Troop = Literal["infantry", "cavalry", "cannon"]


@dataclass(slots=True)
class Income:
    points: int
    why: str


def continents_of(world: RiskWorld, seat: str) -> list[Continent]:
    """Those that a player holds whole, with no raiders in them."""
    return [
        continent
        for continent in world.board.continents
        if (members := world.board.members[continent.id])
        and all(world.friendly(seat, place) for place in members)
    ]


def income_of(world: RiskWorld, seat: str) -> Income:
    settings, held = world.settings, world.held_by(seat)
    paying = {place for place in held if world.lands[place].raiders is None}
    points = max(settings.least_income, len(paying) // settings.land_per_point)
    parts = [f"{points} for {counted(len(paying), 'territory', 'territories')}"]
    for continent in continents_of(world, seat):
        if continent.bonus:
            points += continent.bonus
            parts.append(f"{continent.bonus} for {continent.name}")
    if cities := sum(world.lands[place].cities for place in paying):
        points += cities * settings.city_income
        parts.append(f"{cities * settings.city_income} for {counted(cities, 'city', 'cities')}")
    raided = f" Raided land pays nothing ({len(held) - len(paying)})." if len(paying) < len(held) else ""
    return Income(max(0, points), f"{', '.join(parts)}.{raided}")


def prices(world: RiskWorld) -> dict[Literal["cavalry", "cannon"], int]:
    """The troops on sale besides infantry (V4)."""
    if not world.settings.forces:
        return {}
    return {"cavalry": world.settings.cavalry_strength, "cannon": world.settings.cannon_strength}


def open_to_troops(world: RiskWorld, seat: str) -> list[str]:
    """Uncontested land (V4), or raided land for a player who has no other (V19)."""
    held = world.held_by(seat)
    places = [place for place in held if not world.lands[place].raiders] or held
    return [
        p for p in places if world.lands[p].infantry < MOST_UNITS and not (world.parked and world.locked(p))
    ]


def open_land(world: RiskWorld, place: str) -> Land:
    land = own_land(world, place, "V4")
    if land.raiders and place not in open_to_troops(world, world.now.seat):
        raise RuleError("V19", f"Nothing can be placed in {world.called(place)} while it is raided.")
    return land


def uncontested_land(world: RiskWorld, place: str) -> Land:
    land = own_land(world, place, "53")
    if land.raiders:
        raise RuleError("V19", f"Nothing can be built in {world.called(place)} while it is raided.")
    return land


def check_price(world: RiskWorld, price: int, rule: str, *, troops: bool = False) -> None:
    """`troops` are infantry or cavalry, which are all that a coup's levy buys (75)."""
    purse = world.now.purse if troops else world.now.points
    if purse < price <= world.now.purse:
        raise RuleError("75", "The troops from a coup can only be infantry or cavalry.")
    if price > purse:
        raise RuleError(rule, f"That costs {price}, and you have {purse}.")


def pay(world: RiskWorld, price: int, *, troops: bool = False) -> None:
    levied = min(price, world.now.levy) if troops else 0
    world.now.levy -= levied
    world.now.points -= price - levied


def put_on(world: RiskWorld, place: str, kind: Troop, count: int, say: Say) -> None:
    land, each = world.lands[place], world.settings.strength_of(kind)
    if kind == "infantry":
        land.infantry += count
    else:
        land.pieces += [world.new_piece(kind, each) for _ in range(count)]
    text = f"{world.name(land.owner)} places {count} {kind} in {world.called(place)}."
    tell(say, text, "V4", Placed(owner=land.owner, place=place, count=count * each))


class Recruit(LocalAction):
    do: Literal["recruit"] = "recruit"
    kind: Troop = "infantry"
    count: Some = 1

    def price(self, world: RiskWorld) -> int:
        return self.count * world.settings.strength_of(self.kind)

    def check(self, world: RiskWorld) -> None:
        land = open_land(world, self.place)
        switched_on(self.kind == "infantry" or world.settings.forces, "V4", "cavalry and cannon")
        check_price(world, self.price(world), "V4", troops=self.kind != "cannon")
        room_for(land, self.price(world))

    def carry_out(self, world: RiskWorld, say: Say) -> None:
        pay(world, self.price(world), troops=self.kind != "cannon")
        put_on(world, self.place, self.kind, self.count, say)


class TradeUp(LocalAction):
    do: Literal["trade up"] = "trade up"
    kind: Literal["cavalry", "cannon"]

    def check(self, world: RiskWorld) -> None:
        if not (world.settings.trading_up and world.settings.forces):
            raise RuleError("V5", "Infantry are never traded up for cavalry or cannon.")
        if open_land(world, self.place).infantry < (needed := world.settings.strength_of(self.kind)):
            raise RuleError("V5", f"That takes {needed} infantry.")

    def carry_out(self, world: RiskWorld, say: Say) -> None:
        given = world.settings.strength_of(self.kind)
        world.lands[self.place].infantry -= given
        self.announce(world, f"trades up {given} infantry", "V5", say)
        put_on(world, self.place, self.kind, 1, say)
