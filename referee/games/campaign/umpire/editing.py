"""Everything that can be edited, page by page. The scenario editor and the correction share it."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations

from referee import kit
from referee.engine.scene import TERRAINS
from referee.games.campaign import scenario as limits
from referee.games.campaign.rules.sight import look
from referee.games.campaign.scenario import Counter, Force, Scenario, Side, Site, Situation, Unit
from referee.games.campaign.screens.maps import bare_map, holders_of, state_of, true_map
from referee.games.campaign.umpire.order_of_battle import HINT, muster
from referee.games.campaign.world import CampaignWorld
from referee.kit import facts

TENS = (-10, -1, 1, 10)
_ANYWHERE = "Or to the place called"


def pages(situation: Situation) -> dict[str, str]:
    """Their names, apart from the places'."""
    return _side_pages(situation) | {f"force/{key}": force.name for key, force in situation.forces.items()}


def page_of(situation: Situation, at: str) -> list[facts.Part]:
    if at in situation.board.at:
        return _place(situation, at)
    kind, _, key = at.partition("/")
    if at in pages(situation):
        return _side(situation, key) if kind == "side" else _force(situation, key)
    counters = [part for counter in situation.counters for part in _counter(situation, counter)]
    counters.append(facts.typed("A new counter", "Add", partial(_add_counter, situation)))
    texts = _texts(situation, "title", "The briefing for everybody")
    return [
        facts.Links("Sides", _side_pages(situation), {f"side/{seat}": seat for seat in situation.sides}),
        _links(situation, "The umpire's forces", situation.forces_of(kit.NEUTRAL)),
        facts.Section("Title and briefing", texts, folded=True),
        facts.Section("Counters", counters, folded=True),
    ]


def _side_pages(situation: Situation) -> dict[str, str]:
    return {f"side/{seat}": side.name for seat, side in situation.sides.items()}


def _links(situation: Situation, label: str, forces: dict[str, Force]) -> facts.Links:
    names = {f"force/{key}": f"{f.name}, in {situation.board.called(f.at)}" for key, f in forces.items()}
    return facts.Links(label, names, {f"force/{key}": force.owner for key, force in forces.items()})


def _texts(thing: object, name: str, briefing: str) -> list[facts.Part]:
    return [
        facts.Words(name.title(), facts.attribute(thing, name)),
        facts.Words(briefing, facts.attribute(thing, "briefing"), longest=limits.LONGEST_TEXT, lines=4),
    ]


def _owners(situation: Situation) -> dict[str, str]:
    return {owner: situation.side_name(owner) for owner in situation.owners}


def _counter(situation: Situation, counter: Counter) -> list[facts.Part]:
    within = f"counter/{situation.counters.index(counter)}"
    shown = facts.switch(counter.name, facts.attribute(counter, "public", within), "Public", "Private")
    remove = {1: f"Remove {counter.name}"}
    return [shown, facts.action("", within, lambda _: situation.counters.remove(counter), remove)]


def _add_counter(situation: Situation, name: str) -> None:
    if len(situation.counters) >= limits.MOST_COUNTERS:
        raise kit.Refusal(f"A campaign has {limits.MOST_COUNTERS} counters at most.")
    if name.casefold() in [counter.name.casefold() for counter in situation.counters]:
        raise kit.Refusal(f"There is a counter called {name} already.")
    situation.counters.append(Counter(name=name))


def _side(situation: Situation, seat: str) -> list[facts.Part]:
    def ally(other: str) -> None:
        pairs = [{*pair} for group in situation.allies for pair in combinations(group, 2)]
        allied = {seat, other} in pairs
        pairs = [pair for pair in pairs if pair != {seat, other}] + ([] if allied else [{seat, other}])
        situation.allies = [sorted(pair) for pair in pairs]

    others = {owner: name for owner, name in _owners(situation).items() if owner != seat}
    allies = facts.action("Allied with", "allies", ally, others, coloured=True)
    allies.looks = {friend: {"selected": True} for friend in situation.friends(seat)}
    most = limits.MOST_AMOUNT
    counters = [
        facts.Count(c.name, facts.entry(c.name, c.amounts, seat), least=-most, most=most, by=TENS)
        for c in situation.counters
    ]
    texts = _texts(situation.sides[seat], "name", "Its private briefing")
    return [_links(situation, "Forces", situation.forces_of(seat)), *counters, allies, *texts]


def _place(situation: Situation, place: str) -> list[facts.Part]:
    def of(name: str) -> facts.Editable:
        def put(value: object) -> None:
            setattr(situation.sites.setdefault(place, Site()), name, value)

        return facts.Editable(name, getattr(situation.site(place), name), put)

    def raise_force(owner: str) -> None:
        foot = Unit(name="Foot", strength=10)
        situation.raise_force(Force(name="New force", owner=owner, at=place, units=[foot]))

    return [
        _links(situation, "Forces here", {key: f for key, f in situation.forces.items() if f.at == place}),
        facts.Choice("Holder", of("holder"), _owners(situation) | {"": "Nobody"}, coloured=True),
        facts.Count("Cost to enter", of("cost"), least=1, most=limits.MOST_COST),
        facts.Count("Income", of("income")),
        facts.switch("A base", of("base")),
        facts.Choice("Drawn as", of("terrain"), {kind: kind.title() or "Open" for kind in TERRAINS}),
        facts.action("Raise a force here for", "raise", raise_force, _owners(situation), coloured=True),
    ]


def _force(situation: Situation, key: str) -> list[facts.Part]:
    force, board = situation.forces[key], situation.board

    def resize(unit: Unit, strength: int | str) -> None:
        if isinstance(strength, int):
            unit.strength = strength
        else:
            force.units = [other for other in force.units if other is not unit]

    sizes = [
        (u, facts.Editable(f"unit/{n}", u.strength, partial(resize, u))) for n, u in enumerate(force.units)
    ]
    near = {place: board.called(place) for place in board.touching[force.at]}
    return [
        facts.action(f"Move from {board.called(force.at)} to", "step", force.put_in, near),
        facts.typed(_ANYWHERE, "Move", lambda to: force.put_in(limits.place_called(board, to))),
        *(facts.Count(unit.name, size, by=TENS, also={"": "Drop"}) for unit, size in sizes),
        facts.typed("A new unit", "Add", lambda name: force.take_in(Unit(name=name))),
        facts.Count("Speed", facts.attribute(force, "speed"), most=limits.MOST_SPEED),
        facts.Count("Sight", facts.attribute(force, "sight"), most=limits.MOST_SIGHT),
        facts.Words("Name", facts.attribute(force, "name")),
        facts.Choice("Owner", facts.attribute(force, "owner"), _owners(situation), coloured=True),
        facts.action("", "disband", situation.forces.pop, {key: "Disband this force"}),
    ]


def _scenario_page(scenario: Scenario, at: str) -> list[facts.Part]:
    """Until play begins, sides can come and go too."""
    parts, sides = page_of(scenario, at), scenario.sides
    if not at and (free := {colour: colour.title() for colour in kit.COLOURS if colour not in sides}):
        add = facts.action(
            "", "add", lambda seat: sides.update({seat: Side(name=free[seat])}), free, coloured=True
        )
        parts.insert(1, facts.Section("Add a side", [add], folded=True))
    if at.startswith("side/") and len(sides) > 2:
        remove = {at.removeprefix("side/"): "Remove this side"}
        parts.append(facts.action("", "remove", scenario.remove_side, remove))
    return parts


SCENARIOS = kit.Scenarios[Scenario](
    model=Scenario,
    shipped=limits.shipped,
    plain=limits.improvised,
    sides=lambda scenario: {seat: side.name for seat, side in scenario.sides.items()},
    scene=lambda one, secrets: bare_map(one, holders_of(one), one.forces if secrets else {}),
    facts=_scenario_page,
    pages=pages,
    of_world=lambda world: Scenario(**{name: getattr(world, name) for name in Situation.model_fields}),
    paste=kit.Paste[Scenario]("an order of battle", HINT, muster),
)


class Correct(kit.Correction[CampaignWorld], saved_as="campaign.Correction"):
    """A side learns of an edit only by what it can see."""

    secret = True
    corrects = False

    def places(self, world: CampaignWorld) -> dict[str, str]:
        return {place: world.site(place).holder for place in world.board.at}

    def other_pages(self, world: CampaignWorld) -> dict[str, str]:
        return pages(world)

    def facts(self, world: CampaignWorld, at: str) -> list[kit.facts.Part]:
        return page_of(world, at)

    def moved_by(self, at: str) -> str:
        return _ANYWHERE if at.startswith("force/") else ""

    def scene(self, world: CampaignWorld) -> kit.Scene:
        return true_map(world)

    def describe(self, world: CampaignWorld) -> Iterator[kit.Statement]:
        for key, force in world.forces.items():
            text = f"{world.whose(key)} in {state_of(world, force)}"
            yield kit.Statement(f"force/{key}", "a force", text, [force.at], [force.owner])
        for place in world.board.at:
            site = world.site(place)
            kind = f"{'a base' if site.base else 'a place'} in {site.terrain or 'the open'}"
            holder = world.name(site.holder or None)
            text = f"{kind}, held by {holder}, cost {site.cost}, income {site.income}"
            yield kit.Statement(place, world.called(place), text, [place])
        for seat, side in world.sides.items():
            allies = kit.listed(sorted(map(world.name, world.friends(seat) - {seat})) or ["nobody"])
            yield kit.Statement(f"allies/{seat}", f"{world.name(seat)}'s allies", allies, seats=[seat])
            text = f"{side.name}: {side.briefing}"
            yield kit.Statement(f"side/{seat}", f"{world.name(seat)}'s briefing", text)
        for counter in world.counters:
            amounts = ", ".join(f"{world.name(seat)} {counter.amounts.get(seat, 0)}" for seat in world.seats)
            text = f"{'public' if counter.public else 'private'}: {amounts}"
            yield kit.Statement(f"counter/{counter.name}", counter.name, text)
        yield kit.Statement("briefing", "the briefing", f"{world.title}: {world.briefing}")

    def follow_up(
        self, world: CampaignWorld, before: CampaignWorld, change: kit.Change, say: kit.Say
    ) -> None:
        look(world)
