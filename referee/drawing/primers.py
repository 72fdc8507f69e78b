"""The pictures beside a primer's words."""

from dataclasses import replace

from referee.drawing.icons import icon
from referee.drawing.svg import Drawing
from referee.drawing.tokens import draw_token
from referee.engine.scene import Token
from referee.engine.world import COLOURS
from referee.kit.primer import Point


def draw_point(point: Point, reader: str | None, ink: str) -> Drawing:
    """A reader with no seat sees counters in the first colour."""
    if isinstance(point.picture, Token):
        owner = point.picture.owner or (reader if reader in COLOURS else None) or COLOURS[0]
        return draw_token(replace(point.picture, owner=owner))
    return icon(point.picture, ink)
