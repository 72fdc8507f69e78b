"""A turn's income (V1), which raids cut (14, V18) and cities swell (54)."""

from dataclasses import dataclass

from referee.boards.model import Continent
from referee.engine.words import counted
from referee.games.risk.world import RiskWorld


@dataclass(slots=True)
class Income:
    points: int
    why: str


def continents_of(world: RiskWorld, seat: str) -> list[Continent]:
    """Those that a player holds whole, with no raiders in them."""
    return [
        continent
        for continent in world.board.continents
        if (members := world.board.members[continent.id])
        and all(world.friendly(seat, place) for place in members)
    ]


def income_of(world: RiskWorld, seat: str) -> Income:
    settings, held = world.settings, world.held_by(seat)
    paying = {place for place in held if world.lands[place].raiders is None}
    points = max(settings.least_income, len(paying) // settings.land_per_point)
    parts = [f"{points} for {counted(len(paying), 'territory', 'territories')}"]
    for continent in continents_of(world, seat):
        if continent.bonus:
            points += continent.bonus
            parts.append(f"{continent.bonus} for {continent.name}")
    if cities := sum(world.lands[place].cities for place in paying):
        points += cities * settings.city_income
        parts.append(f"{cities * settings.city_income} for {counted(cities, 'city', 'cities')}")
    raided = f" Raided land pays nothing ({len(held) - len(paying)})." if len(paying) < len(held) else ""
    return Income(max(0, points), f"{', '.join(parts)}.{raided}")
