"""The board as a whole: its name, its picture and its edges."""

import flet as ft

from referee.boards import edits
from referee.boards.layout import spread_out
from referee.boards.text import tidy
from referee.console.boards.buttons import Fill, export_button
from referee.console.boards.panels.panel import Controls, Panel


class BoardPanel(Panel):
    def build(self) -> Controls:
        ui, page, board = self.ui, self.page, self.board

        def switch(label: str, name: str, detail: str) -> ft.Control:
            def flip(on: bool) -> None:
                page.edit(lambda editor: editor.change_board(label, **{name: on}))

            return ui.switch(label, getattr(board, name), flip, detail)

        def button(label: str, detail: str, change: Fill) -> ft.Control:
            return ui.button(label, self.applying(label, change), detail=detail, left=True)

        parts: Controls = [
            page.field(
                "board", "The board's name", board.name, lambda e, w: e.change_board("Rename it", name=w)
            ),
            page.field(
                "credit", "Credit", board.credit, lambda e, w: e.change_board("Credit", credit=tidy(w))
            ),
            self.picture_button("Change the picture" if board.picture else "Lay a picture under it"),
        ]
        outlined = any(land.outline for land in board.territories)
        if board.picture:
            parts.append(button("Take the picture away", "", lambda board: board.changed(picture="")))
        elif len(board.borders) > 1 and not outlined and not board.oceans:
            parts.append(button("Lay it out afresh", "Evenly, going by the links", spread_out))
        parts.append(switch("Round the world", "wraps", "The left edge meets the right"))
        if outlined:
            parts.append(switch("Wide borders", "bands", "Room for pieces to stand on them"))
            parts.append(button("Drop the outlines", "Keep only the centre points", edits.drop_outlines))
        return [*parts, export_button(self.console, page.key)]
