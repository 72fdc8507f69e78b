"""What the conformance suite changes, to see that nobody else can tell."""

from referee.games.campaign.rules.sight import look, watched
from referee.games.campaign.scenario import Site


def disturb(world, seat, rng):
    """All that a side keeps even from its allies."""
    world.sides[seat].briefing = f"Briefing {rng.random()}"
    for counter in world.counters:
        if not counter.public:
            counter.amounts[seat] = rng.randrange(1000)
    for force in world.forces_of(seat).values():
        force.follow([rng.choice(world.board.neighbours[force.at])])
    world.note(seat, "Other news", f"Rumour {rng.random()}")


def disturb_unseen(world, seat, rng):
    """Every force and holding that a side can't see."""
    seen, friends = watched(world, seat), world.friends(seat)
    dark = [place for place in world.board.at if place not in seen]
    engaged = {key for contact in world.contacts for key in contact.forces}
    for key, force in world.forces.items():
        if force.at in dark and key not in engaged:
            force.put_in(rng.choice(dark))
            for unit in force.units:
                unit.strength = rng.randint(1, 60)
    for place in dark:
        if world.site(place).holder not in friends:
            holder = rng.choice([owner for owner in ("", *world.owners) if owner not in friends])
            world.sites.setdefault(place, Site()).holder = holder
    look(world)
