"""Settling contacts (O12, O15). Each is parked, so that only the sides in it hear of it."""

from typing import Literal

from referee import kit
from referee.games.campaign.rules.march import facing
from referee.games.campaign.rules.sight import look
from referee.games.campaign.rules.tables import Borrow
from referee.games.campaign.scenario import Force
from referee.games.campaign.world import CampaignWorld, Contact, Steps


class Settle(kit.Model):
    site: str
    way: Literal["table", "roll", "ruling", "leave"]


def standing(world: CampaignWorld, contact: Contact) -> list[str]:
    """Those still facing an enemy. Another contact may have driven some off."""
    there = [key for key, at in contact.forces.items() if key in world.forces and world.forces[key].at == at]
    return facing(world, there, there)


def unsettled(world: CampaignWorld) -> list[Contact]:
    """Those that the umpire can take now: none of their forces is in a battle that is being fought."""
    engaged = {key for one in world.contacts if world.title_of(one) in world.parked for key in one.forces}
    free = [contact for contact in world.contacts if engaged.isdisjoint(contact.forces)]
    return [contact for contact in free if not contact.settled and standing(world, contact)]


class Contacts(kit.Decide[CampaignWorld, Settle], saved_as="campaign.Contacts"):
    def waits(self, world: CampaignWorld) -> bool:
        """For a ruling, or for the table once nothing else is left to settle."""
        parked = [contact for contact in world.contacts if world.title_of(contact) in world.parked]
        return any(not contact.on_table or not unsettled(world) for contact in parked)

    def applies(self, world: CampaignWorld) -> bool:
        return bool(unsettled(world))

    def ask(self, world: CampaignWorld) -> kit.Decision:
        return self.decision(kit.GM, "umpiring", secret=True)

    def check_answer(self, world: CampaignWorld, answer: Settle) -> None:
        if answer.site not in [contact.site for contact in unsettled(world)]:
            raise kit.RuleError("O12", "There is no contact to settle there.")

    def carry_out(self, world: CampaignWorld, answer: Settle, say: kit.Say) -> Steps:
        contact = world.contact_at(answer.site)
        if answer.way == "leave":
            text = f"At {world.called(contact.site)} the forces are left facing each other."
            say(text, to=contact.told, until_end=True, rule="O15", places=[contact.site])
            _close(world, contact, [text])
            return [Contacts()]
        contact.on_table = answer.way == "table"
        battle = Battle(site=contact.site, keys=standing(world, contact))
        if contact.on_table:
            return [kit.fight_on_table(battle, world), Contacts()]
        say(f"A ruling is begun at {world.called(contact.site)}.", to=[], until_end=True, depth="detail")
        ruling = kit.Park[CampaignWorld](
            title=world.title_of(contact), places=[contact.site], steps=[kit.type_result(battle)]
        )
        return [Borrow(site=contact.site, then=ruling) if answer.way == "roll" else ruling, Contacts()]


def _close(world: CampaignWorld, contact: Contact, lines: list[str]) -> None:
    contact.settled = True
    lines = [f"{contact.roll}.", *lines] if contact.roll else lines
    for seat in contact.told:
        world.note(seat, "Contacts", " ".join(lines))
    look(world)


class Battle(kit.Engagement[CampaignWorld], saved_as="campaign.Battle"):
    site: str
    keys: list[str]

    def forces(self, world: CampaignWorld) -> dict[str, Force]:
        return {key: world.forces[key] for key in self.keys if key in world.forces}

    def briefing(self, world: CampaignWorld) -> kit.Briefing:
        contact, defenders = world.contact_at(self.site), self._defenders(world)
        armies = [
            kit.Army(
                owner=force.owner,
                label=world.whose(key),
                side=("defender" if force.owner in defenders else "invader") if defenders else None,
                troops=[
                    kit.Troops(id=str(n), label=u.name, count=u.strength) for n, u in enumerate(force.units)
                ],
                strength=force.strength,
                retreats={place: world.called(place) for place in self._ways_out(world, key)},
                usual_retreat=self._usual_retreat(world, key),
            )
            for key, force in self.forces(world).items()
        ]
        return kit.Briefing(
            title=world.title_of(contact),
            place=self.site,
            place_name=world.called(self.site),
            locks=[self.site],
            armies=armies,
            notes=[contact.roll] if contact.roll else [],
        )

    def _defenders(self, world: CampaignWorld) -> set[str]:
        """Whoever has marched least, and their allies. With no two camps to tell apart, a toss decides."""
        forces = self.forces(world)
        if not forces or (len(forces) == 2 and self.site not in world.board.at):
            return set()
        first = min(forces, key=lambda key: len(world.trails.get(key, ())))
        defenders = world.friends(forces[first].owner)
        held = [key for key in forces if forces[key].owner in defenders]
        rest = [key for key in forces if key not in held]
        return set() if facing(world, held, held) or facing(world, rest, rest) else defenders

    def _ways_out(self, world: CampaignWorld, key: str) -> list[str]:
        """The way that it came is first."""
        near = world.board.neighbours[world.forces[key].at]
        ways = [place for place in near if place not in kit.border_ends(self.site)]
        return sorted(ways, key=lambda place: place not in world.trails.get(key, [])[-2:])

    def _usual_retreat(self, world: CampaignWorld, key: str) -> str:
        """The way that it came, or else friendly ground, and away from the enemy. There may be none."""
        force, barred = world.forces[key], self._barred(world, key)
        friends, trail = world.friends(force.owner), world.trails.get(key, [])[-2:]

        def drawbacks(place: str) -> tuple[bool, ...]:
            holder = world.site(place).holder
            exposed = any(near in barred for near in world.board.neighbours[place] if near != force.at)
            return place not in trail, holder not in friends, holder not in ("", *friends), exposed

        ways = [place for place in self._ways_out(world, key) if place not in barred]
        return min(ways, key=drawbacks, default="")

    def _barred(self, world: CampaignWorld, key: str) -> set[str]:
        """Where an enemy stands, and where those in this battle have just come from."""
        friends = world.friends(world.forces[key].owner)
        enemies = {other: force.at for other, force in world.forces.items() if force.owner not in friends}
        behind = (
            place for other in self.keys if other in enemies for place in world.trails.get(other, [])[-2:]
        )
        return {*enemies.values(), *behind}

    def by_dice(self, world: CampaignWorld) -> Steps:
        """It is back among the contacts to be settled."""
        return []

    def apply_result(self, world: CampaignWorld, result: kit.BattleResult, say: kit.Say) -> Steps:
        briefing, forces = self.briefing(world), self.forces(world)
        ended = result.ending(briefing)
        verdict = f"{world.name(ended.winner)} wins" if ended.winner else "Nobody wins"
        lines = [f"{verdict} at {briefing.place_name}."]
        for index, key in enumerate(forces):
            lines.append(_suffer(world, key, result.losses[index], result.retreats.get(index)))
        seats = sorted(ended.losses, key=lambda owner: owner != ended.winner)
        say(" ".join(lines), depth="headline", rule="O15", event=ended, seats=seats, places=[self.site])
        _close(world, world.contact_at(self.site), lines)
        return []


def _suffer(world: CampaignWorld, key: str, losses: dict[str, int], retreat: str | None) -> str:
    force, name, lost = world.forces[key], world.whose(key), sum(losses.values())
    for number, unit in enumerate(force.units):
        unit.strength -= losses.get(str(number), 0)
    force.units = [unit for unit in force.units if unit.strength]
    if lost and not force.units:
        del world.forces[key]
        return f"{name} is destroyed."
    if not retreat:
        return f"{name} loses {lost or 'nothing'}."
    force.put_in(retreat)
    return f"{name} loses {lost or 'nothing'} and falls back to {world.called(retreat)}."
