"""Risk II's one sealed move between friendly countries, after the surges."""

from functools import partial

from referee.engine.asks import Answers, Ask, Decision
from referee.engine.blocks import Block, Button, Draft, Row
from referee.engine.errors import RuleError
from referee.engine.events import Moved
from referee.engine.forms import Form
from referee.engine.narration import Say
from referee.engine.scene import Arrow
from referee.engine.step import Step
from referee.engine.words import listed
from referee.engine.world import MOST_UNITS, Model
from referee.games.concurrent.rules.sheet import check_adjacent, check_own
from referee.games.concurrent.screens.controls import stepper, with_count
from referee.games.concurrent.world import ConcurrentWorld, Some, Steps


class Move(Model):
    origin: str = ""
    to: dict[str, Some] = {}
    """Empty to stay put."""


def friends(world: ConcurrentWorld, place: str) -> list[str]:
    return [other for other in world.neighbours(place) if world.owner[other] == world.owner[place]]


def origins(world: ConcurrentWorld, seat: str) -> list[str]:
    return [place for place in world.held(seat) if world.units[place] > 1 and friends(world, place)]


class Movement(Step[ConcurrentWorld], saved_as="concurrent.Movement"):
    def asks(self, world: ConcurrentWorld) -> dict[str, Ask]:
        able = [seat for seat in world.playing if origins(world, seat)]
        return {seat: Decision(seat, "move", Move, sealed=True) for seat in able}

    def stand_in(self, world: ConcurrentWorld, key: str) -> Move:
        return Move()

    def check(self, world: ConcurrentWorld, key: str, answer: Move) -> None:
        if not answer.to:
            return
        check_own(world, key, answer.origin, "C18")
        for place, units in answer.to.items():
            check_adjacent(world, answer.origin, place, "C18")
            check_own(world, key, place, "C18")
            if world.units[place] + units > MOST_UNITS:
                raise RuleError("C18", f"{world.called(place)} can't hold more than {MOST_UNITS:,} units.")
        if sum(answer.to.values()) >= world.units[answer.origin]:
            raise RuleError("C18", f"At least 1 unit must stay in {world.called(answer.origin)}.")

    def resolve(self, world: ConcurrentWorld, answers: Answers, say: Say) -> Steps:
        for seat, move in answers.items():
            for place, units in sorted(move.to.items()):
                world.units[move.origin] -= units
                world.units[place] += units
                route = f"to {world.called(place)} from {world.called(move.origin)}"
                text = f"{world.name(seat)} moves {units} {route}."
                moved = Moved(owner=seat, origin=move.origin, target=place, count=units)
                say(text, rule="C18", event=moved, seats=[seat], places=[move.origin, place])
        return []

    def form(self, world: ConcurrentWorld, key: str, draft: Draft) -> Form:
        able, origin = origins(world, key), draft.get("origin")
        stay = Button("Stay put", {"origin": None, "to": None}, Move(), icon="lock")
        if origin not in able:
            starts = {
                place: Button(world.called(place), {"origin": place, "to": None}, owner=key) for place in able
            }
            return Form("You may make one move. Tap where it starts.", [], [stay], "C18", starts)
        to, left = {}, world.units[origin] - 1
        for place, wanted in draft.get("to", {}).items():
            if place in friends(world, origin):
                if units := min(wanted, left, MOST_UNITS - world.units[place]):
                    to[place] = units
                left -= units
        form = Form(f"Tap where the units from {world.called(origin)} go.", rule="C18", chosen=[origin])
        blocks: list[Block] = [Row(f"Staying in {world.called(origin)}", str(left + 1), icon="shield")]
        for place in friends(world, origin):
            going = to.get(place, 0)
            sent = to | {place: going + left} if left else {place: world.units[origin] - 1}
            form.places[place] = Button(world.called(place), {"to": sent}, owner=key)
            buttons = stepper(going, 0, going + left, partial(with_count, "to", to, place))
            buttons.append(Button("Half", with_count("to", to, place, (going + left + 1) // 2)))
            blocks.append(
                Row(world.called(place), str(going), f"{world.units[place]} there", buttons=buttons)
            )
        move = Move(origin=origin, to=to)
        lock = Button("Lock move", {}, move, icon="lock", tone="primary")
        form.blocks, form.arrows = blocks, _arrows(key, move)
        form.actions = [Button("Back", {"origin": None, "to": None}), lock if to else stay]
        return form

    def receipt(self, world: ConcurrentWorld, key: str, answer: Move) -> Form:
        text = f"Locked: you move {_in_words(world, answer)}." if answer.to else "Locked: you stay put."
        return Form(text, arrows=_arrows(key, answer))


def _arrows(seat: str, move: Move) -> list[Arrow]:
    return [Arrow(move.origin, place, seat, str(units)) for place, units in move.to.items()]


def _in_words(world: ConcurrentWorld, move: Move) -> str:
    where = listed(f"{units} to {world.called(place)}" for place, units in sorted(move.to.items()))
    return f"{where} from {world.called(move.origin)}"
