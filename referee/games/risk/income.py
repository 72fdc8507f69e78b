"""A turn's income (V1), which raids cut (14, V18) and cities swell (54)."""

from dataclasses import dataclass

from referee.engine.words import counted
from referee.games.risk.world import RiskWorld


@dataclass(slots=True)
class Income:
    points: int
    why: str


def income_of(world: RiskWorld, seat: str) -> Income:
    settings, held = world.settings, world.held_by(seat)
    paying = {place for place in held if world.lands[place].raiders is None}
    points = max(settings.least_income, len(paying) // settings.land_per_point)
    parts = [f"{points} for {counted(len(paying), 'territory', 'territories')}"]
    for continent in world.board.continents:
        members = world.board.members[continent.id]
        if members and continent.bonus and paying.issuperset(members):
            points += continent.bonus
            parts.append(f"{continent.bonus} for {continent.name}")
    if cities := sum(world.lands[place].cities for place in paying):
        points += cities * settings.city_income
        parts.append(f"{cities * settings.city_income} for {counted(cities, 'city', 'cities')}")
    raided = f" Raided land pays nothing ({len(held) - len(paying)})." if len(paying) < len(held) else ""
    return Income(max(0, points), f"{', '.join(parts)}.{raided}")
