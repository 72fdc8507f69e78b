"""The board editor's page: the plan, a row of tools, and the panel of the tool in hand."""

import math
from functools import partial
from threading import Timer

import flet as ft

from referee.boards.checks import summary
from referee.boards.editor import Editor, Tool
from referee.boards.geometry import Point
from referee.boards.gridding import paint_cells
from referee.boards.model import Board
from referee.club import boards
from referee.club.board_pictures import CORNERS, mend_outline, tap_corner
from referee.club.board_tracing import latest_tracing
from referee.console.boards.editing import Editing
from referee.console.boards.finder import Finder
from referee.console.boards.panels.board import BoardPanel
from referee.console.boards.panels.check import CheckPanel
from referee.console.boards.panels.grid import GridPanel
from referee.console.boards.panels.group import GroupPanel
from referee.console.boards.panels.link import LinkPanel
from referee.console.boards.panels.mark import MarkPanel
from referee.console.boards.panels.panel import Panel
from referee.console.boards.panels.photo import PhotoPanel
from referee.console.boards.panels.place import AwaitingPanel, PlacePanel
from referee.console.boards.panels.trace import TracePanel
from referee.console.boards.plan import Plan
from referee.console.boards.shaping import ShapingPlan
from referee.console.frame import BAR
from referee.console.widgets import STRETCH
from referee.console.widgets.buttons import TARGET
from referee.drawing.hit import place_at
from referee.drawing.map import map_marks, map_position
from referee.drawing.palette import SMALL
from referee.engine.errors import Refusal
from referee.engine.scene import Scene

_TOOLS: dict[Tool, tuple[str, ft.IconData]] = {
    "place": ("Place", ft.Icons.ADD_LOCATION_ALT_OUTLINED),
    "trace": ("Shape", ft.Icons.HEXAGON_OUTLINED),
    "link": ("Link", ft.Icons.POLYLINE_OUTLINED),
    "group": ("Group", ft.Icons.FORMAT_PAINT_OUTLINED),
    "mark": ("Mark", ft.Icons.FORT_OUTLINED),
    "check": ("Check", ft.Icons.FACT_CHECK_OUTLINED),
    "board": ("Board", ft.Icons.TUNE),
}
_PANELS: dict[Tool, type[Panel]] = {
    "place": PlacePanel,
    "trace": TracePanel,
    "grid": GridPanel,
    "photo": PhotoPanel,
    "link": LinkPanel,
    "group": GroupPanel,
    "mark": MarkPanel,
    "seas": MarkPanel,
    "check": CheckPanel,
    "board": BoardPanel,
}
_TAB_OF: dict[Tool, Tool] = {"seas": "mark", "grid": "trace", "photo": "trace"}
_PANEL, _GAP, _FEET = 360, 10, 112
_REDRAW_EVERY = 0.3


class EditorPage(Editing):
    back = "/boards"

    def open(self, key: str = "", *_: str) -> None:
        super().open(key)
        self._backdrop = self._shown = self.editor.board
        self._timer: Timer | None = None

    def leave(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _watch_tracing(self) -> None:
        """Call this before the board is read, so that a build always follows the tracing's end."""
        self.leave()
        self.tracing = latest_tracing(self.club, self.key)
        if self.tracing and self.tracing.running:
            self._timer = Timer(_REDRAW_EVERY, self.console.wake)
            self._timer.daemon = True
            self._timer.start()

    def build(self) -> ft.Control:
        ui, console = self.ui, self.console
        self._watch_tracing()
        self.editor = boards.open_editor(self.club, self.key)
        board = self.editor.board
        self.title, self.subtitle = board.name, summary(board)
        kind = AwaitingPanel if self.editor.awaiting else _PANELS[self.editor.tool]
        inside = ft.Container(ui.column(kind(self).build()), padding=12)
        panel = ft.Container(ui.column([inside], scroll=True), expand=True, key=f"panel {self.editor.tool}")
        room = console.height - BAR
        if not console.wide and console.width < console.height * 1.3:
            high = max(room * 0.42, console.width * board.height / board.width)
            chart = self._map(console.width, max(100, min(high, (room - _FEET) * 0.58)))
            side = ft.Container(self._side(panel), bgcolor=ui.theme.card, expand=True)
            return ft.Column([chart, side], spacing=0, horizontal_alignment=STRETCH, expand=True)
        chart = self._map(max(100, console.width - _PANEL - 3 * _GAP), max(100, room - 2 * _GAP))
        side = ft.Container(
            self._side(panel),
            width=_PANEL,
            bgcolor=ui.theme.card,
            border=ft.Border.all(1, ui.theme.line),
            border_radius=12,
            clip_behavior=ft.ClipBehavior.HARD_EDGE,
        )
        return ft.Container(ft.Row([chart, side], spacing=_GAP, vertical_alignment=STRETCH), padding=_GAP)

    def actions(self) -> list[ft.Control]:
        buttons = [self.ui.bar_button(ft.Icons.SEARCH, "Find a place", self._search)]
        if self._is_cramped:
            buttons.append(self.ui.bar_button(ft.Icons.TUNE, "Board", self.doing(partial(_take, "board"))))
        return buttons

    @property
    def _is_cramped(self) -> bool:
        """Whether the last tool must go in the top bar, to leave the others wide enough to tap."""
        return self.console.width < TARGET * len(_TOOLS)

    def _side(self, panel: ft.Control) -> ft.Control:
        parts = [self._tools(), panel, self._undo()]
        return ft.Column(parts, spacing=0, horizontal_alignment=STRETCH, expand=True)

    def _tools(self) -> ft.Control:
        theme, tabs = self.ui.theme, list[ft.Control]()
        for tool, (label, icon) in _TOOLS.items():
            if tool == "board" and self._is_cramped:
                continue
            held = tool == _TAB_OF.get(self.editor.tool, self.editor.tool)
            ink = theme.accent if held else theme.muted
            face = ft.Column(
                [ft.Icon(icon, color=ink, size=22), self.ui.text(label, SMALL, ink, bold=held)],
                spacing=1,
                alignment=ft.MainAxisAlignment.CENTER,
                horizontal_alignment=ft.CrossAxisAlignment.CENTER,
            )
            tab = ft.Container(
                face,
                height=56,
                bgcolor=theme.card if held else theme.well,
                border=ft.Border.only(bottom=ft.BorderSide(3, theme.accent if held else theme.line)),
                on_click=self.console.handler(self.doing(partial(_take, tool))),
            )
            tabs.append(
                ft.Semantics(
                    content=tab, identifier=label, container=True, button=True, selected=held, expand=1
                )
            )
        return ft.Row(tabs, spacing=0, key="tools")

    def _undo(self) -> ft.Control:
        ui, undos, redos = self.ui, self.editor.undos, self.editor.redos
        label = f"Undo: {undos[-1].label}" if undos else "Every change is saved as you make it"
        buttons = [
            ui.button(
                label if len(label) < 60 else label[:58] + "…",
                self.doing(Editor.undo),
                icon=ft.Icons.UNDO if undos else "",
                tone="quiet",
                id="Undo",
                left=True,
                expand=1,
            )
        ]
        if redos:
            buttons.append(ui.button("Redo", self.doing(Editor.redo), icon=ft.Icons.REDO, tone="quiet"))
        edge = ft.Border.only(top=ft.BorderSide(1, ui.theme.line))
        return ft.Container(ft.Row(buttons, spacing=0), border=edge, padding=4, key="undo")

    def _map(self, width: float, height: float) -> ft.Control:
        """The plan while the board is being made, and the map as play will show it when it is checked."""
        editor, board = self.editor, self.editor.board
        self._fit = min(width / board.width, height / board.height)
        # The map keeps its ground for as long as it is given the very same board.
        if editor.tool in ("check", "board") and board.territories:
            board = self._shown = self._shown if self._shown == board else board
            scene = Scene(oceans=True, snow=True)
            marks = map_marks(board, scene, chosen=self.lit)
            point = partial(self._point_at, scene)
            return self.map.build(board, [map_position(board, scene), marks], width, height, point)
        bare = Board(
            name="Paper", width=board.width, height=board.height, territories=[], picture=board.picture
        )
        self._backdrop = self._backdrop if self._backdrop == bare else bare
        shaping = _TAB_OF.get(editor.tool, editor.tool) == "trace"
        layer = (ShapingPlan if shaping else Plan)(editor).layer(self.lit)
        draw = self._draw if shaping and editor.brush != "tap" and not editor.awaiting else None
        corners = editor.awaiting in CORNERS
        return self.map.build(self._backdrop, [layer], width, height, self._tap, on_stroke=draw, bare=corners)

    def _tap(self, x: float, y: float) -> None:
        try:
            self.edit(partial(self._tapped, (x, y)))
        except Refusal:
            # Any of the corners may have been the wrong one.
            self.edit(lambda editor: editor.corners.clear())
            raise

    def _tapped(self, point: Point, editor: Editor) -> None:
        if editor.awaiting in CORNERS:
            tap_corner(self.club, editor, point)
        elif editor.tool == "grid":
            paint_cells(editor, [point])
        elif editor.tool != "trace":
            editor.tap(Plan(editor).touch(*point))
        elif not any(land.outline for land in editor.board.territories):
            _toggle_sea(editor, point)
        elif editor.chosen or editor.sea_in_hand:
            mend_outline(self.club, editor, [point] if editor.brush == "tap" else [point, point])
        elif editor.board.picture:
            editor.choose(Plan(editor).touch(*point).place)

    def _draw(self, stroke: list[Point]) -> None:
        drawing = paint_cells if self.editor.tool == "grid" else partial(mend_outline, self.club)
        self.edit(lambda editor: drawing(editor, stroke))

    def _point_at(self, scene: Scene, x: float, y: float) -> None:
        board, place = self._shown, place_at(self._shown, scene, x, y)
        self.lit = [place, *board.neighbours.get(place, [])] if place else []

    def _search(self) -> None:
        self.console.show("Find a place", Finder(self).build)


def _take(tool: Tool, editor: Editor) -> None:
    """The Shape tab opens on the grid if there is one, or if there is nothing to trace."""
    gridded = editor.grid or not (editor.board.picture or editor.board.territories)
    editor.take("grid" if tool == "trace" and gridded else tool)


def _toggle_sea(editor: Editor, point: Point) -> None:
    others = [tap for tap in editor.sea_taps if math.dist(tap, point) > 16 * Plan(editor).unit]
    if editor.board.picture:
        editor.sea_taps = [*others, point] if others == editor.sea_taps else others
