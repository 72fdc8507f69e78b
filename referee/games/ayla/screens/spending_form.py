"""The screen for spending: tap a province, then tap what to raise there."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Literal, get_args

from referee.engine.blocks import Block, Button, Row, Text
from referee.engine.errors import Refusal, RuleError, refusal_of
from referee.engine.forms import Form
from referee.engine.scene import Scene, border_ends
from referee.engine.settled import shared
from referee.engine.words import counted, percent, sentence
from referee.games.ayla.rules.budget import Budget, recruiting_grounds, road_sites
from referee.games.ayla.rules.spending import Spend
from referee.games.ayla.rules.standings import needs
from referee.games.ayla.rules.stands import Kind, described, less, tally
from referee.games.ayla.rules.unrest import rise_chance
from referee.games.ayla.screens.panels import tokens
from referee.games.ayla.screens.view import scene_of
from referee.games.ayla.settings import WORST_UNREST
from referee.games.ayla.world import AylaWorld
from referee.kit.inputs import pick_one, pick_place, toggled
from referee.kit.page import DraftModel, Page, button

Tab = Literal["Troops", "Roads", "Intrigue", "Disband"]


class SpendingDraft(DraftModel):
    budget: Budget = Budget()
    page: Tab = "Troops"
    at: str = ""


@Spend.add_form
def spending_form(step: Spend, world: AylaWorld, page: Page[Budget, SpendingDraft]) -> Form:
    return _Sheet(world, step.points, page).form()


@Spend.add_receipt
def spending_receipt(step: Spend, world: AylaWorld, seat: str, budget: Budget) -> Form:
    settings, called = world.settings, world.board.called
    rows: list[Block] = [
        Row(called(place), str(world.roster.worth(stands)), described(stands), world.roster.icon[stands[0]])
        for place, stands in budget.recruits.items()
        if stands
    ]
    rows += [
        Row(called(at), "", f"disband {described(gone)}", "cross") for at, gone in budget.disband.items()
    ]
    rows += [Row(called(road), str(settings.road_price), "a road", "road") for road in budget.roads]
    if budget.bands:
        rows.append(Row("Outlaws", str(budget.bands * settings.band_price), icon="outlaw"))
    if budget.gift:
        rows.append(Row("Peacekeeping", str(budget.gift), icon="peace"))
    left = world.realms[seat].gold + (step.points or 0) - budget.cost(settings)
    rows.append(Row("Kept in the treasury", str(left), icon="gold"))
    return Form("Locked in.", rows, scene=_planned(world, seat, budget))


def _after(world: AylaWorld, budget: Budget, place: str) -> list[Kind]:
    return less(world.stands_at(place), budget.disband.get(place, [])) + budget.recruits.get(place, [])


def _planned(world: AylaWorld, seat: str, budget: Budget) -> Scene:
    if not (budget.recruits or budget.disband or budget.roads):
        return shared(scene_of, world)
    scene = scene_of(world)
    for place in [*budget.recruits, *budget.disband]:
        if place in world.provinces and world.holder(place) == seat:
            recruits = budget.recruits.get(place, [])
            scene.spots[place].tokens = tokens(world, seat, _after(world, budget, place), recruits)
    scene.roads += map(border_ends, budget.roads)
    return scene


class _Sheet:
    def __init__(self, world: AylaWorld, points: int | None, page: Page[Budget, SpendingDraft]) -> None:
        self.world, self.settings, self.points = world, world.settings, points
        self.page, self.seat, self.budget = page, page.key, page.draft.budget
        # The club may have dropped a kind since it was put on the list.
        for stands in self.budget.recruits.values():
            stands[:] = [kind for kind in stands if kind in world.roster.troops]
        # Whoever types in a paper slip is not its owner, and mustn't see the treasury.
        self.blind = page.on_paper and points is None and self.settings.secrets
        self.spent = self.budget.cost(self.settings)
        self.left = (world.realms[self.seat].gold if points is None else points) - self.spent

    def form(self) -> Form:
        page, head = self.page, [self._purse()]
        tab = page.draft.page if self.points is None else "Troops"
        tabs = {
            "Troops": self._troops,
            "Roads": self._roads,
            "Intrigue": self._intrigue,
            "Disband": self._disband,
        }
        form = tabs[tab]()
        if self.points is None:
            head.append(pick_one("", get_args(Tab), tab, page.sets("page", at=None), 4))
        if refusal := self._refusal(self.budget):
            head.append(Text(str(refusal), "warning", rule=refusal.rule))
        form.blocks[:0] = head
        label = "Lock in" if self.settings.secrets else "Done"
        form.actions = [page.submit(label, self.budget, icon="lock", tone="primary", refusal=refusal)]
        if self.budget != Budget():
            form.actions.append(button("Start again", page.edit(budget=None)))
        form.scene = _planned(self.world, self.seat, self.budget)
        return form

    def _purse(self) -> Block:
        if self.blind:
            return Row("Spent", f"{self.spent} gold", icon="gold")
        if self.points is not None:
            return Row(
                "Points left", str(self.left), "What you don't spend becomes gold.", "gold", rule="Y20"
            )
        realm = self.world.realms[self.seat]
        detail = f"Income {realm.income}."
        if goal := needs(self.world, self.seat):
            detail += f" {goal.rank} needs {goal.gold}."
        why = f"{realm.gold} − {self.spent} spent"
        return Row("Gold left", str(self.left), detail, "gold", rule="Y18", why=why)

    def _refusal(self, budget: Budget) -> Refusal | None:
        refusal = refusal_of(self.page.check, budget)
        return None if refusal and self.blind and refusal.rule == "30" else refusal

    def _with(self, **changes: Any) -> Budget:
        return self.budget.model_copy(update=changes)

    def _with_stands(self, field: str, at: str, kind: Kind, count: int) -> Budget:
        """With so many of a kind among the recruits, or the disbanded, of a place."""
        lists: dict[str, list[Kind]] = getattr(self.budget, field)
        others = [other for other in lists.get(at, []) if other != kind]
        changed = lists | {at: sorted(others + [kind] * count)}
        return self._with(**{field: {place: stands for place, stands in changed.items() if stands}})

    def _change(self, label: str, budget: Budget, *, adds: bool) -> Button:
        """Taking something off is always allowed."""
        return button(label, self.page.edit(budget=budget), refusal=self._refusal(budget) if adds else None)

    def _steps(self, count: int, having: Callable[[int], Budget], steps: dict[str, int]) -> list[Button]:
        """Unlike a plain stepper's, each is dimmed by whichever rule would forbid it."""
        buttons = [
            self._change(label, having(max(count + by, 0)), adds=by > 0) for label, by in steps.items()
        ]
        if not count:
            buttons[0].refusal = RuleError("30", "There is none of that on your list to take off.")
        return buttons

    def _pick(self, places: Sequence[str]) -> tuple[str, dict[str, Button]]:
        world, at = self.world, self.page.draft.at
        if at not in places:
            at = next((place for place in places if world.room(place) > 0), places[0])
        buttons = pick_place(world.board, places, self.page.sets("at"))
        for place, one in buttons.items():
            one.detail = world.roster.brief(_after(world, self.budget, place)) or "empty"
            one.selected = place == at
        return at, buttons

    def _troops(self) -> Form:
        world = self.world
        grounds = recruiting_grounds(world, self.seat) or world.held(self.seat)
        if not grounds:
            return Form("You hold no province to recruit in.", rule="Y13")
        at, places = self._pick(grounds)
        room = self.settings.stacking - len(_after(world, self.budget, at))
        rows: list[Block] = []
        for kind, troop in world.roster.troops.items():
            count = self.budget.recruits.get(at, []).count(kind)
            most = max(room if self.blind else min(room, self.left // troop.price), 1)
            having = partial(self._with_stands, "recruits", at, kind)
            buttons = self._steps(count, having, {"−": -1, "+": 1, "All": most})
            lasts = (
                f"takes {counted(world.roster.steps[kind], 'hit')}{'' if troop.moves else ' · never moves'}"
            )
            detail = f"{troop.price} gold · {counted(troop.dice, 'die', 'dice')} · {lasts}"
            rows.append(Row(sentence(kind), str(count or ""), detail, troop.icon, buttons=buttons))
        prompt = f"Raise troops in {world.called(at)}: {f'room for {room}' if room > 0 else 'it is full'}."
        rule = "30 17 Y13" if self.points is None else "21 Y13 Y20"
        return Form(prompt, rows, rule=rule, places=places, chosen=[at])

    def _roads(self) -> Form:
        world, settings, planned = self.world, self.settings, self.budget.roads
        places = {}
        for border in road_sites(world, self.seat) + planned:
            budget = self._with(roads=toggled(planned, border))
            places[border] = self._change(world.board.called(border), budget, adds=border not in planned)
            places[border].selected, places[border].icon = border in planned, "road"
        text = f"A road costs {settings.road_price}. Anybody crosses it without a roll."
        if settings.road_tolls:
            text += f" Up to {settings.most_tolls} of yours pay {settings.toll} a turn each."
        prompt = (
            "Tap a border to build a road across it." if places else "A road needs two provinces of yours."
        )
        return Form(prompt, [Text(text, "muted", rule="28")], rule="28 Y8", places=places, chosen=planned)

    def _intrigue(self) -> Form:
        settings, budget, level = self.settings, self.budget, self.world.unrest
        bands = self._steps(budget.bands, lambda bands: self._with(bands=bands), {"−": -1, "+": 1})
        gifts = self._steps(budget.gift, lambda gift: self._with(gift=gift), {"−": -5, "+5": 5, "+10": 10})
        lands = "They land at random, perhaps on you."
        if settings.guided_outlaws:
            lands = f"You pick one of {settings.outlaw_cards} kingdoms, and get {settings.loot} a turn"
            lands += " while they hold a rival's land."
        rises = percent(rise_chance(settings, budget.gift))
        outlook = f"Unrest is at {level}. If nobody else gives, the chance that it rises is {rises}."
        if level == WORST_UNREST:
            outlook = f"Unrest drops to {settings.unrest_after_worst} this turn, whatever is given."
        if settings.gifts_calm_troops:
            outlook += (
                f" A gift of {settings.calming_gift} lowers your own desertion level by {settings.calming}."
            )
        blocks: list[Block] = [
            Row("Outlaws", str(budget.bands), f"{settings.band_price} gold a band", "outlaw", buttons=bands),
            Text(f"{described(settings.force(settings.band))}. {lands}", "muted", rule="24"),
            Row("Peacekeeping", str(budget.gift), "gold given", "peace", buttons=gifts),
            Text(outlook, "muted", rule="27"),
        ]
        return Form("Pay for outlaws, or for peace.", blocks, rule="23 24 27 Y23")

    def _disband(self) -> Form:
        world, forces = self.world, self.world.forces(self.seat)
        if not forces:
            return Form("You have no stands to disband.", rule="Y13")
        at, places = self._pick(list(forces))
        rows: list[Block] = []
        for kind, count in tally(forces[at]):
            gone = self.budget.disband.get(at, []).count(kind)
            buttons = self._steps(gone, partial(self._with_stands, "disband", at, kind), {"−": -1, "+": 1})
            rows.append(
                Row(sentence(kind), f"{gone} of {count}", icon=world.roster.icon[kind], buttons=buttons)
            )
        prompt = f"Disband stands {world.at(at)}, with no refund."
        return Form(prompt, rows, rule="Y13", places=places, chosen=[at])
