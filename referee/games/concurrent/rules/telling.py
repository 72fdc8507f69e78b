"""Lines about countries that several steps say, kept short enough for a phone."""

from collections.abc import Mapping

from referee.engine.events import Captured, Placed
from referee.engine.narration import Say
from referee.engine.words import counted, listed
from referee.engine.world import NEUTRAL
from referee.games.concurrent.world import ConcurrentWorld

MOST_NAMED = 4
"""A longer list goes into a detail line."""


def tell_of_placing(
    world: ConcurrentWorld, seat: str, verb: str, deploy: Mapping[str, int], say: Say, rule: str, why: str
) -> None:
    name, places = world.name(seat), sorted(deploy, key=world.called)
    where = listed(f"{deploy[place]} in {world.called(place)}" for place in places)
    placed = Placed(owner=seat, place=places[0] if len(places) == 1 else "", count=sum(deploy.values()))
    if len(places) <= MOST_NAMED:
        say(f"{name} {verb} {where}.", rule=rule, why=why, event=placed, seats=[seat], places=places)
        return
    total = f"{counted(placed.count, 'unit')} in {len(places)} countries"
    say(f"{name} {verb} {total}.", rule=rule, why=why, event=placed, seats=[seat])
    say(f"{name}'s new units: {where}.", depth="detail", rule=rule, seats=[seat], places=places)


def tell_of_capture(world: ConcurrentWorld, place: str, loser: str, say: Say, rule: str) -> None:
    """A country has just passed from `loser` to its present holder."""
    winner, called = world.owner[place], world.called(place)
    text = f"{world.name(winner)} takes {called} from {world.name(loser)}."
    if winner == NEUTRAL:
        text = f"{called} turns neutral."
    captured = Captured(place=place, winner=winner, loser=loser)
    say(text, depth="detail", rule=rule, event=captured, seats=[winner, loser], places=[place])


def countries(world: ConcurrentWorld, places: list[str]) -> str:
    """A few countries by name, or many by their number."""
    return (
        listed(sorted(map(world.called, places))) if len(places) <= MOST_NAMED else f"{len(places)} countries"
    )
