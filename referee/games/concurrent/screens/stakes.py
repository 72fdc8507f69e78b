"""What a public event means for a seat as the position now stands, for its news."""

from referee.engine.events import Captured, Eliminated, Event
from referee.engine.settled import shared
from referee.engine.words import counted
from referee.games.concurrent.rules.income import bonus, holder, income
from referee.games.concurrent.world import ConcurrentWorld

NEAR = 3
"""A player who is this few countries from winning is worth a warning."""


def stakes(world: ConcurrentWorld, seat: str, event: Event) -> str:
    if world.winners is not None:
        return ""
    if isinstance(event, Eliminated) and event.seat == seat and not world.held(seat):
        return "You are out of the game."
    if not isinstance(event, Captured) or event.place not in world.owner:
        return ""
    if event.loser == seat != world.owner[event.place]:
        return _loss(world, seat, event.place) or _race(world, seat, world.owner[event.place])
    if event.winner == seat == world.owner[event.place]:
        return _gain(world, seat, event.place) or _race(world, seat, seat)
    return _race(world, seat, event.winner) if event.winner != seat else ""


def _countries(world: ConcurrentWorld, seat: str) -> int:
    return len(world.held(seat))


def _loss(world: ConcurrentWorld, seat: str, place: str) -> str:
    if not shared(_countries, world, seat):
        return "You have no country left."
    for continent in world.board.continents:
        if place not in (members := world.board.members[continent.id]):
            continue
        missing = [other for other in members if world.owner.get(other) != seat]
        if missing == [place] and (worth := bonus(world, continent)) > 0:
            return f"Without it you miss the {worth} a round that {continent.name} pays."
    kept = world.model_copy(update={"owner": world.owner | {place: seat}})
    now, otherwise = shared(income, world, seat).total, income(kept, seat).total
    return f"Your income is {now} a round, and with it would be {otherwise}." if otherwise > now + 1 else ""


def _gain(world: ConcurrentWorld, seat: str, place: str) -> str:
    for continent in world.board.continents:
        whole = place in world.board.members[continent.id] and holder(world, continent) == seat
        if whole and (worth := bonus(world, continent)) > 0:
            return f"You hold all of {continent.name}, which pays {worth} a round."
    return ""


def _race(world: ConcurrentWorld, seat: str, runner: str | None) -> str:
    if runner not in world.seats or not 0 < (short := world.goal - shared(_countries, world, runner)) <= NEAR:
        return ""
    who = "You are" if runner == seat else f"{world.name(runner)} is"
    return f"{who} {counted(short, 'country', 'countries')} short of winning."
