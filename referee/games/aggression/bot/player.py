"""The computer opponent, and the habits that the bench can set against it."""

from typing import Any

from referee.engine.dice import RandomSource
from referee.engine.step import Step
from referee.games.aggression.bot.strategy import best_placement
from referee.games.aggression.rules.attack import Attack, Strike
from referee.games.aggression.rules.combat import targets
from referee.games.aggression.rules.deployment import Place, Placement
from referee.games.aggression.rules.hints import AgreeToHints
from referee.games.aggression.rules.opening import ChooseOrder
from referee.games.aggression.rules.solver import Solver
from referee.games.aggression.world import AggressionWorld
from referee.kit.game import Habit

HABITS = (
    Habit("even", "Spreads troops evenly"),
    Habit("strongholds", "Builds three strongholds"),
    Habit("greedy", "Attacks the biggest target"),
)


def bot(world: AggressionWorld, step: Step[AggressionWorld], key: str, rng: RandomSource, habit: str) -> Any:
    if isinstance(step, Place):
        return _place(world, key, rng, habit)
    if isinstance(step, Attack):
        return _attack(world, key, rng, habit)
    if isinstance(step, ChooseOrder):
        return rng.choice(["first", "second"])
    if isinstance(step, AgreeToHints):
        return habit != "random" or rng.random() < 0.5
    return step.stand_in(world, key)


def _place(world: AggressionWorld, seat: str, rng: RandomSource, habit: str) -> Placement:
    left, turns = world.reserves[seat], (len(world.empty) + 1) // 2
    if habit == "random":
        # Twice an even share at most: a number drawn from the whole reserve would be gone in five turns.
        return Placement(
            region=rng.choice(world.empty), troops=rng.randint(1, min(left, 2 * left // turns + 1))
        )
    region, troops = best_placement(world, seat, rng)
    if habit == "even":
        troops = max(1, left // turns)
    elif habit == "strongholds":
        to_build = 3 - len(world.regions(seat))
        troops = max(1, (left - turns + to_build) // to_build) if 0 < to_build <= turns else troops
    return Placement(region=region, troops=troops)


def _attack(world: AggressionWorld, seat: str, rng: RandomSource, habit: str) -> Strike:
    possible, unopposed = list(targets(world, seat)), not targets(world, world.other(seat))
    if habit == "random":
        return Strike(target=rng.choice(possible), finish=unopposed and rng.random() < 0.5)
    if habit == "greedy":
        return Strike(target=max(possible, key=lambda place: world.holdings[place].troops))
    return Strike(target=Solver.of(world).choose(seat), finish=unopposed)
