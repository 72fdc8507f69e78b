"""The computer player. It reads the map and its own treasury, and nobody else's."""

from typing import Any

from referee.engine.dice import RandomSource
from referee.engine.step import Step
from referee.games.ayla.bot import at_random, marching, spending
from referee.games.ayla.rules.aftermath import escaping, refuges, way_back
from referee.games.ayla.rules.melee import FightOn, Hold, InMelee, Press, StandFast
from referee.games.ayla.rules.movement import March
from referee.games.ayla.rules.odds import win_chance
from referee.games.ayla.rules.outlaws import Guide
from referee.games.ayla.rules.spending import Spend
from referee.games.ayla.world import AylaWorld
from referee.kit.game import Habit

HABITS = (
    Habit("roads", "Builds roads"),
    Habit("outlaws", "Raises outlaws"),
    Habit("peacekeeping", "Pays for peace"),
)


def bot(world: AylaWorld, step: Step[AylaWorld], key: str, rng: RandomSource, habit: str) -> Any:
    if habit == "random":
        return at_random.answer(world, step, key, rng)
    if isinstance(step, March):
        return marching.next_order(world, step.seat, step.onward, rng)
    if isinstance(step, FightOn):
        hopeless = _attackers_chance(world, step) < 0.3 and way_back(world, step.place)
        return Press(do="retreat" if hopeless else "fight")
    if isinstance(step, StandFast):
        return _defend(world, step)
    if isinstance(step, Spend):
        return spending.budget(world, key, step.points, habit)
    if isinstance(step, Guide):
        return max(step.cards, key=lambda kingdom: spending.lair_worth(world, key, kingdom))
    return step.stand_in(world, key)


def _attackers_chance(world: AylaWorld, step: InMelee) -> float:
    return win_chance(*step.sides(world))


def _defend(world: AylaWorld, step: StandFast) -> Hold:
    place, stands = step.place, world.stands_at(step.place)
    at_home = place in world.provinces and world.is_capital_of(world.holder(place), place)
    if _attackers_chance(world, step) < (0.95 if at_home else 0.8):
        return Hold()
    return Hold(retreat_to=max(refuges(world, place), key=lambda way: len(escaping(world, stands, way))))
