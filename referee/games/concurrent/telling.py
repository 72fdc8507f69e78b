"""Lines about many countries at once, kept short enough for a phone."""

from collections.abc import Mapping

from referee.engine.narration import Say
from referee.engine.words import counted, listed
from referee.games.concurrent.world import ConcurrentWorld

MOST_NAMED = 4
"""A longer list goes into a detail line. The tick-lists have it too."""


def tell_of_placing(
    world: ConcurrentWorld, seat: str, verb: str, deploy: Mapping[str, int], say: Say, rule: str, why: str
) -> None:
    name, places = world.name(seat), sorted(deploy, key=world.called)
    where = listed(f"{deploy[place]} in {world.called(place)}" for place in places)
    if len(places) <= MOST_NAMED:
        say(f"{name} {verb} {where}.", rule=rule, why=why, seats=[seat], places=places)
        return
    total = f"{counted(sum(deploy.values()), 'unit')} in {len(places)} countries"
    say(f"{name} {verb} {total}.", rule=rule, why=why, seats=[seat])
    say(f"{name}'s new units: {where}.", depth="detail", rule=rule, seats=[seat], places=places)


def countries(world: ConcurrentWorld, places: list[str]) -> str:
    """A few countries by name, or many by their number."""
    return (
        listed(sorted(map(world.called, places))) if len(places) <= MOST_NAMED else f"{len(places)} countries"
    )
