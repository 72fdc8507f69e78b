"""The GM's corrections. They are checked for structure, never for legality."""

from typing import Any, ClassVar, Literal

from pydantic import Field

from referee.engine.asks import Answers, Ask, Decision
from referee.engine.blocks import Block, Button, Choices, Draft, Group, Row
from referee.engine.errors import Refusal
from referee.engine.forms import Form, nudges
from referee.engine.narration import Say
from referee.engine.scene import Icon
from referee.engine.step import Errand
from referee.engine.words import counted
from referee.engine.world import GM, MOST_UNITS, NEUTRAL, Model, Units
from referee.games.concurrent.cards import deck, faces, set_value, symbol
from referee.games.concurrent.world import Column, ConcurrentWorld, Some, Steps, Surge


class SetCountry(Model):
    what: Literal["country"] = "country"
    place: str
    owner: str | None
    """None takes the country out of play."""
    units: Some


class SetColumn(Model):
    what: Literal["column"] = "column"
    owner: str
    origin: str
    target: str
    units: Units


class SetSurge(Model):
    what: Literal["surge"] = "surge"
    seat: str
    surge: Surge | None


class SetTrack(Model):
    what: Literal["track"] = "track"
    sets_traded: int = Field(ge=0, le=999)


Change = SetCountry | SetColumn | SetSurge | SetTrack
_LEAPS = (-20, -5, -1, 1, 5, 20)


def _change(label: str, change: Model, **looks: Any) -> Button:
    return Button(label, {}, change, **looks)


class Correction(Errand[ConcurrentWorld]):
    title: ClassVar[str] = "Correct"
    icon: ClassVar[Icon] = "pencil"

    def asks(self, world: ConcurrentWorld) -> dict[str, Ask]:
        return {"change": Decision(GM, "correction", Change)}

    def check(self, world: ConcurrentWorld, key: str, answer: Change) -> None:
        owners, ends = [*world.seats, NEUTRAL], []
        match answer:
            case SetCountry():
                if not world.owner:
                    raise Refusal("Deal the countries first. To set who has which, paint in the deal.")
                if answer.place not in world.board.at or answer.owner not in [*owners, None]:
                    raise Refusal("That country or that owner is not in this game.")
                if answer.owner is None and (world.locked(answer.place) or len(world.owner) == 1):
                    raise Refusal(f"{world.called(answer.place)} is needed, so it can't go out of play.")
            case SetColumn(owner=seat) | SetSurge(seat=seat):
                if seat not in owners:
                    raise Refusal("That player is not in this game.")
                march = answer if isinstance(answer, SetColumn) else answer.surge
                ends = [march.origin, march.target] if march else []
                if world.phase != "Battles" and (world.phase != "Surges" or isinstance(answer, SetSurge)):
                    raise Refusal("Columns and surges can be changed only while they are on the map.")
        if len(set(ends) & world.owner.keys()) < len(ends):
            raise Refusal("A march runs between two countries that are in play.")

    def resolve(self, world: ConcurrentWorld, answers: Answers, say: Say) -> Steps:
        change: Change = answers["change"]
        match change:
            case SetCountry():
                text, places = _set_country(world, change), [change.place]
            case SetColumn():
                text, places = _set_column(world, change), [change.origin, change.target]
            case SetSurge():
                text, places = _set_surge(world, change), []
            case SetTrack():
                was, world.sets_traded = set_value(world), change.sets_traded
                text, places = f"the next set of cards: {set_value(world)}, was {was}", []
        say(f"The GM corrects {text}.", tag="correction", places=places)
        for place, units in world.units.items():
            if not units and not world.against(place):
                world.units[place] = 1
                text = f"Nobody is left to take {world.called(place)}, so its holder keeps it with 1."
                say(text, rule="C13", tag="correction", places=[place])
        if world.phase in ("Starting armies", "Orders", "Cards"):
            world.note_the_table()
        return []

    def form(self, world: ConcurrentWorld, key: str, draft: Draft) -> Form:
        form = Form("Tap the country to correct.")
        for place in sorted(world.board.at, key=world.called):
            owner = world.owner.get(place, "")
            form.places[place] = Button(world.called(place), {"place": place}, owner=owner)
        if (place := draft.get("place", "")) in world.board.at:
            form.prompt, form.chosen = f"Correct {world.called(place)}, or tap another.", [place]
            form.blocks = _country_blocks(world, place)
        else:
            form.blocks = _column_rows(world, world.columns) + _surge_rows(world)
        track = [_change("+", SetTrack(sets_traded=min(world.sets_traded + 1, 999)))]
        if world.sets_traded:
            track.insert(0, _change("−", SetTrack(sets_traded=min(world.sets_traded - 1, 999))))
        form.blocks.append(Row("Next set of cards", str(set_value(world)), icon="card", buttons=track))
        return form


def _country_blocks(world: ConcurrentWorld, place: str) -> list[Block]:
    owner, units = world.owner.get(place), world.units.get(place, 0)

    def country(label: str, whose: str | None, count: int, **looks: Any) -> Button:
        change = SetCountry(place=place, owner=whose, units=max(1, count))
        return _change(label, change, **looks)

    owners = [
        country(world.name(each), each, units, owner=each, selected=each == owner, key=f"Owner/{each}")
        for each in [*world.seats, NEUTRAL]
    ]
    blocks: list[Block] = [
        Choices("Owner", [*owners, country("Out of play", None, 1, selected=not owner)], 2)
    ]
    if owner is None:
        return blocks
    numbers = [country(str(n), owner, n, selected=n == units) for n in range(1, 13)]
    steps = [country(label, owner, n) for label, n in nudges(units, MOST_UNITS, _LEAPS, least=1).items()]
    blocks[:0] = [Row(world.called(place), str(units), owner=owner), Choices("Units", numbers + steps, 6)]
    blocks += _column_rows(world, [c for c in world.columns if place in (c.origin, c.target)])
    if world.phase in ("Battles", "Surges"):
        blocks.append(Group("Add a missed order", _missed_orders(world, place), folded=True))
    return blocks


def _missed_orders(world: ConcurrentWorld, place: str) -> list[Block]:
    owner, marching = world.owner[place], {c.target for c in world.columns if c.origin == place}
    columns = [
        _change(world.called(target), SetColumn(owner=owner, origin=place, target=target, units=1))
        for target in world.targets(place)
        if target not in marching
    ]
    blocks: list[Block] = [Choices("A column from here to", columns)] if columns else []
    attackers = dict.fromkeys([*(column.owner for column in world.against(place)), owner])
    for seat in attackers if world.phase == "Battles" else ():
        surges = [
            _change(world.called(target), SetSurge(seat=seat, surge=Surge(origin=place, target=target)))
            for target in world.neighbours(place)
        ]
        blocks.append(Choices(f"{world.name(seat)}'s surge from here to", surges))
    return blocks


def _column_rows(world: ConcurrentWorld, columns: list[Column]) -> list[Block]:
    rows: list[Block] = []
    for column in columns:
        route = f"{world.called(column.origin)} to {world.called(column.target)}"
        sizes = nudges(column.units, MOST_UNITS) | {"None": 0}
        buttons = [
            _change(label, SetColumn(owner=column.owner, origin=column.origin, target=column.target, units=n))
            for label, n in sizes.items()
        ]
        rows.append(Row(route, str(column.units), owner=column.owner, buttons=buttons))
    return rows


def _surge_rows(world: ConcurrentWorld) -> list[Block]:
    rows: list[Block] = []
    for seat, surge in world.surges.items():
        most = surge.units or 0
        caps = {"−": most - 1 if most > 1 else None, "+": min(most + 1, MOST_UNITS)}
        buttons = [
            _change(label, SetSurge(seat=seat, surge=surge.model_copy(update={"units": cap})))
            for label, cap in caps.items()
        ]
        buttons.append(_change("None", SetSurge(seat=seat, surge=None)))
        rows.append(
            Row(f"{world.name(seat)}'s surge", "", _surge_words(world, surge), owner=seat, buttons=buttons)
        )
    return rows


def _holding(world: ConcurrentWorld, place: str) -> str:
    return f"{world.name(world.owner[place])} {world.units[place]}" if place in world.owner else "out of play"


def _set_country(world: ConcurrentWorld, change: SetCountry) -> str:
    place, was = change.place, _holding(world, change.place)
    if change.owner is not None:
        world.put(place, change.owner, change.units)
    elif place in world.owner:
        del world.owner[place], world.units[place]
        world.columns = [c for c in world.columns if place not in (c.origin, c.target)]
        world.surges = {seat: s for seat, s in world.surges.items() if place not in (s.origin, s.target)}
    return f"{world.called(place)}: {_holding(world, place)}, was {was}"


def _set_column(world: ConcurrentWorld, change: SetColumn) -> str:
    route = change.origin, change.target
    column = next((c for c in world.columns if (c.origin, c.target) == route), None)
    was = column.units if column else 0
    if column and change.units:
        column.owner, column.units = change.owner, change.units
    elif column:
        world.columns.remove(column)
    elif change.units:
        world.columns.append(Column(owner=change.owner, origin=route[0], target=route[1], units=change.units))
    return f"the column from {world.called(route[0])} to {world.called(route[1])}: {change.units}, was {was}"


def _surge_words(world: ConcurrentWorld, surge: Surge | None) -> str:
    if surge is None:
        return "none"
    most = f"up to {surge.units}" if surge.units else "all but 1"
    return f"{world.called(surge.origin)} to {world.called(surge.target)} with {most}"


def _set_surge(world: ConcurrentWorld, change: SetSurge) -> str:
    was = world.surges.pop(change.seat, None)
    if change.surge:
        world.surges[change.seat] = change.surge
    now = _surge_words(world, change.surge)
    return f"{world.name(change.seat)}'s surge: {now}, was {_surge_words(world, was)}"


class MoveCard(Model):
    card: str
    to: str | None
    """A seat, or None for the deck."""


class MendCards(Errand[ConcurrentWorld]):
    title: ClassVar[str] = "Correct a hand of cards"
    icon: ClassVar[Icon] = "card"

    def asks(self, world: ConcurrentWorld) -> dict[str, Ask]:
        return {"card": Decision(GM, "cards", MoveCard, secret=True)}

    def check(self, world: ConcurrentWorld, key: str, answer: MoveCard) -> None:
        if answer.card not in world.board.at or answer.to not in [*world.seats, None]:
            raise Refusal("That card or that player is not in this game.")

    def resolve(self, world: ConcurrentWorld, answers: Answers, say: Say) -> Steps:
        move: MoveCard = answers["card"]
        for seat in world.seats:
            had = world.hand(seat)
            has = [card for card in had if card != move.card] + [move.card] * (seat == move.to)
            if len(has) != len(had):
                world.hands[seat] = has
                text = (
                    f"The GM corrects {world.name(seat)}'s hand: {counted(len(has), 'card')}, was {len(had)}."
                )
                say(text, tag="correction", seats=[seat])
                say(f"The card is {faces(world)[move.card]}.", to=seat, seats=[seat], tag="card")
        return []

    def form(self, world: ConcurrentWorld, key: str, draft: Draft) -> Form:
        seat = draft.get("seat")
        seats = [Button(world.name(s), {"seat": s}, owner=s, selected=s == seat, key=s) for s in world.seats]
        blocks: list[Block] = [Choices("Whose hand", seats, 2)]
        if seat in world.seats:
            for card in world.hand(seat):
                back = [_change("Take away", MoveCard(card=card, to=None))]
                blocks.append(Row(world.called(card), icon=symbol(world, card), buttons=back))
            printed = faces(world)
            cards = [
                _change(printed[c], MoveCard(card=c, to=seat)) for c in sorted(deck(world), key=world.called)
            ]
            blocks.append(Group("Give a card from the deck", [Choices("", cards)], folded=True))
        return Form("Correct a hand of cards.", blocks, rule="C5")
