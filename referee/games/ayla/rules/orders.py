"""A movement order, and whether the rules allow it."""

from typing import Literal

from referee.engine.dice import D10, Pool
from referee.engine.errors import RuleError
from referee.engine.scene import border_id
from referee.engine.words import counted, listed, sentence, signed
from referee.engine.world import Model
from referee.games.ayla.rules.combat import on_a_d10
from referee.games.ayla.rules.stands import Kind, Stands, among, described, less
from referee.games.ayla.rules.table_battle import Settled
from referee.games.ayla.world import AylaWorld


class Order(Model):
    do: Literal["cross", "go on", "ambush", "step back", "end"]
    """To "go on" is to try a second crossing."""
    origin: str = ""
    """A province, or the border on which the stands are hung."""
    target: str = ""
    """A province, or for an ambush a border."""
    stands: Stands = []
    how: Settled = "dice"
    """How a fight is settled, if it comes to one."""

    @property
    def rule(self) -> str:
        return "6" if self.do == "go on" else "3"


END = Order(do="end")


class Column(Model):
    place: str
    stands: Stands


def setting_out(world: AylaWorld, order: Order) -> str:
    """The province that a crossing started from, in this turn or an earlier one."""
    return world.hung[order.origin].origin if order.origin in world.hung else order.origin


def crossing_number(world: AylaWorld, order: Order) -> int:
    """The highest d10 that gets across. On a road that is any."""
    if world.roads and border_id(setting_out(world, order), order.target) in world.roads:
        return 10
    usual = world.settings.second_crossing if order.do == "go on" else world.settings.first_crossing
    return on_a_d10(usual + world.bonus(world.holder(order.origin)).crossings + world.effect("crossings"))


def crossing_bonuses(world: AylaWorld, seat: str) -> str:
    """As in "+1 for the kingdom and −2 for the event"."""
    bonuses = {"the kingdom": world.bonus(seat).crossings, "the event": world.effect("crossings")}
    return (
        listed(f"{signed(amount)} for {cause}" for cause, amount in bonuses.items() if amount)
        if any(bonuses.values())
        else ""
    )


def crossing_pools(world: AylaWorld, seat: str, order: Order) -> list[Pool]:
    """The dice for a crossing. A road needs none."""
    if (number := crossing_number(world, order)) == 10:
        return []
    meaning = f"crossing/{setting_out(world, order)}>{order.target}"
    if world.settings.crossing_rolls == "each group":
        return [Pool(seat, "Crossing", D10, 1, meaning, number)]
    return [
        Pool(seat, sentence(kind), D10, order.stands.count(kind), f"{meaning}/{kind}", number)
        for kind in sorted(set(order.stands))
    ]


def able_to_go_on(world: AylaWorld, onward: Column) -> list[Kind]:
    return among(onward.stands, world.stands_at(onward.place))


def check_order(world: AylaWorld, seat: str, order: Order, onward: Column | None) -> None:
    if order.do == "end":
        return
    _check_stands(world, seat, order, onward)
    if order.do == "ambush":
        _check_ambush(world, seat, order)
    elif order.do == "step back":
        _check_step_back(world, seat, order)
    else:
        _check_crossing(world, seat, order)


def _check_free(world: AylaWorld, place: str) -> None:
    if not world.is_free(place):
        raise RuleError("Y38", f"Nothing moves {world.at(place)} until what is going on there is settled.")


def _check_stands(world: AylaWorld, seat: str, order: Order, onward: Column | None) -> None:
    origin, stands = order.origin, order.stands
    if world.holder(origin) != seat:
        raise RuleError("Y14", "You have no force there.")
    if fixed := world.roster.fixed.intersection(stands):
        rule = "Y6" if order.do == "ambush" else "16"
        raise RuleError(rule, f"{sentence(min(fixed))} never leave their province.")
    if not stands:
        raise RuleError("Y3", "Choose at least one stand.")
    if absent := less(stands, world.stands_at(origin)):
        raise RuleError("Y14", f"That is {described(absent)} more than you have {world.at(origin)}.")
    if order.do == "go on":
        if onward is None or onward.place != origin or less(stands, onward.stands):
            raise RuleError("6", "Only stands that have just made a first crossing may try a second.")
    elif spent := less(stands, world.ready(origin)):
        raise RuleError("6", f"Already moved this turn: {described(spent)}.")
    _check_free(world, origin)


def _check_ambush(world: AylaWorld, seat: str, order: Order) -> None:
    hung = world.hung.get(order.target)
    if hung is None or hung.owner == seat:
        raise RuleError("5", "There is no enemy on that border to ambush.")
    if order.origin not in (hung.origin, hung.target):
        raise RuleError("Y6", "An ambush comes from a province at either end of the border.")
    _check_free(world, order.target)


def _check_step_back(world: AylaWorld, seat: str, order: Order) -> None:
    hung = world.hung.get(order.origin)
    if hung is None or order.target != hung.origin:
        raise RuleError("Y4", "Only a hung force steps back, and only to the province that it came from.")
    if world.holder(hung.origin) != seat:
        raise RuleError(
            "Y4", f"{world.called(hung.origin)} is no longer yours, so there is no stepping back."
        )
    _check_free(world, hung.origin)
    _check_room(world, hung.origin, order.stands, "Y4")


def _check_crossing(world: AylaWorld, seat: str, order: Order) -> None:
    origin, target = order.origin, order.target
    if origin in world.hung:
        if target != world.hung[origin].target:
            raise RuleError("Y4", f"This force is crossing to {world.called(world.hung[origin].target)}.")
    else:
        if target not in world.board.neighbours[origin]:
            raise RuleError("3", f"No border leads there from {world.called(origin)}.")
        border = border_id(origin, target)
        _check_free(world, border)
        if hung := world.hung.get(border):
            if hung.owner != seat:
                raise RuleError("Y7", f"{world.name(hung.owner)} is on that border. Ambush that force first.")
            if border not in world.roads:
                if hung.target != target:
                    raise RuleError("Y39", "Your own force is on that border, coming the other way.")
                _check_room(world, border, order.stands, "Y7")
    _check_free(world, target)
    if world.holder(target) == seat:
        _check_room(world, target, order.stands, "17")
    elif len(order.stands) > world.settings.stacking:
        raise RuleError("17", f"At most {counted(world.settings.stacking, 'stand')} can enter a province.")


def _check_room(world: AylaWorld, place: str, stands: list[Kind], rule: str) -> None:
    if len(stands) > (room := world.room(place)):
        fits = f"room for only {counted(room, 'more stand')}" if room > 0 else "no room"
        raise RuleError(rule, f"There is {fits} {world.at(place)}.")
