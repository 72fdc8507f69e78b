"""The course of a turn, and its end: holdings, supply, income and reports (O16 to O18, O22)."""

from typing import Literal, get_args

from referee import kit
from referee.boards.paths import reversed_links
from referee.games.campaign.rules.contacts import Contacts
from referee.games.campaign.rules.letters import ride
from referee.games.campaign.rules.march import March, facing
from referee.games.campaign.rules.orders import Orders
from referee.games.campaign.rules.sight import in_words, look, plant, publish, watched
from referee.games.campaign.scenario import MOST_AMOUNT, Site
from referee.games.campaign.world import CampaignWorld, Heading, Report, Steps

HEADINGS: tuple[Heading, ...] = get_args(Heading)


class NewTurn(kit.Automatic[CampaignWorld], saved_as="campaign.NewTurn"):
    def run(self, world: CampaignWorld, say: kit.Say) -> Steps:
        world.turn += 1
        world.phase = "Orders"
        world.impulse, world.eve = 0, None
        world.stopped, world.trails, world.met_on, world.contacts = [], {}, {}, []
        world.published.in_sight = []
        say(f"Turn {world.turn}.", depth="headline", event=kit.TurnBegan())
        if not world.settings.hidden:
            publish(world, world.board.at.keys(), say)
        look(world)
        return [Orders(), March(), Contacts(), Reports(), NewTurn()]


def reckon(world: CampaignWorld, say: kit.Say) -> None:
    """It waits for the reports. If it followed the last contact, a delay would show that there was one."""
    _take_places(world, say)
    look(world)
    ride(world, say)
    if text := supply_list(world):
        say(text, to=[], until_end=True, rule="O17")
    for counter in world.counters[:1]:
        for seat in world.seats:
            counter.amounts[seat] = min(counter.amounts.get(seat, 0) + income(world, seat), MOST_AMOUNT)
            world.note(seat, "Accounts", f"Income: {income(world, seat)}.")


def _take_places(world: CampaignWorld, say: kit.Say) -> None:
    """O16. Among allies, the strongest force takes it."""
    for place, keys in sorted(world.camps().items()):
        keys.sort(key=lambda key: -world.forces[key].strength)
        owners = [world.forces[key].owner for key in keys if not facing(world, [key], keys)]
        taker = next((owner for owner in owners if owner in world.sides), "")
        holder = world.site(place).holder
        if not taker or any(holder in world.friends(owner) for owner in owners):
            continue
        world.sites.setdefault(place, Site()).holder = taker
        text = f"{world.name(taker)} takes {world.called(place)}{holder and f' from {world.name(holder)}'}."
        told = [seat for seat in (taker, holder) if seat in world.sides]
        event = kit.Captured(place=place, winner=taker, loser=holder or None)
        say(text, to=told, until_end=True, rule="O16", event=event, seats=told, places=[place])
        for seat in told:
            world.note(seat, "Holdings", text)


def income(world: CampaignWorld, seat: str) -> int:
    return sum(site.income for site in world.sites.values() if site.holder == seat)


def cut_off(world: CampaignWorld) -> list[str]:
    """O17. Only the umpire is told, since to be cut off shows that an enemy is about."""
    lacking = []
    for seat in world.seats if world.settings.supply else []:
        friends = world.friends(seat)
        blocked = {force.at for force in world.forces.values() if force.owner not in friends}
        blocked |= {place for place, site in world.sites.items() if site.holder not in ("", *friends)}
        bases = [place for place, site in world.sites.items() if site.base and site.holder in friends]
        # From all the bases at once, against the borders' direction. A path may end in a blocked place.
        back = reversed_links(world.board.neighbours)
        back |= {place: [] for place in blocked} | {"": bases}
        supplied = kit.steps_from("", back)
        lacking += [key for key, force in world.forces_of(seat).items() if force.at not in supplied]
    return lacking


def supply_list(world: CampaignWorld) -> str:
    return f"Cut off from supply: {kit.listed(map(world.whose, keys))}." if (keys := cut_off(world)) else ""


class Ending(kit.Model):
    winners: list[str]


Sending = Literal["send"] | Ending


class Reports(kit.Decide[CampaignWorld, Sending], saved_as="campaign.Reports"):
    """O18. It waits for the umpire in every turn, so waiting never shows that there was a contact."""

    def ask(self, world: CampaignWorld) -> kit.Decision:
        return self.decision(kit.GM, "umpiring", secret=True, unattended="send")

    def check_answer(self, world: CampaignWorld, answer: Sending) -> None:
        if isinstance(answer, Ending):
            check_ending(world, answer)

    def carry_out(self, world: CampaignWorld, answer: Sending, say: kit.Say) -> Steps:
        say("The reports are sent.", to=[], until_end=True, depth="detail")
        reckon(world, say)
        for seat, beliefs in world.beliefs.items():
            beliefs.report = report_for(world, seat)
            for sighting in world.drafts.pop(seat, Report()).planted:
                plant(world, seat, sighting)
            # Old reports are read in the log, each behind its line's “?”.
            title, _, body = report_text(world, seat, beliefs.report).partition("\n\n")
            say(f"{title} is in.", why=body, to=seat, until_end=True, depth="detail", seats=[seat])
        if isinstance(answer, Ending):
            end(world, answer, say)
        return []


def report_for(world: CampaignWorld, seat: str) -> Report:
    """The side's report as it would be sent now. Sightings are sorted, so that false ones don't stand out."""
    draft, friends = world.drafts.get(seat, Report()), world.friends(seat)
    sections = {heading: list(draft.sections.get(heading, [])) for heading in HEADINGS}
    beliefs, places = world.beliefs[seat], watched(world, seat)
    sightings = [(seen, key in beliefs.in_sight) for key, seen in beliefs.sightings.items()]
    for seen, in_sight in (*sightings, *((false, False) for false in draft.planted)):
        if seen.turn == world.turn and seen.owner not in friends:
            gone = ", since gone" if seen.at in places and not in_sight else ""
            sections["Sightings"].append(f"{world.called(seen.at)}: {in_words(world, seen)}{gone}.")
    sections["Sightings"].sort()
    sections["Accounts"] += [f"{counter.name}: {counter.amounts.get(seat, 0)}." for counter in world.counters]
    return Report(turn=world.turn, sections={heading: lines for heading, lines in sections.items() if lines})


def report_text(world: CampaignWorld, seat: str, report: Report) -> str:
    parts = ["\n".join([heading.upper(), *lines]) for heading, lines in report.sections.items()]
    title = f"{world.name(seat)}'s report on turn {report.turn}"
    return "\n\n".join([title, *(parts or ["Nothing to report."])])


def check_ending(world: CampaignWorld, ending: Ending) -> None:
    if not set(ending.winners) <= set(world.seats):
        raise kit.RuleError("O22", "A winner must be one of the sides.")


def end(world: CampaignWorld, ending: Ending, say: kit.Say) -> None:
    winners = world.winners = [seat for seat in world.seats if seat in ending.winners]
    verdict = f"It is won by {kit.listed(map(world.name, winners))}" if winners else "Nobody wins"
    text = f"The campaign is over, and everything is told. {verdict}."
    say(text, depth="headline", rule="O21 O22", event=kit.Won(winners=winners), seats=winners)
