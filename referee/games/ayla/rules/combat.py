"""Dice into losses. Play, the tray and the odds all go through here."""

from collections.abc import Sequence
from math import comb
from typing import Literal, NamedTuple

from referee.engine.dice import D10, Pool
from referee.engine.errors import RuleError
from referee.engine.world import World
from referee.games.ayla.rules.roster import Roster
from referee.games.ayla.rules.stands import USUAL_ORDER, Kind
from referee.games.ayla.settings import AylaSettings
from referee.games.ayla.world import AylaWorld

Force = tuple[Kind, ...]
Side = Literal["attacker", "defender"]
SIDES: tuple[Side, Side] = ("attacker", "defender")


class Fighter(NamedTuple):
    """One side of a melee, as far as the dice care."""

    stands: Force
    roster: Roster
    order: Force
    """The order in which its kinds take hits."""
    repeats: bool
    """A stand can take several hits in a round."""
    hits_on: int = 0
    hits_now_on: int = 0
    """The hit number in the coming round, which an ambush raises."""
    ito: bool = False

    @property
    def dice(self) -> int:
        return self.roster.dice_of(self.stands)

    def hits_taken(self, hits: int) -> int:
        """Y9: any more than these are lost."""
        return min(hits, self.roster.steps_in(self.stands) if self.repeats else len(self.stands))

    def by_standing_order(self, hits: int) -> list[Kind]:
        """Y9: the kinds that take the hits, each going to the first kind present.

        >>> fighter(AylaSettings(), ["heavy cavalry", "pikes"]).by_standing_order(2)
        ['heavy cavalry', 'medium cavalry']
        """
        exposed = list(self.stands)
        struck: list[Kind] = []
        while exposed and len(struck) < hits:
            kind = min(exposed, key=self.order.index)
            struck.append(kind)
            exposed.remove(kind)
            if self.repeats and kind in self.roster.becomes:
                exposed.append(self.roster.becomes[kind])
        return struck

    def strike(self, struck: Sequence[Kind]) -> tuple[list[Kind], list[Kind]]:
        """12 to 16: the force after hits on these kinds in turn, and the part of it that can take another."""
        exposed = list(self.stands)
        spared: list[Kind] = []
        for kind in struck:
            if kind not in exposed:
                raise RuleError("Y9", f"There is no stand of {kind[:40]} left to take that hit.")
            exposed.remove(kind)
            if kind not in self.roster.becomes:
                continue
            if self.repeats:
                exposed.append(self.roster.becomes[kind])
            else:
                spared.append(self.roster.becomes[kind])
        return sorted(exposed + spared), exposed

    def after(self, struck: Sequence[Kind]) -> list[Kind]:
        return self.strike(struck)[0]

    def has_a_choice(self, hits: int) -> bool:
        """Whether it makes any difference where the hits are placed."""
        # A run is one way to place the hits so far. Runs that differ only in their order count as one.
        runs: list[list[Kind]] = [[]]
        for _ in range(self.hits_taken(hits)):
            longer = [[*run, kind] for run in runs for kind in set(self.strike(run)[1])]
            runs = list({tuple(sorted(run)): run for run in longer}.values())
        return len({tuple(self.after(run)) for run in runs}) > 1


def fighter(
    settings: AylaSettings,
    stands: Sequence[Kind],
    *,
    ito: bool = False,
    ambush: bool = False,
    bonus: int = 0,
    placer_order: Sequence[Kind] = USUAL_ORDER,
) -> Fighter:
    """11 and Y30: the hit number, with Ito's bonus, an ambush's and by Y44 its kingdom's."""
    hits_on = on_a_d10(settings.hits_on + bonus + (settings.ito_bonus if ito else 0))
    hits_now_on = on_a_d10(hits_on + settings.ambush_bonus) if ambush else hits_on
    order = settings.roster.hit_order(placer_order)
    if settings.hits_placed_by == "enemy":
        # They aim for what the owner would spare.
        order = order[::-1]
    return Fighter(tuple(stands), settings.roster, order, settings.repeat_hits, hits_on, hits_now_on, ito)


def on_a_d10(number: int) -> int:
    return 1 if number < 1 else min(number, 10)


def placer(world: AylaWorld, owner: str, enemy: str) -> str:
    """Y9: who places the hits that `owner` takes."""
    return owner if world.settings.hits_placed_by == "owner" else enemy


def fighters(
    world: AylaWorld, attacker: str, stands: Sequence[Kind], place: str, rounds: int = 0
) -> tuple[Fighter, Fighter]:
    """The two sides of an attack on a province, or of an ambush on a border."""
    defender = world.holder(place)
    on_a_border = place not in world.provinces
    return (
        _side(world, attacker, defender, stands, ambush=on_a_border and rounds == 0),
        _side(world, defender, attacker, world.stands_at(place), ambush=False),
    )


def _side(world: AylaWorld, owner: str, enemy: str, stands: Sequence[Kind], ambush: bool) -> Fighter:
    placing = world.realms.get(placer(world, owner, enemy))
    order = placing.orders.hit_order if placing else USUAL_ORDER
    realm = world.realms.get(owner)
    ito = realm is not None and realm.ito
    bonus = world.bonus(owner).hits
    return fighter(world.settings, stands, ito=ito, ambush=ambush, bonus=bonus, placer_order=order)


def hit_pools(world: World, place: str, owners: Sequence[str], sides: Sequence[Fighter]) -> list[Pool]:
    """18: the attacker's dice and the defender's, which are rolled together."""
    return [
        Pool(owner, world.name(owner), D10, side.dice, f"melee/{place}/{role}", side.hits_now_on)
        for role, owner, side in zip(SIDES, owners, sides, strict=True)
    ]


def hit_chance(dice: int, hits_on: int, hits: int) -> float:
    """
    >>> round(hit_chance(2, 3, 1), 2)
    0.42
    """
    return comb(dice, hits) * (hits_on / 10) ** hits * (1 - hits_on / 10) ** (dice - hits)
