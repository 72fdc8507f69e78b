"""A screen's map as layers of SVG. Most devices see the same position, so it is drawn once for all."""

import threading
from collections import deque

from referee.boards.model import Board
from referee.drawing.hit import bounds
from referee.drawing.map import map_marks, map_position
from referee.engine.scene import Scene
from referee.table.screen import Screen

_lock = threading.Lock()
_positions: deque[tuple[Board, Scene, str]] = deque(maxlen=32)


def position_layer(board: Board, scene: Scene) -> str:
    with _lock:
        for known, same, drawn in _positions:
            if known is board and (same is scene or same == scene):
                return drawn
        _positions.appendleft((board, scene, map_position(board, scene)))
        return _positions[0][2]


def _lit_and_chosen(screen: Screen) -> tuple[list[str], list[str]]:
    looked_at = [screen.place] if screen.place else []
    if not screen.in_hand:
        return [], looked_at
    form = screen.in_hand.form
    lit = [place for place, button in form.places.items() if not button.refusal]
    return lit, [*form.chosen, *looked_at]


def marks_layer(screen: Screen, board: Board, scene: Scene) -> str:
    lit, chosen = _lit_and_chosen(screen)
    # Lighting everything would tell nobody anything.
    if len(lit) >= len(board.territories):
        lit = []
    return map_marks(board, scene, lit, chosen, screen.in_hand.form.arrows if screen.in_hand else [])


def focus(screen: Screen, board: Board, scene: Scene) -> tuple[float, float, float, float]:
    """The part of the board that matters just now, for a screen too small to show it all."""
    lit, _ = _lit_and_chosen(screen)
    chosen = screen.in_hand.form.chosen if screen.in_hand else []
    around = [near for place in chosen for near in board.neighbours.get(place, ()) if near in lit]
    places = [*chosen, *around] if chosen and around else [*chosen, *lit]
    return bounds(board, places) if places else (0, 0, board.width, board.height)
