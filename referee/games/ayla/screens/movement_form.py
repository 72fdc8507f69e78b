"""The screen for moving: tap a force, tap where it goes, roll."""

from dataclasses import replace
from typing import Literal

from pydantic import Field

from referee.engine.blocks import Block, Button, Choices, Draft, Group, Row, Text
from referee.engine.dice import span
from referee.engine.errors import RuleError, refusal_of
from referee.engine.forms import Form
from referee.engine.results import WithResult
from referee.engine.scene import Arrow, border_id
from referee.games.ayla.rules.combat import fighters
from referee.games.ayla.rules.movement import Cross, March
from referee.games.ayla.rules.orders import (
    END,
    Order,
    able_to_go_on,
    crossing_bonuses,
    crossing_number,
    crossing_pools,
    setting_out,
)
from referee.games.ayla.rules.rolls import ACROSS, HUNG, up_to
from referee.games.ayla.rules.stands import Kind, described
from referee.games.ayla.rules.table_battle import Settled
from referee.games.ayla.screens.panels import side_rows
from referee.games.ayla.screens.prospects import forecast
from referee.games.ayla.world import AylaWorld
from referee.kit.inputs import toggled, without_the_dice
from referee.kit.page import DraftModel, Page, button


class MarchDraft(DraftModel):
    origin: str = Field(default="", alias="from")
    target: str = Field(default="", alias="to")
    going: list[int] | None = None
    """Indexes among those who are ready. None for as many as fit."""
    how: Settled = "dice"
    halted: bool = False
    """The player has passed up a second crossing."""


@March.add_form
def march_form(step: March, world: AylaWorld, page: Page[Order, MarchDraft]) -> Form:
    screen, onward, origin = _Screen(world, step.seat, page), step.onward, page.draft.origin
    if onward and not page.draft.halted and world.holder(onward.place) == step.seat:
        stands = able_to_go_on(world, onward)
        if stands and world.board.neighbours[onward.place]:
            return screen.going_on(onward.place, stands)
    if origin not in screen.ready:
        return screen.choosing_a_force()
    if origin in world.hung:
        return screen.hung(origin)
    if page.draft.target in screen.targets(origin):
        return screen.confirming(origin, page.draft.target)
    return screen.choosing_a_target(origin)


@Cross.add_public
def crossing_row(step: Cross, world: AylaWorld) -> list[Block]:
    order = step.order
    route = f"{world.called(setting_out(world, order))} to {world.called(order.target)}"
    needs = f"needs {up_to(crossing_number(world, order))}"
    return [Row(route, needs, described(order.stands), owner=step.seat, rule=order.rule)]


class _Screen:
    def __init__(self, world: AylaWorld, seat: str, page: Page[Order, MarchDraft]) -> None:
        self.world, self.seat, self.page = world, seat, page
        self.ready = world.ready_forces(seat)
        self.back = button("Back", self._afresh())

    def choosing_a_force(self) -> Form:
        end = self.page.submit("End moves", END, icon="turn", tone="plain" if self.ready else "primary")
        prompt = "Tap a force to move it." if self.ready else "All of your forces have moved."
        return Form(prompt, [], [end], rule="3 6 Y14", places=self._other_forces())

    def choosing_a_target(self, origin: str) -> Form:
        prompt = f"Where to from {self.world.called(origin)}?"
        going = self._who_goes(self.ready[origin])
        return Form(prompt, [going], [self.back], "3 17 Y7", self._from(origin), chosen=[origin])

    def confirming(self, origin: str, target: str) -> Form:
        world = self.world
        order = self._order("cross" if target in world.provinces else "ambush", origin, target)
        if order.do == "ambush":
            form = self._ordering(f"Ambush the force {world.at(target)}?", "Ambush", order, "5 Y6 Y30")
        else:
            prompt, label = f"Cross from {world.called(origin)} into {world.called(target)}?", "Cross"
            if world.is_defended(target, self.seat):
                whom = "the outlaws in " if world.provinces[target].outlaws else ""
                prompt, label = f"Attack {whom}{world.called(target)} from {world.called(origin)}?", "Attack"
            form = self._ordering(prompt, label, order, "3 4 28")
            form.arrows = [Arrow(origin, target, self.seat, str(len(order.stands)))]
        form.places = {place: way for place, way in self._from(origin).items() if place != target}
        form.chosen = [origin, target]
        return form

    def hung(self, border: str) -> Form:
        hung = self.world.hung[border]
        prompt = f"Try again for {self.world.called(hung.target)}?"
        form = self._ordering(prompt, "Try again", self._order("cross", border, hung.target), "4 Y4 Y7")
        back = self._order("step back", border, hung.origin)
        form.actions.insert(-1, self.page.submit_if_legal("Step back", back, icon="retreat"))
        form.places, form.chosen = self._other_forces(border), [border]
        return form

    def going_on(self, origin: str, stands: list[Kind]) -> Form:
        world, places = self.world, {}
        fights: list[Block] = []
        for target in world.board.neighbours[origin]:
            order = self._order("go on", origin, target, stands)
            detail = f"{crossing_number(world, order)}0% · {self._what_is_in(target)}"
            name, owner = world.called(target), world.holder(target)
            places[target] = self.page.submit_if_legal(name, order, detail=detail, owner=owner)
            if world.is_defended(target, self.seat) and not places[target].refusal:
                fights.append(Group(name, [forecast(world, self.seat, order), *self._sides(order)]))
        number = crossing_number(world, Order(do="go on", origin=origin))
        hint = f"A tap on a lit province rolls at once. It needs {up_to(number)}, or a road."
        blocks = self._second_results(places, number) or [Text(hint, "muted", rule="6")]
        blocks.append(self._who_goes(stands))
        if fights:
            blocks += [Group("If you attack", fights, folded=True), self._ways_to_fight()]
        halt = button("Halt here", self._afresh(), icon="flag", tone="primary")
        actions = [halt, self.page.submit("End moves", END, icon="turn")]
        return Form(f"Go on from {world.called(origin)}, or halt?", blocks, actions, "6 Y5", places, [origin])

    def _afresh(self, **changes: str) -> Draft:
        return self.page.start_over(halted=True, **changes)

    def _takes_result(self, order: Order) -> bool:
        """Whether one real die settles a crossing, so that its result can go on the form that orders it."""
        if not self.page.has_real_dice or order.do == "ambush":
            return False
        return sum(pool.count for pool in crossing_pools(self.world, self.seat, order)) == 1

    def _ordering(self, prompt: str, label: str, order: Order, rule: str) -> Form:
        """Who goes, their prospects, and the button that sends them."""
        go = self.page.submit_if_legal(label, order, icon="dice", tone="primary")
        blocks = [self._who_goes(self.ready[order.origin], order.target), *self._prospects(order)]
        if not self._takes_result(order):
            return Form(prompt, blocks, [go, self.back], rule)
        number = crossing_number(self.world, order)
        across = Button(ACROSS, None, WithResult(order, [ACROSS]), f"on {up_to(number)}", tone="primary")
        hung = Button(HUNG, None, WithResult(order, [HUNG]), f"on {span(number + 1, 10)}")
        across.refusal = hung.refusal = go.refusal
        longer = replace(go, label="Enter the face, or let the app roll", key=label, tone="plain")
        return Form(prompt, [*blocks, Choices("", [longer], 1)], [across, hung, self.back], rule)

    def _second_results(self, places: dict[str, Button], number: int) -> list[Block]:
        """With real dice, one tap says where a second crossing was bound and how it went."""
        ways = {place: way for place, way in places.items() if not way.refusal}
        rolled = {place: way for place, way in ways.items() if self._takes_result(way.answer)}
        across, hung = (
            [
                Button(w.label, None, WithResult(w.answer, [pick]), key=f"{pick}/{p}")
                for p, w in rolled.items()
            ]
            for pick in (ACROSS, HUNG)
        )
        for place, way in ways.items():
            if crossing_number(self.world, way.answer) == 10:
                across.append(self.page.submit(way.label, way.answer, icon="road", key=f"{ACROSS}/{place}"))
        if not rolled:
            return []
        return [
            Choices(f"On {up_to(number)}: across, into", across),
            Choices(f"On {span(number + 1, 10)}: hung, short of", hung),
        ]

    def targets(self, origin: str) -> list[str]:
        board = self.world.board
        barred = [end for end in board.touching[origin] if self.world.barred(origin, end, self.seat)]
        return [*(border_id(origin, end) for end in barred), *board.neighbours[origin]]

    def _from(self, origin: str) -> dict[str, Button]:
        world, places = self.world, {}
        for target in self.targets(origin):
            ambush = target not in world.provinces
            order = self._order("ambush" if ambush else "cross", origin, target)
            order.stands = self.ready[origin][:1]
            places[target] = button(
                f"Ambush {world.at(target)}" if ambush else world.called(target),
                self.page.edit(target=target),
                detail=self._what_is_in(target),
                owner=world.holder(target),
                refusal=refusal_of(self.page.check, order),
            )
        return places

    def _other_forces(self, chosen: str = "") -> dict[str, Button]:
        world = self.world
        waiting = RuleError("Y38", "These stands wait for a result from the table.")
        return {
            place: button(
                world.board.called(place),
                self._afresh(origin=place),
                detail=world.roster.brief(ready) + (" · hung" if place in world.hung else ""),
                owner=self.seat,
                refusal=waiting if world.locked(place) else None,
            )
            for place, ready in self.ready.items()
            if place != chosen
        }

    def _going(self, ready: list[Kind], target: str) -> list[int]:
        if (going := self.page.draft.going) is not None:
            return [index for index in range(len(ready)) if index in going]
        friendly = self.world.holder(target) == self.seat
        room = self.world.room(target) if friendly else self.world.settings.stacking
        return list(range(len(ready)))[: max(room, 1)]

    def _who_goes(self, ready: list[Kind], target: str = "") -> Block:
        going, troops = self._going(ready, target), self.world.roster.troops
        if len(ready) == 1 and going:
            return Text(f"Going: {described(ready)}.", "muted")
        # Five in a row on a small screen leave no room for icons.
        few = len(ready) < 5
        chips = [
            button(
                troops[kind].short,
                self.page.edit(going=toggled(going, index)),
                icon=troops[kind].icon if few else "",
                selected=index in going,
                key=f"stand {index + 1}",
            )
            for index, kind in enumerate(ready)
        ]
        return Choices(f"Going: {len(going)} of {len(ready)} · tap to change", chips, 4 if few else 5)

    def _order(
        self,
        do: Literal["cross", "go on", "ambush", "step back"],
        origin: str,
        target: str,
        able: list[Kind] | None = None,
    ) -> Order:
        able = able or self.ready[origin]
        stands = [able[index] for index in self._going(able, target)]
        return Order(do=do, origin=origin, target=target, stands=stands, how=self.page.draft.how)

    def _what_is_in(self, place: str) -> str:
        return self.world.roster.brief(self.world.stands_at(place)) or "empty"

    def _sides(self, order: Order) -> list[Block]:
        world = self.world
        sides = fighters(world, self.seat, order.stands, order.target)
        return side_rows(world, world.settings, (self.seat, world.holder(order.target)), sides)

    def _prospects(self, order: Order) -> list[Block]:
        world, number = self.world, crossing_number(self.world, order)
        if order.do == "ambush":
            crossing = []
        elif border_id(setting_out(world, order), order.target) in world.roads:
            crossing = [Row("Crossing", "100%", "by road, with no roll", "road", rule="28")]
        else:
            detail = f"{up_to(number)} on a d10, or hung on the border" if number < 10 else "no roll"
            why = f"That counts {bonuses}." if (bonuses := crossing_bonuses(world, self.seat)) else ""
            crossing = [Row("Crossing", f"{number}0%", detail, "dice", rule="3", why=why)]
        if order.stands and world.is_defended(order.target, self.seat):
            return [forecast(world, self.seat, order), *crossing, *self._sides(order), self._ways_to_fight()]
        return [*crossing]

    def _ways_to_fight(self) -> Block:
        """A second tap on the way that is chosen goes back to the dice."""
        how = self.page.draft.how
        table, typed = (self.page.edit(how=None if way == how else way) for way in ("table", "typed"))
        return without_the_dice(table, typed, None if how == "dice" else how)
