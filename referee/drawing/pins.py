"""Pins on the places where the real table has yet to catch up with the map."""

from collections.abc import Iterable

from referee.boards.geometry import Point
from referee.drawing.arrangement import Arrangement
from referee.drawing.frontiers import frontiers
from referee.drawing.palette import MAP_INK, PIN

_SHAPE = "l-9-13a11 11 0 1 1 18 0z"


def draw_pins(laid: Arrangement, places: Iterable[str]) -> str:
    points = [point for place in places if (point := _point(laid, place))]
    if not points:
        return ""
    pins = "".join(f"M{x:.0f} {y:.0f}{_SHAPE}" for x, y in points)
    eyes = "".join(f"M{x:.0f} {y - 19:.0f}h.1" for x, y in points)
    return laid.layout.scaled(
        f'<g class="pins"><path d="{pins}" stroke="{MAP_INK}" stroke-width="7" stroke-linejoin="round"/>'
        f'<path d="{pins}" fill="{PIN}" stroke="#fff" stroke-width="3.5" stroke-linejoin="round"/>'
        f'<path d="{eyes}" stroke="#fff" stroke-width="6.5" stroke-linecap="round"/></g>'
    )


def _point(laid: Arrangement, place: str) -> Point | None:
    """Just to the right of the pieces, where it hides neither them nor the name."""
    if camp := laid.camps.get(place):
        beside = camp.pieces if camp.pile.tokens else camp.name
        return beside.right + 12, beside.centre[1] + 16
    if post := next((post for post in laid.posts if post.border == place), None):
        return post.pieces.right + 12, post.pieces.centre[1] + 16
    join = frontiers(laid.board).joins.get(place)
    return join.point() if join else None
