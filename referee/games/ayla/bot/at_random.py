"""A bot that tries everything, to find what careful play would not."""

from typing import Any

from referee.engine.dice import RandomSource
from referee.engine.errors import refusal_of
from referee.engine.scene import border_id
from referee.engine.step import Step
from referee.games.ayla.rules.aftermath import refuges, way_back
from referee.games.ayla.rules.budget import Budget, recruiting_grounds, road_sites
from referee.games.ayla.rules.melee import Alarm, FightOn, Hold, Press, StandFast
from referee.games.ayla.rules.movement import March
from referee.games.ayla.rules.orders import END, Order, able_to_go_on
from referee.games.ayla.rules.outlaws import Guide
from referee.games.ayla.rules.spending import Spend
from referee.games.ayla.rules.stands import Kind
from referee.games.ayla.rules.table_battle import Settled
from referee.games.ayla.world import AylaWorld


def answer(world: AylaWorld, step: Step[AylaWorld], key: str, rng: RandomSource) -> Any:
    if isinstance(step, March):
        orders = (_order(world, step, rng) for _ in range(6))
        return next((order for order in orders if not refusal_of(step.check, world, key, order)), END)
    if isinstance(step, Spend):
        budget = Budget()
        for _ in range(6):
            if not refusal_of(step.check, world, key, more := _more(world, key, budget, rng)):
                budget = more
        return budget
    if isinstance(step, FightOn):
        if rng.random() < 0.2 and way_back(world, step.place):
            return Press(do="retreat")
        return Press(do="fight", down_to=rng.choice([None, None, 0, 1]), how=_how(rng))
    if isinstance(step, StandFast):
        if rng.random() < 0.3:
            return Hold(retreat_to=rng.choice(refuges(world, step.place)))
        return Hold(to_the_end=rng.random() < 0.3)
    if isinstance(step, Guide):
        return rng.choice(step.cards)
    return _how(rng) if isinstance(step, Alarm) else step.stand_in(world, key)


def _how(rng: RandomSource) -> Settled:
    luck = rng.random()
    return "table" if luck < 0.02 else "typed" if luck < 0.06 else "dice"


def _some(stands: list[Kind], rng: RandomSource) -> list[Kind]:
    return stands if rng.random() < 0.7 else rng.sample(stands, rng.randint(1, len(stands)))


def _order(world: AylaWorld, step: March, rng: RandomSource) -> Order:
    forces = world.ready_forces(step.seat)
    if step.onward and rng.random() < 0.5 and (stands := able_to_go_on(world, step.onward)):
        origin, order = step.onward.place, Order(do="go on")
    elif forces and rng.random() < 0.95:
        origin, order = rng.choice(list(forces)), Order(do="cross")
        stands = forces[origin]
    else:
        return END
    order.origin, order.stands, order.how = origin, _some(stands, rng), _how(rng)
    if hung := world.hung.get(origin):
        order.target = hung.target
        if rng.random() < 0.25:
            order.do, order.target = "step back", hung.origin
    elif ends := world.board.touching[origin]:
        order.target = rng.choice([end for end in ends if world.barred(origin, end, step.seat)] or ends)
        if world.barred(origin, order.target, step.seat):
            order.do, order.target = "ambush", border_id(origin, order.target)
    return order


def _more(world: AylaWorld, seat: str, budget: Budget, rng: RandomSource) -> Budget:
    more, luck = budget.model_copy(deep=True), rng.random()
    if luck < 0.05 and (forces := world.forces(seat)):
        place = rng.choice(list(forces))
        more.disband[place] = forces[place][:1]
    elif luck < 0.12 and (sites := road_sites(world, seat)):
        more.roads.append(rng.choice(sites))
    elif luck < 0.2:
        more.bands += 1
    elif luck < 0.26:
        more.gift += rng.choice([5, 10])
    elif grounds := recruiting_grounds(world, seat) or world.held(seat):
        more.recruits.setdefault(rng.choice(grounds), []).append(rng.choice(list(world.roster.troops)))
    return more
