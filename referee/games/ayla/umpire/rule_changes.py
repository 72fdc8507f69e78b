"""Which changes of rules a campaign in progress can't bear."""

from referee.engine.errors import RuleError
from referee.games.ayla.settings import AylaSettings
from referee.games.ayla.world import AylaWorld


def check_settings(world: AylaWorld, settings: AylaSettings) -> None:
    old, new = world.roster, settings.roster
    for place, stands in world.all_stands():
        for kind in stands:
            if kind not in new.troops:
                where = (
                    f"are fighting {world.at(place)}"
                    if place in world.battles
                    else f"stand {world.at(place)}"
                )
                raise RuleError(
                    "Y43", f"The new rules have no {kind}, and some {where}. Take them off first."
                )
            if place in world.battles and old.decline(kind) != new.decline(kind):
                text = f"What a hit makes of {kind} can't change until the fight {world.at(place)} is over."
                raise RuleError("Y43", text)
            if place in world.hung and kind in new.fixed - old.fixed:
                raise RuleError(
                    "Y43", f"The {kind} {world.at(place)} would never get off it, if they can't move."
                )
