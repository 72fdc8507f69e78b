"""The campaign as the room, a side and the umpire see it."""

from collections.abc import Sequence

from referee import kit
from referee.games.campaign.rules.letters import party
from referee.games.campaign.rules.sight import as_told
from referee.games.campaign.rules.turns import income, report_text
from referee.games.campaign.scenario import Force
from referee.games.campaign.screens import maps
from referee.games.campaign.world import CampaignWorld, Letter, Report

_MOST_SIGHTINGS = 30


def view(world: CampaignWorld, seat: str | None, look: kit.Draft) -> kit.View:
    if world.winners is not None:
        return _afterwards(world, str(look.get("map", "")))
    if seat in world.beliefs:
        return side_view(as_told(world, seat), seat)
    return _framed(world, maps.public_map(world), [*_counters(world, []), *_briefings(world, [], fresh=True)])


def umpires_view(world: CampaignWorld, seat: str) -> kit.View:
    """O20: the true map, or a side's with its report ready to be copied."""
    if seat in world.beliefs:
        shown = side_view(world, seat)
        if as_told(world, seat) is not world and world.winners is None:
            ahead = f"{world.name(seat)} won't see this map until the reports are sent."
            shown.stage.insert(0, kit.Text(ahead, "warning", rule="O18"))
        text = kit.Text(as_text(world, seat), copyable=True)
        shown.stage.append(kit.Group("As text, for a player with no phone", [text], folded=True))
        return shown
    panels: list[kit.Block] = [
        kit.Group(f"Forces: {world.name(owner)}", [force_row(world, f) for f in forces.values()], folded=True)
        for owner in world.owners
        if (forces := world.forces_of(owner))
    ]
    shown = _framed(world, maps.true_map(world), [*_counters(world, world.seats), *panels])
    shown.panels += _briefings(world, world.seats, fresh=False)
    for title, state in (("Letters held back", "held"), ("Letters on the way", "riding")):
        if letters := [posted.letter for posted in world.post.values() if posted.state == state]:
            shown.stage.append(kit.Group(title, [letter_row(world, one) for one in letters]))
    if words := [posted.letter for posted in world.post.values() if posted.letter.to == kit.GM]:
        shown.stage.append(kit.Group("For the umpire", [letter_row(world, one) for one in reversed(words)]))
    return shown


def as_text(world: CampaignWorld, seat: str) -> str:
    """All that a side needs to write its next orders, and nothing that it hasn't been told."""
    world = as_told(world, seat) if world.winners is None else world
    report, letters = world.beliefs[seat].report, world.drafts.get(seat, Report()).sections.get("Letters", [])
    news = [report_text(world, seat, report)] if report else [world.briefing, world.sides[seat].briefing]
    lists = {
        "NEW LETTERS": letters,
        "YOUR FORCES": [f"{f.name}, in {maps.state_of(world, f)}" for f in world.forces_of(seat).values()],
        "LAST SEEN": [f"{row.label}: {row.detail}" for row in _last_seen(world, seat)],
    }
    news += ["\n".join([heading, *lines]) for heading, lines in lists.items() if lines]
    return "\n\n".join(filter(None, news))


def _last_seen(world: CampaignWorld, seat: str) -> list[kit.Row]:
    latest = maps.sightings(world, world.beliefs[seat])[:_MOST_SIGHTINGS]
    return [kit.Row(world.called(seen.at), "", words, owner=seen.owner) for seen, _, words in latest]


def side_view(world: CampaignWorld, seat: str) -> kit.View:
    beliefs = world.beliefs[seat]
    panels = _counters(world, [seat])
    if allies := [world.name(owner) for owner in world.owners if owner in world.friends(seat) - {seat}]:
        panels.append(kit.Text(f"Allied with {kit.listed(allies)}.", rule="O4 O14"))
    folds: dict[str, Sequence[kit.Block]] = {
        "Forces": [force_row(world, force) for force in world.forces_of(seat).values()],
        "Last seen": _last_seen(world, seat),
        "Letters": [letter_row(world, letter) for letter in reversed(beliefs.letters)],
    }
    panels += [kit.Group(title, [*rows], folded=True) for title, rows in folds.items()]
    shown = _framed(world, maps.side_map(world, seat), panels)
    if report := beliefs.report:
        shown.stage = [kit.Text(f"Report on turn {report.turn}", "heading"), *report_blocks(report)]
    (shown.panels if report else shown.stage).extend(_briefings(world, [seat], fresh=not report))
    return shown


def _afterwards(world: CampaignWorld, seat: str) -> kit.View:
    """O21: everything is told."""
    shown = umpires_view(world, seat)
    options = {"": "The truth"} | {each: world.name(each) for each in world.seats}
    shown.stage.insert(0, kit.pick_one("Whose map", options, seat, lambda chosen: {"map": chosen}))
    return shown


def _framed(world: CampaignWorld, scene: kit.Scene, panels: list[kit.Block]) -> kit.View:
    # Which part of the umpire's work is in hand would show whether there was a contact.
    stage = "Orders" if world.phase == "Orders" else "With the umpire"
    headline = f"Turn {world.turn} · {'Campaign over' if world.winners is not None else stage}"
    notes = {seat: side.name for seat, side in world.sides.items() if side.name != world.name(seat)}
    return kit.View(headline, scene, [], panels, notes)


def _counters(world: CampaignWorld, known: list[str]) -> list[kit.Block]:
    """O5: the public counters, and the private ones of the sides that are `known`."""
    rows: list[kit.Block] = []
    for seat in sorted(world.seats, key=lambda seat: seat not in known):
        shown = [f"{c.name} {c.amounts.get(seat, 0)}" for c in world.counters if c.public or seat in known]
        if shown and seat in known:
            shown.append(f"income {income(world, seat)}")
        if shown:
            rows.append(kit.Row(world.name(seat), "", " · ".join(shown), owner=seat))
    return [kit.Group("Counters", rows)]


def _briefings(world: CampaignWorld, seats: list[str], *, fresh: bool) -> list[kit.Block]:
    texts = [(f"For {world.sides[seat].name} alone", world.sides[seat].briefing) for seat in seats]
    texts.append((world.title, world.briefing))
    return [kit.Group(title, [kit.Text(text)], folded=not fresh) for title, text in texts if text]


def force_row(world: CampaignWorld, force: Force) -> kit.Block:
    detail = f"In {maps.state_of(world, force)}"
    return kit.Row(force.name, str(force.strength), detail, maps.icon_of(force), force.owner)


def letter_row(world: CampaignWorld, letter: Letter) -> kit.Block:
    about = f"From {party(world, letter.sender)} to {party(world, letter.to)}, turn {letter.turn}"
    return kit.Group("", [kit.Text(about, "muted"), kit.Text(letter.text)])


def report_blocks(report: Report) -> list[kit.Block]:
    sections = report.sections or {"Other news": ["Nothing to report."]}
    return [kit.Group(heading, [kit.Text("\n".join(lines))]) for heading, lines in sections.items()]


def totals(world: CampaignWorld) -> dict[str, dict[str, int]]:
    public = [counter for counter in world.counters if counter.public]
    return {seat: {c.name: c.amounts.get(seat, 0) for c in public} for seat in world.seats}


def hidden_totals(world: CampaignWorld) -> dict[str, dict[str, int]]:
    return {
        seat: {
            "Land": sum(site.holder == seat for site in world.sites.values()),
            "Strength": sum(force.strength for force in world.forces_of(seat).values()),
            **{c.name: c.amounts.get(seat, 0) for c in world.counters if not c.public},
        }
        for seat in world.seats
    }
