"""The screen for moving: tap a force, tap where it goes, roll."""

from dataclasses import replace
from typing import Literal, get_args

from referee.engine.blocks import Block, Button, Choices, Draft, Group, Row, Text
from referee.engine.dice import span
from referee.engine.errors import Refusal, RuleError, refusal_of
from referee.engine.forms import Form
from referee.engine.results import REAL_DICE, WithResult
from referee.engine.scene import Arrow, Icon, border_id
from referee.games.ayla.rules.orders import (
    ACROSS,
    END,
    HUNG,
    Column,
    Order,
    able_to_go_on,
    check_order,
    crossing_number,
    crossing_pools,
    setting_out,
)
from referee.games.ayla.rules.stands import ICONS, INITIALS, Kind, brief, described
from referee.games.ayla.rules.table_battle import Settled
from referee.games.ayla.screens.panels import sides_of, up_to
from referee.games.ayla.screens.prospects import forecast
from referee.games.ayla.world import AylaWorld

_AFRESH: Draft = {"from": None, "to": None, "going": None, "how": None, "halted": True}
_WAYS: dict[Settled, tuple[str, Icon]] = {
    "dice": ("Roll it", "dice"),
    "table": ("Fight it on the table", "hill"),
    "typed": ("Type in the result", "pencil"),
}


def march_form(world: AylaWorld, seat: str, onward: Column | None, draft: Draft) -> Form:
    screen = _Screen(world, seat, onward, draft)
    if onward and not draft.get("halted") and world.holder(onward.place) == seat:
        stands = able_to_go_on(world, onward)
        if stands and world.board.neighbours[onward.place]:
            return screen.going_on(onward.place, stands)
    origin = draft.get("from")
    if origin not in screen.origins:
        return screen.choosing_a_force()
    if origin in world.hung:
        return screen.hung(origin)
    if draft.get("to") in screen.targets(origin):
        return screen.confirming(origin, draft["to"])
    return screen.choosing_a_target(origin)


class _Screen:
    def __init__(self, world: AylaWorld, seat: str, onward: Column | None, draft: Draft) -> None:
        self.world, self.seat, self.onward, self.draft = world, seat, onward, draft
        self.origins = {place: ready for place in world.forces(seat) if (ready := world.ready(place))}
        self.how: Settled = draft["how"] if draft.get("how") in get_args(Settled) else "dice"

    def choosing_a_force(self) -> Form:
        end = Button("End moves", answer=END, icon="turn", tone="plain" if self.origins else "primary")
        prompt = "Tap a force to move it." if self.origins else "All of your forces have moved."
        return Form(prompt, [], [end], rule="3 6 Y14", places=self._other_forces())

    def choosing_a_target(self, origin: str) -> Form:
        return Form(
            f"Where to from {self.world.called(origin)}?",
            [self._who_goes(self.origins[origin], None)],
            [Button("Back", _AFRESH)],
            rule="3 17 Y7",
            places=self._from(origin),
            chosen=[origin],
        )

    def confirming(self, origin: str, target: str) -> Form:
        world, ready = self.world, self.origins[origin]
        ambush = target not in world.provinces
        order = self._order("ambush" if ambush else "cross", origin, target, ready)
        if ambush:
            prompt, go = f"Ambush the force {world.at(target)}?", "Ambush"
        elif self._is_defended(target):
            whom = "the outlaws in " if world.provinces[target].outlaws else ""
            prompt, go = f"Attack {whom}{world.called(target)} from {world.called(origin)}?", "Attack"
        else:
            prompt, go = f"Cross from {world.called(origin)} into {world.called(target)}?", "Cross"
        actions, other_ways = self._rolling(go, order)
        return Form(
            prompt,
            [self._who_goes(ready, target), *self._prospects(order), *other_ways],
            [*actions, Button("Back", _AFRESH)],
            rule="5 Y6 Y30" if ambush else "3 4 28",
            places={place: button for place, button in self._from(origin).items() if place != target},
            chosen=[origin, target],
            arrows=[] if ambush else [Arrow(origin, target, self.seat, str(len(order.stands)))],
        )

    def hung(self, border: str) -> Form:
        world, hung, ready = self.world, self.world.hung[border], self.origins[border]
        order = self._order("cross", border, hung.target, ready)
        back = self._order("step back", border, hung.origin, ready)
        actions, other_ways = self._rolling("Try again", order)
        return Form(
            f"Try again for {world.called(hung.target)}?",
            [self._who_goes(ready, hung.target), *self._prospects(order), *other_ways],
            [*actions, self._submit("Step back", back, "retreat"), Button("Back", _AFRESH)],
            rule="4 Y4 Y7",
            places=self._other_forces(border),
            chosen=[border],
        )

    def going_on(self, origin: str, stands: list[Kind]) -> Form:
        world, places = self.world, {}
        fights: list[Block] = []
        for target in world.board.neighbours[origin]:
            order = self._order("go on", origin, target, stands)
            button = places[target] = self._submit(world.called(target), order, "")
            button.detail = f"{crossing_number(world, order)}0% · {self._what_is_in(target)}"
            button.owner = world.holder(target)
            if self._is_defended(target) and not button.refusal:
                odds = [forecast(world, self.seat, order), *sides_of(world, self.seat, order.stands, target)]
                fights.append(Group(world.called(target), odds))
        needs = up_to(world.settings.second_crossing)
        hint = Text(f"A tap on a lit province rolls at once. It needs {needs}, or a road.", "muted", rule="6")
        blocks = [*(self._second_results(places) or [hint]), self._who_goes(stands, None)]
        if fights:
            blocks += [Group("If you attack", fights, folded=True), self._ways_to_fight()]
        return Form(
            f"Go on from {world.called(origin)}, or halt?",
            blocks,
            [
                Button("Halt here", _AFRESH, icon="flag", tone="primary"),
                Button("End moves", answer=END, icon="turn"),
            ],
            rule="6 Y5",
            places=places,
            chosen=[origin],
        )

    def _takes_result(self, order: Order) -> bool:
        """Whether one real die settles a crossing, so that its result can go on the form that orders it."""
        if REAL_DICE not in self.draft or order.do == "ambush":
            return False
        return sum(pool.count for pool in crossing_pools(self.world, self.seat, order)) == 1

    def _rolling(self, label: str, order: Order) -> tuple[list[Button], list[Block]]:
        """The actions that give an order and, with real dice, the longer way round."""
        plain = self._submit(label, order, "dice", primary=True)
        if not self._takes_result(order):
            return [plain], []
        number = crossing_number(self.world, order)
        across = Button(
            ACROSS, answer=WithResult(order, [ACROSS]), detail=f"on {up_to(number)}", tone="primary"
        )
        hung = Button(HUNG, answer=WithResult(order, [HUNG]), detail=f"on {span(number + 1, 10)}")
        across.refusal = hung.refusal = plain.refusal
        longer = replace(plain, label="Enter the face, or let the app roll", key=label, tone="plain")
        return [across, hung], [Choices("", [longer], 1)]

    def _second_results(self, places: dict[str, Button]) -> list[Block]:
        """With real dice, one tap says where a second crossing was bound and how it went."""
        ways = {place: button for place, button in places.items() if not button.refusal}
        rolled = {place: button for place, button in ways.items() if self._takes_result(button.answer)}
        if not rolled:
            return []

        def result(pick: str, place: str) -> Button:
            way = ways[place]
            answer = WithResult(way.answer, [pick]) if place in rolled else way.answer
            return Button(
                way.label, answer=answer, icon="" if place in rolled else "road", key=f"{pick}/{place}"
            )

        number = self.world.settings.second_crossing
        roads = [p for p, way in ways.items() if crossing_number(self.world, way.answer) == 10]
        return [
            Choices(f"On {up_to(number)}: across, into", [result(ACROSS, p) for p in [*rolled, *roads]]),
            Choices(f"On {span(number + 1, 10)}: hung, short of", [result(HUNG, p) for p in rolled]),
        ]

    def targets(self, origin: str) -> list[str]:
        world = self.world
        borders = [
            border_id(origin, end)
            for end in world.board.touching[origin]
            if world.barred(origin, end, self.seat)
        ]
        return [*borders, *world.board.neighbours[origin]]

    def _from(self, origin: str) -> dict[str, Button]:
        world, places = self.world, {}
        for target in self.targets(origin):
            ambush = target not in world.provinces
            order = self._order(
                "ambush" if ambush else "cross", origin, target, self.origins[origin][:1], every=True
            )
            places[target] = Button(
                f"Ambush {world.at(target)}" if ambush else world.called(target),
                {"to": target},
                detail=self._what_is_in(target),
                owner=world.holder(target),
                refusal=self._refusal(order),
            )
        return places

    def _other_forces(self, chosen: str = "") -> dict[str, Button]:
        world = self.world
        return {
            place: Button(
                world.board.called(place),
                _AFRESH | {"from": place},
                detail=brief(ready) + " · hung" * (place in world.hung),
                owner=self.seat,
                refusal=RuleError("Y38", "These stands wait for a result from the table.")
                if world.locked(place)
                else None,
            )
            for place, ready in self.origins.items()
            if place != chosen
        }

    def _going(self, ready: list[Kind], target: str | None) -> list[int]:
        """The indexes of those who go: as many as fit, until the player says otherwise."""
        if "going" in self.draft:
            return [index for index in range(len(ready)) if index in self.draft["going"]]
        friendly = target is not None and self.world.holder(target) == self.seat
        room = self.world.room(target) if target and friendly else self.world.settings.stacking
        return list(range(len(ready)))[: max(room, 1)]

    def _who_goes(self, ready: list[Kind], target: str | None) -> Block:
        going = self._going(ready, target)
        if len(ready) == 1 and going:
            return Text(f"Going: {described(ready)}.", "muted")
        chips = [
            Button(
                INITIALS[kind],
                {"going": sorted(set(going) ^ {index})},
                # Five in a row on a small screen leave no room for both.
                icon=ICONS[kind] if len(ready) < 5 else "",
                selected=index in going,
                key=f"stand {index + 1}",
            )
            for index, kind in enumerate(ready)
        ]
        return Choices(
            f"Going: {len(going)} of {len(ready)} · tap to change", chips, 4 if len(ready) < 5 else 5
        )

    def _order(
        self,
        do: Literal["cross", "go on", "ambush", "step back"],
        origin: str,
        target: str,
        ready: list[Kind],
        *,
        every: bool = False,
    ) -> Order:
        stands = ready if every else [ready[index] for index in self._going(ready, target)]
        return Order(do=do, origin=origin, target=target, stands=stands, how=self.how)

    def _refusal(self, order: Order) -> Refusal | None:
        return refusal_of(check_order, self.world, self.seat, order, self.onward)

    def _submit(self, label: str, order: Order, icon: Icon, *, primary: bool = False) -> Button:
        tone: Literal["plain", "primary"] = "primary" if primary else "plain"
        return Button(label, answer=order, icon=icon, tone=tone, refusal=self._refusal(order))

    def _is_defended(self, place: str) -> bool:
        return self.world.holder(place) != self.seat and bool(self.world.stands_at(place))

    def _what_is_in(self, place: str) -> str:
        return brief(self.world.stands_at(place)) or "empty"

    def _prospects(self, order: Order) -> list[Block]:
        world = self.world
        fights = self._is_defended(order.target) and bool(order.stands)
        blocks: list[Block] = [forecast(world, self.seat, order)] if fights else []
        if order.do != "ambush":
            number = crossing_number(world, order)
            road = border_id(setting_out(world, order), order.target) in world.roads
            detail = "by road, with no roll" if road else f"{up_to(number)} on a d10, or hung on the border"
            blocks.append(
                Row("Crossing", f"{number}0%", detail, "road" if road else "dice", rule="28" if road else "3")
            )
        if fights:
            blocks += [*sides_of(world, self.seat, order.stands, order.target), self._ways_to_fight()]
        return blocks

    def _ways_to_fight(self) -> Block:
        ways = [
            Button(label, {"how": how}, icon=icon, selected=how == self.how)
            for how, (label, icon) in _WAYS.items()
        ]
        return Group("Without the dice", [Choices("", ways)], folded=self.how == "dice")
