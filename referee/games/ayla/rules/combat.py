"""Dice into losses. Play and the odds both go through here."""

from collections.abc import Sequence
from math import comb
from typing import NamedTuple

from referee.engine.errors import RuleError
from referee.games.ayla.rules.stands import REDUCED, Kind, steps_in
from referee.games.ayla.settings import AylaSettings
from referee.games.ayla.world import USUAL_ORDER, AylaWorld

Force = tuple[Kind, ...]


class Fighter(NamedTuple):
    """One side of a melee, as far as the dice care."""

    stands: Force
    hits_on: int
    hits_now_on: int
    """The hit number in the coming round, which an ambush raises."""
    order: Force
    """The order in which its kinds take hits."""


def fighter(
    settings: AylaSettings,
    stands: Sequence[Kind],
    *,
    ito: bool = False,
    ambush: bool = False,
    placer_order: Sequence[Kind] = USUAL_ORDER,
) -> Fighter:
    hits_on = min(settings.hits_on + settings.ito_bonus * ito, 10)
    # An enemy who places hits aims for what the owner would spare.
    order = tuple(placer_order if settings.hits_placed_by == "owner" else reversed(placer_order))
    return Fighter(tuple(stands), hits_on, min(hits_on + settings.ambush_bonus * ambush, 10), order)


def placer(world: AylaWorld, owner: str, enemy: str) -> str:
    """Who places the hits that `owner` takes."""
    return owner if world.settings.hits_placed_by == "owner" else enemy


def fighters(
    world: AylaWorld, attacker: str, stands: Sequence[Kind], place: str, rounds: int = 0
) -> tuple[Fighter, Fighter]:
    """The two sides of an attack on a province, or of an ambush on a border."""
    defender = world.holder(place)
    ambush = rounds == 0 and place not in world.provinces
    return (
        _side(world, attacker, defender, stands, ambush),
        _side(world, defender, attacker, world.stands_at(place), False),
    )


def _side(world: AylaWorld, owner: str, enemy: str, stands: Sequence[Kind], ambush: bool) -> Fighter:
    realm, placing = world.realms.get(owner), world.realms.get(placer(world, owner, enemy))
    order = placing.orders.hit_order if placing else USUAL_ORDER
    return fighter(world.settings, stands, ito=bool(realm and realm.ito), ambush=ambush, placer_order=order)


def dice_of(settings: AylaSettings, stands: Sequence[Kind]) -> int:
    return sum(map(settings.dice.__getitem__, stands))


def hit_chance(dice: int, hits_on: int, hits: int) -> float:
    """
    >>> round(hit_chance(2, 3, 1), 2)
    0.42
    """
    return comb(dice, hits) * (hits_on / 10) ** hits * (1 - hits_on / 10) ** (dice - hits)


def hits_taken(stands: Sequence[Kind], hits: int, repeats: bool) -> int:
    """Any more than these are lost."""
    return min(hits, steps_in(stands) if repeats else len(stands))


def strike(stands: Sequence[Kind], struck: Sequence[Kind], repeats: bool) -> tuple[list[Kind], list[Kind]]:
    """The force after hits on these kinds in turn, and the part of it that can take another."""
    exposed: list[Kind] = list(stands)
    spared: list[Kind] = []
    for kind in struck:
        if kind not in exposed:
            raise RuleError("Y9", f"There is no stand of {kind} left to take that hit.")
        exposed.remove(kind)
        if kind in REDUCED:
            (exposed if repeats else spared).append(REDUCED[kind])
    return sorted(exposed + spared), exposed


def by_standing_order(stands: Sequence[Kind], hits: int, order: Sequence[Kind], repeats: bool) -> list[Kind]:
    """The kinds that take the hits, each going to the first kind present.

    >>> by_standing_order(["heavy cavalry", "pikes"], 2, USUAL_ORDER, True)
    ['heavy cavalry', 'medium cavalry']
    """
    exposed = list(stands)
    struck: list[Kind] = []
    while exposed and len(struck) < hits:
        for kind in order:
            if kind in exposed:
                break
        struck.append(kind)
        exposed.remove(kind)
        if repeats and kind in REDUCED:
            exposed.append(REDUCED[kind])
    return struck
