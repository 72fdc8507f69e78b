"""What the three ways of shaping a board share: tracing it, laying a grid, and squaring up its photo."""

from functools import partial

import flet as ft

from referee.boards.editor import Editor, Tool
from referee.console.boards.panels.panel import Controls, Panel

_WAYS: dict[Tool, str] = {"trace": "Trace", "grid": "Grid", "photo": "Photo"}


class ShapePanel(Panel):
    def build(self) -> Controls:
        ways = [
            self.ui.button(
                label,
                self.page.doing(partial(Editor.take, tool=tool)),
                selected=tool == self.editor.tool,
                fill=True,
            )
            for tool, label in _WAYS.items()
        ]
        return [self.ui.grid(ways, len(ways)), *self.controls()]

    def controls(self) -> Controls:
        raise NotImplementedError

    def brushes(self, labels: dict[str, tuple[str, ft.IconData]]) -> ft.Control:
        """What a finger does on the map."""
        buttons = [
            self.ui.button(
                label, self.setting(brush=brush), icon=icon, selected=brush == self.editor.brush, fill=True
            )
            for brush, (label, icon) in labels.items()
        ]
        return self.ui.grid(buttons, len(buttons))
