"""What a player should hear before a move, though no rule forbids it."""

from referee.engine.blocks import Block, Text
from referee.games.risk.world import RiskWorld


def cold_warnings(world: RiskWorld, garrisons: dict[str, int]) -> list[Block]:
    """For each place that would be left with this strength (V48)."""
    return [
        Text(f"The cold will empty {world.called(place)} if only {strength} is there.", "warning", rule="V48")
        for place, strength in garrisons.items()
        if world.cold(place) and 0 < strength <= world.settings.attrition
    ]
