"""Laying a grid of hexes or squares, sizing it, and painting its cells in and out."""

from collections.abc import Callable
from functools import partial

import flet as ft

from referee.boards import gridding
from referee.boards.editor import Editor
from referee.boards.grid import MOST_ACROSS, Grid, Kind
from referee.console.boards.panels.panel import Controls
from referee.console.boards.panels.shape import ShapePanel
from referee.console.widgets import Action
from referee.engine.words import counted

_KINDS: dict[Kind, tuple[str, str]] = {
    "hex columns": ("Hexes", "in columns"),
    "hex rows": ("Hexes", "in rows"),
    "squares": ("Squares", "or points"),
}
_BRUSHES = {
    "tap": ("Tap", ft.Icons.TOUCH_APP_OUTLINED),
    "stroke": ("Paint", ft.Icons.BRUSH_OUTLINED),
    "rub": ("Rub out", ft.Icons.AUTO_FIX_NORMAL_OUTLINED),
}


class GridPanel(ShapePanel):
    def controls(self) -> Controls:
        ui, page, grid = self.ui, self.page, self.editor.grid
        if grid is None:
            there = counted(len(self.board.territories), "territory", "territories")
            caution = [ui.muted(f"It takes the place of {there}. You can undo that.")]
            return [
                self.prompt("Lay a grid of:"),
                self._kinds(None),
                *(caution if self.board.territories else []),
            ]
        verb = {
            "tap": "Tap a cell to take it out, or put it back.",
            "stroke": "Draw over cells to put them in.",
        }
        fit = page.doing(partial(Editor.await_corners, purpose="fit"))
        sizing = [
            ui.button(
                "Type the size",
                partial(self._ask, "Columns and rows", f"{grid.columns} x {grid.rows}", gridding.type_size),
                fill=True,
            ),
            *([ui.button("Fit to picture", fit, fill=True)] if self.board.picture else []),
        ]
        return [
            ui.stepper(
                "Columns", grid.columns, lambda n: self._change("Size the grid", columns=n)(), 1, MOST_ACROSS
            ),
            ui.stepper("Rows", grid.rows, lambda n: self._change("Size the grid", rows=n)(), 1, MOST_ACROSS),
            ui.grid(sizing, len(sizing)),
            self.prompt(verb.get(self.editor.brush, "Draw over cells to take them out.")),
            self.brushes(_BRUSHES),
            ui.fold("Kind of grid, and names", partial(self._more, grid)),
        ]

    def _change(self, label: str, **fields: object) -> Action:
        return self.page.doing(lambda editor: gridding.change_grid(editor, label, **fields))

    def _kinds(self, grid: Grid | None) -> ft.Control:
        buttons = [
            self.ui.button(
                label,
                self._change("Change the grid" if grid else "Lay a grid", kind=kind),
                detail=detail,
                selected=grid is not None and grid.kind == kind,
                id=kind,
                fill=True,
            )
            for kind, (label, detail) in _KINDS.items()
        ]
        return self.ui.grid(buttons, len(buttons))

    def _more(self, grid: Grid) -> Controls:
        def switch(label: str, field: str, detail: str) -> ft.Control:
            return self.ui.switch(
                label, getattr(grid, field), lambda on: self._change(label, **{field: on})(), detail
            )

        if grid.kind == "squares":
            parts = [switch("Diagonals", "diagonals", "Squares that meet at a corner are linked")]
        else:
            line, way = ("column", "higher") if grid.kind == "hex columns" else ("row", "further left")
            parts = [switch("Shift the other way", "back", f"The second {line} starts {way} than the first")]
        parts.append(switch("Point to point", "points", "A point for each cell, joined by lines"))
        first = grid.name((0, 0))
        ask = partial(self._ask, "The top left cell's name", first, gridding.type_first_name)
        parts.append(
            self.ui.button(f"Names start at {first}", ask, detail="Column, then row", id="Names", left=True)
        )
        if grid.corners:
            parts.append(
                self.ui.button("Fill the whole sheet", self._change("Fit the grid", corners=None), left=True)
            )
        return [self._kinds(grid), *parts]

    def _ask(self, label: str, value: str, use: Callable[[Editor, str], None]) -> None:
        typed = {"words": value}

        def done() -> None:
            self.page.edit(lambda editor: use(editor, typed["words"]))
            self.console.close()

        def build() -> Controls:
            keep = partial(typed.__setitem__, "words")
            field = self.ui.field(label, typed["words"], keep, on_submit=done, focus=True, verbatim=True)
            return [field, self.ui.button("Use it", done, tone="primary")]

        self.console.show(label, build)
