"""Giving routes, for a side and for the umpire alike: tap a force, and then where it goes."""

from collections.abc import Mapping
from typing import Any, TypeVar

from referee import kit
from referee.boards.paths import cheapest_ways
from referee.games.campaign.scenario import Force
from referee.games.campaign.screens.maps import icon_of, route_in_words
from referee.games.campaign.world import CampaignWorld

SEEN_WHOLE = 40
"""A phone shows a board of so many places well enough without closing in."""


class RouteDraft(kit.DraftModel):
    force: str = ""
    routes: dict[str, list[str]] = {}
    onward: bool = False
    """The next tap adds to the route, and doesn't replace it."""


D = TypeVar("D", bound=RouteDraft)


def force_buttons(world: CampaignWorld, forces: Mapping[str, Force], page: kit.Page[Any, D]) -> kit.Choices:
    buttons = [
        kit.button(
            f"{force.name} · {force.strength}",
            page.edit(force=key, onward=None),
            detail=route_in_words(world, force),
            icon=icon_of(force),
            key=f"force/{key}",
        )
        for key, force in forces.items()
    ]
    return kit.Choices("", buttons, 1)


def on_the_map(
    world: CampaignWorld, forces: Mapping[str, Force], page: kit.Page[Any, D]
) -> dict[str, kit.Button]:
    """Of several in one place, a tap takes the first that has no route yet."""
    idle_first = sorted(forces, key=lambda key: bool(forces[key].route))
    first = {forces[key].at: key for key in reversed(idle_first)}
    owners = {place: forces[key].owner for place, key in first.items()}
    return kit.pick_place(world.board, first, lambda p: page.edit(force=first[p], onward=None), owners)


def destination_form(world: CampaignWorld, forces: Mapping[str, Force], page: kit.Page[Any, D]) -> kit.Form:
    """The ways on offer are the cheapest over the board, whoever may stand on them."""
    draft, key = page.draft, page.draft.force
    force = forces[key]
    so_far = force.route if draft.onward else []
    start = [force.at, *so_far][-1]
    ways = cheapest_ways(start, world.board.neighbours, lambda place: world.site(place).cost)

    def routed(route: list[str]) -> kit.Draft:
        return page.edit(routes=draft.routes | {key: route}, force=None, onward=None)

    prompt = f"Tap where {force.name} goes" + (f" after {world.called(start)}." if so_far else ".")
    form = kit.Form(prompt, rule="O6 O9", chosen=[start], page=key, still=len(world.board.at) <= SEEN_WHOLE)
    if force.speed:
        form.places = kit.pick_place(world.board, ways, lambda place: routed([*so_far, *ways[place][1]]))
        form.lit = [place for place, (cost, _) in ways.items() if 0 < cost <= force.speed]
    else:
        form.prompt = f"{force.name} can't march."
    pace = f"Speed {force.speed}, sight {force.sight}. Tap any place: those lit are a turn's march."
    route = route_in_words(world, force)
    row = kit.Row(route, str(force.strength), force.roll_call, icon_of(force), force.owner)
    form.blocks = [row, kit.Text(pace, "muted")]
    if beside := {other: f.name for other, f in forces.items() if f.at == force.at and other != key}:
        form.blocks.append(kit.pick_one("Or order", beside, None, page.sets("force", onward=None)))
    form.actions = [kit.button("Back", page.edit(force=None, onward=None))]
    if force.route:
        form.actions.append(kit.button("Halt", routed([]), icon="shield"))
        form.actions.append(kit.toggle("Go on from there", draft.onward, page.sets("onward"), icon="move"))
    return form
