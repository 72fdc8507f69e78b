"""How the bot moves: it attacks at good odds, finishes kingdoms, and marches the rest to the front."""

from referee.engine.dice import RandomSource
from referee.engine.errors import refusal_of
from referee.engine.scene import border_id
from referee.games.ayla.rules.combat import fighters
from referee.games.ayla.rules.odds import win_chance
from referee.games.ayla.rules.orders import END, Column, Order, able_to_go_on, check_order
from referee.games.ayla.rules.stands import Kind
from referee.games.ayla.settings import KING
from referee.games.ayla.world import OUTLAWS, AylaWorld

GOOD_ODDS = 0.62
FARTHEST = 6
"""How many borders away the bot looks for something to attack."""


def next_order(world: AylaWorld, seat: str, onward: Column | None, rng: RandomSource) -> Order:
    general = _General(world, seat, onward, rng)
    if (
        onward
        and (stands := able_to_go_on(world, onward))
        and (order := general.from_province(onward.place, stands, True))
    ):
        return order
    for place in world.forces(seat):
        if stands := world.ready(place):
            order = (
                general.from_border(place, stands)
                if place in world.hung
                else general.from_province(place, stands, False)
            )
            if order:
                return order
    return END


class _General:
    def __init__(self, world: AylaWorld, seat: str, onward: Column | None, rng: RandomSource) -> None:
        self.world, self.seat, self.onward, self.rng = world, seat, onward, rng

    def from_border(self, border: str, stands: list[Kind]) -> Order | None:
        hung = self.world.hung[border]
        if self._chance(stands, hung.target) > GOOD_ODDS - 0.15 and (
            order := self._legal("cross", border, hung.target, stands)
        ):
            return order
        return self._legal("step back", border, hung.origin, stands)

    def from_province(self, place: str, stands: list[Kind], second: bool) -> Order | None:
        world, seat = self.world, self.seat
        do = "go on" if second else "cross"
        options: list[tuple[float, str]] = []
        for target in world.board.neighbours[place]:
            if world.barred(place, target, seat):
                border = border_id(place, target)
                if not second and (chance := self._chance(stands, border)) > GOOD_ODDS:
                    options.append((chance * (1.5 + len(world.stands_at(border))), border))
            elif world.holder(target) != seat and (chance := self._chance(stands, target)) > GOOD_ODDS:
                options.append((chance * chance * self._prize(target) + self.rng.random() / 10, target))
        for _, target in sorted(options, reverse=True):
            if order := self._legal("ambush" if target in world.hung else do, place, target, stands):
                return order
        return self._advance(do, place, stands)

    def _advance(self, do: str, place: str, stands: list[Kind]) -> Order | None:
        """Through friendly land towards the nearest province that these stands could take, or help to."""
        world, seat, neighbours = self.world, self.seat, self.world.board.neighbours
        first_step, edge = {place: place}, [place]
        for _ in range(FARTHEST):
            reached, best = [], (0.0, "")
            for here in edge:
                force = (stands + world.ready(here))[: world.settings.stacking] if here != place else stands
                for there in neighbours[here]:
                    if there in first_step:
                        continue
                    if world.holder(there) == seat:
                        if here != place or world.room(there) > 0:
                            first_step[there] = there if here == place else first_step[here]
                            reached.append(there)
                    elif here != place and self._chance(sorted(force), there) > GOOD_ODDS:
                        by_road = border_id(place, first_step[here]) in world.roads
                        best = max(best, (self._prize(there) + by_road, first_step[here]))
            if best[1]:
                return self._legal(do, place, best[1], stands)
            edge = reached
        return None

    def _chance(self, stands: list[Kind], place: str) -> float:
        world = self.world
        if not world.is_defended(place, self.seat):
            return 1.0
        return win_chance(*fighters(world, self.seat, stands, place))

    def _prize(self, place: str) -> float:
        world, seat = self.world, self.seat
        territory, holder = world.board.at[place], world.holder(place)
        holders = [world.holder(other) for other in world.board.members[territory.continent]]
        prize = 1 + 4 / (len(holders) - holders.count(seat))
        if territory.continent == world.realms[seat].home:
            prize = 7 if territory.capital else 2
        if holder != OUTLAWS and world.stands_at(place):
            prize += 1.5 * (world.realms[seat].victories < world.settings.rank_victories[-1])
        if rival := world.realms.get(holder):
            if territory.continent == rival.home:
                prize += 1.5 * territory.capital
            elif holders.count(holder) == len(holders):
                prize += 5 if rival.rank == KING - 1 else 1
        return prize

    def _legal(self, do: str, origin: str, target: str, stands: list[Kind]) -> Order | None:
        world = self.world
        room = world.room(target) if world.holder(target) == self.seat else world.settings.stacking
        going = stands if len(stands) <= room else world.roster.best_of(stands, room)
        order = Order.model_validate({"do": do, "origin": origin, "target": target, "stands": going})
        return None if refusal_of(check_order, world, self.seat, order, self.onward) else order
