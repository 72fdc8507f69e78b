"""The exact odds of a melee fought to the end."""

from functools import lru_cache

from referee.engine.errors import Refusal
from referee.engine.odds import Odds
from referee.engine.words import sentence
from referee.games.ayla.rules.combat import SIDES, Fighter, Force, fighter, hit_chance
from referee.games.ayla.rules.roster import Roster
from referee.games.ayla.settings import AylaSettings

Spread = list[tuple[int, float]]
"""What one round can make of a force: each result's index among its states, and its chance."""


class Decline:
    """Every state that hits can bring a force to, strongest first. The last is the empty one."""

    def __init__(self, side: Fighter) -> None:
        after: dict[Force, list[Force]] = {}
        pending = [side.stands]
        while pending:
            force = pending.pop()
            if force not in after:
                after[force] = _after_hits(force, side.roster, side.order, side.repeats)
                pending += after[force]
        self.states = sorted(after, key=side.roster.steps_in, reverse=True)
        index = {force: i for i, force in enumerate(self.states)}
        self.after = [[index[left] for left in after[force]] for force in self.states]
        self.dice = list(map(side.roster.dice_of, self.states))

    def spread(self, state: int, dice: int, hits_on: int) -> Spread:
        after = self.after[state]
        return list(zip(after, _hits(dice, hits_on, len(after) - 1), strict=False))


@lru_cache(maxsize=4096)
def _after_hits(force: Force, roster: Roster, order: Force, repeats: bool) -> list[Force]:
    """The force after no hits, one, two, and so on while they tell."""
    side = Fighter(force, roster, order, repeats)
    if repeats and force:
        # The hits fall one at a time, so the rest follow from the first.
        return [force, *_after_hits(tuple(side.after(side.by_standing_order(1))), roster, order, repeats)]
    struck = side.by_standing_order(len(force))
    return [tuple(side.after(struck[:hits])) for hits in range(len(struck) + 1)]


@lru_cache(maxsize=4096)
def _hits(dice: int, hits_on: int, most: int) -> list[float]:
    """The chance of each number of hits, with any excess counted as `most`."""
    chances = _binomial(dice, hits_on)
    return chances if dice <= most else [*chances[:most], sum(chances[most:])]


@lru_cache(maxsize=1024)
def _binomial(dice: int, hits_on: int) -> list[float]:
    return [hit_chance(dice, hits_on, hits) for hits in range(dice + 1)]


Ends = tuple[dict[Force, float], dict[Force, float], float]


def survivors(attacker: Fighter, defender: Fighter) -> Ends:
    """The chance of each force that the attacker can be left with, the defender's, and that of neither."""
    ours, theirs = Decline(attacker), Decline(defender)
    reach = [[0.0] * len(theirs.states) for _ in ours.states]

    # The first round stands apart, since an ambush counts in it even if nobody is hit.
    for i, p in ours.spread(0, theirs.dice[0], defender.hits_now_on):
        for j, q in theirs.spread(0, ours.dice[0], attacker.hits_now_on):
            reach[i][j] += p * q

    for a in range(len(ours.states) - 1):
        for d in range(len(theirs.states) - 1):
            if here := reach[a][d]:
                down = ours.spread(a, theirs.dice[d], defender.hits_on)
                across = theirs.spread(d, ours.dice[a], attacker.hits_on)
                # A round with no hits changes nothing, so the others share its chance.
                here /= 1 - down[0][1] * across[0][1]
                for i, p in down:
                    row, share = reach[i], here * p
                    for j, q in across:
                        row[j] += share * q

    won = {force: row[-1] for force, row in zip(ours.states[:-1], reach, strict=False) if row[-1]}
    held = {force: p for force, p in zip(theirs.states[:-1], reach[-1], strict=False) if p}
    return won, held, reach[-1][-1]


def melee_odds(attacker: Fighter, defender: Fighter) -> Odds:
    won, held, neither = survivors(attacker, defender)
    orders = [
        ", ".join(side.roster.troops[kind].short for kind in side.order) for side in (attacker, defender)
    ]
    order = orders[0] if orders[0] == orders[1] else f"{orders[0]} in attack and {orders[1]} in defence"
    policy = f"Nobody retreats; hits go to {order}, in that order."
    return Odds(sum(won.values()), sum(held.values()), neither, _by_size(won), _by_size(held), policy)


def _by_size(ends: dict[Force, float]) -> dict[int, float]:
    sizes: dict[int, float] = {}
    for force, chance in ends.items():
        sizes[len(force)] = sizes.get(len(force), 0.0) + chance
    return dict(sorted(sizes.items()))


def forget() -> None:
    """Empty the caches, so that a benchmark starts cold."""
    for cached in (_after_hits, _hits, _binomial, win_chance):
        cached.cache_clear()


def asked_sides(
    attack: str, defend: str, ambush: bool, ito: str | None, settings: AylaSettings
) -> tuple[Fighter, Fighter]:
    side = ito.strip().lower() if ito is not None else None
    if side not in (None, *SIDES):
        raise Refusal(f"Ito is the attacker or the defender, not “{str(ito)[:40]}”.")
    attackers, defenders = (settings.roster.read(army, settings.stacking) for army in (attack, defend))
    if not attackers or not defenders:
        raise Refusal(f"The {'defender' if attackers else 'attacker'} needs at least one stand.")
    if fixed := settings.roster.fixed.intersection(attackers):
        raise Refusal(f"{sentence(min(fixed))} never leave their province, so they can't attack.")
    return (
        fighter(settings, attackers, ito=side == "attacker", ambush=ambush),
        fighter(settings, defenders, ito=side == "defender"),
    )


def asked_odds(
    attack: str,
    defend: str,
    *,
    ambush: bool = False,
    ito: str | None = None,
    settings: AylaSettings | None = None,
) -> Odds:
    """The odds of two forces as people write them.

    >>> round(asked_odds("3 HI", "3 heavy infantry", ambush=True).attacker, 3)
    0.774
    """
    return melee_odds(*asked_sides(attack, defend, ambush, ito, settings or AylaSettings()))


@lru_cache(maxsize=50_000)
def win_chance(attacker: Fighter, defender: Fighter) -> float:
    """The attacker's chance alone, remembered, since bots ask about the same fights again and again."""
    return sum(survivors(attacker, defender)[0].values())
