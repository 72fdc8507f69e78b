"""The world of a selection made for its own sake, outside any campaign."""

from referee.engine.world import World
from referee.games.terrain.rules.field import Battlefield, Role
from referee.games.terrain.settings import TerrainSettings


class TerrainWorld(World):
    settings: TerrainSettings = TerrainSettings()
    teams: dict[Role, list[str]] = {}
    """Each side's seats, its commander first."""
    turned_round: bool = False
    """Whether the GM has corrected which way up the chosen field lies."""
    unfought: bool = False
    """It ended with no battle, which is not a draw."""
    field: Battlefield | None = None
    """Once it has its name."""
