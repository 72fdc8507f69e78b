"""What each place of a battle would hold after a result, read from the game's own map."""

from typing import Any

from referee.engine.battles import Engagement
from referee.engine.blocks import Block, Row
from referee.engine.scene import Scene, border_id
from referee.engine.world import World
from referee.kit.game import BoardWorld


def holdings(engagement: Engagement[Any], world: World, after: World) -> list[Block]:
    """A row for each territory that the battle locks, and for any other place that its result changes."""
    if not isinstance(world, BoardWorld):
        return []
    then, scene = _notes(engagement.scene(world)), engagement.scene(after)
    now = _notes(scene)
    locked = [place for place in engagement.briefing(world).locks if place in scene.spots]
    changed = [place for place in then | now if then.get(place) != now.get(place)]
    rows: list[Block] = []
    for place in dict.fromkeys([*locked, *changed]):
        owner = scene.spots[place].owner if place in scene.spots else None
        detail = " · ".join(now.get(place, [])) or "Nothing"
        rows.append(Row(world.board.called(place), "", detail, owner=owner or ""))
    return rows


def _notes(scene: Scene) -> dict[str, list[str]]:
    notes = {place: list(spot.notes) for place, spot in scene.spots.items()}
    for pieces in scene.on_borders:
        notes.setdefault(border_id(pieces.origin, pieces.target), []).append(pieces.note)
    return notes
