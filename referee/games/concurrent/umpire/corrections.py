"""The GM's corrections: to the map, and to a hand of cards."""

from collections.abc import Iterator
from functools import partial

from referee.engine.blocks import Text
from referee.engine.events import Corrected
from referee.engine.narration import Say
from referee.engine.world import NEUTRAL
from referee.games.concurrent.rules.cards import set_value
from referee.games.concurrent.world import Column, ConcurrentWorld, Surge
from referee.kit.card_sets import Card, cards_of
from referee.kit.correction import Correction, Statement
from referee.kit.facts import Count, Editable, Part, Section, action, attribute, entry, owner_choice
from referee.kit.facts_form import Change
from referee.kit.hands import HandCorrection

_LEAPS = (-20, -5, -1, 1, 5, 20)


class Correct(Correction[ConcurrentWorld], saved_as="concurrent.Correction"):
    place_word = "country"

    def places(self, world: ConcurrentWorld) -> dict[str, str]:
        places = sorted(world.board.at, key=world.called) if world.owner else []
        return {place: world.owner.get(place, "") for place in places}

    def facts(self, world: ConcurrentWorld, at: str) -> list[Part]:
        if at:
            return _country(world, at)
        facts: list[Part] = [_column(world, column) for column in world.columns]
        facts += [_surge(world, seat, surge) for seat, surge in world.surges.items()]
        if not world.owner:
            facts.append(Text("Deal the countries first. To set who has which, paint in the deal.", "muted"))
        traded, worth = attribute(world, "sets_traded"), str(set_value(world))
        return [*facts, Count("Next set of cards", traded, most=999, shown=worth, icon="card")]

    def describe(self, world: ConcurrentWorld) -> Iterator[Statement]:
        for place in world.board.at:
            if owner := world.owner.get(place):
                text = f"{world.name(owner)} {world.units[place]}"
                yield Statement(place, world.called(place), text, [place], [owner])
            else:
                yield Statement(place, world.called(place), "out of play", [place])
        for column in world.columns:
            ends = column.origin, column.target
            name = f"the column from {world.route(*ends)}"
            yield Statement(f"column {'>'.join(ends)}", name, str(column.units), ends, [column.owner])
        for seat, surge in world.surges.items():
            name = f"{world.name(seat)}'s surge"
            yield Statement(f"surge {seat}", name, _in_words(world, surge), seats=[seat])
        worth = f"set {world.sets_traded + 1}, worth {set_value(world)}"
        yield Statement("next set", "the next set of cards", worth)

    def faults(self, world: ConcurrentWorld) -> Iterator[str]:
        if not world.owner:
            yield "The last country can't go out of play."
        for place in world.board.at:
            if place not in world.owner and world.locked(place):
                yield f"{world.called(place)} is needed on the table, so it can't go out of play."

    def follow_up(self, world: ConcurrentWorld, before: ConcurrentWorld, change: Change, say: Say) -> None:
        for place, units in world.units.items():
            if not units and not world.against(place):
                world.units[place] = 1
                text = f"Nobody is left to take {world.called(place)}, so its holder keeps it with 1."
                say(text, rule="C13", event=Corrected(), seats=[world.owner[place]], places=[place])


def _country(world: ConcurrentWorld, place: str) -> list[Part]:
    owner = world.owner.get(place, "")
    given = Editable("owner", owner, partial(_give, world, place))
    whose = owner_choice("Owner", given, world, [*world.seats, NEUTRAL], nobody="Out of play")
    if not owner:
        return [whose]
    units = Count("Units", entry("units", world.units, place), least=1, by=_LEAPS, keys=12, owner=owner)
    columns = [_column(world, column) for column in world.columns if place in (column.origin, column.target)]
    missed = [Section("Add a missed order", _missed_orders(world, place), folded=True)]
    return [whose, units, *columns, *(missed if world.is_fighting else [])]


def _give(world: ConcurrentWorld, place: str, owner: str) -> None:
    """With no owner, the country goes out of play."""
    if owner:
        world.put(place, owner, world.units.get(place) or 1)
    elif place in world.owner:
        del world.owner[place], world.units[place]
        world.columns = [c for c in world.columns if place not in (c.origin, c.target)]
        world.surges = {seat: s for seat, s in world.surges.items() if place not in (s.origin, s.target)}


def _column(world: ConcurrentWorld, column: Column) -> Count:
    def resize(units: int) -> None:
        if units:
            column.units = units
        else:
            world.columns.remove(column)

    size = Editable(f"column/{column.origin}>{column.target}", column.units, resize)
    return Count(world.route(column.origin, column.target), size, also={0: "None"}, owner=column.owner)


def _surge(world: ConcurrentWorld, seat: str, surge: Surge) -> Count:
    def limit(units: int | str) -> None:
        if isinstance(units, int):
            surge.units = units or None
        else:
            del world.surges[seat]

    label, cap = f"{world.name(seat)}'s surge", Editable(f"surge/{seat}", surge.units or 0, limit)
    shown, detail = str(surge.units or "All"), _in_words(world, surge)
    return Count(label, cap, also={"none": "None"}, shown=shown, detail=detail, owner=seat)


def _in_words(world: ConcurrentWorld, surge: Surge) -> str:
    return f"{world.route(surge.origin, surge.target)} with {surge.size}"


def _missed_orders(world: ConcurrentWorld, place: str) -> list[Part]:
    def add_column(target: str) -> None:
        world.columns.append(Column(owner=world.owner[place], origin=place, target=target, units=1))

    def add_surge(seat: str, target: str) -> None:
        world.surges[seat] = Surge(origin=place, target=target)

    marching = {column.target for column in world.columns if column.origin == place}
    targets = {target: world.called(target) for target in world.targets(place) if target not in marching}
    orders: list[Part] = []
    if targets:
        orders.append(action("A column from here to", "new column", add_column, targets))
    if world.phase == "Battles":
        onward = {target: world.called(target) for target in world.neighbours(place)}
        for seat in dict.fromkeys([*(column.owner for column in world.against(place)), world.owner[place]]):
            label = f"{world.name(seat)}'s surge from here to"
            orders.append(action(label, f"new surge/{seat}", partial(add_surge, seat), onward))
    return orders


class CorrectHand(HandCorrection[ConcurrentWorld], saved_as="concurrent.MendCards"):
    rule = "C5"

    def cards(self, world: ConcurrentWorld) -> dict[str, Card]:
        return cards_of(world.board)

    def hands(self, world: ConcurrentWorld) -> dict[str, list[str]]:
        return world.hands
