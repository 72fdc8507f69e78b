"""The GM's correction: a page for each province, each border and each realm."""

from collections.abc import Callable, Iterator
from functools import partial

from referee.engine.blocks import Text
from referee.engine.events import Corrected
from referee.engine.narration import Say
from referee.engine.scene import border_ends, border_id
from referee.engine.words import counted, sentence
from referee.engine.world import NEUTRAL
from referee.games.ayla.rules.reports import side_name
from referee.games.ayla.rules.stands import MOST_STANDS, Kind, among, described
from referee.games.ayla.settings import RANKS, WORST_UNREST
from referee.games.ayla.world import OUTLAWS, AylaWorld, Hung
from referee.kit.correction import Correction, Statement
from referee.kit.facts import (
    Amount,
    Choice,
    Count,
    Editable,
    Links,
    Part,
    Section,
    attribute,
    owner_choice,
    switch,
)
from referee.kit.facts_form import Change


def _realms(world: AylaWorld) -> dict[str, str]:
    """The seats that have been dealt a home, by their pages. No place's id ends in a bar."""
    return {f"{seat}|": seat for seat, realm in world.realms.items() if realm.home}


class Correct(Correction[AylaWorld], saved_as="ayla.Correct"):
    place_word = "province or hung force"

    def places(self, world: AylaWorld) -> dict[str, str]:
        return {place: world.holder(place) for place in [*world.provinces, *world.hung]}

    def other_pages(self, world: AylaWorld) -> dict[str, str]:
        borders = [border_id(a, b) for a in world.provinces for b in world.board.touching[a] if a < b]
        realms = {page: f"{world.name(seat)}'s realm" for page, seat in _realms(world).items()}
        return {border: world.called(border) for border in borders} | realms

    def facts(self, world: AylaWorld, at: str) -> list[Part]:
        realms = _realms(world)
        if at in realms:
            return _realm(world, realms[at])
        if at:
            return _province(world, at) if at in world.provinces else _border(world, at)
        levels = {level: str(level) for level in range(1, WORST_UNREST + 1)}
        return [
            Links("Gold, victories and rank", {page: world.name(s) for page, s in realms.items()}, realms),
            Choice("Unrest", attribute(world, "unrest"), levels, len(levels)),
        ]

    def describe(self, world: AylaWorld) -> Iterator[Statement]:
        for place in dict.fromkeys([*world.provinces, *world.hung, *world.roads]):
            battle = world.battles.get(place)
            seats = world.players_among(world.holder(place), battle.attacker if battle else None)
            yield Statement(place, world.called(place), _state_of(world, place), [place], seats)
        for seat in _realms(world).values():
            realm = world.realms[seat]
            won = counted(realm.victories, "victory", "victories")
            bonus = "Ito's bonus" if realm.ito else "no bonus"
            text = f"{world.title(seat)}, with {won} and {bonus}"
            yield Statement(f"realm/{seat}", f"{world.name(seat)}'s realm", text, seats=[seat])
        yield Statement("world/unrest", "unrest", f"at level {world.unrest}")
        lead = f"with {world.name(world.first)}, and passes on from there next turn"
        yield Statement("world/lead", "the lead", lead, seats=world.players_among(world.first))

    def follow_up(self, world: AylaWorld, before: AylaWorld, change: Change, say: Say) -> None:
        if battle := world.battles.get(change.at):
            battle.set_defenders(world.roster, before.stands_at(change.at), world.stands_at(change.at))
        if change.fact == "gold":
            seat = _realms(world)[change.at]
            tell = partial(say, event=Corrected(subject=f"gold/{seat}"), seats=[seat])
            if world.settings.secrets:
                tell(f"The GM corrects {world.name(seat)}'s treasury.", rule="Y23")
            text = f"{world.name(seat)}'s treasury now holds {world.realms[seat].gold} gold, as corrected."
            tell(text, to=world.private(seat), until_end=True)


def _state_of(world: AylaWorld, place: str) -> str:
    stands, side = world.stands_at(place), side_name(world, world.holder(place))
    troops = described(stands) if stands else "no stands"
    text = f"held by {side}, with {troops}"
    if place not in world.provinces:
        text = f"with {'a' if place in world.roads else 'no'} road, and "
        if hung := world.hung.get(place):
            text += f"{side} is hung there with {troops}, bound for {world.called(hung.target)}"
        else:
            text += "nobody is hung there"
    if moved := among(stands, world.moved.get(place, [])):
        text += f"; already moved: {'all' if moved == stands else described(moved)}"
    if battle := world.battles.get(place):
        text += f"; the attackers are {described(battle.stands) if battle.stands else 'gone'}"
    return text


def _stands(
    world: AylaWorld, stands: list[Kind], keep: Callable[[list[Kind]], None], whose: str = ""
) -> list[Part]:
    def set_count(kind: Kind, count: int) -> None:
        keep([other for other in stands if other != kind] + [kind] * count)

    rows: list[Part] = []
    for kind, icon in world.roster.icon.items():
        of = Editable(f"stands/{whose}{kind}", stands.count(kind), partial(set_count, kind))
        rows.append(Count(sentence(whose + kind), of, most=of.value + MOST_STANDS - len(stands), icon=icon))
    return rows


def _state_of_play(world: AylaWorld, place: str) -> list[Part]:
    """What a province and a border have in common, beyond their stands."""
    stands, limit = world.stands_at(place), world.settings.stacking

    def set_moved(moved: bool) -> None:
        world.moved[place] = list(stands) if moved else []

    parts: list[Part] = []
    if len(stands) > limit:
        parts.append(Text(f"That is more than the {limit} stands that fit.", "warning", rule="17"))
    if battle := world.battles.get(place):
        rows = _stands(world, battle.stands, partial(battle.set_attackers, world.roster), "attacking ")
        parts.append(Section(f"{world.name(battle.attacker)}, attacking", rows))
    if stands and world.holder(place) == world.mover:
        moved = Editable("moved", not world.ready(place), set_moved)
        parts.append(Choice("This turn", moved, {False: "May move", True: "Has moved"}))
    return parts


def _province(world: AylaWorld, place: str) -> list[Part]:
    province, kingdom = world.provinces[place], world.board.at[place].continent
    seats = list(_realms(world).values())

    def set_holder(holder: str) -> None:
        province.outlaws, province.sponsors = holder == OUTLAWS, []
        if province.outlaws:
            province.stands = province.stands or world.settings.force(world.settings.band)
        else:
            province.owner = holder
        if holder != world.mover:
            world.moved.pop(place, None)
        if holder in world.realms:
            world.realms[holder].out = False

    def set_home(seat: str) -> None:
        world.realms[seat].home = kingdom

    holder = Editable("holder", province.holder, set_holder)
    home = Editable(
        "home", next((seat for seat in seats if world.realms[seat].home == kingdom), ""), set_home
    )
    borders = {border_id(place, end): world.called(end) for end in world.board.touching[place]}
    question = f"Whose home is {world.kingdom_name(kingdom)}?"
    return [
        owner_choice("Held by", holder, world, [*seats, NEUTRAL, OUTLAWS]),
        *_stands(world, province.stands, partial(world.replace, place)),
        *_state_of_play(world, place),
        Links("Roads and hung forces, on the border with", borders),
        Section(question, [owner_choice("Home of", home, world, seats)], folded=True),
    ]


def _border(world: AylaWorld, border: str) -> list[Part]:
    seats, ends = world.in_play(), border_ends(border)

    def set_road(built: bool) -> None:
        world.roads = [road for road in world.roads if road != border] + ([border] if built else [])

    parts: list[Part] = [switch("", Editable("road", border in world.roads, set_road), "Road", "No road")]
    if not seats:
        return parts
    # The first stand on an empty border is taken to have come from a player's end of it.
    origin, target = ends if world.holder(ends[0]) in seats else reversed(ends)
    owner = world.holder(origin) if world.holder(origin) in seats else seats[0]
    hung = world.hung.get(border) or Hung(owner=owner, origin=origin, target=target, stands=[])

    def set_stands(stands: list[Kind]) -> None:
        world.hung[border] = hung
        world.replace(border, stands)

    def set_target(end: str) -> None:
        hung.origin, hung.target = ends if end == ends[1] else reversed(ends)

    parts += _stands(world, hung.stands, set_stands)
    if border in world.hung:
        parts += [
            owner_choice("Hung here", attribute(hung, "owner"), world, seats),
            Choice("Bound for", Editable("to", hung.target, set_target), {e: world.called(e) for e in ends}),
        ]
    return parts + _state_of_play(world, border)


def _realm(world: AylaWorld, seat: str) -> list[Part]:
    realm = world.realms[seat]

    def add_gold(amount: int) -> None:
        # Taking too much isn't refused, since that would tell the room what the treasury holds.
        realm.gold = max(realm.gold + amount, 0)

    gold = "Gold, unseen" if world.settings.secrets else f"Gold: {realm.gold}"
    parts: list[Part] = [
        Amount(gold, Editable("gold", None, add_gold)),
        Count("Victories", attribute(realm, "victories"), most=999, icon="swords"),
        Choice("Rank", attribute(realm, "rank"), dict(enumerate(RANKS))),
        switch("Ito's bonus", attribute(realm, "ito")),
    ]
    if world.plays(seat) and world.turn:
        parts.append(Choice("", attribute(world, "first"), {seat: "Has the lead this turn"}))
    return parts
