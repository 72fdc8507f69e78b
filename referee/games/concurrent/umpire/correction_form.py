"""The correction's screen: tap a country, then tap the change."""

from typing import Any

from referee.engine.blocks import Block, Button, Choices, Draft, Group, Row
from referee.engine.forms import Form, nudges
from referee.engine.world import MOST_UNITS, NEUTRAL, Model
from referee.games.concurrent.rules.cards import set_value
from referee.games.concurrent.umpire.changes import SetColumn, SetCountry, SetSurge, SetTrack, surge_words
from referee.games.concurrent.world import Column, ConcurrentWorld, Surge

_LEAPS = (-20, -5, -1, 1, 5, 20)


def _change(label: str, change: Model, **looks: Any) -> Button:
    return Button(label, {}, change, **looks)


def correction_form(world: ConcurrentWorld, draft: Draft) -> Form:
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
    steps = [
        country(label, owner, n, counts=True)
        for label, n in nudges(units, MOST_UNITS, _LEAPS, least=1).items()
    ]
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
            Row(f"{world.name(seat)}'s surge", "", surge_words(world, surge), owner=seat, buttons=buttons)
        )
    return rows
