"""How the bot plays to win: mass on one front, attack at good odds, and bring everything else forward."""

from collections.abc import Iterable, Iterator

from referee.engine.dice import RandomSource
from referee.engine.scene import border_id
from referee.engine.world import MOST_UNITS
from referee.games.risk.rules.actions import Action, Done
from referee.games.risk.rules.aspects.arctic import TipGun
from referee.games.risk.rules.aspects.cannon import Bombard, loaded_guns, long_targets
from referee.games.risk.rules.aspects.cities import BuildCity, cities_left
from referee.games.risk.rules.aspects.generals import Promote, generals_posts
from referee.games.risk.rules.aspects.headquarters import HandOn, RebuildHQ
from referee.games.risk.rules.aspects.intelligence import Trade
from referee.games.risk.rules.aspects.lanes import LaneAttack, LaunchNavy, SwitchEnds
from referee.games.risk.rules.aspects.ships import Hunt, Load, Sail, quarry_of
from referee.games.risk.rules.attacks import Attack
from referee.games.risk.rules.ending import Advance
from referee.games.risk.rules.fortification import LandMove, less_a_holder, marches, reach
from referee.games.risk.rules.pieces import Force, Party, Piece, party_of, party_of_strength
from referee.games.risk.rules.reinforcement import Recruit, open_to_troops
from referee.games.risk.rules.routes import coasts_of, oceans_beside, oceans_of
from referee.games.risk.world import RiskWorld

_FAR = 10_000
_PAYBACK_ROUNDS = 4
_COURIERS_WORTH = 3
_COLD_ODDS = 2.4
"""How much stronger an Arctic defender is in effect."""


def first_legal(world: RiskWorld, actions: Iterable[Action]) -> Action:
    return next((action for action in actions if not action.refusal(world)), Done())


def appeal(world: RiskWorld, seat: str) -> dict[str, float]:
    """What each continent's remaining territories are worth to a player."""
    worth = {"": 0.0}
    for continent in world.board.continents:
        members = world.board.members[continent.id]
        missing = sum([world.lands[place].owner != seat for place in members])
        worth[continent.id] = 3 * continent.bonus / (1 + missing * missing) + 4 / (1 + missing)
    return worth


def _prize(world: RiskWorld, place: str, worth: dict[str, float]) -> float:
    land, continent = world.lands[place], world.board.at[place].continent
    return worth[continent] + 4 * land.cities + 2 * bool(land.hq) - 2 * world.cold(place)


def _defence(world: RiskWorld, force: Force, place: str) -> float:
    strength = force.strength + 2 * len(force.all_of("cannon")) if force.pieces else force.infantry
    general = 1.4 if force.pieces and force.all_of("general") else 1
    return strength * general * (_COLD_ODDS if world.cold(place) else 1)


def _hostile(world: RiskWorld, seat: str, place: str) -> list[str]:
    return [near for near in world.board.neighbours[place] if world.lands[near].owner not in (seat, "")]


def _steps_to(world: RiskWorld, seat: str, goals: list[str]) -> dict[str, int]:
    """How far each of a player's own or empty territories is from the nearest goal, navies aside."""
    far, queue, board = dict.fromkeys(goals, 0), list(goals), world.board
    for place in queue:
        for near in board.touching[place]:
            if near not in far and world.lands[near].owner in (seat, "") and place in board.neighbours[near]:
                far[near] = far[place] + 1
                queue.append(near)
    return far


def _to_enemy(world: RiskWorld, seat: str) -> dict[str, int]:
    return _steps_to(world, seat, [p for p, land in world.lands.items() if land.owner not in (seat, "")])


def _onward(world: RiskWorld, place: str, far: dict[str, int]) -> list[str]:
    """The neighbours that are nearer the goal, warm ones first."""
    nearer = [near for near in world.board.neighbours[place] if far.get(near, _FAR) < far.get(place, 0)]
    return sorted(nearer, key=world.cold)


def reinforcements(world: RiskWorld, rng: RandomSource) -> Iterator[Action]:
    settings, now, seat = world.settings, world.now, world.now.seat
    places, purse = open_to_troops(world, seat), min(MOST_UNITS, now.purse)
    yield Trade(reward="coup")
    if settings.headquarters and not world.hq_of(seat):
        yield from (RebuildHQ(place=p) for p in places if world.lands[p].strength >= settings.hq_garrison)
    if settings.generals and now.points > settings.general_price + 2 and not world.has_general(seat):
        yield from (Promote(place=place) for place in generals_posts(world, seat))
    if not purse or not places:
        return
    far, worth = _to_enemy(world, seat), appeal(world, seat)
    time_left = not settings.round_limit or settings.round_limit - world.turn > _PAYBACK_ROUNDS
    if settings.cities and time_left and now.points >= settings.city_price and cities_left(world, seat):
        safest = max(places, key=lambda p: (not world.cold(p), far.get(p, _FAR), world.lands[p].strength))
        yield BuildCity(place=safest)

    def promise(front: tuple[str, str]) -> float:
        home, there = (world.lands[place] for place in front)
        toll = 3 * world.cold(front[0]) + _toll(world, *front) + 4 * (not there.owner)
        lead = min(12, home.strength - _defence(world, there, front[1]))
        return _prize(world, front[1], worth) + lead / 2 - toll

    fronts = [(p, near) for p in places for near in _onward(world, p, far) if world.lands[near].owner != seat]
    if settings.sea:
        for place in places:
            ways = _onward(world, place, far) if world.lands[place].strength > 4 else []
            if ways and all(_toll(world, place, near) for near in ways):
                yield from _bridge(world, place, ways[0], purse)
    origin = max(places, key=lambda p: (bool(oceans_of(world, p)), world.lands[p].worth < MOST_UNITS // 2))
    if fronts:
        origin, target = max(fronts, key=promise)
        yield from _bridge(world, origin, target, purse)
    land = world.lands[origin]
    if settings.forces and land.infantry > 1 and not world.cold(origin):
        if land.hq and not land.all_of("cannon") and purse > settings.cannon_strength + 4:
            yield Recruit(place=origin, kind="cannon")
        if purse >= settings.cavalry_strength and len(land.pieces) < 8 and rng.random() < 0.7:
            yield Recruit(place=origin, kind="cavalry")
    for place in (origin, *places):
        yield Recruit(place=place, count=max(1, min(purse, MOST_UNITS - world.lands[place].worth)))


def _toll(world: RiskWorld, origin: str, target: str) -> int:
    """How many more ships it would take to force a lane."""
    if not world.is_lane(origin, target):
        return 0
    seat, lane, owner = world.now.seat, border_id(origin, target), world.lands[target].owner
    ours, theirs = world.navy(seat, lane), world.navy(owner, lane) if owner != seat else None
    return max(0, (theirs.infantry + 2 if theirs else 1) - (ours.infantry if ours else 0))


def _bridge(world: RiskWorld, origin: str, target: str, purse: int) -> Iterator[Action]:
    if toll := _toll(world, origin, target):
        yield LaunchNavy(port=origin, far=target, count=min(toll, purse))
    if world.is_lane(origin, target):
        yield SwitchEnds(port=origin, far=target)


def attacks(world: RiskWorld) -> Iterator[Action]:
    seat, ship = world.now.seat, world.ships.get(world.now.seat)
    worth, far = appeal(world, seat), None
    plans: list[tuple[float, str, str, int]] = []
    for place, force in world.forces_of(seat).items():
        land = world.lands.get(place)
        if land and land.raiders and force.strength > _defence(world, land.enemy_of(seat), place):
            yield Attack(origin=place, target=place, pace="on", stop_at=1)
        if force.pieces and force is land and loaded_guns(force) and not _hostile(world, seat, place):
            yield from (Bombard(origin=place, target=target) for target in long_targets(world, place))
        spare = force.strength - 1 if land else force.strength
        if spare < 1 or (land and force is not land):
            continue
        for target in world.board.neighbours[place] if land else coasts_of(world, place):
            there = world.lands[target]
            if there.owner == seat:
                continue
            defence = _defence(world, there, target)
            if not there.owner and world.cold(target):
                # Empty ice is only worth crossing, in force.
                far = far or _to_enemy(world, seat)
                if spare < 4 or far.get(target, _FAR) >= far.get(place, _FAR):
                    continue
            if spare > defence + (spare < 3 and bool(there.owner)) or spare >= max(12, defence * 0.9):
                merit = _prize(world, target, worth) - defence / 4 + spare / 50
                plans.append((merit, place, target, int(defence)))
    for _, origin, target, needed in sorted(plans, reverse=True):
        lane, owner = border_id(origin, target), world.lands[target].owner
        ours, theirs = world.navy(seat, lane), world.navy(owner, lane)
        if ours and theirs and ours.infantry >= theirs.infantry and ours.port == origin:
            yield LaneAttack(lane=lane, enemy=owner, pace="on")
        yield Attack(origin=origin, target=target, pace="on", stop_at=min(MOST_UNITS, needed // 3))
    for other in quarry_of(world, ship):
        if ship and len(ship.all_of("cannon")) > len(other.all_of("cannon")):
            yield Hunt(enemy=other.owner, pace="on")


def advance(world: RiskWorld, step: Advance) -> Party:
    able, seat, origin = step.able(world), step.origin.owner, step.origin.place
    ahead = _hostile(world, seat, step.target)
    behind = [p for p in _hostile(world, seat, origin) if p != step.target] if origin in world.lands else []
    if not behind:
        return able.everybody
    return party_of_strength(able, max(step.least, able.strength * 3 // 4) if ahead else step.least)


def moves(world: RiskWorld, rng: RandomSource) -> Iterator[Action]:
    """Reports go home and everything else to the front: riders first, then the largest stack on foot."""
    seat = world.now.seat
    far, hq = _to_enemy(world, seat), world.hq_of(seat)
    home = _steps_to(world, seat, [hq]) if hq and world.friendly(seat, hq) else {}
    stacks: list[tuple[int, str, str, Party]] = []
    for place in world.held_by(seat):
        land = world.lands[place]
        if land.figures < 2:
            continue
        for piece in land.pieces:
            yield from _piece_moves(world, place, piece, home if piece.reports and place in home else far)
        if world.now.march:
            continue
        if far.get(place, 0) > 1:
            party = _on_foot(world, place)
            stacks += [(land.part(party).worth, place, near, party) for near in _onward(world, place, far)]
        if couriers := party_of(0, land.all_of("infantry")[: land.figures - 1]):
            stacks += [(_COURIERS_WORTH, place, near, couriers) for near in _onward(world, place, home)]
    for _, origin, target, party in sorted(stacks, key=lambda stack: -stack[0]):
        yield LandMove(origin=origin, target=target, party=party)
    yield from _voyages(world, far, rng)


def _piece_moves(world: RiskWorld, place: str, piece: Piece, goal: dict[str, int]) -> Iterator[Action]:
    land = world.lands[place]
    if piece.kind == "infantry":
        for horse in land.all_of("cavalry"):
            yield HandOn(place=place, giver=piece.id, taker=horse.id, count=piece.reports)
    elif piece.kind == "cannon":
        if piece.state == "ready" and world.cold(place) and goal.get(place, 0) > 1:
            yield TipGun(place=place, piece=piece.id)
    elif not marches(world, piece, place) and goal.get(place, 0) > (not piece.reports):
        ends = [end for end in reach(world, land, piece, place) if goal.get(end, _FAR) < goal[place]]
        if ends:
            best = min(ends, key=lambda end: (world.cold(end), goal[end], -world.lands[end].strength))
            yield LandMove(origin=place, target=best, party=Party(pieces=[piece.id]))


def _on_foot(world: RiskWorld, place: str) -> Party:
    """All that can make the ordinary move, less one to hold the ground."""
    land, gun_state = world.lands[place], "down" if world.cold(place) else "ready"
    pieces = [
        piece
        for piece in land.pieces
        if marches(world, piece, place)
        and not piece.spent
        and (piece.kind != "cannon" or piece.state == gun_state)
    ]
    return less_a_holder(land, max(0, land.infantry - land.marched), pieces)


def _voyages(world: RiskWorld, far: dict[str, int], rng: RandomSource) -> Iterator[Action]:
    """Troops that can't march to any enemy go looking for one by sea."""
    seat, ship = world.now.seat, world.ships.get(world.now.seat)
    for place in world.held_by(seat) if world.settings.ships else ():
        if place not in far and (spare := world.lands[place].infantry - 1) > (ship.worth if ship else 5):
            for ocean in oceans_of(world, place):
                yield Load(origin=place, ocean=ocean, party=Party(infantry=spare))
    if ship and (oceans := oceans_beside(world, ship.ocean)):
        yield Sail(ocean=rng.choice(oceans))
