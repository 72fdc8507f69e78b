"""Placing new units by tapping the map: the starting army, and the first part of an order sheet."""

from functools import partial

from referee.engine.blocks import Block, Button, Choices, Draft, Row, Text
from referee.engine.errors import RuleError
from referee.engine.forms import Form
from referee.engine.words import counted
from referee.engine.world import MOST_UNITS
from referee.games.concurrent.rules.sheet import Placement, spread, trimmed_deployment
from referee.games.concurrent.screens.controls import stepper, with_count
from referee.games.concurrent.screens.view import scene_of
from referee.games.concurrent.world import ConcurrentWorld

_CHIPS = {"1": 1, "5": 5, "All": MOST_UNITS}


def placing_form(
    world: ConcurrentWorld, seat: str, deploy: dict[str, int], units: int, draft: Draft, rule: str
) -> Form:
    left, chip = units - sum(deploy.values()), draft.get("chip", "1")
    prompt = f"Tap your countries to place {counted(left, 'unit')}." if left else "Every unit is placed."
    form = Form(prompt, rule=rule, scene=scene_of(world, deploy))
    chips = [Button(label, {"chip": label}, selected=label == chip) for label in _CHIPS]
    form.blocks.append(Choices("Each tap places", chips, 3))
    for place in sorted(world.held(seat), key=world.called):
        there, room = deploy.get(place, 0), MOST_UNITS - world.units[place]
        more = min(_CHIPS[chip], left, room - there)
        # With the last unit placed, an order sheet turns to its attacks by itself.
        edit = with_count("deploy", deploy, place, there + more) | {"tab": None}
        detail = f"{world.units[place]} + {there}" if there else str(world.units[place])
        button = form.places[place] = Button(
            world.called(place), edit, detail=detail, owner=seat, counts=True
        )
        if not more:
            full = f"{world.called(place)} is full."
            button.refusal = RuleError(rule, full if left else "Every unit is placed. Take one back with −.")
    for place, there in deploy.items():
        most = min(there + left, MOST_UNITS - world.units[place])
        buttons = stepper(there, 0, most, partial(with_count, "deploy", deploy, place))
        form.blocks.append(_placed(world, place, there, buttons))
    if left:
        rest = {"deploy": spread(world, seat, deploy, units), "tab": None}
        form.actions.append(Button("Spread the rest", rest, key="Spread"))
    elif deploy:
        form.actions.append(Button("Take all back", {"deploy": None}))
    return form


def _placed(world: ConcurrentWorld, place: str, units: int, buttons: list[Button]) -> Row:
    total = f"making {world.units[place] + units}"
    return Row(world.called(place), f"+{units}", total, owner=world.owner[place], buttons=buttons)


def deployment_rows(world: ConcurrentWorld, deploy: dict[str, int]) -> list[Block]:
    return [_placed(world, place, units, []) for place, units in deploy.items()]


def muster_form(world: ConcurrentWorld, seat: str, draft: Draft, units: int, why: str) -> Form:
    struck: list[str] = []
    deploy = trimmed_deployment(world, seat, draft.get("deploy", {}), units, struck)
    form, left = placing_form(world, seat, deploy, units, draft, "3"), units - sum(deploy.values())
    form.blocks.insert(0, Row("Left to place", f"{left} of {units}", icon="infantry", rule="C3", why=why))
    form.blocks += [Text(fault, "warning", "3") for fault in struck]
    lock = Button("Lock", {}, Placement(deploy=deploy), icon="lock", tone="primary")
    if left:
        lock.refusal = RuleError("3", f"You still have {counted(left, 'unit')} to place.")
    form.actions.append(lock)
    return form


def muster_receipt(world: ConcurrentWorld, seat: str, deploy: dict[str, int]) -> Form:
    return Form(
        "Your starting army is locked.", deployment_rows(world, deploy), scene=scene_of(world, deploy)
    )
