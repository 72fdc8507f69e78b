"""What follows the last roll of a battle: marching on, merging for the spoils, and moving in."""

from collections import Counter

from referee.engine.events import BattleEnded
from referee.engine.narration import Say
from referee.engine.words import listed
from referee.engine.world import MOST_UNITS
from referee.games.concurrent.rules.fronts import RULE_OF, Front, LineUp
from referee.games.concurrent.rules.odds import AT_A_GLANCE, exact_odds
from referee.games.concurrent.rules.telling import tell_of_capture
from referee.games.concurrent.world import Column, ConcurrentWorld, Conquest, disband

Opening = list[tuple[str, int]]
"""Each army's owner and size as the battle began, with the garrison last."""


def gather(world: ConcurrentWorld, front: Front) -> None:
    """Once the garrison is gone, each player's columns merge (C12). One that finds its own side joins it."""
    if front.kind == "clash":
        return
    place = front.place
    if world.units[place]:
        for column in world.against(place):
            if column.owner == world.owner[place]:
                disband(world.columns, column)
                world.put(place, column.owner, world.units[place] + column.units)
    else:
        merge(world.columns, place)


def merge(columns: list[Column], target: str) -> None:
    first: dict[str, Column] = {}
    for column in [column for column in columns if column.target == target]:
        if (merged := first.setdefault(column.owner, column)) is not column:
            merged.units = min(MOST_UNITS, merged.units + column.units)
            disband(columns, column)


def end_battle(world: ConcurrentWorld, front: Front, opening: Opening, say: Say, *, by_dice: bool) -> None:
    if front.place not in world.owner:
        return
    gather(world, front)
    line_up = front.line_up(world)
    if front.kind == "clash":
        if len(line_up.forces) == 1 and (winner := line_up.forces[0].column):
            tell_of_end(line_up, opening, say, by_dice=by_dice, sequel=_after_clash(world, winner))
        return
    garrison, invaders = world.units[front.place], world.against(front.place)
    if garrison and invaders:
        # A correction has changed the sides, and they meet in a new battle.
        return
    tell_of_end(line_up, opening, say, by_dice=by_dice)
    if len(invaders) == 1:
        _move_in(world, invaders[0], say)


def _after_clash(world: ConcurrentWorld, column: Column) -> str:
    """The winner marches on, or goes home if that is the rule and home is still theirs (C8)."""
    if world.settings.march_on or world.owner[column.origin] != column.owner:
        return f" and marches on {world.called(column.target)} with {column.units}"
    disband(world.columns, column)
    world.put(column.origin, column.owner, world.units[column.origin] + column.units)
    return f" and returns to {world.called(column.origin)} with {column.units}"


def _move_in(world: ConcurrentWorld, column: Column, say: Say) -> None:
    """Every survivor moves in (C13)."""
    holder = world.owner[column.target]
    disband(world.columns, column)
    world.put(column.target, column.owner, column.units)
    if column.owner != holder:
        world.conquests.append(Conquest(place=column.target, winner=column.owner, loser=holder))
        tell_of_capture(world, column.target, holder, say, "C13")


def _losses_since(line_up: LineUp, opening: Opening) -> dict[str, int]:
    lost = Counter[str]()
    for owner, units in opening:
        lost[owner] += units
    for force in line_up.forces:
        lost[force.owner] -= force.units
    return dict(+lost)


def _what_follows(survivors: LineUp) -> str:
    *others, last = survivors.forces
    if last.column is None:
        return f" and holds on with {last.units}"
    return ", and will fight each other for the spoils" if others else f" and moves in with {last.units}"


def tell_of_draw(survivors: LineUp, opening: Opening, say: Say) -> None:
    front, strength = survivors.front, sum(units for _, units in opening)
    seats = list(dict.fromkeys(owner for owner, _ in opening))
    losses = _losses_since(survivors, opening)
    drawn = BattleEnded(place=front.site, losers=seats, losses=losses, strength=strength)
    text = f"{front.title(survivors.world)}: nobody has won, so the survivors fight on."
    say(text, rule="C26", event=drawn, seats=seats, places=front.places, size=strength)


def tell_of_end(survivors: LineUp, opening: Opening, say: Say, *, by_dice: bool, sequel: str = "") -> None:
    if not say.listening or not survivors.forces or len(opening) < 2:
        return
    world, front = survivors.world, survivors.front
    winners = [force.owner for force in survivors.forces]
    beaten = list(dict.fromkeys(owner for owner, _ in opening if owner not in winners))
    *ours, theirs = [units for _, units in opening]
    last = opening[-1][0]
    # Invaders who fall beside the winners were not beaten by them.
    losers = [last] if front.has_garrison and last not in winners else beaten
    verb = "beats" if len(winners) == 1 else "beat"
    outcome = f"{verb} {listed(map(world.name, losers))}" if losers else "wins"
    strengths = (" + " if front.has_garrison else " against ").join(map(str, ours)) + f" against {theirs}"
    strength = sum(ours) + theirs
    chance = None
    if by_dice and (front.has_garrison or len(ours) == 1):
        odds = exact_odds(world.settings, ours, theirs, clash=not front.has_garrison, work=AT_A_GLANCE)
        if odds:
            chance = odds.defender if last in winners else odds.attacker
    sequel = sequel or _what_follows(survivors)
    say(
        f"{front.title(world)}, {strengths}: {listed(map(world.name, winners))} {outcome}{sequel}.",
        rule=RULE_OF[front.kind],
        event=BattleEnded(
            place=front.site,
            winner=winners[0],
            allies=winners[1:],
            losers=beaten,
            losses=_losses_since(survivors, opening),
            strength=strength,
        ),
        seats=list(dict.fromkeys([*winners, *losers, *beaten])),
        places=front.places,
        chance=chance,
        size=strength,
    )
