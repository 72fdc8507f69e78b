"""The order sheet. Its draft is trimmed on every tap, so whatever shows on it can be obeyed."""

from dataclasses import replace
from functools import partial

from pydantic import Field

from referee.engine.blocks import Block, Button, Choices, Draft, Forecast, Row, Text
from referee.engine.errors import Refusal, RuleError, refusal_of
from referee.engine.forms import Form
from referee.engine.odds import Odds
from referee.engine.scene import Arrow
from referee.engine.words import counted
from referee.engine.world import MOST_UNITS
from referee.games.concurrent.rules.cards import set_value, sets_in, symbol
from referee.games.concurrent.rules.dice import bands, die_for
from referee.games.concurrent.rules.income import income
from referee.games.concurrent.rules.odds import battle_odds
from referee.games.concurrent.rules.orders import Orders
from referee.games.concurrent.rules.sheet import (
    Attack,
    Sheet,
    check_adjacent,
    kept,
    new_units,
    spare,
    trimmed,
)
from referee.games.concurrent.screens.placing_form import (
    PlacingDraft,
    deployment_rows,
    placing_form,
    unit_stepper,
)
from referee.games.concurrent.screens.slips import read_attacks, read_deployment, read_surge
from referee.games.concurrent.screens.view import scene_of
from referee.games.concurrent.world import ConcurrentWorld, Surge
from referee.kit.inputs import To, pick_one, text, with_share
from referee.kit.page import Page

_SLIP = {
    "slip deploy": "Deploy, as in: ural 3, china 2",
    "slip attacks": "Attacks, as in: ural sib 5, peru bra 2",
    "slip surge": "Surge, as in: siberia yakutsk",
}
_MOST_NUMBERS = 12


class OrderDraft(PlacingDraft):
    sets: list[list[str]] = []
    attacks: list[Attack] = []
    surge: Surge | None = None
    origin: str = ""
    """Where the attack that is being written starts."""
    focus: tuple[str, str] | None = None
    """The two ends of the attack that is being sized."""
    surge_from: str = Field("", alias="surge from")
    notice: str = ""
    slip_deploy: str = Field("", alias="slip deploy")
    slip_attacks: str = Field("", alias="slip attacks")
    slip_surge: str = Field("", alias="slip surge")


@Orders.add_form
def order_form(step: Orders, world: ConcurrentWorld, page: Page[Sheet, OrderDraft]) -> Form:
    return _Pad(world, page).form()


@Orders.add_receipt
def order_receipt(step: Orders, world: ConcurrentWorld, seat: str, written: Sheet) -> Form:
    sheet, struck = trimmed(world, seat, written)
    blocks = [*(Text(fault, "warning", "C19") for fault in struck), *_summary(world, seat, sheet)]
    prompt = "Your orders are locked. You can change them until the reveal."
    return Form(prompt, blocks, rule="C22", arrows=_arrows(seat, sheet), scene=scene_of(world, sheet.deploy))


def _arrows(seat: str, sheet: Sheet) -> list[Arrow]:
    arrows = [Arrow(attack.origin, attack.target, seat, str(attack.units)) for attack in sheet.attacks]
    if surge := sheet.surge:
        arrows.append(Arrow(surge.origin, surge.target, seat, str(surge.units or ""), dashed=True))
    return arrows


def _attack_row(world: ConcurrentWorld, attack: Attack) -> Row:
    die = die_for(attack.units, world.settings).colour.capitalize()
    detail = f"{die} die, against {world.name(world.owner[attack.target])}'s {world.units[attack.target]}"
    return Row(world.route(attack.origin, attack.target), str(attack.units), detail, "swords")


def _summary(world: ConcurrentWorld, seat: str, sheet: Sheet) -> list[Block]:
    blocks: list[Block] = [Row("A set of cards", f"+{set_value(world)}", icon="card") for _ in sheet.sets]
    blocks += deployment_rows(world, sheet.deploy)
    blocks += [_attack_row(world, attack) for attack in sheet.attacks] or [Text("No attacks.", "muted")]
    if surge := sheet.surge:
        blocks.append(Row(world.route(surge.origin, surge.target), "", f"Surge with {surge.size}", "move"))
    return blocks


def _forecast(world: ConcurrentWorld, columns: list[int], garrison: int) -> Odds:
    odds = battle_odds(world.settings, columns, garrison)
    ours = f"Your {len(columns)} columns together, against" if len(columns) > 1 else "Against"
    return replace(odds, policy=f"{ours} the garrison as it is now. Their orders may change it.")


class _Pad:
    """One player's sheet as it stands, and the form for the part of it that they are on."""

    def __init__(self, world: ConcurrentWorld, page: Page[Sheet, OrderDraft]) -> None:
        self.world, self.page, self.seat = world, page, page.key
        self.draft = draft = page.draft
        self.paper = page.on_paper
        self.typing = self.paper and draft.tab == "Type"
        self.unreadable: Refusal | None = None
        self.written = Sheet(
            sets=draft.sets, deploy=draft.deploy, attacks=draft.attacks, surge=draft.surge, paper=self.paper
        )
        if self.typing:
            self.unreadable = refusal_of(self._read_slip)
        self.sheet, self.struck = trimmed(world, self.seat, self.written)
        self.units = new_units(world, self.seat, self.sheet.sets)
        self.left = self.units - sum(self.sheet.deploy.values())

    def _read_slip(self) -> None:
        world, draft, written = self.world, self.draft, self.written
        written.deploy = read_deployment(world, self.seat, draft.slip_deploy) or written.deploy
        written.attacks = read_attacks(world, self.seat, draft.slip_attacks) or written.attacks
        written.surge = read_surge(world, written.attacks, draft.slip_surge) or written.surge

    def _afresh(self, **changes: object) -> Draft:
        """An edit that also lets go of whatever was chosen on the map."""
        nothing_chosen = self.page.edit(origin=None, focus=None, surge_from=None, notice=None)
        return nothing_chosen | self.page.edit(**changes)

    def form(self) -> Form:
        pages = {"Deploy": self._deploying, "Attack": self._attacking, "Surge": self._surging}
        if self.paper:
            pages["Type"] = self._typing
        tab = self.draft.tab
        if tab not in pages:
            tab = "Deploy" if self.left else "Attack"
        form = pages[tab]()
        # Below the steppers, which would otherwise move under a finger as a warning came and went.
        at = len(form.blocks) if tab == "Deploy" else 0
        form.blocks[at:at] = [] if self.typing else self._warnings()
        form.blocks.insert(0, self._tabs(list(pages), tab))
        form.arrows, form.scene = _arrows(self.seat, self.sheet), scene_of(self.world, self.sheet.deploy)
        form.actions.append(self._lock())
        return form

    def _warnings(self) -> list[Block]:
        """What the sheet has lost by a change to another part of it, or by a correction."""
        return [Text(fault, "warning", "6") for fault in (*self.struck, self.draft.notice) if fault]

    def _tabs(self, names: list[str], current: str) -> Choices:
        sheet = self.sheet
        details = {
            "Deploy": f"{self.left} left" if self.left else f"{self.units} placed",
            "Attack": f"{len(sheet.attacks)} ordered" if sheet.attacks else "none",
            "Surge": "ordered" if sheet.surge else "none",
        }
        if cut := sum(attack not in sheet.attacks for attack in self.written.attacks):
            details["Attack"] = f"{cut} cut"
        tabs = []
        for name in names:
            tab = Button(name, self._afresh(tab=name), detail=details.get(name, "the slip"), key=name)
            tab.selected = name == current
            if self.typing and not tab.selected:
                # What was typed becomes the sheet, so that it can be touched up on the map.
                typed = sheet.model_dump(exclude={"paper"})
                tab.edit = self._afresh(tab=name, **typed) | dict.fromkeys(_SLIP)
                tab.refusal = self.unreadable
            tabs.append(tab)
        return Choices("", tabs, len(tabs))

    def _lock(self) -> Button:
        label = "Lock orders" if self.sheet.attacks or self.left or self.typing else "Lock, no attacks"
        answer = self.written if self.typing else self.sheet
        lock = self.page.submit(label, answer, {}, icon="lock", tone="primary", key="Lock")
        lock.refusal = self.unreadable
        if self.left and not self.paper:
            lock.refusal = RuleError("5", f"You still have {counted(self.left, 'unit')} to place.")
        return lock

    def _deploying(self) -> Form:
        form = placing_form(self.world, self.page, self.sheet.deploy, self.units, "5")
        # The prompt has the sum already, so on a small screen its working gives way to the chips.
        (chips, *placed), (earned, *cards) = form.blocks, self._purse()
        form.blocks = [*cards, chips, earned, *placed]
        return form

    def _purse(self) -> list[Block]:
        """Where the new units come from, with the sets that can be traded for more."""
        world, sets, value = self.world, self.sheet.sets, set_value(self.world)
        why = income(world, self.seat).why + (f" Cards +{value * len(sets)}." if sets else "")
        blocks: list[Block] = [Row("New units", str(self.units), why, "infantry", rule="C4", why=why)]
        for index, cards in enumerate(sets):
            rest = sets[:index] + sets[index + 1 :]
            keep = Button("Keep", self.page.edit(sets=rest))
            if len(kept(world, self.seat, rest)) >= world.settings.must_trade_at:
                cause = f"With {world.settings.must_trade_at} cards or more you must trade a set."
                keep.refusal = RuleError("C5", cause)
            buttons = [keep]
            choices = list(sets_in(world, kept(world, self.seat, rest)).values())
            if len(choices) > 1:
                after = choices[(choices.index(cards) + 1) % len(choices) if cards in choices else 0]
                swapped = [*sets[:index], after, *sets[index + 1 :]]
                buttons.append(Button("Other set", self.page.edit(sets=swapped)))
            symbols = ", ".join(symbol(world, card) for card in cards).capitalize()
            blocks.append(Row("Trading a set", f"+{value}", symbols, "card", buttons=buttons))
        offers = [
            Button(f"Trade {name}", self.page.edit(sets=[*sets, cards]), detail=f"+{value}", icon="card")
            for name, cards in sets_in(world, kept(world, self.seat, sets)).items()
        ]
        return [*blocks, Choices("", offers, 1)] if offers else blocks

    def _attacks_with(self, origin: str, target: str, units: int, *others: Attack) -> Draft:
        """The edit that sets one column's size, or with 0 strikes it out. `others` change with it."""
        sizes = {(attack.origin, attack.target): attack.units for attack in (*self.sheet.attacks, *others)}
        sizes = with_share(sizes, (origin, target), units)
        attacks = [{"origin": a, "target": b, "units": n} for (a, b), n in sizes.items()]
        edit = self._afresh(attacks=attacks, focus=(origin, target) if units else None)
        if (surge := self.sheet.surge) is None:
            edit |= self.page.edit(surge=None)
        elif all(place != surge.origin for _, place in sizes):
            notice = "The surge is cancelled with the attack that it went on from."
            edit |= self.page.edit(surge=None, notice=notice)
        return edit

    def _attacking(self) -> Form:
        world, sheet = self.world, self.sheet
        starts = {place: self._start(place) for place in sorted(world.held(self.seat), key=world.called)}
        origin = self.draft.origin
        if origin in starts and not starts[origin].refusal:
            return self._aiming(origin, starts)
        prompt = "Attack from another country, or lock." if sheet.attacks else "Tap a country to attack from."
        if all(start.refusal for start in starts.values()):
            prompt = "None of your countries can attack."
        form = Form(prompt, rule="6 C6", places=starts)
        focus = next((a for a in sheet.attacks if (a.origin, a.target) == self.draft.focus), None)
        if focus:
            form.blocks += self._sizing(focus)
            # A phone closes in on what is chosen, which must not hide the next country to attack from.
            near = world.neighbours(focus.target)
            if all(start.refusal or place in near for place, start in starts.items()):
                form.chosen = [focus.target]
            if near and not sheet.surge:
                onward = self._afresh(tab="Surge", surge_from=focus.target)
                form.actions.append(Button("Surge on", onward, icon="move"))
        for attack in sheet.attacks:
            if attack is not focus:
                row = _attack_row(world, attack)
                row.buttons = [Button("Change", self.page.edit(focus=(attack.origin, attack.target)))]
                form.blocks.append(row)
        return form

    def _start(self, place: str) -> Button:
        world, here = self.world, self.world.called(place)
        detail = f"{spare(world, self.sheet, place)} to spare"
        button = Button(here, self.page.edit(origin=place, focus=None), detail=detail, owner=self.seat)
        if not world.targets(place):
            button.refusal = RuleError("6", f"{here} has no enemy next to it.")
        elif world.units[place] + self.sheet.deploy.get(place, 0) < 2:
            button.refusal = RuleError("6", f"{here} has only 1 unit, which must stay at home.")
        return button

    def _aiming(self, origin: str, starts: dict[str, Button]) -> Form:
        world = self.world
        form = Form(f"From {world.called(origin)}, tap the country to attack.", rule="6 C6", chosen=[origin])
        form.blocks.append(Row(world.called(origin), starts[origin].detail, owner=self.seat))
        form.places = {target: self._aim(origin, target) for target in world.targets(origin)}
        form.places |= starts
        form.places[origin].edit = self.page.edit(origin=None)
        self._refuse_the_rest(form, origin, "6")
        form.actions.append(Button("Back", self.page.edit(origin=None)))
        return form

    def _place(self, place: str, edit: Draft) -> Button:
        world = self.world
        return Button(world.called(place), edit, detail=str(world.units[place]), owner=world.owner[place])

    def _refuse_the_rest(self, form: Form, origin: str, rule: str) -> None:
        """A tap on a country that is out of reach says why."""
        world = self.world
        for place in world.owner:
            if place not in form.places and (error := refusal_of(check_adjacent, world, origin, place, rule)):
                form.places[place] = Button(world.called(place), {}, refusal=error)

    def _aim(self, origin: str, target: str) -> Button:
        """Everything that can be spared goes. With nothing left, the biggest column is split in two."""
        attacks, free = self.sheet.attacks, spare(self.world, self.sheet, origin)
        leaving = [attack for attack in attacks if attack.origin == origin]
        if ordered := next((attack for attack in leaving if attack.target == target), None):
            return self._place(target, self._attacks_with(origin, target, ordered.units))
        if free:
            return self._place(target, self._attacks_with(origin, target, free))
        biggest = max(leaving, key=lambda attack: attack.units)
        half = biggest.units // 2
        if not half or self.paper:
            cause = f"{self.world.called(origin)} has no more to spare: 1 must stay at home."
            return replace(self._place(target, {}), refusal=RuleError("6", cause))
        halved = biggest.model_copy(update={"units": biggest.units - half})
        route = self.world.route(origin, biggest.target)
        notice = f"{route} is cut from {biggest.units} to {halved.units}, to make this attack."
        edit = self._attacks_with(origin, target, half, halved)
        return self._place(target, edit | self.page.edit(notice=notice))

    def _sizing(self, attack: Attack) -> list[Block]:
        world, most = self.world, attack.units + spare(self.world, self.sheet, attack.origin)
        sized = partial(self._attacks_with, attack.origin, attack.target)
        row = _attack_row(world, attack)
        row.buttons = [Button("Cancel", sized(0), tone="danger")]
        blocks: list[Block] = [row]
        if most > 1:
            label = f"Send, leaving {most - attack.units + 1} at home"
            numbers = self._numbers(label, attack.units, most, sized)
            for one in numbers.buttons:
                one.key = "" if one.counts else f"Send {one.label}"
            blocks.append(numbers)
        together = [other.units for other in self.sheet.attacks if other.target == attack.target]
        odds = partial(_forecast, world, together, world.units[attack.target])
        return [*blocks, Forecast(self.seat, world.owner[attack.target], odds)]

    def _numbers(self, label: str, chosen: int | None, most: int, to: To[int]) -> Choices:
        """Every number that fits, or else a stepper and a few: all, half, and where each die begins."""
        if most <= _MOST_NUMBERS:
            return pick_one(label, range(1, most + 1), chosen, to, 6)
        dice = bands(self.world.settings).values()
        useful = dict.fromkeys([most, most // 2, *dice, most * 3 // 4, most // 4, most - 2, *range(2, 12)])
        offered = [n for n in useful if n <= most][: _MOST_NUMBERS - 2]
        numbers = pick_one(label, sorted(offered), chosen, to, 6)
        numbers.buttons += unit_stepper(chosen or most, to, 1, most)
        return numbers

    def _surging(self) -> Form:
        world, surge = self.world, self.sheet.surge
        targets = [t for t in dict.fromkeys(a.target for a in self.sheet.attacks) if world.neighbours(t)]
        form = Form("Tap the attack that your surge goes on from.", rule="7 C14 C15 C16")
        origin = targets[0] if len(targets) == 1 and not surge else self.draft.surge_from
        if origin in targets:
            form.prompt, form.chosen = f"If you take {world.called(origin)}, where next?", [origin]
            for target in world.neighbours(origin):
                aimed = self.page.edit(surge=Surge(origin=origin, target=target), surge_from=None)
                form.places[target] = self._place(target, aimed)
            self._refuse_the_rest(form, origin, "C14")
            form.actions.append(Button("Back", self._afresh(tab=None)))
        elif surge:
            form.prompt, form.chosen = "Your surge is ordered.", [surge.origin, surge.target]
            form.blocks += self._capping(surge)
            form.actions.append(Button("More attacks", self.page.edit(tab="Attack"), icon="swords"))
            return form
        elif targets:
            form.places = {t: self._place(t, self.page.edit(surge_from=t)) for t in targets}
        else:
            form.prompt = "Order an attack first."
        hint = "Once the other battles are over, the winners of one attack can go on to a second country."
        form.blocks.append(Text(hint, "muted", "7"))
        return form

    def _capping(self, surge: Surge) -> list[Block]:
        def capped(units: int | None) -> Draft:
            return self.page.edit(surge=surge.model_copy(update={"units": units}))

        world = self.world
        most = min(MOST_UNITS, sum(a.units for a in self.sheet.attacks if a.target == surge.origin) - 1)
        held = f"{world.name(world.owner[surge.target])} has {world.units[surge.target]} there now"
        row = Row(world.route(surge.origin, surge.target), str(surge.units or ""), held, "move")
        row.buttons = [Button("Cancel", self.page.edit(surge=None, tab=None), tone="danger")]
        everybody = Button("All but 1 go on", capped(None), selected=surge.units is None)
        blocks: list[Block] = [row, Choices("", [everybody], 1)]
        if most < 1:
            return [*blocks, Text("It will lapse: a column of 1 has nobody to send on.", "warning", "C15")]
        return [*blocks, self._numbers("Or at most", surge.units, most, capped)]

    def _typing(self) -> Form:
        blocks: list[Block] = [*self._purse(), *(text(name, label) for name, label in _SLIP.items())]
        blocks.append(Text("The first few letters of a name will do, or its initials.", "muted"))
        faults = [str(self.unreadable)] if self.unreadable else self.struck
        blocks += [Text(fault, "warning", "C19") for fault in faults]
        if self.sheet.deploy or self.sheet.attacks:
            blocks += _summary(self.world, self.seat, self.sheet)
        return Form("Type the slip just as it is written.", blocks, [Button("Check", {})], "C19")
