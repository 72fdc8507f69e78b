"""Marking, for a moment, the places that a move has changed."""

from referee.boards.geometry import Box
from referee.boards.model import Board
from referee.drawing.palette import MAP_INK
from referee.engine.scene import Scene, Token, border_id
from referee.screens.map_layers import arrangement

_Held = tuple[str | None, list[tuple[str, str, str, int]]]


def _holdings(scene: Scene, places: list[str]) -> dict[str, _Held]:
    """At these places, and on every border."""

    def pieces(tokens: list[Token]) -> list[tuple[str, str, str, int]]:
        return [(token.owner, token.text, token.icon, token.pips) for token in tokens]

    held = {place: (spot.owner, pieces(spot.tokens)) for place in places if (spot := scene.spots.get(place))}
    return held | {border_id(on.origin, on.target): (None, pieces(on.tokens)) for on in scene.on_borders}


def _ring(box: Box) -> str:
    size = f'width="{box.width:.0f}" height="{box.height:.0f}"'
    return f'<rect x="{box.left:.0f}" y="{box.top:.0f}" {size} rx="22"/>'


def changed_layer(board: Board, before: Scene, after: Scene) -> str:
    """A ring round the pieces of each place that differs. Empty if none does."""
    if before is after:
        return ""
    unlike = [
        p for p, spot in after.spots.items() if (was := before.spots.get(p)) is not spot and was != spot
    ]
    were = _holdings(before, unlike)
    changed = {place for place, held in _holdings(after, unlike).items() if were.get(place) != held}
    if not changed:
        return ""
    laid = arrangement(board, after)
    boxes = [c.pieces if c.pile.tokens else c.name for place, c in laid.camps.items() if place in changed]
    boxes += [post.pieces for post in laid.posts if post.border in changed]
    rings = "".join(_ring(box.grown(8, 8)) for box in boxes)
    dark, bright = f'stroke="{MAP_INK}" stroke-width="9"', 'stroke="#ffd23e" stroke-width="5.5"'
    return laid.layout.scaled(f'<g fill="none"><g {dark}>{rings}</g><g {bright}>{rings}</g></g>')
