"""Placing new units by tapping the map: the starting army, and the first part of an order sheet."""

from dataclasses import replace
from typing import Literal, TypeVar

from referee.engine.asks import A
from referee.engine.blocks import Block, Button, Row
from referee.engine.errors import Refusal, RuleError
from referee.engine.forms import Form
from referee.engine.words import counted
from referee.engine.world import MOST_UNITS
from referee.games.concurrent.rules.sheet import spread
from referee.games.concurrent.screens.view import scene_of
from referee.games.concurrent.world import ConcurrentWorld, Some
from referee.kit.inputs import To, pick_one, stepper, with_share
from referee.kit.page import DraftModel, Page

_CHIPS = {"1": 1, "5": 5, "All": MOST_UNITS}


class PlacingDraft(DraftModel):
    deploy: dict[str, Some] = {}
    chip: Literal["1", "5", "All"] = "1"
    tab: str = ""
    """The part of an order sheet that is open. If empty, it is the next that needs filling in."""


D = TypeVar("D", bound=PlacingDraft)


def unit_stepper(units: int, to: To[int], least: int, most: int) -> list[Button]:
    too_few = Refusal(f"That can't go below {least}.")
    too_many = Refusal("There are no more to spare.")
    return stepper(units, to, least=least, most=most, too_few=too_few, too_many=too_many)


def placing_form(
    world: ConcurrentWorld, page: Page[A, D], deploy: dict[str, int], units: int, rule: str
) -> Form:
    seat, chip, left = page.key, page.draft.chip, units - sum(deploy.values())

    def row(place: str) -> Row:
        there = deploy[place]
        most = min(there + left, MOST_UNITS - world.units[place])
        buttons = unit_stepper(there, lambda n: page.edit(deploy=with_share(deploy, place, n)), 0, most)
        return replace(_placed(world, place, there), buttons=buttons)

    prompt = f"Tap your countries to place {counted(left, 'unit')}." if left else "Every unit is placed."
    chips = pick_one("Each tap places", list(_CHIPS), chip, page.sets("chip"), 3)
    form = Form(prompt, [chips, *map(row, deploy)], rule=rule, scene=scene_of(world, deploy))
    for place in sorted(world.held(seat), key=world.called):
        name, there = world.called(place), deploy.get(place, 0)
        more = min(_CHIPS[chip], left, MOST_UNITS - world.units[place] - there)
        # With the last unit placed, an order sheet turns to its attacks by itself.
        edit = page.edit(deploy=with_share(deploy, place, there + more), tab=None)
        detail = f"{world.units[place]} + {there}" if there else str(world.units[place])
        form.places[place] = Button(name, edit, detail=detail, owner=seat, counts=True)
        if not more:
            cause = f"{name} is full." if left else "Every unit is placed. Take one back with −."
            form.places[place].refusal = RuleError(rule, cause)
    if left:
        rest = page.edit(deploy=spread(world, seat, deploy, units), tab=None)
        form.actions.append(Button("Spread the rest", rest, key="Spread"))
    elif deploy:
        form.actions.append(Button("Take all back", page.edit(deploy=None)))
    return form


def _placed(world: ConcurrentWorld, place: str, units: int) -> Row:
    total = f"making {world.units[place] + units}"
    return Row(world.called(place), f"+{units}", total, owner=world.owner[place])


def deployment_rows(world: ConcurrentWorld, deploy: dict[str, int]) -> list[Block]:
    return [_placed(world, place, units) for place, units in deploy.items()]
