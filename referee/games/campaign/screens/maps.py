"""The three kinds of map: the truth, a side's beliefs, and the room's."""

from collections.abc import Collection, Iterator, Mapping
from itertools import pairwise

from referee import kit
from referee.engine.scene import Icon
from referee.games.campaign.rules.march import arrivals
from referee.games.campaign.rules.sight import in_words, watched
from referee.games.campaign.scenario import Force, Situation
from referee.games.campaign.world import Beliefs, CampaignWorld, Sighting

_MOUNTED = 3
_TURNS_DRAWN = 4


def icon_of(force: Force) -> Icon:
    return "cavalry" if force.speed >= _MOUNTED else "infantry" if force.speed else "shield"


def bare_map(situation: Situation, holders: Mapping[str, str], forces: Mapping[str, Force]) -> kit.Scene:
    """The public facts of each place, with these holders and forces."""
    scene = kit.Scene()
    for place in situation.board.at:
        site, holder = situation.site(place), holders.get(place)
        facts = [f"Costs {site.cost} to enter"]
        facts += [f"income {site.income}"] if site.income else []
        facts += ["a base"] if site.base else []
        notes = [f"Held by {situation.side_name(holder)}"] if holder else []
        terrain = site.terrain or ("town" if site.base else "")
        scene.spots[place] = kit.Spot(holder, [], [*notes, ", ".join(facts)], terrain=terrain)
    for force in forces.values():
        spot = scene.spots[force.at]
        spot.tokens.append(kit.Token(force.owner, str(force.strength), icon_of(force)))
        spot.notes.append(f"{force.name} ({situation.side_name(force.owner)}): {force.roll_call}")
    return scene


def holders_of(situation: Situation) -> dict[str, str]:
    return {place: site.holder for place, site in situation.sites.items() if site.holder}


def true_map(world: CampaignWorld, forces: Mapping[str, Force] | None = None) -> kit.Scene:
    """`forces` takes the place of the world's, to show a plan."""
    forces = world.forces if forces is None else forces
    scene = bare_map(world, holders_of(world), forces)
    scene.arrows = [arrow for arrow in _arrows(world, forces) if not (arrow.dashed and world.contacts)]
    scene.battles = [contact.site for contact in world.contacts if not contact.settled]
    return scene


def side_map(world: CampaignWorld, seat: str, forces: Mapping[str, Force] | None = None) -> kit.Scene:
    forces = world.forces_of(seat) if forces is None else forces
    scene = _believed(world, world.beliefs[seat], forces, watched(world, seat))
    scene.arrows = list(_arrows(world, forces))
    scene.battles = [one.site for one in world.contacts if seat in one.told and not one.settled]
    return scene


def public_map(world: CampaignWorld) -> kit.Scene:
    return _believed(world, world.published, {}, world.board.at)


def sightings(world: CampaignWorld, beliefs: Beliefs) -> list[tuple[Sighting, bool, str]]:
    """Each with whether it is in sight now, and in words. Their order, freshest first, says nothing."""
    in_sight, found = set(beliefs.in_sight), []
    for key, seen in beliefs.sightings.items():
        now, ago = key in in_sight, world.turn - seen.turn
        when = f"in turn {seen.turn}, {kit.counted(ago, 'turn')} ago" if ago else "this turn"
        found.append((seen, now, f"{in_words(world, seen)} ({'in sight' if now else f'last seen {when}'})"))
    return sorted(found, key=lambda one: (not one[1], -one[0].turn, one[0].at, repr(one[0])))


def _believed(
    world: CampaignWorld, beliefs: Beliefs, forces: Mapping[str, Force], clear: Collection[str]
) -> kit.Scene:
    scene = bare_map(world, beliefs.holders, forces)
    for place, spot in scene.spots.items():
        spot.veiled = place not in clear
    for seen, in_sight, words in sightings(world, beliefs):
        spot = scene.spots[seen.at]
        spot.notes.append(words)
        if in_sight:
            spot.tokens.append(kit.Token(seen.owner, seen.size, "flag"))
        elif not any(token.faint and token.owner == seen.owner for token in spot.tokens):
            spot.tokens.append(kit.Token(seen.owner, f"T{seen.turn}", faint=True))
    return scene


def _arrows(world: CampaignWorld, forces: Mapping[str, Force]) -> Iterator[kit.Arrow]:
    """The way that each has come this turn, and its route on, with the turn marked at each halt.

    It doesn't ask whether the march is over, which would show whether anybody else is still moving.
    """
    for key, force in forces.items():
        yield from (kit.Arrow(*leg, force.owner) for leg in pairwise(world.trails.get(key, ())))
        turns, legs = arrivals(world, force), pairwise([force.at, *force.route])
        for leg, (turn, after) in zip(legs, pairwise([*turns, 0]), strict=False):
            if turn < world.turn + _TURNS_DRAWN:
                yield kit.Arrow(*leg, force.owner, f"T{turn}" if turn != after else "", turn > world.turn)


def route_in_words(world: CampaignWorld, force: Force) -> str:
    halts = dict(zip(arrivals(world, force), force.route, strict=False))
    if not halts:
        return f"Stays in {world.called(force.at)}"
    stages = [
        f"{world.called(p)} {'this turn' if t == world.turn else f'in turn {t}'}" for t, p in halts.items()
    ]
    if len(stages) > _TURNS_DRAWN:
        del stages[_TURNS_DRAWN - 1 : -1]
    return f"From {world.called(force.at)} to {', '.join(stages)}"


def state_of(world: CampaignWorld, force: Force) -> str:
    bound = f", bound for {world.called(force.route[-1])}" if force.route else ""
    return f"{world.called(force.at)}{bound} · speed {force.speed}, sight {force.sight} · {force.roll_call}"


def on_the_table(world: CampaignWorld) -> kit.Pieces:
    """O21: the real board shows only what has been published."""
    pieces = kit.Pieces(kit.Piece(place, owner, "marker") for place, owner in world.published.holders.items())
    return pieces + kit.Pieces(kit.Piece(s.at, s.owner, "force") for s in world.published.sightings.values())


_FIGURES = {"marker": kit.Figure("marker", alone="a marker"), "force": kit.Figure("force", reach=2)}
PIECES = kit.PieceSet(on_the_table, _FIGURES, usual=False)
