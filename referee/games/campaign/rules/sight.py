"""Who sees what (O13, O14), and what they remember of it (O16)."""

from bisect import bisect_right
from collections.abc import Collection

from referee import kit
from referee.boards.paths import within_reach
from referee.games.campaign.scenario import Force
from referee.games.campaign.world import Beliefs, CampaignWorld, Eve, Sighting


def watched(world: CampaignWorld, seat: str) -> Collection[str]:
    """The places that a side or its allies can see."""
    if not world.settings.hidden:
        return world.board.at.keys()
    posts = {(force.at, force.sight) for force in world.forces_of(*world.friends(seat)).values()}
    return set[str]().union(*(within_reach(world.board, place, sight) for place, sight in posts))


def size_of(world: CampaignWorld, strength: int) -> str:
    if world.settings.exact:
        return str(strength)
    bands = world.settings.bands
    return f"{bands[band - 1]}+" if (band := bisect_right(bands, strength)) else f"<{bands[0]}"


def sighting_of(world: CampaignWorld, force: Force, *, close: bool = False) -> Sighting:
    size = str(force.strength) if close else size_of(world, force.strength)
    known = f"{force.name}: {force.roll_call}" if close else ""
    return Sighting(owner=force.owner, at=force.at, turn=world.turn, size=size, known=known)


def look(world: CampaignWorld) -> None:
    """Bring every side's map up to date. Nothing else tells a side of the true position."""
    for seat, beliefs in world.beliefs.items():
        friends, places = world.friends(seat), watched(world, seat)
        camps = {force.at for force in world.forces_of(*friends).values()}
        met = {
            key: at
            for contact in world.contacts
            if seat in contact.told
            for key, at in contact.forces.items()
        }
        # A force that vanishes while it is watched is known to be gone. Any other is still remembered.
        for key in beliefs.in_sight:
            if key not in world.forces and beliefs.sightings[key].at in places:
                del beliefs.sightings[key]
        beliefs.in_sight = []
        for key, force in world.forces.items():
            close = force.at in camps or met.get(key) == force.at
            if force.owner == seat:
                beliefs.sightings.pop(key, None)
            elif close or force.at in places:
                beliefs.sightings[key] = sighting_of(world, force, close=close)
                beliefs.in_sight.append(key)
        for place, site in world.sites.items():
            if place in places or seat in (site.holder, beliefs.holders.get(place)):
                learn_holder(beliefs, place, site.holder)


def plant(world: CampaignWorld, seat: str, false: Sighting) -> None:
    """O18: it passes for a real force, and goes when that is seen. What it replaces hangs on no secret."""
    seen, forces = world.beliefs[seat].sightings, world.forces_of(false.owner)
    old = {key: one.size for key, one in seen.items() if one.owner == false.owner and one.turn < world.turn}
    new = {key: str(force.strength) for key, force in forces.items() if key not in seen}
    bands = {key: size_of(world, int(size)) if size.isdigit() else size for key, size in (old | new).items()}
    alike = [key for key in bands if bands[key] == false.size]
    seen[[*alike, *new, f"planted-{world.turn}-{len(seen)}"][0]] = false


def hold_the_news(world: CampaignWorld) -> None:
    """O18: the umpire can now march, correct and undo with nobody watching."""
    maps = {seat: b.model_copy(update={"letters": [], "report": None}) for seat, b in world.beliefs.items()}
    world.eve = Eve(forces=world.forces, beliefs=maps).model_copy(deep=True)


def as_told(world: CampaignWorld, seat: str) -> CampaignWorld:
    """The world to draw a side's own screen from. One that is in a contact is brought up to date at once."""
    if not world.eve or any(seat in contact.told for contact in world.contacts):
        return world
    now = world.beliefs[seat]
    beliefs = world.eve.beliefs[seat].model_copy(update={"letters": now.letters, "report": now.report})
    unmarched = {"impulse": 0, "stopped": [], "trails": {}, "forces": world.eve.forces}
    return world.model_copy(update=unmarched | {"beliefs": {seat: beliefs}})


def learn_holder(beliefs: Beliefs, place: str, holder: str) -> None:
    if holder:
        beliefs.holders[place] = holder
    else:
        beliefs.holders.pop(place, None)


def publish(world: CampaignWorld, places: Collection[str], say: kit.Say) -> None:
    """O21: put these places on the room's map as they truly are, and so on every side's."""
    seen = {key: sighting_of(world, force) for key, force in world.forces.items() if force.at in places}
    public = world.published
    for place in places:
        was, now = public.holders.get(place), world.site(place).holder or None
        if was != now:
            event = kit.Captured(place=place, winner=now, loser=was)
            say(f"{world.name(now)} holds {world.called(place)}.", rule="O21", event=event, places=[place])
    public.sightings = {key: old for key, old in public.sightings.items() if old.at not in places}
    held = world.eve.beliefs if world.eve else {}
    for seat, beliefs in [("", public), *world.beliefs.items(), *held.items()]:
        beliefs.sightings |= {key: sighting for key, sighting in seen.items() if sighting.owner != seat}
        for place in places:
            learn_holder(beliefs, place, world.site(place).holder)
    public.in_sight = [key for key, sighting in public.sightings.items() if sighting.turn == world.turn]
    look(world)


def in_words(world: CampaignWorld, sighting: Sighting) -> str:
    size = sighting.size.replace("<", "under ").replace("+", " or more")
    return f"{world.name(sighting.owner)}, {sighting.known or f'strength {size}'}"
