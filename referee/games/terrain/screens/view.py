"""What a selection made for its own sake shows. The cards in play come from its steps."""

from referee.engine.blocks import Draft
from referee.engine.forms import View
from referee.games.terrain.screens.pictures import field_picture
from referee.games.terrain.world import TerrainWorld

_EDGES = {"invader": "south", "defender": "north"}


def view(world: TerrainWorld, seat: str | None, look: Draft) -> View:
    notes = {}
    for role, (commander, *advisers) in world.teams.items():
        notes[commander] = f"{role.title()}, {_EDGES[role]}"
        notes |= dict.fromkeys(advisers, f"Advises {world.name(commander)}")
    if world.field:
        return View(world.field.name, stage=[field_picture(world.field)], notes=notes)
    if not world.teams:
        return View("Choosing sides")
    return View(" against ".join(world.name(team[0]) for team in world.teams.values()), notes=notes)
