"""Movement: crossing borders, hanging on them, and ambushing those who do."""

from dataclasses import replace
from functools import partial

from referee.engine.asks import Answers, Ask, Decision, Roll
from referee.engine.blocks import Block, Draft, Row
from referee.engine.dice import Outcomes, Pool, Rolled, hit_outcomes, span
from referee.engine.errors import refusal_of
from referee.engine.events import Moved, Noted
from referee.engine.forms import Form
from referee.engine.narration import Say
from referee.engine.scene import border_id
from referee.engine.step import Step
from referee.games.ayla.rules.aftermath import occupy
from referee.games.ayla.rules.combat import hit_chance
from referee.games.ayla.rules.melee import Steps, fight, join_battle
from referee.games.ayla.rules.orders import (
    ACROSS,
    END,
    HUNG,
    Column,
    Order,
    check_order,
    crossing_number,
    crossing_pools,
    setting_out,
)
from referee.games.ayla.rules.stands import Kind, described, less
from referee.games.ayla.screens.movement_form import march_form
from referee.games.ayla.screens.panels import up_to
from referee.games.ayla.world import AylaWorld, Hung


class ToMove(Step[AylaWorld], saved_as="ayla.ToMove"):
    """A player's moves begin."""

    seat: str

    def resolve(self, world: AylaWorld, answers: Answers, say: Say) -> Steps:
        if not world.plays(self.seat):
            return []
        world.phase, world.mover, world.moved = "Movement", self.seat, {}
        if any(map(world.ready, world.forces(self.seat))):
            return [March(seat=self.seat)]
        world.mover = ""
        say(f"{world.name(self.seat)} has nothing that can move.", depth="detail", seats=[self.seat])
        return []


class March(Step[AylaWorld], saved_as="ayla.March"):
    """One order at a time, until the player has done."""

    seat: str
    onward: Column | None = None
    """Those who have just made a first crossing. They may try a second now, or never."""

    def asks(self, world: AylaWorld) -> dict[str, Ask]:
        if not world.plays(self.seat):
            return {}
        return {"move": Decision(self.seat, "move", Order, takes_result=True)}

    def stand_in(self, world: AylaWorld, key: str) -> Order:
        return END

    def check(self, world: AylaWorld, key: str, answer: Order) -> None:
        check_order(world, self.seat, answer, self.onward)

    def form(self, world: AylaWorld, key: str, draft: Draft) -> Form:
        return march_form(world, self.seat, self.onward, draft)

    def resolve(self, world: AylaWorld, answers: Answers, say: Say) -> Steps:
        order: Order = answers.get("move", END)
        seat, origin, target, stands = self.seat, order.origin, order.target, sorted(order.stands)
        if order.do == "end":
            world.mover, world.moved = "", {}
            say(f"{world.name(seat)} has finished moving.", depth="detail", seats=[seat])
            return []
        if order.do in ("cross", "go on"):
            return [Cross(seat=seat, order=order)]
        world.take(origin, stands)
        if order.do == "ambush":
            text = f"{world.name(seat)} ambushes {world.name(world.holder(target))} {world.at(target)}."
            say(
                text,
                rule="5",
                event=Noted(kind="ambush"),
                seats=[seat, world.holder(target)],
                places=[target],
            )
            join_battle(world, seat, origin, target, stands)
            return [*fight(world, target, order.how), March(seat=seat)]
        world.put(target, stands, moved=True)
        say(
            f"{world.name(seat)} steps back into {world.called(target)}, with {described(stands)}.",
            rule="Y4",
            event=Moved(owner=seat, origin=origin, target=target, count=len(stands)),
            seats=[seat],
            places=[target],
        )
        return [March(seat=seat)]


def crossing_outcomes(index: int, pool: Pool) -> Outcomes:
    if pool.count > 1:
        return replace(hit_outcomes(index, pool), question=f"{pool.label}: stands across")
    number = pool.scores or 0
    faces = {ACROSS: span(1, number), HUNG: span(number + 1, 10)}
    return Outcomes(pool.label, {ACROSS: {index: [1]}, HUNG: {index: [10]}}, faces=faces)


class Cross(Step[AylaWorld], saved_as="ayla.Cross"):
    """The roll to cross a border, which a road makes needless."""

    seat: str
    order: Order

    def _is_off(self, world: AylaWorld) -> bool:
        """Whether the position has changed under the order while the dice were awaited."""
        onward = Column(place=self.order.origin, stands=self.order.stands)
        refusal = refusal_of(check_order, world, self.seat, self.order, onward)
        return bool(refusal) or not world.plays(self.seat)

    def asks(self, world: AylaWorld) -> dict[str, Ask]:
        pools = [] if self._is_off(world) else crossing_pools(world, self.seat, self.order)
        return {"crossing": Roll(self.seat, "crossing", pools)} if pools else {}

    def outcomes(self, world: AylaWorld, key: str) -> list[Outcomes]:
        pools = crossing_pools(world, self.seat, self.order)
        return [crossing_outcomes(index, pool) for index, pool in enumerate(pools)]

    def shows(self, world: AylaWorld) -> list[Block]:
        order = self.order
        route = f"{world.called(setting_out(world, order))} to {world.called(order.target)}"
        needs = f"needs {up_to(crossing_number(world, order))}"
        return [Row(route, needs, described(order.stands), owner=self.seat, rule=order.rule)]

    def resolve(self, world: AylaWorld, answers: Answers, say: Say) -> Steps:
        seat, order = self.seat, self.order
        rolled: Rolled | None = answers.get("crossing")
        if rolled is None and self._is_off(world):
            say("The position has changed, so that move is called off.", seats=[seat])
            return [March(seat=seat)]
        start, target = setting_out(world, order), order.target
        border, stands = border_id(start, target), sorted(order.stands)
        across = self._across(world, stands, rolled)
        stuck = less(stands, across)
        if say.listening:
            self._tell(world, across, stuck, rolled, say)

        if order.do == "go on":
            world.moved[order.origin] = less(world.moved.get(order.origin, []), stands)
        world.take(order.origin, stands)
        if stuck:
            world.hung.setdefault(border, Hung(owner=seat, origin=start, target=target, stands=[]))
            world.put(border, stuck, moved=True)
        if not across:
            return [March(seat=seat)]
        if world.holder(target) != seat:
            if world.stands_at(target):
                join_battle(world, seat, start, target, across)
                return [*fight(world, target, order.how), March(seat=seat)]
            occupy(world, seat, target, say)
        world.put(target, across, moved=True)
        return [March(seat=seat, onward=Column(place=target, stands=across) if order.do == "cross" else None)]

    @staticmethod
    def _across(world: AylaWorld, stands: list[Kind], rolled: Rolled | None) -> list[Kind]:
        if rolled is None:
            return stands
        if world.settings.crossing_rolls == "each group":
            return stands if rolled.throws[0].hits else []
        kinds = zip(sorted(set(stands)), rolled.throws, strict=True)
        return [kind for kind, throw in kinds for _ in range(throw.hits)]

    def _tell(
        self, world: AylaWorld, across: list[Kind], stuck: list[Kind], rolled: Rolled | None, say: Say
    ) -> None:
        seat, order, name = self.seat, self.order, world.name(self.seat)
        start, target = setting_out(world, order), order.target
        border, number = border_id(start, target), crossing_number(world, order)
        which = "second" if order.do == "go on" else "first"
        tell = partial(say, seats=[seat])
        tell_with_dice = tell
        if rolled:
            dice, hits = sum(len(t.faces) for t in rolled.throws), sum(t.hits for t in rolled.throws)
            why = f"A {which} crossing needs {up_to(number)} on a d10."
            tell_with_dice = partial(tell, why=why, dice=rolled, chance=hit_chance(dice, number, hits))
        attacks = bool(across and world.holder(target) != seat and world.stands_at(target))
        if rolled and (attacks or (across and stuck)):
            # The roll has a line of its own, or its chance would read as the battle's.
            some = f" with {len(across)} of {len(order.stands)} stands" if stuck else ""
            text = f"{name} gets across {world.called(border)}{some}."
            tell_with_dice(text, depth="detail", rule=order.rule, places=[border])
            tell_with_dice = tell
        if across:
            verb = "attacks" if attacks else "crosses into" if rolled else "takes the road to"
            tell_with_dice(
                f"{name} {verb} {world.called(target)} from {world.called(start)}, with {described(across)}.",
                rule=order.rule if rolled else "28",
                event=Moved(owner=seat, origin=order.origin, target=target, count=len(across)),
                places=[target],
            )
        if stuck:
            tell_with_dice(
                f"{name} is hung {world.at(border)}, with {described(stuck)}.",
                rule="4",
                event=Moved(owner=seat, origin=order.origin, target=border, count=len(stuck)),
                tag="hung",
                places=[border],
            )
