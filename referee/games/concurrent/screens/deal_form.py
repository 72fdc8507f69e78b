"""The forms for setting up: the deal, and the starting armies."""

from collections import Counter

from referee.engine.blocks import Button, Row, Text
from referee.engine.forms import Form
from referee.engine.scene import Scene, Spot, Token
from referee.games.concurrent.rules.deal import Deal, Dealt, Muster, starting_units
from referee.games.concurrent.rules.sheet import Placement, trimmed_deployment
from referee.games.concurrent.screens.placing_form import PlacingDraft, deployment_rows, placing_form
from referee.games.concurrent.screens.view import scene_of
from referee.games.concurrent.world import ConcurrentWorld
from referee.kit.inputs import pick_owner, pick_place
from referee.kit.page import DraftModel, Page


class DealDraft(DraftModel):
    """Each painted country is stored beside this, as "at PLACE", so that no button need carry them all."""

    brush: str = ""


@Deal.add_form
def deal_form(step: Deal, world: ConcurrentWorld, page: Page[Dealt, DealDraft]) -> Form:
    if page.draft.brush in world.seats:
        return _painting(world, page)
    paint = Button("Paint in real cards", page.edit(brush=world.seats[0]), icon="pencil")
    deal = page.submit("Deal", Dealt(), icon="card", tone="primary")
    hint = "The app deals and lists what to place. Or deal your own cards, and tap in who got what."
    return Form("Deal the countries.", [Text(hint, "muted")], [paint, deal], rule="2")


def _painting(world: ConcurrentWorld, page: Page[Dealt, DealDraft]) -> Form:
    brush, places = page.draft.brush, sorted(world.board.at, key=world.called)
    painted = {place: seat for place in places if (seat := page.stored.get(f"at {place}", "")) in world.seats}
    counts = Counter(painted.values())
    brushes = pick_owner("Whose", world, world.seats, brush, page.sets("brush"), 2)
    for one in brushes.buttons:
        one.detail = str(counts[one.owner])
        one.key = one.owner
    form = Form(f"Tap {world.name(brush)}'s countries.", [brushes], rule="2")
    form.scene = Scene({place: Spot(seat, [Token(seat, "1")]) for place, seat in painted.items()})
    paints = {place: None if painted.get(place) == brush else brush for place in places}
    form.places = pick_place(world.board, places, lambda place: {f"at {place}": paints[place]}, painted)
    form.actions.append(Button("Back", page.edit(brush=None)))
    if rest := {f"at {place}": brush for place in places if place not in painted}:
        form.actions.append(Button("All the rest", rest, owner=brush, key="Rest"))
    form.actions.append(page.submit_if_legal("Done", Dealt(owners=painted), icon="tick", tone="primary"))
    return form


@Muster.add_form
def muster_form(step: Muster, world: ConcurrentWorld, page: Page[Placement, PlacingDraft]) -> Form:
    units, why = starting_units(world, page.key)
    struck: list[str] = []
    deploy = trimmed_deployment(world, page.key, page.draft.deploy, units, struck)
    left = f"{units - sum(deploy.values())} of {units}"
    form = placing_form(world, page, deploy, units, "3")
    form.blocks.insert(0, Row("Left to place", left, icon="infantry", rule="C3", why=why))
    form.blocks += [Text(fault, "warning", "3") for fault in struck]
    lock = page.submit_if_legal("Lock", Placement(deploy=deploy), icon="lock", tone="primary")
    # An empty edit keeps the draft, for a player who unlocks.
    lock.edit = {}
    form.actions.append(lock)
    return form


@Muster.add_receipt
def muster_receipt(step: Muster, world: ConcurrentWorld, seat: str, answer: Placement) -> Form:
    rows = deployment_rows(world, answer.deploy)
    return Form("Your starting army is locked.", rows, scene=scene_of(world, answer.deploy))
