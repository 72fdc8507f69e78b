"""What an event means for one player, for their news. It is worked out from the map as it stands."""

from referee.engine.events import BattleEnded, Captured, Event, Placed
from referee.engine.words import listed
from referee.games.aggression.rules.combat import targets
from referee.games.aggression.world import AggressionWorld


def stakes(world: AggressionWorld, seat: str, event: Event) -> str:
    if world.winners is not None or seat not in world.seats:
        return ""
    match event:
        case Placed(owner=owner, place=place) if owner != seat and place in world.regions(owner):
            return _threat(world, seat, place) if world.hints == "on" else ""
        case Captured() | BattleEnded() if world.phase == "attack":
            return _score(world, seat)
    return ""


def _threat(world: AggressionWorld, seat: str, place: str) -> str:
    called = world.board.called
    if prey := [mine for mine, origins in targets(world, world.other(seat)).items() if place in origins]:
        return f"It can wipe out your {listed(map(called, prey), 'or')}."
    if origins := targets(world, seat).get(place):
        return f"You can wipe it out from {listed(map(called, origins))}."
    return ""


def _score(world: AggressionWorld, seat: str) -> str:
    mine, theirs = (len(world.regions(each)) for each in (seat, world.other(seat)))
    if mine == theirs:
        return f"You are level at {mine}–{theirs} in regions."
    return f"You {'lead' if mine > theirs else 'trail'} {mine}–{theirs} in regions."
