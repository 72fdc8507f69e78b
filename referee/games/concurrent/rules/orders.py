"""Sealed orders, their reveal, and the columns that they send out."""

from typing import Any, Literal

from referee.engine.asks import Answers, Ask, Decision
from referee.engine.blocks import Button, Draft, Text
from referee.engine.events import Noted, Paid
from referee.engine.forms import Form
from referee.engine.narration import Say
from referee.engine.step import Step
from referee.engine.words import counted, listed
from referee.engine.world import GM
from referee.games.concurrent.rules.cards import set_value, symbol
from referee.games.concurrent.rules.income import income
from referee.games.concurrent.rules.sheet import Sheet, check_sheet, kept, new_units, spread, trimmed
from referee.games.concurrent.rules.telling import tell_of_placing
from referee.games.concurrent.screens.order_form import order_form, order_receipt
from referee.games.concurrent.world import Column, ConcurrentWorld, Steps

REVEAL = "reveal"


class Orders(Step[ConcurrentWorld], saved_as="concurrent.Orders"):
    def asks(self, world: ConcurrentWorld) -> dict[str, Ask]:
        asks: dict[str, Ask] = {seat: Decision(seat, "orders", Sheet, sealed=True) for seat in world.playing}
        return asks | {REVEAL: Decision(GM, "reveal", Literal["reveal"], last=True, unattended="reveal")}

    def stand_in(self, world: ConcurrentWorld, key: str) -> Sheet | None:
        return None if key == REVEAL else Sheet(paper=True)

    def check(self, world: ConcurrentWorld, key: str, answer: Any) -> None:
        if key != REVEAL and not answer.paper:
            check_sheet(world, key, answer)

    def resolve(self, world: ConcurrentWorld, answers: Answers, say: Say) -> Steps:
        say("The orders are revealed.", rule="8", event=Noted(kind="reveal"))
        sheets = {
            seat: _as_obeyed(world, seat, answers[seat], seat in answers.absent, say)
            for seat in world.playing
        }
        for seat, sheet in sheets.items():
            _deploy(world, seat, sheet, say)
        if any(sheet.sets for sheet in sheets.values()):
            world.sets_traded += 1
        return [March(sheets=sheets)]

    def form(self, world: ConcurrentWorld, key: str, draft: Draft) -> Form:
        if key != REVEAL:
            return order_form(world, key, draft)
        question = "Reveal everybody's orders? They can't be changed afterwards."
        reveal = Button("Reveal", answer=REVEAL, icon="eye", tone="primary", confirm=question)
        hint = Text("Until you reveal, anybody can still unlock and change their sheet.", "muted", "C22")
        return Form("Every sheet is in.", [hint], [reveal], rule="8")

    def receipt(self, world: ConcurrentWorld, key: str, answer: Sheet) -> Form:
        return order_receipt(world, key, answer)


def _as_obeyed(world: ConcurrentWorld, seat: str, written: Sheet, absent: bool, say: Say) -> Sheet:
    if not written.paper:
        return written
    sheet, struck = trimmed(world, seat, written)
    name, units = world.name(seat), new_units(world, seat, sheet.sets)
    if not absent and (left := units - sum(sheet.deploy.values())):
        struck.append(f"The frontier gets {counted(left, 'unit')} that it didn't place.")
    for fault in struck:
        say(f"{name}'s slip: {fault}", rule="C19", event=Noted(kind="warning"), seats=[seat])
    if absent:
        text = f"{name} is away: the new units go to the frontier, and none attack."
        say(text, rule="C19", seats=[seat])
    sheet.deploy = spread(world, seat, sheet.deploy, units)
    return sheet


def _deploy(world: ConcurrentWorld, seat: str, sheet: Sheet, say: Say) -> None:
    world.hands[seat] = kept(world, seat, sheet.sets)
    for place, units in sheet.deploy.items():
        world.units[place] += units
    if not say.listening:
        return
    name, why, value = world.name(seat), income(world, seat).why, set_value(world)
    for cards in sheet.sets:
        symbols = listed(sorted(symbol(world, card) for card in cards))
        paid = Paid(payee=seat, amount=value, purpose="trade")
        say(f"{name} trades {symbols} for {counted(value, 'unit')}.", rule="C5", event=paid, seats=[seat])
    if sheet.sets:
        why += f" Cards +{value * len(sheet.sets)}."
    if sheet.deploy:
        tell_of_placing(world, seat, "deploys", sheet.deploy, say, "C4", why)


class March(Step[ConcurrentWorld], saved_as="concurrent.March"):
    """Every column leaves at the same moment, so none of them defends its home."""

    sheets: dict[str, Sheet]

    def resolve(self, world: ConcurrentWorld, answers: Answers, say: Say) -> Steps:
        world.phase, called = "Battles", world.called
        for seat in world.playing:
            sheet, name = self.sheets.get(seat, Sheet()), world.name(seat)
            attacks = sorted(sheet.attacks, key=lambda attack: (attack.target, attack.origin))
            for attack in attacks:
                world.units[attack.origin] -= attack.units
                world.columns.append(Column(owner=seat, **dict(attack)))
            routes = listed(f"{called(a.target)} with {a.units} from {called(a.origin)}" for a in attacks)
            text = f"{name} attacks {routes}." if attacks else f"{name} makes no attack."
            if surge := sheet.surge:
                world.surges[seat] = surge
                text += f" A surge will go on from {called(surge.origin)} to {called(surge.target)}."
            say(
                text,
                rule="8",
                seats=[seat],
                places=[attack.target for attack in attacks],
                event=Noted(kind="orders"),
            )
        return []
