"""Movement: crossing borders, hanging on them, and ambushing those who do."""

from functools import partial

from referee.engine.asks import Decision, Roll
from referee.engine.dice import Outcomes, Rolled
from referee.engine.errors import refusal_of
from referee.engine.events import Moved, Noted
from referee.engine.narration import Say
from referee.engine.scene import border_id
from referee.games.ayla.rules.aftermath import occupy
from referee.games.ayla.rules.combat import hit_chance
from referee.games.ayla.rules.melee import fight, join_battle
from referee.games.ayla.rules.orders import (
    END,
    Column,
    Order,
    check_order,
    crossing_bonuses,
    crossing_number,
    crossing_pools,
    setting_out,
)
from referee.games.ayla.rules.rolls import crossing_outcomes, up_to
from referee.games.ayla.rules.stands import Kind, described, less
from referee.games.ayla.world import AylaWorld, Hung, Steps
from referee.kit.steps import Automatic, Decide, RollDice


class ToMove(Automatic[AylaWorld], saved_as="ayla.ToMove"):
    """Y14: a player's moves begin."""

    seat: str

    def run(self, world: AylaWorld, say: Say) -> Steps:
        if not world.plays(self.seat):
            return []
        world.phase = "Movement"
        world.mover, world.moved = self.seat, {}
        if world.ready_forces(self.seat):
            return [March(seat=self.seat)]
        world.mover = ""
        say(f"{world.name(self.seat)} has nothing that can move.", depth="detail", seats=[self.seat])
        return []


class March(Decide[AylaWorld, Order], saved_as="ayla.March"):
    """One order at a time, until the player has done."""

    key = "move"

    seat: str
    onward: Column | None = None
    """6: those who have just made a first crossing. They may try a second now, or never."""

    def applies(self, world: AylaWorld) -> bool:
        return world.plays(self.seat)

    def instead(self, world: AylaWorld, say: Say) -> Steps:
        return self.carry_out(world, END, say)

    def ask(self, world: AylaWorld) -> Decision:
        return self.decision(self.seat, "move", takes_result=True)

    def if_absent(self, world: AylaWorld) -> Order:
        return END

    def check_answer(self, world: AylaWorld, answer: Order) -> None:
        check_order(world, self.seat, answer, self.onward)

    def carry_out(self, world: AylaWorld, order: Order, say: Say) -> Steps:
        seat, target, stands = self.seat, order.target, sorted(order.stands)
        if order.do in ("cross", "go on"):
            return [Cross(seat=seat, order=order)]
        if order.do == "end":
            world.mover, world.moved = "", {}
            say(f"{world.name(seat)} has finished moving.", depth="detail", seats=[seat])
            return []
        world.take(order.origin, stands)
        if order.do == "ambush":
            prey = world.holder(target)
            text = f"{world.name(seat)} ambushes {world.name(prey)} {world.at(target)}."
            say(text, rule="5", event=Noted(kind="ambush"), seats=[seat, prey], places=[target])
            join_battle(world, seat, order.origin, target, stands)
            return [*fight(world, target, order.how), March(seat=seat)]
        world.put(target, stands, moved=True)
        text = f"{world.name(seat)} steps back into {world.called(target)}, with {described(stands)}."
        moved = Moved(owner=seat, origin=order.origin, target=target, count=len(stands))
        say(text, rule="Y4", event=moved, seats=[seat], places=[target])
        return [March(seat=seat)]


class Cross(RollDice[AylaWorld], saved_as="ayla.Cross"):
    """3 and 6: the roll to cross a border, which by 28 a road makes needless."""

    key = "crossing"

    seat: str
    order: Order

    def _is_off(self, world: AylaWorld) -> bool:
        """Whether the position has changed under the order while the dice were awaited."""
        onward = Column(place=self.order.origin, stands=self.order.stands)
        refusal = refusal_of(check_order, world, self.seat, self.order, onward)
        return bool(refusal) or not world.plays(self.seat)

    def applies(self, world: AylaWorld) -> bool:
        return crossing_number(world, self.order) < 10 and not self._is_off(world)

    def instead(self, world: AylaWorld, say: Say) -> Steps:
        if self._is_off(world):
            say("The position has changed, so that move is called off.", seats=[self.seat])
            return [March(seat=self.seat)]
        return self._cross(world, sorted(self.order.stands), None, say)

    def threatens(self, world: AylaWorld, seat: str) -> str:
        target = world.called(self.order.target)
        if seat == self.seat or seat != world.holder(self.order.target):
            return ""
        return f"{world.name(self.seat)} is rolling to invade your province of {target}."

    def ask(self, world: AylaWorld) -> Roll:
        return Roll(self.seat, "crossing", crossing_pools(world, self.seat, self.order))

    def results(self, world: AylaWorld) -> list[Outcomes]:
        return [crossing_outcomes(index, pool) for index, pool in enumerate(self.ask(world).pools)]

    def carry_out(self, world: AylaWorld, rolled: Rolled, say: Say) -> Steps:
        stands = sorted(self.order.stands)
        if world.settings.crossing_rolls == "each group":
            return self._cross(world, stands if rolled.throws[0].hits else [], rolled, say)
        kinds = zip(sorted(set(stands)), rolled.throws, strict=True)
        return self._cross(world, [kind for kind, throw in kinds for _ in range(throw.hits)], rolled, say)

    def _cross(self, world: AylaWorld, across: list[Kind], rolled: Rolled | None, say: Say) -> Steps:
        seat, order = self.seat, self.order
        start, target = setting_out(world, order), order.target
        stuck = less(sorted(order.stands), across)
        self._tell(world, across, stuck, rolled, say)
        if order.do == "go on":
            world.moved[order.origin] = less(world.moved.get(order.origin, []), order.stands)
        world.take(order.origin, order.stands)
        if stuck:
            # 4: those who fail are left on the border.
            border = border_id(start, target)
            world.hung.setdefault(border, Hung(owner=seat, origin=start, target=target, stands=[]))
            world.put(border, stuck, moved=True)
        if not across:
            return [March(seat=seat)]
        if world.is_defended(target, seat):
            # Y14: a force fights as it enters, and that ends its move.
            join_battle(world, seat, start, target, across)
            return [*fight(world, target, order.how), March(seat=seat)]
        if world.holder(target) != seat:
            occupy(world, seat, target, say)
        world.put(target, across, moved=True)
        return [March(seat=seat, onward=Column(place=target, stands=across) if order.do == "cross" else None)]

    def _tell(
        self, world: AylaWorld, across: list[Kind], stuck: list[Kind], rolled: Rolled | None, say: Say
    ) -> None:
        if not say.listening:
            return
        seat, order, name = self.seat, self.order, world.name(self.seat)
        start, target = setting_out(world, order), order.target
        border, number = border_id(start, target), crossing_number(world, order)
        attacks = bool(across) and world.is_defended(target, seat)
        tell = partial(say, seats=[seat])
        if rolled:
            dice, hits = sum(len(t.faces) for t in rolled.throws), sum(t.hits for t in rolled.throws)
            why = f"A {'second' if order.do == 'go on' else 'first'} crossing needs {up_to(number)} on a d10"
            why += f", counting {bonuses}." if (bonuses := crossing_bonuses(world, seat)) else "."
            with_dice = partial(tell, why=why, dice=rolled, chance=hit_chance(dice, number, hits))
            if attacks or (across and stuck):
                # The roll has a line of its own, or its chance would read as the battle's.
                some = f" with {len(across)} of {len(order.stands)} stands" if stuck else ""
                text = f"{name} gets across {world.called(border)}{some}."
                with_dice(text, depth="detail", rule=order.rule, places=[border])
            else:
                tell = with_dice
        if across:
            by_road = border in world.roads
            goes = "takes the road to" if by_road else "crosses into"
            route = f"{world.called(target)} from {world.called(start)}"
            text = f"{name} {'attacks' if attacks else goes} {route}, with {described(across)}."
            moved = Moved(owner=seat, origin=order.origin, target=target, count=len(across))
            tell(text, rule="28" if by_road else order.rule, event=moved, places=[target])
        if stuck:
            text = f"{name} is hung {world.at(border)}, with {described(stuck)}."
            moved = Moved(owner=seat, origin=order.origin, target=border, count=len(stuck))
            tell(text, rule="4", event=moved, tag="hung", places=[border])
