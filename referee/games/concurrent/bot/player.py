"""The computer player. It sees the public position and its own hand, and nothing else."""

from collections import Counter
from typing import Any

from referee.engine.dice import RandomSource
from referee.engine.step import Step
from referee.engine.world import MOST_UNITS
from referee.games.concurrent.rules.battle import Battle
from referee.games.concurrent.rules.cards import sets_in
from referee.games.concurrent.rules.deal import Deal, Dealt, Muster, starting_units
from referee.games.concurrent.rules.income import bonus
from referee.games.concurrent.rules.movement import Move, Movement, friends, origins
from referee.games.concurrent.rules.orders import Orders
from referee.games.concurrent.rules.sheet import Attack, Placement, Sheet, kept, new_units, spread, trimmed
from referee.games.concurrent.world import ConcurrentWorld, Surge
from referee.kit.game import Habit
from referee.kit.steps import REVEAL

HABITS = (
    Habit("bold", "Bold: attacks on every front"),
    Habit("careful", "Careful: attacks only in strength"),
)
_MARGINS = {"": 0.8, "bold": 0.4, "careful": 1.8}
"""How many units each habit sends for each defender."""


def bot(world: ConcurrentWorld, step: Step[ConcurrentWorld], key: str, rng: RandomSource, habit: str) -> Any:
    wild = habit == "random"
    match step:
        case Deal():
            places = list(world.board.at)
            rng.shuffle(places)
            painted = {place: world.seats[n % len(world.seats)] for n, place in enumerate(places)}
            return Dealt(owners=painted if wild and rng.random() < 0.5 else None)
        case Muster():
            return Placement(deploy=_muster(world, key, rng, wild))
        case Orders() if key == REVEAL:
            return REVEAL
        case Orders():
            return _any_sheet(world, key, rng) if wild else _good_sheet(world, key, rng, _MARGINS[habit])
        case Movement():
            return _move(world, key, rng, wild)
        case Battle() if wild:
            table = [] if world.locked(step.front.place) else ["table"]
            return rng.choice([*["roll", "battle"] * 20, "round", "result", *table])
        case Battle():
            return "round"
    raise TypeError(f"The bot has no answer for {step.saved_as}")


def _worth(world: ConcurrentWorld, seat: str, rng: RandomSource) -> dict[str, float]:
    """How much each country is wanted: more where it completes a continent, or breaks somebody else's."""
    counts = Counter(world.owner.values())
    # A player who is nearly out is worth finishing off: for their cards, and before they can trade them.
    prey = {owner: 30 * (2 + len(world.hand(owner))) / count**2 for owner, count in counts.items()}
    worth = {place: 1 + rng.random() / 2 + prey[owner] for place, owner in world.owner.items()}
    for continent in world.board.continents:
        members = world.board.members[continent.id]
        if not members or any(place not in worth for place in members):
            continue
        owners, prize = Counter(world.owner[place] for place in members), max(bonus(world, continent), 0)
        ours = owners[seat] / len(members)
        for place in members:
            worth[place] += 3 * prize * ours / max(1, len(members) - owners[seat])
            worth[place] += prize / 2 if len(owners) == 1 and not ours else 0
    return worth


def _muster(world: ConcurrentWorld, seat: str, rng: RandomSource, wild: bool) -> dict[str, int]:
    units, worth, held = starting_units(world, seat)[0], _worth(world, seat, rng), world.held(seat)
    best = sorted(held, key=lambda place: -sum(sorted(worth[t] for t in world.targets(place))[-2:]))
    bases = held if wild else best[: max(1, len(held) // 3)]
    return _within_limits(world, seat, Counter(rng.choice(bases) for _ in range(units)), units)


def _within_limits(world: ConcurrentWorld, seat: str, wanted: Counter[str], units: int) -> dict[str, int]:
    fitting = {place: min(more, MOST_UNITS - world.units[place]) for place, more in wanted.items()}
    return spread(world, seat, {place: more for place, more in fitting.items() if more > 0}, units)


def _sets(world: ConcurrentWorld, seat: str) -> list[list[str]]:
    sets: list[list[str]] = []
    while found := sets_in(world, kept(world, seat, sets)):
        sets.append(next(iter(found.values())))
    return sets


def _good_sheet(world: ConcurrentWorld, seat: str, rng: RandomSource, margin: float) -> Sheet:
    """Take the best bargains first, buying just enough for each, and then throw in whoever is idle."""
    sets, worth = _sets(world, seat), _worth(world, seat, rng)
    units = left = new_units(world, seat, sets)
    idle = {place: world.units[place] - 1 for place in world.held(seat) if world.targets(place)}
    routes = [(origin, target) for origin in idle for target in world.targets(origin)]
    need = {target: int(world.units[target] * margin) + 2 for _, target in routes}
    routes.sort(key=lambda r: -worth[r[1]] / (need[r[1]] + 2 * max(0, need[r[1]] - idle[r[0]])))
    deploy, columns, taken = Counter[str](), dict[tuple[str, str], int](), set[str]()
    for origin, target in routes:
        short = max(0, need[target] - idle[origin])
        if target not in taken and short <= left:
            deploy[origin] += short
            left -= short
            idle[origin] += short - need[target]
            columns[origin, target] = need[target]
            taken.add(target)
    if routes:
        base = next(iter(columns), routes[0])[0]
        deploy[base] += left
        idle[base] += left
    # Nothing moves between friendly countries, so units that stay behind a won front are wasted.
    for origin, target in routes:
        still_exposed = any(other not in taken for other in world.targets(origin))
        going = idle[origin] - (idle[origin] // 3 if still_exposed else 0)
        if going and ((origin, target) in columns or (target in taken and not still_exposed)):
            columns[origin, target] = columns.get((origin, target), 0) + going
            idle[origin] = 0
    attacks = [Attack(origin=a, target=b, units=min(n, MOST_UNITS)) for (a, b), n in columns.items()]
    sheet = Sheet(sets=sets, deploy=_within_limits(world, seat, deploy, units), attacks=attacks)
    sheet.surge = _best_surge(world, seat, attacks, worth, margin)
    return trimmed(world, seat, sheet)[0]


def _best_surge(
    world: ConcurrentWorld, seat: str, attacks: list[Attack], worth: dict[str, float], margin: float
) -> Surge | None:
    sent = Counter[str]()
    for attack in attacks:
        sent[attack.target] += attack.units
    choices = [
        (worth[target] * min(lead, 6), origin, target)
        for origin, units in sent.items()
        for target in world.neighbours(origin)
        if world.owner[target] != seat
        and target not in sent
        and (lead := units - 0.6 * world.units[origin] - margin * world.units[target] - 1) > 0
    ]
    if not choices:
        return None
    _, origin, target = max(choices)
    return Surge(origin=origin, target=target)


def _any_sheet(world: ConcurrentWorld, seat: str, rng: RandomSource) -> Sheet:
    held, sheet = world.held(seat), Sheet(paper=rng.random() < 0.2)
    sheet.sets = trimmed(world, seat, Sheet(sets=_sets(world, seat)[: rng.randint(0, 2)]))[0].sets
    bases = rng.sample(frontier := [p for p in held if world.targets(p)] or held, min(3, len(frontier)))
    units = new_units(world, seat, sheet.sets)
    sheet.deploy = _within_limits(world, seat, Counter(rng.choice(bases) for _ in range(units)), units)
    for origin in held:
        there = world.units[origin] + sheet.deploy.get(origin, 0)
        for target in world.targets(origin):
            if there > 1 and rng.random() < 0.5:
                sheet.attacks.append(
                    Attack(origin=origin, target=target, units=rng.randint(there // 2, there))
                )
    if sheet.attacks and (onward := world.neighbours(origin := rng.choice(sheet.attacks).target)):
        sheet.surge = Surge(origin=origin, target=rng.choice(onward), units=rng.choice([None, None, 2]))
    return sheet if sheet.paper else trimmed(world, seat, sheet)[0]


def _move(world: ConcurrentWorld, seat: str, rng: RandomSource, wild: bool) -> Move:
    """March the biggest idle garrison one step towards the front."""
    steps = {place: 0 for place in world.held(seat) if world.targets(place)}
    for place in (queue := list(steps)):
        for other in world.board.touching[place]:
            if other not in steps and world.owner.get(other) == seat and place in world.neighbours(other):
                steps[other] = steps[place] + 1
                queue.append(other)
    able = [place for place in origins(world, seat) if wild or steps.get(place)]
    if not able:
        return Move()
    origin = rng.choice(able) if wild else max(able, key=world.units.__getitem__)
    near = friends(world, origin)
    target = rng.choice(near) if wild else min(near, key=lambda place: steps.get(place, len(steps)))
    units = min(world.units[origin] - 1, MOST_UNITS - world.units[target])
    return Move(origin=origin, to={target: units} if units else {})
