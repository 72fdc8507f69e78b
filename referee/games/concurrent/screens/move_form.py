"""The form for the sealed move (C18)."""

from referee.engine.blocks import Button, Row
from referee.engine.forms import Form
from referee.engine.scene import Arrow
from referee.engine.words import listed
from referee.engine.world import MOST_UNITS
from referee.games.concurrent.rules.movement import Move, Movement, friends, origins
from referee.games.concurrent.screens.placing_form import unit_stepper
from referee.games.concurrent.world import ConcurrentWorld, Some
from referee.kit.inputs import To, pick_place, with_share
from referee.kit.page import DraftModel, Page, button


class MoveDraft(DraftModel):
    origin: str = ""
    to: dict[str, Some] = {}


@Movement.add_form
def move_form(step: Movement, world: ConcurrentWorld, page: Page[Move, MoveDraft]) -> Form:
    seat, origin, able = page.key, page.draft.origin, origins(world, page.key)
    stay = page.submit("Stay put", Move(), page.start_over(), icon="lock")
    if origin not in able:
        starts = pick_place(world.board, able, page.sets("origin", to=None), world.owner)
        return Form("You may make one move. Tap where it starts.", [], [stay], "C18", starts)
    to: dict[str, int] = {}
    left = world.units[origin] - 1
    for place, wanted in page.draft.to.items():
        if place in friends(world, origin) and (units := min(wanted, left, MOST_UNITS - world.units[place])):
            to[place] = units
            left -= units

    def sending(place: str) -> To[int]:
        return lambda units: page.edit(to=with_share(to, place, units))

    form = Form(f"Tap where the units from {world.called(origin)} go.", rule="C18", chosen=[origin])
    form.blocks.append(Row(f"Staying in {world.called(origin)}", str(left + 1), icon="shield"))
    for place in friends(world, origin):
        name, going = world.called(place), to.get(place, 0)
        sent = to | {place: going + left} if left else {place: world.units[origin] - 1}
        form.places[place] = Button(name, page.edit(to=sent), owner=seat)
        buttons = unit_stepper(going, sending(place), 0, going + left)
        buttons.append(button("Half", sending(place)((going + left + 1) // 2)))
        form.blocks.append(Row(name, str(going), f"{world.units[place]} there", buttons=buttons))
    move = Move(origin=origin, to=to)
    lock = page.submit("Lock move", move, {}, icon="lock", tone="primary")
    form.arrows = _arrows(seat, move)
    form.actions = [Button("Back", page.start_over()), lock if to else stay]
    return form


@Movement.add_receipt
def move_receipt(step: Movement, world: ConcurrentWorld, seat: str, move: Move) -> Form:
    if not move.to:
        return Form("Locked: you stay put.")
    where = listed(f"{units} to {world.called(place)}" for place, units in sorted(move.to.items()))
    return Form(f"Locked: you move {where} from {world.called(move.origin)}.", arrows=_arrows(seat, move))


def _arrows(seat: str, move: Move) -> list[Arrow]:
    return [Arrow(move.origin, place, seat, str(units)) for place, units in move.to.items()]
