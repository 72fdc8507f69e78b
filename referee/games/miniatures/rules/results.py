"""A battle's result as the GM types it back: checking it, sharing out a percentage, and trying it first."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from referee.engine.battles import Army, BattleResult, Briefing, Engagement
from referee.engine.dice import RandomSource
from referee.engine.errors import Refusal, refusal_of
from referee.engine.narration import Line, Say
from referee.engine.words import listed
from referee.engine.world import World
from referee.kit.game import trial_copy


def share_of(army: Army, percent: int) -> dict[str, int]:
    """A percentage of an army as whole losses, shared by largest remainder (T18).

    >>> from referee.engine.battles import Troops
    >>> troops = [Troops(id=i, label=i, count=n) for i, n in (("foot", 7), ("horse", 2), ("guns", 1))]
    >>> share_of(Army(owner="red", label="Red", side=None, troops=troops, strength=10), 45)
    {'foot': 3, 'horse': 1, 'guns': 1}
    """
    total = (sum(troops.count for troops in army.troops) * percent + 50) // 100
    losses = {troops.id: troops.count * percent // 100 for troops in army.troops}
    nearest = sorted(army.troops, key=lambda troops: -(troops.count * percent % 100))
    for troops in nearest[: total - sum(losses.values())]:
        losses[troops.id] += 1
    return losses


def survives(army: Army, losses: dict[str, int]) -> bool:
    return any(losses.get(troops.id, 0) < troops.count for troops in army.troops)


def stands_with_winner(briefing: Briefing, index: int, winner: int | None) -> bool:
    side = briefing.armies[index].side
    return winner is not None and (
        index == winner or (side is not None and side == briefing.armies[winner].side)
    )


def side_of(briefing: Briefing, index: int) -> list[int]:
    """An army and those that win or lose with it."""
    return [other for other in range(len(briefing.armies)) if stands_with_winner(briefing, other, index)]


def verdict(briefing: Briefing, result: BattleResult) -> str:
    return "A draw" if result.winner is None else f"Victory for {side_called(briefing, result.winner)}"


def side_called(briefing: Briefing, index: int) -> str:
    return listed(briefing.armies[n].label for n in side_of(briefing, index))


def may_retreat(briefing: Briefing, index: int, winner: int | None, losses: dict[str, int]) -> bool:
    army = briefing.armies[index]
    if winner is None and not army.chooses_in_a_draw:
        return False
    return bool(army.retreats) and survives(army, losses) and not stands_with_winner(briefing, index, winner)


def check_result(engagement: Engagement[Any], world: World, result: BattleResult) -> None:
    armies = engagement.briefing(world).armies
    if len(result.losses) != len(armies):
        raise Refusal(f"Give the losses of all {len(armies)} armies.")
    if result.winner is not None and result.winner not in range(len(armies)):
        raise Refusal("The winner must be one of the armies in this battle.")
    for army, losses in zip(armies, result.losses, strict=True):
        if not set(losses) <= {troops.id for troops in army.troops}:
            raise Refusal(f"{army.label} has no such troops to lose.")
        for troops in army.troops:
            if losses.get(troops.id, 0) > troops.count:
                raise Refusal(f"{army.label} can lose at most {troops.count} ({troops.label}).")
    for index, place in result.retreats.items():
        if index not in range(len(armies)) or place not in armies[index].retreats:
            raise Refusal("That retreat is not open to that army.")
    engagement.check_result(world, result)


def completed(engagement: Engagement[Any], world: World, result: BattleResult) -> BattleResult:
    """The result as the game will take it, with a figure for every kind of troops."""
    losses = [
        {troops.id: lost.get(troops.id, 0) for troops in army.troops}
        for army, lost in zip(engagement.briefing(world).armies, result.losses, strict=True)
    ]
    return engagement.as_it_ends(world, result.model_copy(update={"losses": losses}))


def doomed(engagement: Engagement[Any], world: World, result: BattleResult, index: int) -> bool:
    """Whether an army is wiped out whatever it lost in the fighting."""
    unhurt = [{} if n == index else lost for n, lost in enumerate(result.losses)]
    ended = completed(engagement, world, result.model_copy(update={"losses": unhurt}))
    return not survives(engagement.briefing(world).armies[index], ended.losses[index])


class Preview(NamedTuple):
    lines: list[Line]
    """What everybody would be told."""
    world: World


def preview(engagement: Engagement[Any], world: World, result: BattleResult) -> Preview:
    """The result applied to a copy of the world. Nothing changes."""
    trial, say = trial_copy(world), Say()
    engagement.model_copy(deep=True).apply_result(trial, result, say)
    return Preview([line for line in say.lines if line.to is None], trial)


def plausible_result(engagement: Engagement[Any], world: World, rng: RandomSource) -> BattleResult | None:
    """A result that the game accepts, for a bot that stands in for the GM."""
    guesses = _guesses(engagement.briefing(world), rng)
    return next((guess for guess in guesses if not refusal_of(check_result, engagement, world, guess)), None)


def _guesses(briefing: Briefing, rng: RandomSource) -> Iterator[BattleResult]:
    armies = briefing.armies
    order = sorted(range(len(armies)), key=lambda index: -armies[index].strength * rng.random())
    for beaten, victor in ((rng.choice([60, 100]), rng.randint(0, 45)), (100, 0), (0, 0), (100, 100)):
        for winner in (*order, None):
            losses = [
                share_of(army, victor if stands_with_winner(briefing, index, winner) else beaten)
                for index, army in enumerate(armies)
            ]
            retreats = {
                index: rng.choice(list(army.retreats))
                for index, army in enumerate(armies)
                if may_retreat(briefing, index, winner, losses[index])
            }
            yield BattleResult(winner=winner, losses=losses, retreats=retreats)
