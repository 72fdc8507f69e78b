"""The order sheet. Its draft is trimmed on every tap, so whatever shows on it can be obeyed."""

from dataclasses import replace
from functools import partial

from referee.engine.blocks import Block, Button, Choices, Draft, Field, Forecast, Row, Text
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
from referee.games.concurrent.rules.sheet import (
    Attack,
    Sheet,
    check_adjacent,
    kept,
    new_units,
    spare,
    trimmed,
)
from referee.games.concurrent.screens.controls import stepper
from referee.games.concurrent.screens.placing_form import deployment_rows, placing_form
from referee.games.concurrent.screens.slips import read_attacks, read_deployment, read_surge
from referee.games.concurrent.screens.view import scene_of
from referee.games.concurrent.world import ConcurrentWorld

_SLIP = {
    "slip deploy": "Deploy, as in: ural 3, china 2",
    "slip attacks": "Attacks, as in: ural sib 5, peru bra 2",
    "slip surge": "Surge, as in: siberia yakutsk",
}
_NOTHING_CHOSEN: Draft = {"origin": None, "focus": None, "surge from": None, "notice": None}
_MOST_NUMBERS = 12


def order_form(world: ConcurrentWorld, seat: str, draft: Draft) -> Form:
    return _Pad(world, seat, draft).form()


def order_receipt(world: ConcurrentWorld, seat: str, written: Sheet) -> Form:
    sheet, struck = trimmed(world, seat, written)
    blocks = [*(Text(fault, "warning", "C19") for fault in struck), *_summary(world, seat, sheet)]
    prompt = "Your orders are locked. You can change them until the reveal."
    return Form(prompt, blocks, rule="C22", arrows=_arrows(seat, sheet), scene=scene_of(world, sheet.deploy))


def _arrows(seat: str, sheet: Sheet) -> list[Arrow]:
    arrows = [Arrow(attack.origin, attack.target, seat, str(attack.units)) for attack in sheet.attacks]
    if surge := sheet.surge:
        arrows.append(Arrow(surge.origin, surge.target, seat, str(surge.units or ""), dashed=True))
    return arrows


def _route(world: ConcurrentWorld, origin: str, target: str) -> str:
    return f"{world.called(origin)} to {world.called(target)}"


def _attack_row(world: ConcurrentWorld, attack: Attack) -> Row:
    die = die_for(attack.units, world.settings).colour.capitalize()
    detail = f"{die} die, against {world.name(world.owner[attack.target])}'s {world.units[attack.target]}"
    return Row(_route(world, attack.origin, attack.target), str(attack.units), detail, "swords")


def _summary(world: ConcurrentWorld, seat: str, sheet: Sheet) -> list[Block]:
    blocks: list[Block] = [Row("A set of cards", f"+{set_value(world)}", icon="card") for _ in sheet.sets]
    blocks += deployment_rows(world, sheet.deploy)
    blocks += [_attack_row(world, attack) for attack in sheet.attacks] or [Text("No attacks.", "muted")]
    if surge := sheet.surge:
        most = f"up to {surge.units}" if surge.units else "all but 1"
        blocks.append(Row(_route(world, surge.origin, surge.target), "", f"Surge with {most}", "move"))
    return blocks


def _forecast(world: ConcurrentWorld, columns: list[int], garrison: int) -> Odds:
    odds = battle_odds(world.settings, columns, garrison)
    ours = f"Your {len(columns)} columns together, against" if len(columns) > 1 else "Against"
    return replace(odds, policy=f"{ours} the garrison as it is now. Their orders may change it.")


class _Pad:
    """One player's sheet as it stands, and the form for the part of it that they are on."""

    def __init__(self, world: ConcurrentWorld, seat: str, draft: Draft) -> None:
        self.world, self.seat, self.draft = world, seat, draft
        self.paper = bool(draft.get("paper"))
        self.typing = self.paper and draft.get("tab") == "Type"
        self.unreadable: Refusal | None = None
        parts = {part: draft[part] for part in ("sets", "deploy", "attacks", "surge") if part in draft}
        self.written = Sheet(paper=self.paper, **parts)
        if self.typing:
            try:
                self._read_slip(*(str(draft.get(name, "")).strip() for name in _SLIP))
            except Refusal as refusal:
                self.unreadable = refusal
        self.sheet, self.struck = trimmed(world, seat, self.written)
        self.units = new_units(world, seat, self.sheet.sets)
        self.left = self.units - sum(self.sheet.deploy.values())

    def _read_slip(self, deploy: str, attacks: str, surge: str) -> None:
        written = self.written
        written.deploy = read_deployment(self.world, self.seat, deploy) or written.deploy
        written.attacks = read_attacks(self.world, self.seat, attacks) or written.attacks
        written.surge = read_surge(self.world, written.attacks, surge) or written.surge

    def form(self) -> Form:
        pages = {"Deploy": self._deploying, "Attack": self._attacking, "Surge": self._surging}
        if self.paper:
            pages["Type"] = self._typing
        tab = self.draft.get("tab")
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
        faults = [*self.struck, *filter(None, [self.draft.get("notice")])]
        return [Text(fault, "warning", "6") for fault in faults]

    def _tabs(self, names: list[str], current: str) -> Choices:
        sheet = self.sheet
        details = {
            "Deploy": f"{self.left} left" if self.left else f"{self.units} placed",
            "Attack": f"{len(sheet.attacks)} ordered" if sheet.attacks else "none",
            "Surge": "ordered" if sheet.surge else "none",
        }
        if cut := sum(attack not in sheet.attacks for attack in self.written.attacks):
            details["Attack"] = f"{cut} cut"
        # What was typed becomes the sheet, so that it can be touched up on the map.
        keep = sheet.model_dump(exclude={"paper"}) | dict.fromkeys(_SLIP) if self.typing else {}
        tabs = [
            Button(name, _NOTHING_CHOSEN | {"tab": name}, detail=details.get(name, "the slip"))
            for name in names
        ]
        for tab in tabs:
            tab.selected, tab.key = tab.label == current, tab.label
            if tab.edit and not tab.selected:
                tab.edit |= keep
                tab.refusal = self.unreadable
        return Choices("", tabs, len(tabs))

    def _lock(self) -> Button:
        label = "Lock orders" if self.sheet.attacks or self.left or self.typing else "Lock, no attacks"
        answer = self.written if self.typing else self.sheet
        lock = Button(label, {}, answer, icon="lock", tone="primary", key="Lock", refusal=self.unreadable)
        if self.left and not self.paper:
            lock.refusal = RuleError("5", f"You still have {counted(self.left, 'unit')} to place.")
        return lock

    def _deploying(self) -> Form:
        form = placing_form(self.world, self.seat, self.sheet.deploy, self.units, self.draft, "5")
        form.blocks[:0] = self._purse()
        return form

    def _purse(self) -> list[Block]:
        """Where the new units come from, with the sets that can be traded for more."""
        world, sets, value = self.world, self.sheet.sets, set_value(self.world)
        why = income(world, self.seat).why + (f" Cards +{value * len(sets)}." if sets else "")
        blocks: list[Block] = [Row("New units", str(self.units), why, "infantry", rule="C4", why=why)]
        for index, cards in enumerate(sets):
            rest = sets[:index] + sets[index + 1 :]
            keep = Button("Keep", {"sets": rest})
            if len(kept(world, self.seat, rest)) >= world.settings.must_trade_at:
                text = f"With {world.settings.must_trade_at} cards or more you must trade a set."
                keep.refusal = RuleError("C5", text)
            buttons = [keep]
            choices = list(sets_in(world, kept(world, self.seat, rest)).values())
            if len(choices) > 1:
                after = choices[(choices.index(cards) + 1) % len(choices) if cards in choices else 0]
                buttons.append(Button("Other set", {"sets": [*sets[:index], after, *sets[index + 1 :]]}))
            symbols = ", ".join(symbol(world, card) for card in cards).capitalize()
            blocks.append(Row("Trading a set", f"+{value}", symbols, "card", buttons=buttons))
        offers = [
            Button(f"Trade {name}", {"sets": [*sets, cards]}, detail=f"+{value}", icon="card")
            for name, cards in sets_in(world, kept(world, self.seat, sets)).items()
        ]
        return [*blocks, Choices("", offers, 1)] if offers else blocks

    def _attacks_with(
        self, origin: str, target: str, units: int, attacks: list[Attack] | None = None
    ) -> Draft:
        """The edit that sets one column's size, or with 0 strikes it out."""
        lines = {(a.origin, a.target): a.units for a in attacks or self.sheet.attacks} | {
            (origin, target): units
        }
        written = [{"origin": a, "target": b, "units": n} for (a, b), n in lines.items() if n]
        edit = _NOTHING_CHOSEN | {"attacks": written, "focus": [origin, target] if units else None}
        if (surge := self.sheet.surge) is None or all(line["target"] != surge.origin for line in written):
            edit["surge"] = None
            edit["notice"] = surge and "The surge is cancelled with the attack that it went on from."
        return edit

    def _attacking(self) -> Form:
        world, sheet = self.world, self.sheet
        starts = {place: self._start(place) for place in sorted(world.held(self.seat), key=world.called)}
        origin = self.draft.get("origin")
        if origin in starts and not starts[origin].refusal:
            return self._aiming(origin, starts)
        prompt = "Attack from another country, or lock." if sheet.attacks else "Tap a country to attack from."
        if all(start.refusal for start in starts.values()):
            prompt = "None of your countries can attack."
        form = Form(prompt, rule="6 C6", places=starts)
        focus = next((a for a in sheet.attacks if [a.origin, a.target] == self.draft.get("focus")), None)
        if focus:
            form.blocks += self._sizing(focus)
            # A phone closes in on what is chosen, which must not hide the next country to attack from.
            if all(
                start.refusal or place in world.neighbours(focus.target) for place, start in starts.items()
            ):
                form.chosen = [focus.target]
            if not sheet.surge and world.neighbours(focus.target):
                onward = _NOTHING_CHOSEN | {"tab": "Surge", "surge from": focus.target}
                form.actions.append(Button("Surge on", onward, icon="move"))
        for attack in sheet.attacks:
            if attack is not focus:
                row = _attack_row(world, attack)
                row.buttons = [Button("Change", {"focus": [attack.origin, attack.target]})]
                form.blocks.append(row)
        return form

    def _start(self, place: str) -> Button:
        world, here = self.world, self.world.called(place)
        detail = f"{spare(world, self.sheet, place)} to spare"
        button = Button(here, {"origin": place, "focus": None}, detail=detail, owner=self.seat)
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
        form.places[origin].edit = {"origin": None}
        form.places |= self._out_of_reach(origin, form, "6")
        form.actions.append(Button("Back", {"origin": None}))
        return form

    def _place(self, place: str, edit: Draft) -> Button:
        world = self.world
        return Button(world.called(place), edit, detail=str(world.units[place]), owner=world.owner[place])

    def _out_of_reach(self, origin: str, form: Form, rule: str) -> dict[str, Button]:
        refused = {}
        for place in self.world.owner:
            if place not in form.places and (
                error := refusal_of(check_adjacent, self.world, origin, place, rule)
            ):
                refused[place] = Button(self.world.called(place), {}, refusal=error)
        return refused

    def _aim(self, origin: str, target: str) -> Button:
        """Everything that can be spared goes. With nothing left, the biggest column is split in two."""
        attacks, free = self.sheet.attacks, spare(self.world, self.sheet, origin)
        leaving = [attack for attack in attacks if attack.origin == origin]
        if ordered := next((attack for attack in leaving if attack.target == target), None):
            return self._place(target, self._attacks_with(origin, target, ordered.units))
        if free:
            return self._place(target, self._attacks_with(origin, target, free))
        biggest = max(leaving, key=lambda attack: attack.units)
        half, button = biggest.units // 2, self._place(target, {})
        if half and not self.paper:
            halved = biggest.model_copy(update={"units": biggest.units - half})
            button.edit = self._attacks_with(origin, target, half, [*attacks, halved])
            route = _route(self.world, origin, biggest.target)
            button.edit["notice"] = (
                f"{route} is cut from {biggest.units} to {halved.units}, to make this attack."
            )
        else:
            text = f"{self.world.called(origin)} has no more to spare: 1 must stay at home."
            button.refusal = RuleError("6", text)
        return button

    def _sizing(self, attack: Attack) -> list[Block]:
        world, most = self.world, attack.units + spare(self.world, self.sheet, attack.origin)
        sized = partial(self._attacks_with, attack.origin, attack.target)
        row = _attack_row(world, attack)
        row.buttons = [Button("Cancel", sized(0), tone="danger")]
        blocks: list[Block] = [row]
        if most > 1:
            numbers = [
                Button(str(n), sized(n), selected=n == attack.units, key=f"Send {n}")
                for n in self._numbers(most)
            ]
            if most > _MOST_NUMBERS:
                numbers += stepper(attack.units, 1, most, sized)
            blocks.append(Choices(f"Send, leaving {most - attack.units + 1} at home", numbers, 6))
        together = [other.units for other in self.sheet.attacks if other.target == attack.target]
        odds = partial(_forecast, world, together, world.units[attack.target])
        return [*blocks, Forecast(self.seat, world.owner[attack.target], odds)]

    def _numbers(self, most: int) -> list[int]:
        """Every number that fits, or else the telling ones: all, half, and where each die begins."""
        if most <= _MOST_NUMBERS:
            return list(range(1, most + 1))
        dice = bands(self.world.settings).values()
        telling = dict.fromkeys([most, most // 2, *dice, most * 3 // 4, most // 4, most - 2, *range(2, 12)])
        return sorted([n for n in telling if n <= most][: _MOST_NUMBERS - 2])

    def _surging(self) -> Form:
        world, surge = self.world, self.sheet.surge
        targets = [t for t in dict.fromkeys(a.target for a in self.sheet.attacks) if world.neighbours(t)]
        form = Form("Tap the attack that your surge goes on from.", rule="7 C14 C15 C16")
        origin = targets[0] if len(targets) == 1 and not surge else self.draft.get("surge from")
        if origin in targets:
            form.prompt, form.chosen = f"If you take {world.called(origin)}, where next?", [origin]
            for target in world.neighbours(origin):
                aimed = {"surge": {"origin": origin, "target": target}, "surge from": None}
                form.places[target] = self._place(target, aimed)
            form.places |= self._out_of_reach(origin, form, "C14")
            form.actions.append(Button("Back", _NOTHING_CHOSEN | {"tab": None}))
        elif surge:
            form.prompt, form.chosen = "Your surge is ordered.", [surge.origin, surge.target]
            form.blocks += self._capping()
            form.actions.append(Button("More attacks", {"tab": "Attack"}, icon="swords"))
            return form
        elif targets:
            form.places = {target: self._place(target, {"surge from": target}) for target in targets}
        else:
            form.prompt = "Order an attack first."
        hint = "Once the other battles are over, the winners of one attack can go on to a second country."
        form.blocks.append(Text(hint, "muted", "7"))
        return form

    def _capping(self) -> list[Block]:
        world, surge = self.world, self.sheet.surge
        assert surge is not None

        def capped(units: int | None) -> Draft:
            return {"surge": surge.model_dump() | {"units": units}}

        most = min(MOST_UNITS, sum(a.units for a in self.sheet.attacks if a.target == surge.origin) - 1)
        held = f"{world.name(world.owner[surge.target])} has {world.units[surge.target]} there now"
        cancel = Button("Cancel", {"surge": None, "tab": None}, tone="danger")
        row = Row(
            _route(world, surge.origin, surge.target), str(surge.units or ""), held, "move", buttons=[cancel]
        )
        numbers = [Button(str(n), capped(n), selected=n == surge.units) for n in self._numbers(most)]
        if most > _MOST_NUMBERS:
            numbers += stepper(surge.units or most, 1, most, capped)
        everybody = Button("All but 1 go on", capped(None), selected=surge.units is None)
        blocks: list[Block] = [row, Choices("", [everybody], 1)]
        if most < 1:
            return [*blocks, Text("It will lapse: a column of 1 has nobody to send on.", "warning", "C15")]
        return [*blocks, Choices("Or at most", numbers, 6)]

    def _typing(self) -> Form:
        blocks: list[Block] = [*self._purse(), *(Field(name, label) for name, label in _SLIP.items())]
        blocks.append(Text("The first few letters of a name will do, or its initials.", "muted"))
        faults = [str(self.unreadable)] if self.unreadable else self.struck
        blocks += [Text(fault, "warning", "C19") for fault in faults]
        if self.sheet.deploy or self.sheet.attacks:
            blocks += _summary(self.world, self.seat, self.sheet)
        return Form("Type the slip just as it is written.", blocks, [Button("Check", {})], "C19")
