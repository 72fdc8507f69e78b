"""Which changes of rules a campaign in progress can't bear."""

from referee.engine.errors import RuleError
from referee.engine.words import counted
from referee.games.ayla.settings import AylaSettings
from referee.games.ayla.world import AylaWorld
from referee.kit.rule_changes import must_stay

# A latecomer still gets the starting gold and points.
SPENT = ("unrest_starts", "capital_garrison", "province_garrison")


def check_settings(world: AylaWorld, settings: AylaSettings) -> None:
    now = world.settings
    if settings.turn_limit < min(now.turn_limit, world.turn):
        raise RuleError("Y28", f"This is turn {world.turn}, so the last can't be turn {settings.turn_limit}.")
    if settings.stacking < now.stacking:
        _check_room(world, settings.stacking)
    for place in world.battles:
        must_stay(
            now, settings, ["hits_placed_by", "repeat_hits"], f"until the fight {world.at(place)} is over"
        )
    _check_kinds(world, settings)


def _check_room(world: AylaWorld, most: int) -> None:
    held = {place: world.settings.stacking - world.room(place) for place in (*world.provinces, *world.hung)}
    attacking = {place: len(battle.stands) for place, battle in world.battles.items()}
    for place, count in (*held.items(), *attacking.items()):
        if count > most:
            text = f"There are {counted(count, 'stand')} {world.at(place)}, and those rules allow {most}."
            raise RuleError("17", text)


def _check_kinds(world: AylaWorld, settings: AylaSettings) -> None:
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
