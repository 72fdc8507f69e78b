"""A bot that tries everything, to find what careful play would not."""

from typing import Any

from referee.engine.dice import Whim
from referee.engine.errors import refusal_of
from referee.engine.scene import border_id
from referee.engine.step import Step
from referee.games.ayla.aftermath import refuges, way_back
from referee.games.ayla.budget import Budget, recruiting_grounds, road_sites
from referee.games.ayla.melee import Alarm, FightOn, Hold, Press, StandFast
from referee.games.ayla.movement import March
from referee.games.ayla.orders import END, Order, able_to_go_on
from referee.games.ayla.outlaws import Guide
from referee.games.ayla.spending import Spend
from referee.games.ayla.stands import KINDS, Kind
from referee.games.ayla.table_battle import Settled
from referee.games.ayla.world import AylaWorld


def answer(world: AylaWorld, step: Step[AylaWorld], key: str, whim: Whim) -> Any:
    if isinstance(step, March):
        orders = (_order(world, step, whim) for _ in range(6))
        return next((order for order in orders if not refusal_of(step.check, world, key, order)), END)
    if isinstance(step, Spend):
        budget = Budget()
        for _ in range(6):
            if not refusal_of(step.check, world, key, more := _more(world, key, budget, whim)):
                budget = more
        return budget
    if isinstance(step, FightOn):
        if whim.random() < 0.2 and way_back(world, step.place):
            return Press(do="retreat")
        return Press(do="fight", down_to=whim.choice([None, None, 0, 1]), how=_how(whim))
    if isinstance(step, StandFast):
        if whim.random() < 0.3:
            return Hold(retreat_to=whim.choice(refuges(world, step.place)))
        return Hold(to_the_end=whim.random() < 0.3)
    if isinstance(step, Guide):
        return whim.choice(step.cards)
    return _how(whim) if isinstance(step, Alarm) else step.stand_in(world, key)


def _how(whim: Whim) -> Settled:
    luck = whim.random()
    return "table" if luck < 0.02 else "typed" if luck < 0.06 else "dice"


def _some(stands: list[Kind], whim: Whim) -> list[Kind]:
    return stands if whim.random() < 0.7 else whim.sample(stands, whim.randint(1, len(stands)))


def _order(world: AylaWorld, step: March, whim: Whim) -> Order:
    forces = {place: ready for place in world.forces(step.seat) if (ready := world.ready(place))}
    if step.onward and whim.random() < 0.5 and (stands := able_to_go_on(world, step.onward)):
        origin, order = step.onward.place, Order(do="go on")
    elif forces and whim.random() < 0.95:
        origin, order = whim.choice(list(forces)), Order(do="cross")
        stands = forces[origin]
    else:
        return END
    order.origin, order.stands, order.how = origin, _some(stands, whim), _how(whim)
    if hung := world.hung.get(origin):
        order.target = hung.target
        if whim.random() < 0.25:
            order.do, order.target = "step back", hung.origin
    elif ends := world.board.touching[origin]:
        order.target = whim.choice([end for end in ends if world.barred(origin, end, step.seat)] or ends)
        if world.barred(origin, order.target, step.seat):
            order.do, order.target = "ambush", border_id(origin, order.target)
    return order


def _more(world: AylaWorld, seat: str, budget: Budget, whim: Whim) -> Budget:
    more, luck = budget.model_copy(deep=True), whim.random()
    if luck < 0.05 and (forces := world.forces(seat)):
        place = whim.choice(list(forces))
        more.disband[place] = forces[place][:1]
    elif luck < 0.12 and (sites := road_sites(world, seat)):
        more.roads.append(whim.choice(sites))
    elif luck < 0.2:
        more.bands += 1
    elif luck < 0.26:
        more.gift += whim.choice([5, 10])
    elif grounds := recruiting_grounds(world, seat) or world.held(seat):
        more.recruits.setdefault(whim.choice(grounds), []).append(whim.choice(list(KINDS)))
    return more
