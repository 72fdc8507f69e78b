"""Solo play: one person on a phone, with the app in every other seat, needs no GM."""

from collections.abc import Mapping
from typing import Any

from referee.engine.asks import Ask
from referee.engine.world import World
from referee.kit.game import BoardWorld, Game

_BY_THE_APP = ("computer", "caretaker")


def solo_seat(world: World, modes: Mapping[str, str]) -> str | None:
    """The seat of the only person in the game, once the GM has finished typing in any position."""
    people = [seat for seat in world.seats if modes.get(seat) not in _BY_THE_APP]
    painting = isinstance(world, BoardWorld) and world.being_painted
    alone = len(people) == 1 and len(world.seats) > 1 and modes.get(people[0], "phone") == "phone"
    return people[0] if alone and not painting else None


def is_behind_the_screen(game: Game[Any], ask: Ask) -> bool:
    """Whether an ask of the GM's would show a player what they mustn't know, so only the app can take it."""
    return ask.secret or ask.sealed or game.fog is not None
