"""A board and a scene as a map, in four layers, so that only what changes need be sent again.

Each layer is a string of SVG elements in the board's coordinates. From the bottom: `map_shapes` (definitions
only) and `map_ground` never change; `map_position` is the state of the game; `map_marks` belongs to one form.
"""

from collections.abc import Collection, Iterable

from referee.boards.model import Board
from referee.drawing.ground import map_ground, map_shapes
from referee.drawing.marks import map_marks
from referee.drawing.position import map_position
from referee.drawing.svg import Drawing
from referee.engine.scene import Arrow, Scene

__all__ = ["draw_map", "map_ground", "map_marks", "map_position", "map_shapes"]


def draw_map(
    board: Board,
    scene: Scene,
    *,
    lit: Collection[str] = (),
    chosen: Collection[str] = (),
    arrows: Iterable[Arrow] = (),
) -> Drawing:
    """All four layers. With an empty scene it is a clean board, fit to print."""
    still = map_shapes(board) + map_ground(board)
    moving = map_position(board, scene) + map_marks(board, scene, lit, chosen, arrows)
    return Drawing(board.width, board.height, still + moving)
