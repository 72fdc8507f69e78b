"""A board that can be pinched, dragged and tapped."""

import asyncio
import math
from collections.abc import Callable, Sequence
from functools import partial

import flet as ft

from referee.boards.geometry import Point
from referee.boards.model import Board
from referee.console.shell import Console
from referee.drawing.ground import map_ground, with_shapes
from referee.drawing.hit import clearer_foot
from referee.drawing.pictures import with_photos
from referee.drawing.svg import Drawing, line, trace

_MOST_ZOOM = 12
_ROOMY = 600
_FINGER = 16
_EASY_TO_TAP = 64
_INK = "#c2185b"


class MapView:
    """Keep one for as long as its page is open: it remembers the zoom. Two on a page need two names."""

    def __init__(self, console: Console, name: str = "map") -> None:
        self._console = console
        self._name = name
        self._board: Board | None = None
        self._viewer: ft.InteractiveViewer | None = None
        self._frame = (1.0, 1.0)
        self._finger = (math.inf, math.inf)
        self._stroke: list[Point] = []
        self._followed: tuple[float, ...] | None = None

    def build(
        self,
        board: Board,
        layers: Sequence[str],
        width: float,
        height: float,
        on_tap: Callable[[float, float], object],
        on_repeat: Callable[[float, float], object] = lambda x, y: None,
        on_stroke: Callable[[list[Point]], object] | None = None,
        bare: bool = False,
    ) -> ft.Control:
        """`layers` lie over the ground, and only those that change are sent again. Taps are in board units.

        A quick second tap on the same spot goes to `on_repeat`. With `on_stroke`, a finger draws on the
        map and doesn't drag it. A `bare` map has no buttons over it, so that its corners can be tapped.
        """
        console, ui = self._console, self._console.ui
        self._board, self._frame = board, (width, height)
        scale = min(width / board.width, height / board.height)
        bodies = [map_ground(board), *layers]
        if on_stroke:
            bodies.append(line(trace(self._stroke) if self._stroke[1:] else "", _INK, 5 / scale, opacity=0.7))
        images = [
            ui.kept(f"{self._name} {n}", (board, body, scale), partial(self._image, board, body, scale))
            for n, body in enumerate(bodies)
        ]

        def tapped(event: ft.TapEvent[ft.GestureDetector], quick: bool = False) -> None:
            if (at := event.local_position) and (finger := event.global_position):
                before, self._finger = self._finger, (finger.x, finger.y)
                repeated = quick and math.dist(before, self._finger) < _FINGER
                (on_repeat if repeated else on_tap)(at.x / scale, at.y / scale)

        # Left in the semantics tree, a quick tap would be reported at the map's centre.
        handler = console.handler(tapped, event=True, again=partial(tapped, quick=True))
        taps = ft.GestureDetector(ft.Stack(images), on_tap_up=handler, exclude_from_semantics=True)
        if on_stroke:
            self._take_strokes(taps, scale, on_stroke)
        named = ft.Semantics(content=taps, identifier="map", label="The map", container=True, image=True)
        self._viewer = ft.InteractiveViewer(
            ft.Container(named, alignment=ft.Alignment.CENTER, width=width, height=height),
            pan_enabled=not on_stroke,
            min_scale=1,
            max_scale=_MOST_ZOOM,
            width=width,
            height=height,
        )
        side = clearer_foot(board)
        zoom = ui.kept(f"{self._name} zoom", (self, side), partial(self._zoom_buttons, side))
        return ft.Container(
            ft.Stack([self._viewer] if bare else [self._viewer, zoom]),
            width=width,
            height=height,
            bgcolor=ui.theme.bar,
            border_radius=12 if console.wide else 0,
            clip_behavior=ft.ClipBehavior.HARD_EDGE,
            key="map",
        )

    def _image(self, board: Board, body: str, scale: float) -> ft.Control:
        svg = Drawing(board.width, board.height, with_shapes(board, body)).svg
        return ft.Image(
            self._console.ui.lettered(with_photos(svg, self._console.venue.table.club.photo)),
            width=board.width * scale,
            height=board.height * scale,
            fit=ft.BoxFit.FILL,
            gapless_playback=True,
            exclude_from_semantics=True,
        )

    def _take_strokes(
        self, area: ft.GestureDetector, scale: float, on_stroke: Callable[[list[Point]], object]
    ) -> None:
        def began(event: ft.DragDownEvent[ft.GestureDetector]) -> None:
            self._stroke = [(event.local_position.x / scale, event.local_position.y / scale)]

        def moved(event: ft.DragUpdateEvent[ft.GestureDetector]) -> None:
            self._stroke.append((event.local_position.x / scale, event.local_position.y / scale))

        def ended() -> None:
            stroke, self._stroke = self._stroke, []
            if stroke:
                on_stroke(stroke)

        handler = partial(self._console.handler, tap=False)
        area.drag_interval = 30
        area.on_pan_down = handler(began, event=True, redraw=False)
        area.on_pan_update = handler(moved, event=True)
        area.on_pan_end = handler(ended)

    def _zoom_buttons(self, side: str) -> ft.Control:
        ui = self._console.ui
        buttons = [ui.bar_button(ft.Icons.ZOOM_OUT_MAP, "Show the whole map", self._show_all)]
        # A phone is pinched, and has no room to spare.
        if self._frame[0] >= _ROOMY or self._console.wide:
            buttons.insert(0, ui.bar_button(ft.Icons.ZOOM_IN, "Zoom in", self._zoom_in, counts=True))
        shade = ft.Container(bgcolor="#b822302f", border_radius=8, left=6, right=6, top=8, bottom=8)
        zoom = ft.Stack([shade, ft.Row(buttons, spacing=0, tight=True)], bottom=0)
        setattr(zoom, side, 0)
        return zoom

    def follow(self, x: float, y: float, across: float, down: float) -> None:
        """After `build`: a small map closes in on this part of the board, each time that it is a new one."""
        board, (width, height) = self._board, self._frame
        if board is None or width >= _ROOMY:
            return
        # Where places are easy to tap as they are, closing in would only hide the rest of the position.
        if width * math.sqrt(board.height / board.width / max(1, len(board.territories))) >= _EASY_TO_TAP:
            return
        before, self._followed = self._followed or (0, 0, board.width, board.height), (x, y, across, down)
        if before != self._followed:
            fitted = min(width / board.width, height / board.height)
            zoom = min(width / max(across, board.width / 4), height / down) / fitted
            self._console.after_painting(partial(self.show, x + across / 2, y + down / 2, zoom))

    async def show(self, x: float, y: float, zoom: float) -> None:
        """Centre a point of the board, at so many times the size that fits."""
        if self._viewer and (board := self._board):
            width, height = self._frame
            scale, zoom = min(width / board.width, height / board.height), min(max(zoom, 1), _MOST_ZOOM)
            left = (width - board.width * scale) / 2 + x * scale
            top = (height - board.height * scale) / 2 + y * scale
            across, down = width / 2 / zoom - left, height / 2 / zoom - top
            # Sent together, so that the steps between are not painted.
            await asyncio.gather(
                self._viewer.reset(), self._viewer.zoom(zoom), self._viewer.pan(across, down)
            )

    async def _zoom_in(self) -> None:
        if self._viewer:
            await self._viewer.zoom(1.6)

    async def _show_all(self) -> None:
        if self._viewer:
            await self._viewer.reset()
