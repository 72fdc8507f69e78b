"""The correction's screens: tap a place, then tap the change."""

from collections.abc import Callable
from dataclasses import replace
from typing import Literal

from referee.engine.blocks import Block, Button, Choices, Draft, Field, Group, Row, Text
from referee.engine.errors import Refusal
from referee.engine.forms import Form, nudges
from referee.engine.scene import border_id
from referee.engine.words import signed
from referee.engine.world import NEUTRAL, OUTLAWS
from referee.games.ayla.changes import (
    MOST_GOLD_MOVED,
    Change,
    SetFirst,
    SetFlag,
    SetHolder,
    SetHome,
    SetHung,
    SetRealm,
    SetStands,
    SetUnrest,
    dealt_seats,
    is_border,
)
from referee.games.ayla.rules.stands import ICONS, KINDS, MOST_STANDS, Kind, brief, less
from referee.games.ayla.settings import RANKS, WORST_UNREST
from referee.games.ayla.world import AylaWorld, Hung


def correction_form(world: AylaWorld, draft: Draft) -> Form:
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
    back = [Button("Correct another", {"at": None, "seat": None, "amount": None, "unfit": None})]
    if at in world.provinces:
        return Form(f"Correct {board.called(at)}.", _province(world, at), back, places=places, chosen=[at])
    if isinstance(at, str) and is_border(world, at):
        return Form(
            f"Correct {world.called(at)}.", _border(world, at, draft), back, places=places, chosen=[at]
        )
    if (seat := draft.get("seat")) in dealt_seats(world):
        return Form(f"Correct {world.name(seat)}'s realm.", _realm(world, seat, draft), back, places=places)
    realms = [Button(world.name(seat), {"seat": seat}, owner=seat) for seat in dealt_seats(world)]
    levels = [_tap(str(n), SetUnrest(level=n), n == world.unrest) for n in range(1, WORST_UNREST + 1)]
    blocks: list[Block] = [Choices("Gold, victories and rank", realms), Choices("Unrest", levels, 6)]
    return Form("Tap a province or a hung force to correct it.", blocks, places=places)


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
        for holder in (*dealt_seats(world), NEUTRAL, OUTLAWS)
    ]
    borders = [
        Button(world.called(end), {"at": border_id(place, end)}) for end in world.board.touching[place]
    ]
    kingdom = world.board.at[place].continent
    homes = [
        _tap(world.name(seat), SetHome(seat=seat, kingdom=kingdom), world.realms[seat].home == kingdom, seat)
        for seat in dealt_seats(world)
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


def _typed_gold(seat: str, draft: Draft) -> list[Block]:
    typed = str(draft.get("amount", "")).strip()
    amount = int(typed) if typed.isdecimal() and len(typed) < 10 else 0
    buttons = []
    for label, sign in (("Take it out", -1), ("Put it in", 1)):
        if 0 < amount <= MOST_GOLD_MOVED:
            change = SetRealm(set="gold", seat=seat, value=sign * amount)
            buttons.append(Button(label, {"amount": None, "unfit": None}, change))
        else:
            # Not refused, as they would stay dim while an amount is typed.
            buttons.append(Button(label, {"unfit": True}))
    blocks: list[Block] = [Field("amount", "Or type an amount", numeric=True), Choices("", buttons, 2)]
    if draft.get("unfit") and not buttons[0].answer:
        blocks.append(
            Text(f"Type an amount of gold: a whole number from 1 to {MOST_GOLD_MOVED:,}.", "warning")
        )
    return blocks


def _realm(world: AylaWorld, seat: str, draft: Draft) -> list[Block]:
    realm = world.realms[seat]

    def to(
        label: str, what: Literal["rank", "victories", "ito", "gold"], value: int, on: bool = False
    ) -> Button:
        return _tap(label, SetRealm(set=what, seat=seat, value=value), on)

    victories = [to(label, "victories", n) for label, n in nudges(realm.victories, 999).items()]
    gold = [replace(to(signed(n), "gold", n), counts=True) for n in (-50, -10, -5, -1, 1, 5, 10, 50)]
    blocks: list[Block] = [
        Choices("Gold, unseen" if world.settings.secrets else f"Gold: {realm.gold}", gold, 4),
        *_typed_gold(seat, draft),
        Row("Victories", str(realm.victories), icon="swords", buttons=victories),
        Choices("Rank", [to(name, "rank", rank, rank == realm.rank) for rank, name in enumerate(RANKS)]),
        Choices("Ito's bonus", [to("Yes", "ito", 1, realm.ito), to("No", "ito", 0, not realm.ito)]),
    ]
    if world.plays(seat) and world.turn:
        blocks.append(Choices("", [_tap("Has the lead this turn", SetFirst(seat=seat), world.first == seat)]))
    return blocks
