"""An order sheet: what may be written on it, and how a faulty one is trimmed."""

from collections import Counter
from collections.abc import Mapping, Sequence

from pydantic import Field

from referee.engine.errors import RuleError, refusal_of
from referee.engine.settled import shared
from referee.engine.words import counted
from referee.engine.world import MOST_UNITS, Model
from referee.games.concurrent.rules.cards import is_set, set_value, sets_in
from referee.games.concurrent.rules.income import income
from referee.games.concurrent.world import ConcurrentWorld, Some, Surge


class Attack(Model):
    origin: str
    target: str
    units: Some


class Placement(Model):
    deploy: dict[str, Some]


class Sheet(Model):
    sets: list[list[str]] = Field(default=[], max_length=400)
    deploy: dict[str, Some] = {}
    attacks: list[Attack] = Field(default=[], max_length=5_000)
    surge: Surge | None = None
    paper: bool = False
    """Typed in from a slip, so trimmed and not refused."""


def room_for(world: ConcurrentWorld, seat: str, units: int) -> int:
    """As many of these new units as the seat's countries can hold."""
    return min(units, sum(MOST_UNITS - world.units[place] for place in world.held(seat)))


def new_units(world: ConcurrentWorld, seat: str, sets: Sequence[list[str]]) -> int:
    return room_for(world, seat, shared(income, world, seat).total + len(sets) * set_value(world))


def kept(world: ConcurrentWorld, seat: str, sets: Sequence[list[str]]) -> list[str]:
    traded = {card for cards in sets for card in cards}
    return [card for card in world.hand(seat) if card not in traded]


def spare(world: ConcurrentWorld, sheet: Sheet, place: str) -> int:
    """How many more units could leave a country."""
    leaving = sum(attack.units for attack in sheet.attacks if attack.origin == place)
    return world.units[place] + sheet.deploy.get(place, 0) - leaving - 1


def spread(world: ConcurrentWorld, seat: str, deploy: Mapping[str, int], units: int) -> dict[str, int]:
    """A deployment made up to `units`, evenly over the frontier and the weakest garrisons first."""
    placed, left = Counter(deploy), units - sum(deploy.values())
    held, owner = sorted(world.held(seat), key=lambda place: (world.units[place], place)), world.owner
    frontier = [p for p in held if any(owner.get(n, seat) != seat for n in world.board.touching[p])]
    for places in (frontier, held):
        while left > 0 and (roomy := [p for p in places if world.units[p] + placed[p] < MOST_UNITS]):
            for place in roomy[:left]:
                placed[place] += 1
                left -= 1
    return dict(placed)


def check_sheet(world: ConcurrentWorld, seat: str, sheet: Sheet) -> None:
    for index, cards in enumerate(sheet.sets):
        _check_set(world, kept(world, seat, sheet.sets[:index]), cards)
    if len(kept(world, seat, sheet.sets)) >= world.settings.must_trade_at:
        raise RuleError("C5", f"With {world.settings.must_trade_at} cards or more you must trade a set.")
    check_deployment(world, seat, sheet.deploy, new_units(world, seat, sheet.sets), "5")
    check_attacks(world, seat, sheet)


def check_deployment(
    world: ConcurrentWorld, seat: str, deploy: Mapping[str, int], units: int, rule: str
) -> None:
    for place, more in deploy.items():
        check_own(world, seat, place, rule)
        if world.units[place] + more > MOST_UNITS:
            raise RuleError(rule, f"{world.called(place)} can't hold more than {MOST_UNITS:,} units.")
    left = units - sum(deploy.values())
    if left > 0:
        raise RuleError(rule, f"You still have {counted(left, 'unit')} to place.")
    if left < 0:
        raise RuleError(rule, f"That places {units - left}, and you have {counted(units, 'new unit')}.")


def check_attacks(world: ConcurrentWorld, seat: str, sheet: Sheet) -> None:
    routes: set[tuple[str, str]] = set()
    leaving: Counter[str] = Counter()
    for attack in sheet.attacks:
        _check_attack(world, seat, attack, routes)
        routes.add((attack.origin, attack.target))
        leaving[attack.origin] += attack.units
    for origin, units in leaving.items():
        there = world.units[origin] + sheet.deploy.get(origin, 0)
        if units >= there:
            text = f"{world.called(origin)} has {counted(there, 'unit')} and 1 must stay at home"
            raise RuleError("6", f"{text}, so {units} can't leave.")
    if sheet.surge:
        _check_surge(world, sheet.surge, sheet.attacks)


def check_own(world: ConcurrentWorld, seat: str, place: str, rule: str) -> None:
    _check_in_play(world, place, rule)
    if world.owner[place] != seat:
        holder = world.name(world.owner[place])
        raise RuleError(rule, f"{world.called(place)} is held by {holder}, not {world.name(seat)}.")


def check_adjacent(world: ConcurrentWorld, origin: str, target: str, rule: str) -> None:
    _check_in_play(world, target, rule)
    if target not in world.board.neighbours[origin]:
        here, there = world.called(origin), world.called(target)
        if target in world.board.touching[origin]:
            raise RuleError(rule, f"The link runs one way, from {there} to {here}.")
        raise RuleError(rule, f"{there} is not adjacent to {here}.")


def _check_in_play(world: ConcurrentWorld, place: str, rule: str) -> None:
    if place not in world.board.at:
        raise RuleError(rule, f"“{place[:60]}” is an unknown country on this board.")
    if place not in world.owner:
        raise RuleError(rule, f"{world.called(place)} is not in play.")


def _check_set(world: ConcurrentWorld, hand: Sequence[str], cards: Sequence[str]) -> None:
    if not set(cards) <= set(hand):
        raise RuleError("C5", "You can trade only cards that are in your hand.")
    if not is_set(world, cards):
        raise RuleError("C5", "A set is three cards alike, or one of each.")


def _check_attack(world: ConcurrentWorld, seat: str, attack: Attack, routes: set[tuple[str, str]]) -> None:
    check_own(world, seat, attack.origin, "6")
    check_adjacent(world, attack.origin, attack.target, "6")
    here, there = world.called(attack.origin), world.called(attack.target)
    if world.owner[attack.target] == seat:
        raise RuleError("6", f"{there} is {world.name(seat)}'s own country, so it can't be attacked.")
    if (attack.origin, attack.target) in routes:
        raise RuleError("C6", f"Only one column can go from {here} to {there}.")


def _check_surge(world: ConcurrentWorld, surge: Surge, attacks: Sequence[Attack]) -> None:
    _check_in_play(world, surge.origin, "C14")
    if all(attack.target != surge.origin for attack in attacks):
        here = world.called(surge.origin)
        raise RuleError("C14", f"A surge starts from a country that you attack, and {here} isn't one.")
    check_adjacent(world, surge.origin, surge.target, "C14")


def trimmed_deployment(
    world: ConcurrentWorld, seat: str, written: Mapping[str, int], units: int, struck: list[str]
) -> dict[str, int]:
    deploy = {}
    for place, wanted in written.items():
        if error := refusal_of(check_own, world, seat, place, "5"):
            struck.append(f"A deployment is struck out. {error}")
            continue
        fits = min(wanted, units, MOST_UNITS - world.units[place])
        if fits < wanted:
            struck.append(f"{world.called(place)} gets {fits}, not {wanted}: there are no more to place.")
        if fits > 0:
            deploy[place] = fits
            units -= fits
    return deploy


def trimmed(world: ConcurrentWorld, seat: str, written: Sheet) -> tuple[Sheet, list[str]]:
    """What can be obeyed of a sheet, and what was struck out. Earlier lines have first call on the units."""
    sheet, struck = Sheet(paper=written.paper), list[str]()
    for cards in written.sets:
        if set(cards) <= set(kept(world, seat, sheet.sets)) and is_set(world, cards):
            sheet.sets.append(cards)
    while len(hand := kept(world, seat, sheet.sets)) >= world.settings.must_trade_at:
        sheet.sets.append(next(iter(sets_in(world, hand).values())))
    sheet.deploy = trimmed_deployment(world, seat, written.deploy, new_units(world, seat, sheet.sets), struck)
    routes: set[tuple[str, str]] = set()
    for attack in written.attacks:
        if error := refusal_of(_check_attack, world, seat, attack, routes):
            struck.append(f"An attack is struck out. {error}")
            continue
        fits = max(0, min(attack.units, spare(world, sheet, attack.origin)))
        if fits < attack.units:
            route = world.route(attack.origin, attack.target)
            struck.append(f"{route} is cut from {attack.units} to {fits}: 1 must stay at home.")
        if fits:
            routes.add((attack.origin, attack.target))
            sheet.attacks.append(Attack(origin=attack.origin, target=attack.target, units=fits))
    if written.surge and (error := refusal_of(_check_surge, world, written.surge, sheet.attacks)):
        struck.append(f"The surge is struck out. {error}")
    else:
        sheet.surge = written.surge
    return sheet, struck
