"""The march, impulse by impulse (O7 to O12)."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from referee import kit
from referee.games.campaign.rules.sight import look
from referee.games.campaign.scenario import Force, Route
from referee.games.campaign.world import CampaignWorld, Contact, Steps


class Go(kit.Model):
    routes: dict[str, Route] = {}
    """The umpire's amendments."""
    one_impulse: bool = False


class March(kit.Decide[CampaignWorld, Go], saved_as="campaign.March"):
    """O7: the umpire reads the orders, amends any, and lets the forces go."""

    def ask(self, world: CampaignWorld) -> kit.Decision:
        return self.decision(kit.GM, "umpiring", secret=True, unattended=Go())

    def standing_order(self, world: CampaignWorld) -> Go | None:
        return Go() if world.settings.umpire_plays else None

    def check_answer(self, world: CampaignWorld, answer: Go) -> None:
        for key, route in answer.routes.items():
            if key not in world.forces:
                raise kit.RuleError("O7", "One of those forces is no longer in the campaign.")
            world.check_route(world.forces[key], route)

    def carry_out(self, world: CampaignWorld, answer: Go, say: kit.Say) -> Steps:
        what = f"Impulse {world.impulse + 1}" if answer.one_impulse else "The march"
        say(f"{what} of turn {world.turn}.", to=[], until_end=True, depth="detail")
        for key, route in answer.routes.items():
            world.forces[key].follow(route)
            where = world.called(route[-1]) if route else "nowhere"
            say(f"The umpire sends {world.whose(key)} to {where}.", to=[], until_end=True, rule="O7")
        impulse(world)
        while marchers(world):
            if answer.one_impulse:
                return [March()]
            impulse(world)
        make_contacts(world)
        _tell_of_march(world, say)
        return []


def marchers(world: CampaignWorld) -> dict[str, Force]:
    """O8: those that take part in the next impulse."""
    free = world.forces.keys() - world.stopped
    return {key: f for key, f in world.forces.items() if key in free and f.route and f.speed > world.impulse}


def impulse(world: CampaignWorld) -> None:
    # O9: each puts a point towards its next place.
    crossing: dict[tuple[str, str], list[str]] = defaultdict(list)
    for key, force in marchers(world).items():
        force.spent += 1
        if force.spent >= world.site(force.route[0]).cost:
            crossing[force.at, force.route[0]].append(key)
    # O10: enemies that would cross in opposite directions meet on the border. The rest enter together.
    for (origin, target), keys in crossing.items():
        met = set(facing(world, keys, crossing.get((target, origin), [])))
        for key in keys:
            force = world.forces[key]
            if key in met:
                world.met_on.setdefault(kit.border_id(origin, target), []).append(key)
                world.stopped.append(key)
            else:
                world.trails.setdefault(key, [origin]).append(target)
                force.at = force.route.pop(0)
                force.spent = 0
    # O11: whoever shares a place with an enemy stops.
    together = (key for _, keys in _enemies_together(world) for key in keys)
    world.stopped = list(dict.fromkeys([*world.stopped, *together]))
    world.impulse += 1
    look(world)


def facing(world: CampaignWorld, these: Iterable[str], those: Iterable[str]) -> list[str]:
    """Each of these forces that has an enemy among those."""
    owners = {world.forces[key].owner for key in those}
    return [key for key in these if owners and owners - world.friends(world.forces[key].owner)]


def _enemies_together(world: CampaignWorld) -> Iterator[tuple[str, list[str]]]:
    for place, keys in world.camps().items():
        if len(keys) > 1 and (opposed := facing(world, keys, keys)):
            yield place, opposed


def make_contacts(world: CampaignWorld) -> None:
    """O12."""
    world.phase = "Contacts"
    for site, keys in sorted([*world.met_on.items(), *_enemies_together(world)]):
        forces = {key: world.forces[key] for key in keys if key in world.forces}
        for force in forces.values():
            force.spent = 0
        told = [seat for seat in world.seats if world.friends(seat) & {f.owner for f in forces.values()}]
        world.contacts.append(Contact(site=site, forces={key: f.at for key, f in forces.items()}, told=told))
    look(world)


def _tell_of_march(world: CampaignWorld, say: kit.Say) -> None:
    for key, force in world.forces.items():
        if trail := world.trails.get(key):
            way = kit.listed(map(world.called, trail[1:]), "and then")
            text = f"marches from {world.called(trail[0])} to {way}."
            moved = kit.Moved(owner=force.owner, origin=trail[0], target=trail[-1], count=force.strength)
            line = f"{world.whose(key)} {text}"
            say(line, to=[], until_end=True, event=moved, seats=[force.owner], places=trail)
            world.note(force.owner, "Marches", f"{force.name} {text}")
        elif force.spent:
            text = f"{force.name} is on its way to {world.called(force.route[0])}."
            world.note(force.owner, "Marches", text)
    for contact in world.contacts:
        armies = "; ".join(f"{world.whose(key)}: {world.forces[key].roll_call}" for key in contact.forces)
        text = f"{world.title_of(contact)}. {armies}."
        told, alarm = contact.told, kit.Noted(kind="contact")
        say(text, to=told, until_end=True, rule="O12", event=alarm, seats=told, places=[contact.site])
        for seat in contact.told:
            world.note(seat, "Contacts", text)


def arrivals(world: CampaignWorld, force: Force) -> list[int]:
    """The turn in which a force will enter each place on its route, if nobody stops it."""
    stopped = any(world.forces.get(key) is force for key in world.stopped)
    points = force.speed if stopped else min(world.impulse, force.speed)
    turns = []
    for number, place in enumerate(force.route if force.speed else []):
        points += max(1, world.site(place).cost - (0 if number else force.spent))
        turns.append(world.turn + (points - 1) // force.speed)
    return turns
