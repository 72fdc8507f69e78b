"""Turning, cropping and squaring up the board's photo."""

from functools import partial

import flet as ft

from referee.boards.editor import Editor
from referee.club.board_pictures import turn
from referee.console.boards.panels.panel import Controls
from referee.console.boards.panels.shape import ShapePanel


class PhotoPanel(ShapePanel):
    def controls(self) -> Controls:
        ui, page = self.ui, self.page
        if not self.board.picture:
            return [self.picture_button("Lay a picture under it")]
        turns = [
            ui.button(label, page.doing(partial(turn, page.club, clockwise=clockwise)), icon=icon, fill=True)
            for label, icon, clockwise in [
                ("Turn left", ft.Icons.ROTATE_LEFT, False),
                ("Turn right", ft.Icons.ROTATE_RIGHT, True),
            ]
        ]
        square, crop = (page.doing(partial(Editor.await_corners, purpose=way)) for way in ("square", "crop"))
        parts: Controls = [
            ui.grid(turns, 2),
            ui.button(
                "Square up", square, icon=ft.Icons.TRANSFORM, detail="By the board's four corners", left=True
            ),
            ui.button("Crop", crop, icon=ft.Icons.CROP, detail="By two opposite corners", left=True),
        ]
        if not self.board.territories:
            parts.append(
                ui.button(
                    "Place the territories", page.doing(partial(Editor.take, tool="place")), tone="primary"
                )
            )
        return parts
