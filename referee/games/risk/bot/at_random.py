"""How the bot plays to try everything: an action of any kind, picked by chance."""

from collections.abc import Iterator

from referee.engine.dice import RandomSource
from referee.engine.world import MOST_UNITS
from referee.games.risk.rules.actions import Action
from referee.games.risk.rules.aspects.arctic import TipGun
from referee.games.risk.rules.aspects.cannon import Bombard, loaded_guns, long_targets
from referee.games.risk.rules.aspects.cavalry import regroupings
from referee.games.risk.rules.aspects.cities import BuildCity
from referee.games.risk.rules.aspects.generals import Promote
from referee.games.risk.rules.aspects.headquarters import HandOn, RebuildHQ
from referee.games.risk.rules.aspects.intelligence import Trade
from referee.games.risk.rules.aspects.lanes import LaneAttack, LaunchNavy, SwitchEnds
from referee.games.risk.rules.aspects.raids import Raid
from referee.games.risk.rules.aspects.ships import Hunt, Load, Sail, Unload, quarry_of
from referee.games.risk.rules.attacks import Attack
from referee.games.risk.rules.fortification import LandMove, reach
from referee.games.risk.rules.pieces import ANY_INFANTRYMAN, Force, Party, party_of
from referee.games.risk.rules.reinforcement import Recruit, TradeUp
from referee.games.risk.rules.routes import coasts_of, oceans_beside, oceans_of
from referee.games.risk.world import Pace, Raiders, RiskWorld, Ship


def any_pace(rng: RandomSource) -> Pace:
    chance = rng.random()
    if chance < 0.02:
        return "table" if chance < 0.005 else "typed"
    return "once" if chance < 0.5 else "on"


def any_party(force: Force, rng: RandomSource) -> Party:
    return party_of(rng.randint(0, force.infantry), [piece for piece in force.pieces if rng.random() < 0.6])


def _any_force(world: RiskWorld, rng: RandomSource) -> tuple[str, Force]:
    """One with something in it besides infantry, more often than not."""
    forces = list(world.forces_of(world.now.seat).items())
    mixed = [(place, force) for place, force in forces if force.pieces or isinstance(force, Ship)]
    return rng.choice(mixed if mixed and rng.random() < 0.7 else forces)


def any_reinforcement(world: RiskWorld, rng: RandomSource) -> Iterator[Action]:
    place, force = _any_force(world, rng)
    yield from regroupings(world, place)[:1]
    yield Trade(reward=rng.choice(["coup", "cannon", "points"]), place=place)
    yield from (Trade(reward="cannon", place=p) for p in world.held_by(force.owner) if world.lands[p].cities)
    yield Recruit(place=place, count=rng.randint(1, 3))
    yield from (Recruit(place=place, kind="cavalry"), Recruit(place=place, kind="cannon"))
    yield from (TradeUp(place=place, kind="cavalry"), TradeUp(place=place, kind="cannon"))
    yield from (BuildCity(place=place), Promote(place=place), RebuildHQ(place=place))
    if fars := world.lanes_from(place):
        far = rng.choice(fars)
        yield LaunchNavy(port=place, far=far, drawn=rng.random() < 0.5)
        yield SwitchEnds(port=place, far=far)


def any_attack(world: RiskWorld, rng: RandomSource) -> Iterator[Action]:
    place, force = _any_force(world, rng)
    seat, pace = force.owner, any_pace(rng)
    # The chance is rare, so it isn't left to compete with the commoner attacks.
    if not world.now.gave_battle and (quarry := quarry_of(world, world.ships.get(seat))):
        yield Hunt(enemy=rng.choice(quarry).owner, pace=pace)
        return
    yield from regroupings(world, place)[:1]
    lanes = [lane for lane in world.navies if world.navy(seat, lane)]
    if shared := [(lane, navy.owner) for lane in lanes for navy in world.navies[lane]]:
        lane, enemy = rng.choice(shared)
        yield LaneAttack(lane=lane, enemy=enemy, pace=pace)
    near = coasts_of(world, place) if isinstance(force, Ship) else [place, *world.board.neighbours[place]]
    if targets := [target for target in near if not world.friendly(seat, target)]:
        target, stay = rng.choice(targets), rng.choice([None, None, *(piece.id for piece in force.pieces)])
        stop_at = min(MOST_UNITS, force.strength // 2)
        yield Attack(origin=place, target=target, stay=stay, pace=pace, stop_at=stop_at)
        yield Raid(origin=place, target=target, party=party_of(0, [p for p in force.pieces if p.mounted][:2]))
    if place in world.lands and loaded_guns(force):
        yield from (Bombard(origin=place, target=target) for target in long_targets(world, place)[:1])
    if isinstance(force, Raiders):
        yield from _any_ride(world, place, force, rng)


def _any_ride(world: RiskWorld, place: str, force: Force, rng: RandomSource) -> Iterator[Action]:
    if mounted := [piece for piece in force.pieces if piece.mounted]:
        piece = rng.choice(mounted)
        if ends := list(reach(world, force, piece, place)):
            yield LandMove(origin=place, target=rng.choice(ends), party=Party(pieces=[piece.id]))


def _after_transports(world: RiskWorld) -> Iterator[Action]:
    """Each way to put a warship beside an enemy transport, which chance alone hardly ever does."""
    seat = world.now.seat
    ship = world.ships.get(seat)
    for ocean in [other.ocean for other in world.ships.values() if other is not ship and not other.armed]:
        if ship and ship.armed:
            yield Sail(ocean=ocean)
        for coast in coasts_of(world, ocean):
            if world.lands[coast].owner == seat and (guns := world.lands[coast].all_of("cannon")):
                yield Load(origin=coast, ocean=ocean, party=party_of(0, guns[:1]))


def any_move(world: RiskWorld, rng: RandomSource) -> Iterator[Action]:
    if pursuit := [action for action in _after_transports(world) if not action.refusal(world)]:
        yield from pursuit
        return
    place, force = _any_force(world, rng)
    party = any_party(force, rng)
    yield from regroupings(world, place)[:1]
    for piece in force.pieces:
        if piece.reports:
            taker = rng.choice([ANY_INFANTRYMAN, *force.pieces])
            yield HandOn(place=place, giver=piece.id, taker=taker.id)
        if piece.kind == "cannon":
            yield TipGun(place=place, piece=piece.id)
    if isinstance(force, Ship):
        yield from (Sail(ocean=ocean) for ocean in oceans_beside(world, place))
        yield from (Unload(target=to, party=party) for to in coasts_of(world, place) if rng.random() < 0.2)
        return
    yield from _any_ride(world, place, force, rng)
    if near := world.board.neighbours[place]:
        yield LandMove(origin=place, target=rng.choice(near), party=party)
    yield from (Load(origin=place, ocean=ocean, party=party) for ocean in oceans_of(world, place))
