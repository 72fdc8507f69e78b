"""Sealed orders, their reveal, and the columns that they send out."""

from referee.engine.asks import Answers
from referee.engine.events import Noted, Paid
from referee.engine.narration import Say
from referee.engine.words import counted, listed
from referee.games.concurrent.rules.cards import set_value, symbol
from referee.games.concurrent.rules.income import income
from referee.games.concurrent.rules.sheet import Attack, Sheet, check_sheet, kept, new_units, spread, trimmed
from referee.games.concurrent.rules.telling import tell_of_placing
from referee.games.concurrent.world import Column, ConcurrentWorld, Steps
from referee.kit.steps import Automatic, Sealed


class Orders(Sealed[ConcurrentWorld, Sheet], saved_as="concurrent.Orders"):
    """Rules 4 and 8. A paper slip is trimmed at the reveal, and never refused (C19)."""

    reveal_rule = "8 C22"

    def seats(self, world: ConcurrentWorld) -> list[str]:
        return world.playing

    def if_absent(self, world: ConcurrentWorld, key: str) -> Sheet:
        return Sheet(paper=True)

    def check_answer(self, world: ConcurrentWorld, key: str, answer: Sheet) -> None:
        if not answer.paper:
            check_sheet(world, key, answer)

    def carry_out(self, world: ConcurrentWorld, answers: Answers[Sheet], say: Say) -> Steps:
        say("The orders are revealed.", rule="8", event=Noted(kind="reveal"))
        sheets = {
            seat: _as_obeyed(world, seat, answers[seat], seat in answers.absent, say)
            for seat in world.playing
        }
        for seat, sheet in sheets.items():
            world.hands[seat] = kept(world, seat, sheet.sets)
            for place, units in sheet.deploy.items():
                world.units[place] += units
            _tell_of_deploying(world, seat, sheet, say)
        # C5: all who trade in one round get the same value, and the track then moves once.
        if any(sheet.sets for sheet in sheets.values()):
            world.sets_traded += 1
        return [March(sheets=sheets)]


def _as_obeyed(world: ConcurrentWorld, seat: str, written: Sheet, absent: bool, say: Say) -> Sheet:
    if not written.paper:
        return written
    sheet, struck = trimmed(world, seat, written)
    name = world.name(seat)
    units = new_units(world, seat, sheet.sets)
    unplaced = units - sum(sheet.deploy.values())
    if unplaced and not absent:
        struck.append(f"The frontier gets {counted(unplaced, 'unit')} that it didn't place.")
    for fault in struck:
        say(f"{name}'s slip: {fault}", rule="C19", event=Noted(kind="warning"), seats=[seat])
    if absent:
        text = f"{name} is away: the new units go to the frontier, and none attack."
        say(text, rule="C19", seats=[seat])
    sheet.deploy = spread(world, seat, sheet.deploy, units)
    return sheet


def _tell_of_deploying(world: ConcurrentWorld, seat: str, sheet: Sheet, say: Say) -> None:
    if not say.listening:
        return
    name = world.name(seat)
    value = set_value(world)
    for cards in sheet.sets:
        symbols = listed(sorted(symbol(world, card) for card in cards))
        paid = Paid(payee=seat, amount=value, purpose="trade")
        say(f"{name} trades {symbols} for {counted(value, 'unit')}.", rule="C5", event=paid, seats=[seat])
    why = income(world, seat).why
    if sheet.sets:
        why += f" Cards +{value * len(sheet.sets)}."
    if sheet.deploy:
        tell_of_placing(world, seat, "deploys", sheet.deploy, say, "C4", why)


class March(Automatic[ConcurrentWorld], saved_as="concurrent.March"):
    """Every column leaves at the same moment, so none of them defends its home (C7)."""

    sheets: dict[str, Sheet]

    def run(self, world: ConcurrentWorld, say: Say) -> Steps:
        world.phase = "Battles"
        for seat in world.playing:
            sheet = self.sheets.get(seat, Sheet())
            for attack in _in_order(sheet):
                world.units[attack.origin] -= attack.units
                world.columns.append(Column(owner=seat, **dict(attack)))
            if sheet.surge:
                world.surges[seat] = sheet.surge
            _tell_of_attacks(world, seat, sheet, say)
        return []


def _in_order(sheet: Sheet) -> list[Attack]:
    return sorted(sheet.attacks, key=lambda attack: (attack.target, attack.origin))


def _tell_of_attacks(world: ConcurrentWorld, seat: str, sheet: Sheet, say: Say) -> None:
    name, called = world.name(seat), world.called
    attacks = _in_order(sheet)
    routes = listed(f"{called(a.target)} with {a.units} from {called(a.origin)}" for a in attacks)
    text = f"{name} attacks {routes}." if attacks else f"{name} makes no attack."
    if surge := sheet.surge:
        text += f" A surge will go on from {world.route(surge.origin, surge.target)}."
    say(text, rule="8", seats=[seat], places=[a.target for a in attacks], event=Noted(kind="orders"))
