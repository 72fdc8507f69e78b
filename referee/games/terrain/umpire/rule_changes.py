"""Which changes of rules a selection in progress can't bear."""

from referee.games.terrain.settings import TerrainSettings
from referee.games.terrain.world import TerrainWorld
from referee.kit.rule_changes import must_stay


def check_settings(world: TerrainWorld, settings: TerrainSettings) -> None:
    if world.turn:
        must_stay(world.settings, settings, ["invader"], "once the sides have been chosen")
    if world.teams:
        must_stay(
            world.settings, settings, TerrainSettings.model_fields, "once the cards have been taken out"
        )
