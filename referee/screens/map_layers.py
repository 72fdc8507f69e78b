"""A screen's map as layers of SVG. Most devices see the same position, so it is drawn once for all."""

import threading

from referee.boards.model import Board
from referee.drawing.arrangement import Arrangement
from referee.drawing.arrows import lay_out
from referee.drawing.hit import bounds
from referee.drawing.marks import draw_marks
from referee.drawing.pins import draw_pins
from referee.drawing.position import Layers, draw_position
from referee.engine.memo import Recent
from referee.engine.scene import Scene
from referee.engine.world import GM
from referee.screens.screen import Screen

_MOST_SCENES = 32
_MOST_MARKS = 12


class _Layers:
    laid: Arrangement

    def __init__(self, board: Board, scene: Scene, before: "_Layers | None") -> None:
        self.laid, self.arrows = lay_out(board, scene, before.laid if before else None)
        self.apart = draw_position(self.laid, self.arrows)
        self.position = "\n".join(self.apart)
        self.marks: Recent[str] = Recent(_MOST_MARKS)


_lock = threading.Lock()


def _layers(board: Board, scene: Scene) -> _Layers:
    """The board keeps them, and not the position, since many moves leave the scene as it was."""
    recent = board.memo.get(_Layers, lambda: Recent[_Layers](_MOST_SCENES))
    return recent.get(scene, lambda: _Layers(board, scene, recent.newest))


def position_layer(board: Board, scene: Scene) -> str:
    with _lock:
        return _layers(board, scene).position


def position_layers(board: Board, scene: Scene) -> Layers:
    """The same, for a device that paints each layer by itself."""
    with _lock:
        return _layers(board, scene).apart


def arrangement(board: Board, scene: Scene) -> Arrangement:
    with _lock:
        return _layers(board, scene).laid


def _lit_and_chosen(screen: Screen) -> tuple[list[str], list[str]]:
    looked_at = [screen.place] if screen.place else []
    if check := screen.checking:
        return [], [*(one.place for one in check.places if not one.seen), *looked_at]
    if not screen.in_hand:
        return [], looked_at
    form = screen.in_hand.form
    lit = [place for place, button in form.places.items() if not button.refusal]
    return lit if form.lit is None else form.lit, [*form.chosen, *looked_at]


def marks_layer(screen: Screen, board: Board, scene: Scene) -> str:
    lit, chosen = _lit_and_chosen(screen)
    # Lighting everything would tell nobody anything.
    if len(lit) >= len(board.territories):
        lit = []
    arrows = screen.in_hand.form.arrows if screen.in_hand and not screen.checking else []
    # The real board is the public one, so its pins would only confuse a side's own map.
    pinned = (
        screen.todo.places if screen.todo and not (screen.fog and screen.viewer not in (None, GM)) else []
    )
    wanted = lit, chosen, arrows, pinned
    if not any(wanted):
        return ""
    with _lock:
        layers = _layers(board, scene)

        def draw() -> str:
            marks = draw_marks(layers.laid, layers.arrows, lit, chosen, arrows)
            return marks + draw_pins(layers.laid, pinned)

        return layers.marks.get(wanted, draw)


def focus(screen: Screen, board: Board, scene: Scene) -> tuple[float, float, float, float]:
    """The part of the board that matters just now, for a screen too small to show it all."""
    if check := screen.checking:
        return bounds(board, [one.place for one in check.places])
    if screen.in_hand and screen.in_hand.form.still:
        return 0, 0, board.width, board.height
    lit, _ = _lit_and_chosen(screen)
    chosen = screen.in_hand.form.chosen if screen.in_hand else []
    if screen.in_hand and screen.in_hand.keypad:
        chosen = chosen or scene.battles
    around = [near for place in chosen for near in board.neighbours.get(place, ()) if near in lit]
    if screen.in_hand and screen.in_hand.form.lit:
        around = [near for place in lit for near in (place, *board.neighbours[place])]
    places = [*chosen, *around] if chosen and around else [*chosen, *lit]
    return bounds(board, places) if places else (0, 0, board.width, board.height)
