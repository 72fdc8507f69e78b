"""New units: from countries, the largest empire and continents."""

from dataclasses import dataclass

from referee.boards.model import Continent
from referee.games.concurrent.world import ConcurrentWorld


@dataclass(frozen=True, slots=True)
class Income:
    total: int
    why: str


def bonus(world: ConcurrentWorld, continent: Continent) -> int:
    risk2 = world.settings.world_bonuses
    if world.settings.risk2_continents and {each.name for each in world.board.continents} == risk2.keys():
        return risk2[continent.name]
    return continent.bonus


def holder(world: ConcurrentWorld, continent: Continent) -> str | None:
    """Whoever has the whole of a continent."""
    owners = map(world.owner.get, world.board.members[continent.id])
    first = next(owners, None)
    return first if all(owner == first for owner in owners) else None


def largest_empire(world: ConcurrentWorld, seat: str) -> int:
    touching, apart, largest = world.board.touching, set(world.held(seat)), 0
    while apart:
        empire = [apart.pop()]
        for place in empire:
            joined = apart.intersection(touching[place])
            apart -= joined
            empire += joined
        largest = max(largest, len(empire))
    return largest


def income(world: ConcurrentWorld, seat: str) -> Income:
    """What a seat would get now, without cards."""
    settings, countries = world.settings, len(world.held(seat))
    if not countries:
        return Income(0, "No countries, so no income.")
    empire = largest_empire(world, seat) if settings.empire_counts else 0
    from_land = (countries + empire) // settings.income_divisor
    land = f"({countries} held + {empire} in the largest empire)" if empire else f"{countries} held"
    why = f"{land} ÷ {settings.income_divisor} = {from_land}"
    if from_land < settings.least_income:
        why += f", raised to {settings.least_income}"
    total = max(from_land, settings.least_income)
    for continent in world.board.continents:
        if holder(world, continent) == seat and (worth := bonus(world, continent)):
            total += worth
            why += f"; {continent.name} {worth:+}"
    return Income(max(total, 0), f"{why}.")
