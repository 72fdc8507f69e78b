"""The odds of an attack that has yet to be ordered: its crossing, and then its fight."""

from collections import Counter
from functools import partial
from itertools import product
from math import prod

from referee.engine.blocks import Forecast
from referee.engine.odds import Odds
from referee.engine.words import percent
from referee.games.ayla.rules.combat import fighters, hit_chance
from referee.games.ayla.rules.odds import melee_odds
from referee.games.ayla.rules.orders import Order, crossing_number
from referee.games.ayla.rules.stands import Kind
from referee.games.ayla.screens.panels import fight_forecast
from referee.games.ayla.world import AylaWorld


def forecast(world: AylaWorld, seat: str, order: Order) -> Forecast:
    if order.do == "ambush" or crossing_number(world, order) == 10:
        return fight_forecast(
            (seat, world.holder(order.target)), fighters(world, seat, order.stands, order.target)
        )
    odds = partial(_odds_this_turn, world, seat, order)
    return Forecast(seat, world.holder(order.target), odds, aim="to take it this turn")


def _arrivals(world: AylaWorld, order: Order) -> list[tuple[list[Kind], float]]:
    """Each force that may get across, and its chance."""
    number, stands = crossing_number(world, order), sorted(order.stands)
    if world.settings.crossing_rolls == "each group":
        return [(stands, number / 10)]
    going = Counter(stands)
    return [
        (
            [kind for kind, count in zip(going, counts, strict=True) for _ in range(count)],
            prod(hit_chance(going[kind], number, count) for kind, count in zip(going, counts, strict=True)),
        )
        for counts in product(*(range(count + 1) for count in going.values()))
        if any(counts)
    ]


def _odds_this_turn(world: AylaWorld, seat: str, order: Order) -> Odds:
    fights = [
        (melee_odds(*fighters(world, seat, across, order.target)), chance)
        for across, chance in _arrivals(world, order)
    ]
    crosses = sum(chance for _, chance in fights)
    won: dict[int, float] = {}
    held = {len(world.stands_at(order.target)): 1 - crosses}
    for odds, chance in fights:
        for total, ends in ((won, odds.attacker_left), (held, odds.defender_left)):
            for left, share in ends.items():
                total[left] = total.get(left, 0.0) + chance * share
    takes = sum(won.values())
    cross = "to cross" if len(fights) == 1 else "that any stand crosses"
    return Odds(
        takes,
        sum(held.values()),
        sum(chance * odds.neither for odds, chance in fights),
        dict(sorted(won.items())),
        dict(sorted(held.items())),
        fights[0][0].policy,
        parts=f"{percent(crosses)} {cross}, then {percent(takes / crosses)} to win the fight.",
    )
