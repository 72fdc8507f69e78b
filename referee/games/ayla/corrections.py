"""The GM's correction: tap a place, then tap the change. It is checked for structure, never for legality."""

from collections.abc import Callable
from typing import ClassVar, Literal

from pydantic import Field

from referee.engine.asks import Answers, Ask, Decision
from referee.engine.blocks import Block, Button, Choices, Draft, Group, Row, Text
from referee.engine.errors import Refusal
from referee.engine.forms import Form
from referee.engine.narration import Say
from referee.engine.scene import Icon, border_id
from referee.engine.step import Errand, Step
from referee.engine.words import signed
from referee.engine.world import GM, NEUTRAL, OUTLAWS, Model
from referee.games.ayla.settings import KING, RANKS, WORST_UNREST
from referee.games.ayla.stands import ICONS, KINDS, MOST_STANDS, Kind, brief, described, less
from referee.games.ayla.world import AylaWorld, Hung, Stands, kingdoms


class SetStands(Model):
    set: Literal["stands", "attackers"]
    place: str
    stands: Stands


class SetHolder(Model):
    set: Literal["holder"] = "holder"
    place: str
    holder: str


class SetHung(Model):
    set: Literal["hung"] = "hung"
    force: Hung


class SetFlag(Model):
    set: Literal["road", "moved"]
    place: str
    on: bool


class SetRealm(Model):
    set: Literal["rank", "victories", "ito", "gold"]
    seat: str
    value: int = Field(ge=-999, le=999)
    """For gold, the amount to add, since the GM may not know the total."""


class SetHome(Model):
    set: Literal["home"] = "home"
    seat: str
    kingdom: str


class SetFirst(Model):
    set: Literal["first"] = "first"
    seat: str


class SetUnrest(Model):
    set: Literal["unrest"] = "unrest"
    level: int = Field(ge=1, le=WORST_UNREST)


Change = SetStands | SetHolder | SetHung | SetFlag | SetRealm | SetHome | SetFirst | SetUnrest


def _is_border(world: AylaWorld, place: str) -> bool:
    a, _, b = place.partition("|")
    return a < b and b in world.board.touching.get(a, ())


def _dealt(world: AylaWorld) -> list[str]:
    return [seat for seat, realm in world.realms.items() if realm.home]


def _is_sound(world: AylaWorld, change: Change) -> bool:
    match change:
        case SetStands(set="attackers"):
            return change.place in world.battles
        case SetStands() | SetFlag(set="moved"):
            return world.force_at(change.place) is not None
        case SetHolder():
            return change.place in world.provinces and change.holder in (*_dealt(world), NEUTRAL, OUTLAWS)
        case SetHung(force=force):
            return force.target in world.board.touching.get(force.origin, ()) and world.plays(force.owner)
        case SetFlag():
            return _is_border(world, change.place)
        case SetRealm():
            most = {"rank": KING, "ito": 1}.get(change.set, 999)
            return change.seat in _dealt(world) and (change.set == "gold" or 0 <= change.value <= most)
        case SetHome():
            return change.seat in _dealt(world) and change.kingdom in kingdoms(world.board)
        case SetFirst():
            return world.plays(change.seat)
    return True


class Correct(Errand[AylaWorld]):
    title: ClassVar[str] = "Correct"
    icon: ClassVar[Icon] = "pencil"

    def asks(self, world: AylaWorld) -> dict[str, Ask]:
        return {"change": Decision(GM, "correction", Change)}

    def check(self, world: AylaWorld, key: str, answer: Change) -> None:
        if not _is_sound(world, answer):
            raise Refusal("That correction names something that isn't in this game, or a value out of range.")

    def resolve(self, world: AylaWorld, answers: Answers, say: Say) -> list[Step[AylaWorld]]:
        change: Change = answers["change"]
        place = _place_of(change)
        text = _change_place(world, place, change) if place else _change_realm(world, change)
        say(f"Correction: {text}.", tag="correction", places=[place] if place else [])
        return []

    def form(self, world: AylaWorld, key: str, draft: Draft) -> Form:
        board, at = world.board, draft.get("at")
        places = {
            place: Button(
                board.called(place),
                {"at": place},
                detail=brief(world.stands_at(place)),
                owner=world.holder(place),
            )
            for place in [*world.provinces, *world.hung]
        }
        back = [Button("Back", {"at": None, "seat": None})]
        if at in world.provinces:
            return Form(
                f"Correct {board.called(at)}.", _province(world, at), back, places=places, chosen=[at]
            )
        if isinstance(at, str) and _is_border(world, at):
            return Form(
                f"Correct {world.called(at)}.", _border(world, at, draft), back, places=places, chosen=[at]
            )
        if (seat := draft.get("seat")) in _dealt(world):
            return Form(f"Correct {world.name(seat)}'s realm.", _realm(world, seat), back, places=places)
        realms = [Button(world.name(seat), {"seat": seat}, owner=seat) for seat in _dealt(world)]
        levels = [_tap(str(n), SetUnrest(level=n), n == world.unrest) for n in range(1, WORST_UNREST + 1)]
        blocks: list[Block] = [Choices("Gold, victories and rank", realms), Choices("Unrest", levels, 6)]
        return Form("Tap a province or a hung force to correct it.", blocks, places=places)


def _place_of(change: Change) -> str:
    if isinstance(change, SetHung):
        return border_id(change.force.origin, change.force.target)
    return change.place if isinstance(change, SetStands | SetHolder | SetFlag) else ""


def _state_of(world: AylaWorld, place: str) -> str:
    force, stands = world.force_at(place), world.stands_at(place)
    if force is None:
        return "empty"
    heading = f", bound for {world.called(force.target)}" if isinstance(force, Hung) else ""
    return f"{world.name(force.holder)} with {described(stands)}{heading}"


def _change_place(world: AylaWorld, place: str, change: Change) -> str:
    was = _state_of(world, place)
    match change:
        case SetStands(set="attackers"):
            battle = world.battles[place]
            was, now = described(battle.stands), described(change.stands)
            battle.stands = battle.attackers_were = sorted(change.stands)
            return f"the attackers {world.at(place)} were {was}, and are now {now}"
        case SetFlag(set="road"):
            world.roads = [road for road in world.roads if road != place] + [place] * change.on
            return f"{world.called(place)} now has {'a' if change.on else 'no'} road"
        case SetFlag():
            world.moved[place] = list(world.stands_at(place)) if change.on else []
            return f"the stands {world.at(place)} have {'' if change.on else 'not yet '}moved"
        case SetStands():
            world.replace(place, change.stands)
        case SetHung():
            world.hung[place] = change.force
            world.replace(place, change.force.stands)
        case SetHolder():
            province = world.provinces[place]
            province.outlaws, province.sponsors = change.holder == OUTLAWS, []
            if province.outlaws:
                province.stands = province.stands or world.settings.force(world.settings.band)
            else:
                province.owner = change.holder
            if change.holder in world.realms:
                world.realms[change.holder].out = False
    if place in world.battles:
        world.battles[place].defenders_were = world.stands_at(place)
    return f"{world.called(place)} was {was}, and is now {_state_of(world, place)}"


def _change_realm(world: AylaWorld, change: Change) -> str:
    if isinstance(change, SetUnrest):
        was, world.unrest = world.unrest, change.level
        return f"unrest was {was}, and is now {change.level}"
    assert isinstance(change, SetRealm | SetHome | SetFirst)
    realm, name = world.realms[change.seat], world.name(change.seat)
    if isinstance(change, SetFirst):
        world.first = change.seat
        return f"the lead is with {name}, and passes on from there next turn"
    if isinstance(change, SetHome):
        home, realm.home = realm.home, change.kingdom
        return f"{name}'s home was {world.kingdom_name(home)}, and is now {world.kingdom_name(realm.home)}"
    if change.set == "gold":
        # An empty treasury isn't refused, since that would tell the room what it holds.
        realm.gold = max(realm.gold + change.value, 0)
        return f"{abs(change.value)} gold goes {'into' if change.value >= 0 else 'out of'} {name}'s treasury"
    if change.set == "ito":
        realm.ito = bool(change.value)
        return f"{name} {'now has' if realm.ito else 'no longer has'} Ito's bonus"
    if change.set == "rank":
        was, realm.rank = realm.rank, change.value
        return f"{name} was {RANKS[was]}, and is now {RANKS[realm.rank]}"
    was, realm.victories = realm.victories, change.value
    return f"{name}'s victories were {was}, and are now {realm.victories}"


def _tap(label: str, change: Change, selected: bool = False, owner: str = "") -> Button:
    return Button(label, {}, change, selected=selected, owner=owner)


def _stand_rows(stands: list[Kind], change: Callable[[list[Kind]], Change], prefix: str = "") -> list[Block]:
    rows: list[Block] = []
    for kind in KINDS:
        fewer, more = (
            _tap("−", change(less(stands, [kind]))),
            _tap("+", change([*stands, kind][:MOST_STANDS])),
        )
        if kind not in stands:
            fewer.refusal = Refusal(f"There is no stand of {kind} to take off.")
        if len(stands) >= MOST_STANDS:
            more.refusal = Refusal(f"One place can't show more than {MOST_STANDS} stands.")
        rows.append(
            Row(
                f"{prefix}{kind}".capitalize(),
                str(stands.count(kind)),
                icon=ICONS[kind],
                buttons=[fewer, more],
            )
        )
    return rows


def _extras(world: AylaWorld, place: str) -> list[Block]:
    blocks: list[Block] = []
    if len(world.stands_at(place)) > world.settings.stacking:
        blocks.append(
            Text(f"That is more than the {world.settings.stacking} stands that fit.", "warning", rule="17")
        )
    if place in world.battles:
        rows = _stand_rows(
            world.battles[place].stands,
            lambda s: SetStands(set="attackers", place=place, stands=s),
            "attacking ",
        )
        blocks.append(Group(f"{world.name(world.battles[place].attacker)}, attacking", rows))
    if world.stands_at(place) and world.holder(place) == world.mover:
        moved = not world.ready(place)
        flags = [
            _tap(label, SetFlag(set="moved", place=place, on=on), on == moved)
            for label, on in (("May move", False), ("Has moved", True))
        ]
        blocks.append(Choices("This turn", flags))
    return blocks


def _province(world: AylaWorld, place: str) -> list[Block]:
    holders = [
        _tap(world.name(holder), SetHolder(place=place, holder=holder), holder == world.holder(place), holder)
        for holder in (*_dealt(world), NEUTRAL, OUTLAWS)
    ]
    borders = [
        Button(world.called(end), {"at": border_id(place, end)}) for end in world.board.touching[place]
    ]
    kingdom = world.board.at[place].continent
    homes = [
        _tap(world.name(seat), SetHome(seat=seat, kingdom=kingdom), world.realms[seat].home == kingdom, seat)
        for seat in _dealt(world)
    ]
    return [
        Choices("Held by", holders),
        *_stand_rows(world.stands_at(place), lambda s: SetStands(set="stands", place=place, stands=s)),
        *_extras(world, place),
        Choices("Roads and hung forces, on the border with", borders),
        Group(f"Whose home is {world.kingdom_name(kingdom)}?", [Choices("Home of", homes)], folded=True),
    ]


def _border(world: AylaWorld, border: str, draft: Draft) -> list[Block]:
    a, _, b = border.partition("|")
    roads = [
        _tap(label, SetFlag(set="road", place=border, on=on), on == (border in world.roads))
        for label, on in (("Road", True), ("No road", False))
    ]
    blocks: list[Block] = [Choices("", roads, 2)]
    if not (seats := world.in_play()):
        return blocks
    hung = world.hung.get(border)
    force = hung or _proposed(world, a, b, draft)

    def choice(label: str, selected: bool, changes: Draft) -> Button:
        # With nobody on the border yet, the choice waits in the draft for the first stand.
        change = SetHung(force=force.model_copy(update=changes)) if hung else None
        return Button(
            label, {} if hung else changes, change, owner=changes.get("owner", ""), selected=selected
        )

    owners = [choice(world.name(seat), seat == force.owner, {"owner": seat}) for seat in seats]
    ends = [
        choice(world.called(y), y == force.target, {"origin": x, "target": y}) for x, y in ((a, b), (b, a))
    ]
    return [
        *blocks,
        Choices("Hung here", owners),
        Choices("Bound for", ends),
        *_stand_rows(force.stands, lambda s: SetHung(force=force.model_copy(update={"stands": s}))),
        *_extras(world, border),
    ]


def _proposed(world: AylaWorld, a: str, b: str, draft: Draft) -> Hung:
    seats = world.in_play()
    if draft.get("target") == a or (draft.get("target") != b and world.holder(a) not in seats):
        a, b = b, a
    owner = next(seat for seat in (draft.get("owner", ""), world.holder(a), seats[0]) if seat in seats)
    return Hung(owner=owner, origin=a, target=b, stands=[])


def _realm(world: AylaWorld, seat: str) -> list[Block]:
    realm = world.realms[seat]

    def to(
        label: str, what: Literal["rank", "victories", "ito", "gold"], value: int, on: bool = False
    ) -> Button:
        return _tap(label, SetRealm(set=what, seat=seat, value=value), on)

    victories = [
        to("−", "victories", max(realm.victories - 1, 0)),
        to("+", "victories", min(realm.victories + 1, 999)),
    ]
    gold = [to(signed(n), "gold", n) for n in (-50, -10, -5, -1, 1, 5, 10, 50)]
    blocks: list[Block] = [
        Choices("Gold, unseen" if world.settings.secrets else f"Gold: {realm.gold}", gold, 4),
        Row("Victories", str(realm.victories), icon="swords", buttons=victories),
        Choices("Rank", [to(name, "rank", rank, rank == realm.rank) for rank, name in enumerate(RANKS)]),
        Choices("Ito's bonus", [to("Yes", "ito", 1, realm.ito), to("No", "ito", 0, not realm.ito)]),
    ]
    if world.plays(seat) and world.turn:
        blocks.append(Choices("", [_tap("Has the lead this turn", SetFirst(seat=seat), world.first == seat)]))
    return blocks
