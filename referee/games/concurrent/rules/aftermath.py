"""What follows the last roll of a battle: marching on, merging for the spoils, and moving in."""

from collections import Counter

from referee.engine.events import BattleEnded
from referee.engine.narration import Say
from referee.engine.words import listed
from referee.engine.world import MOST_UNITS
from referee.games.concurrent.rules.fronts import RULE_OF, Front
from referee.games.concurrent.rules.odds import AT_A_GLANCE, exact_odds
from referee.games.concurrent.rules.telling import tell_of_capture
from referee.games.concurrent.world import Column, ConcurrentWorld, Conquest

Opening = list[tuple[str, int]]
"""Each army's owner and size as the battle began, with the garrison last."""


def gather(world: ConcurrentWorld, front: Front) -> None:
    """Once the garrison is gone, each player's columns merge. A column that finds its own side joins it."""
    if front.kind == "clash":
        return
    first: dict[str, Column] = {}
    for column in world.against(front.place):
        if garrison := world.units[front.place]:
            if column.owner != world.owner[front.place]:
                continue
            world.put(front.place, column.owner, garrison + column.units)
        elif (merged := first.setdefault(column.owner, column)) is column:
            continue
        else:
            merged.units = min(MOST_UNITS, merged.units + column.units)
        world.columns.remove(column)


def losses_since(world: ConcurrentWorld, front: Front, opening: Opening) -> dict[str, int]:
    """What each owner has lost since the battle began."""
    lost = Counter[str]()
    for owner, units in opening:
        lost[owner] += units
    for force in front.forces(world):
        lost[force.owner] -= force.units
    return dict(+lost)


def end_battle(world: ConcurrentWorld, front: Front, opening: Opening, say: Say, *, by_dice: bool) -> None:
    losses = losses_since(world, front, opening) if say.listening else {}

    def report(winners: list[str], sequel: str) -> None:
        if say.listening and len(opening) > 1:
            _report(world, front, opening, winners, losses, sequel, say, by_dice)

    if front.kind == "clash":
        if len(forces := front.forces(world)) == 1 and (column := forces[0].column):
            report([column.owner], _after_clash(world, column))
        return
    if front.place not in world.owner:
        return
    gather(world, front)
    holder, invaders = world.owner[front.place], world.against(front.place)
    if garrison := world.units[front.place]:
        if not invaders:
            report([holder], f" and holds on with {garrison}")
    elif len(invaders) > 1:
        report([column.owner for column in invaders], ", and will fight each other for the spoils")
    elif invaders:
        (column,) = invaders
        world.columns.remove(column)
        world.put(front.place, column.owner, column.units)
        report([column.owner], f" and moves in with {column.units}")
        if column.owner != holder and not world.stand_alone:
            world.conquests.append(Conquest(place=front.place, winner=column.owner, loser=holder))
            tell_of_capture(world, front.place, holder, say, "C13")


def _after_clash(world: ConcurrentWorld, column: Column) -> str:
    if world.stand_alone:
        world.columns.remove(column)
        return f" with {column.units} left"
    if world.settings.march_on or world.owner[column.origin] != column.owner:
        return f" and marches on {world.called(column.target)} with {column.units}"
    world.columns.remove(column)
    world.put(column.origin, column.owner, world.units[column.origin] + column.units)
    return f" and returns to {world.called(column.origin)} with {column.units}"


def _report(
    world: ConcurrentWorld,
    front: Front,
    opening: Opening,
    winners: list[str],
    losses: dict[str, int],
    sequel: str,
    say: Say,
    by_dice: bool,
) -> None:
    *ours, theirs = [units for _, units in opening]
    last_won = opening[-1][0] in winners
    sides = opening[-1:] if front.has_garrison and not last_won else opening
    losers = list(dict.fromkeys(owner for owner, _ in sides if owner not in winners))
    strengths = (" + " if front.has_garrison else " against ").join(map(str, ours)) + f" against {theirs}"
    verb = (
        f"{'beats' if len(winners) == 1 else 'beat'} {listed(map(world.name, losers))}" if losers else "wins"
    )
    beaten = list(dict.fromkeys(owner for owner, _ in opening if owner not in winners))
    strength, odds = sum(ours) + theirs, None
    if by_dice and (front.has_garrison or len(ours) == 1):
        odds = exact_odds(world.settings, ours, theirs, clash=not front.has_garrison, work=AT_A_GLANCE)
    say(
        f"{front.title(world)}, {strengths}: {listed(map(world.name, winners))} {verb}{sequel}.",
        rule=RULE_OF[front.kind],
        event=BattleEnded(
            place=front.site,
            winner=winners[0],
            allies=winners[1:],
            losers=beaten,
            losses=losses,
            strength=strength,
        ),
        seats=list(dict.fromkeys([*winners, *losers, *(owner for owner, _ in opening)])),
        places=front.places,
        chance=None if odds is None else odds.defender if last_won else odds.attacker,
        size=strength,
    )
