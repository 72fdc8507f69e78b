"""The screen for spending: tap a province, then tap what to raise there."""

from typing import Any

from pydantic import ValidationError

from referee.engine.blocks import Block, Button, Choices, Draft, Row, Text
from referee.engine.errors import Refusal, RuleError, refusal_of
from referee.engine.forms import Form
from referee.engine.scene import Scene
from referee.engine.settled import shared
from referee.engine.words import counted, percent
from referee.games.ayla.rules.budget import Budget, check_budget, recruiting_grounds, road_sites
from referee.games.ayla.rules.standings import needs
from referee.games.ayla.rules.stands import ICONS, KINDS, PIKES, STEPS, Kind, brief, described, less
from referee.games.ayla.rules.unrest import rise_chance
from referee.games.ayla.screens.panels import tokens
from referee.games.ayla.screens.view import scene_of
from referee.games.ayla.settings import WORST_UNREST
from referee.games.ayla.world import AylaWorld

_PAGES = ("Troops", "Roads", "Intrigue", "Disband")


def spending_form(world: AylaWorld, seat: str, points: int | None, draft: Draft) -> Form:
    return _Sheet(world, seat, points, draft).form()


def receipt_form(world: AylaWorld, seat: str, points: int | None, budget: Budget) -> Form:
    settings = world.settings
    rows: list[Block] = [
        Row(world.called(place), str(settings.worth(stands)), described(stands), ICONS[stands[0]])
        for place, stands in budget.recruits.items()
        if stands
    ]
    rows += [
        Row(world.board.called(p), "", f"disband {described(s)}", "cross") for p, s in budget.disband.items()
    ]
    rows += [
        Row(world.board.called(road), str(settings.road_price), "a road", "road") for road in budget.roads
    ]
    if budget.bands:
        rows.append(Row("Outlaws", str(budget.bands * settings.band_price), icon="outlaw"))
    if budget.gift:
        rows.append(Row("Peacekeeping", str(budget.gift), icon="peace"))
    left = world.realms[seat].gold + (points or 0) - budget.cost(settings)
    rows.append(Row("Kept in the treasury", str(left), icon="gold"))
    return Form("Locked in.", rows, scene=_planned(world, seat, budget))


def _planned(world: AylaWorld, seat: str, budget: Budget) -> Scene:
    if not (budget.recruits or budget.disband or budget.roads):
        return shared(scene_of, world)
    scene = scene_of(world)
    for place in [*budget.recruits, *budget.disband]:
        if place in world.provinces and world.holder(place) == seat:
            recruits = budget.recruits.get(place, [])
            kept = less(world.stands_at(place), budget.disband.get(place, []))
            scene.spots[place].tokens = tokens(seat, kept + recruits, recruits)
    scene.roads += [(road.partition("|")[0], road.partition("|")[2]) for road in budget.roads]
    return scene


class _Sheet:
    def __init__(self, world: AylaWorld, seat: str, points: int | None, draft: Draft) -> None:
        self.world, self.seat, self.points, self.draft = world, seat, points, draft
        self.settings = world.settings
        # Whoever types in a paper slip is not its owner, and mustn't see the treasury.
        self.blind = bool(draft.get("paper")) and points is None and self.settings.secrets
        try:
            self.budget = Budget.model_validate(draft.get("budget", {}))
        except ValidationError:
            self.budget = Budget()
        self.funds = world.realms[seat].gold if points is None else points
        self.left = self.funds - self.budget.cost(self.settings)

    def form(self) -> Form:
        page = self.draft.get("page") if self.points is None else None
        form = {"Roads": self._roads, "Intrigue": self._intrigue, "Disband": self._disband}.get(
            str(page), self._troops
        )()
        head = [self._purse()]
        if self.points is None:
            tabs = [
                Button(name, {"page": name, "at": None}, selected=name == (page or "Troops"))
                for name in _PAGES
            ]
            head.append(Choices("", tabs, 4))
        refusal = self._refusal(self.budget)
        if refusal:
            head.append(Text(str(refusal), "warning", rule=refusal.rule))
        form.blocks[:0] = head
        label = "Lock in" if self.settings.secrets else "Done"
        form.actions = [Button(label, answer=self.budget, icon="lock", tone="primary", refusal=refusal)]
        if self.budget != Budget():
            form.actions.append(Button("Start again", {"budget": None}))
        form.scene = _planned(self.world, self.seat, self.budget)
        return form

    def _purse(self) -> Block:
        spent = self.funds - self.left
        if self.blind:
            return Row("Spent", f"{spent} gold", icon="gold")
        if self.points is not None:
            return Row(
                "Points left", str(self.left), "What you don't spend becomes gold.", "gold", rule="Y20"
            )
        realm = self.world.realms[self.seat]
        detail = f"Income {realm.income}."
        if goal := needs(self.world, self.seat):
            detail += f" {goal.rank} needs {goal.gold}."
        return Row(
            "Gold left", str(self.left), detail, "gold", rule="Y18", why=f"{self.funds} − {spent} spent"
        )

    def _refusal(self, budget: Budget) -> Refusal | None:
        refusal = refusal_of(check_budget, self.world, self.seat, budget, self.points)
        return None if refusal and self.blind and refusal.rule == "30" else refusal

    def _change(self, label: str, *, adds: bool = True, **changes: Any) -> Button:
        """A button that changes the budget. Taking something off is always allowed."""
        budget = self.budget.model_copy(update=changes)
        edit = {"budget": budget.model_dump(exclude_defaults=True)}
        return Button(label, edit, refusal=self._refusal(budget) if adds else None)

    def _fewer(self, any_left: object, **changes: Any) -> Button:
        button = self._change("−", adds=False, **changes)
        if not any_left:
            button.refusal = RuleError("30", "There is none of that on your list to take off.")
        return button

    def _pick(self, places: list[str]) -> tuple[str, dict[str, Button]]:
        world = self.world
        usual = next((place for place in places if world.room(place) > 0), places[0])
        at = self.draft["at"] if self.draft.get("at") in places else usual
        buttons = {
            place: Button(
                world.board.called(place),
                {"at": place},
                detail=brief(self._after(place)) or "empty",
                selected=place == at,
            )
            for place in places
        }
        return at, buttons

    def _after(self, place: str) -> list[Kind]:
        kept = less(self.world.stands_at(place), self.budget.disband.get(place, []))
        return kept + self.budget.recruits.get(place, [])

    def _troops(self) -> Form:
        world, settings = self.world, self.settings
        grounds = recruiting_grounds(world, self.seat) or world.held(self.seat)
        if not grounds:
            return Form("You hold no province to recruit in.", rule="Y13")
        at, places = self._pick(grounds)
        bought, room = self.budget.recruits.get(at, []), settings.stacking - len(self._after(at))
        rows: list[Block] = []
        for kind in KINDS:
            price = settings.prices[kind]
            most = max(room if self.blind else min(room, self.left // price), 1)
            buttons = [
                self._fewer(kind in bought, recruits=_with(self.budget.recruits, at, less(bought, [kind]))),
                self._change("+", recruits=_with(self.budget.recruits, at, [*bought, kind])),
                self._change("All", recruits=_with(self.budget.recruits, at, bought + [kind] * most)),
            ]
            dice = counted(settings.dice[kind], "die", "dice")
            lasts = f"takes {counted(STEPS[kind], 'hit')}"
            detail = f"{price} gold · {dice} · {lasts}{' · never moves' if kind == PIKES else ''}"
            rows.append(
                Row(kind.capitalize(), str(bought.count(kind) or ""), detail, ICONS[kind], buttons=buttons)
            )
        prompt = f"Raise troops in {world.called(at)}: {f'room for {room}' if room > 0 else 'it is full'}."
        rule = "30 17 Y13" if self.points is None else "21 Y13 Y20"
        return Form(prompt, rows, rule=rule, places=places, chosen=[at])

    def _roads(self) -> Form:
        world, settings, planned = self.world, self.settings, self.budget.roads
        places = {}
        for border in dict.fromkeys(road_sites(world, self.seat) + planned):
            roads = [road for road in planned if road != border] if border in planned else [*planned, border]
            places[border] = self._change(world.board.called(border), adds=border not in planned, roads=roads)
            places[border].selected, places[border].icon = border in planned, "road"
        text = f"A road costs {settings.road_price}. Anybody crosses it without a roll."
        if settings.road_tolls:
            text += f" Up to {settings.most_tolls} of yours pay {settings.toll} a turn each."
        prompt = (
            "Tap a border to build a road across it." if places else "A road needs two provinces of yours."
        )
        return Form(
            prompt, [Text(text, "muted", rule="28")], rule="28 Y8", places=places, chosen=list(planned)
        )

    def _intrigue(self) -> Form:
        world, settings, budget = self.world, self.settings, self.budget
        bands = [
            self._fewer(budget.bands, bands=max(budget.bands - 1, 0)),
            self._change("+", bands=budget.bands + 1),
        ]
        lands = "They land at random, perhaps on you."
        if settings.guided_outlaws:
            lands = f"You pick one of {settings.outlaw_cards} kingdoms, and get {settings.loot} a turn"
            lands += " while they hold a rival's land."
        gifts = [self._fewer(budget.gift, gift=max(budget.gift - 5, 0))]
        gifts += [self._change(f"+{more}", gift=budget.gift + more) for more in (5, 10)]
        if world.unrest == WORST_UNREST:
            outlook = f"Unrest drops to {settings.unrest_after_worst} this turn, whatever is given."
        else:
            rises = percent(rise_chance(settings, budget.gift))
            outlook = (
                f"Unrest is at {world.unrest}. If nobody else gives, the chance that it rises is {rises}."
            )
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
        world, disband = self.world, self.budget.disband
        forces = world.forces(self.seat)
        if not forces:
            return Form("You have no stands to disband.", rule="Y13")
        at, places = self._pick(list(forces))
        gone = disband.get(at, [])
        rows: list[Block] = [
            Row(
                kind.capitalize(),
                f"{gone.count(kind)} of {forces[at].count(kind)}",
                icon=ICONS[kind],
                buttons=[
                    self._fewer(kind in gone, disband=_with(disband, at, less(gone, [kind]))),
                    self._change("+", disband=_with(disband, at, [*gone, kind])),
                ],
            )
            for kind in KINDS
            if kind in forces[at]
        ]
        prompt = f"Disband stands {world.at(at)}, with no refund."
        return Form(prompt, rows, rule="Y13", places=places, chosen=[at])


def _with(lists: dict[str, list[Kind]], place: str, stands: list[Kind]) -> dict[str, list[Kind]]:
    return {key: value for key, value in (lists | {place: sorted(stands)}).items() if value}
