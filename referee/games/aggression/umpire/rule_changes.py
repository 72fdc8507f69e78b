"""Which changes of rules a game in progress can't bear."""

from referee.games.aggression.settings import AggressionSettings
from referee.games.aggression.world import AggressionWorld
from referee.kit.rule_changes import must_stay

SPENT = ("regions", "troops")


def check_settings(world: AggressionWorld, settings: AggressionSettings) -> None:
    now = world.settings
    if world.results:
        must_stay(now, settings, ["match", "tie"], "once a game of the match has been scored")
    if world.phase == "attack":
        must_stay(now, settings, ["first_attack"], "once deployment is over")
    # The post-mortem replays every attack under one set of rules.
    if world.phase == "attack" and world.blows:
        must_stay(now, settings, ["combined"], "once this game's attacks have begun")
