"""What the panels share."""

from functools import partial
from typing import Any

import flet as ft

from referee.boards import edits
from referee.boards.editor import Editor
from referee.club import boards
from referee.console.boards.buttons import Fill
from referee.console.boards.editing import Editing
from referee.console.widgets import Action

Controls = list[ft.Control]


class Panel:
    """Made afresh for each build, so it remembers nothing."""

    def __init__(self, page: Editing) -> None:
        self.page, self.ui, self.console = page, page.ui, page.console
        self.editor, self.board = page.editor, page.editor.board

    def build(self) -> Controls:
        raise NotImplementedError

    def prompt(self, words: str) -> ft.Control:
        return self.ui.text(words, bold=True)

    def setting(self, **state: Any) -> Action:
        """An action that changes what the editor has in hand, and not the board."""

        def change(editor: Editor) -> None:
            for name, value in state.items():
                setattr(editor, name, value)

        return self.page.doing(change)

    def applying(self, label: str, change: Fill) -> Action:
        return self.page.doing(lambda editor: editor.apply(label, change(editor.board)))

    def chosen(self, unnamed: bool = False, then: Action | None = None) -> Controls:
        """The chosen place's name, with buttons to move it and to delete it."""
        ui, place = self.ui, self.editor.chosen
        name = edits.places(self.board)[place].name
        field = self.page.field(
            f"name {place}",
            f"Name for number {name}" if unnamed else "Name",
            "" if unnamed else name,
            lambda editor, words: editor.rename(place, words),
            then=then,
        )
        field.expand = True
        buttons = [
            ui.button("Move", self.setting(awaiting="move")),
            ui.icon_button(
                ft.Icons.DELETE_OUTLINE,
                "Delete it",
                self.page.doing(lambda e: e.remove(place)),
                ui.theme.danger,
            ),
        ]
        return [ft.Row([field, *buttons], spacing=6, key="chosen")]

    def picture_button(self, label: str, detail: str = "") -> ft.Control:
        add = partial(boards.add_picture, self.page.club, self.page.key)
        return self.ui.file_button(
            label, add, photo=True, icon=ft.Icons.IMAGE_OUTLINED, detail=detail, left=True
        )

    def shapes_button(self) -> Controls:
        """For a Domination map that came without its picture of shapes."""
        name, page = self.editor.shapes_name, self.page
        if not name or any(land.outline for land in self.board.territories):
            return []
        button = self.ui.file_button(
            "Add its shapes",
            lambda _, data: boards.add_shapes(page.club, page.key, data),
            icon=ft.Icons.INTERESTS_OUTLINED,
            detail=f"If you have {name}",
            left=True,
        )
        return [button]

    def trace_button(self) -> ft.Control:
        return self.ui.button(
            "Trace the borders", self.page.start_tracing, icon=ft.Icons.GESTURE, tone="primary"
        )

    @property
    def can_be_traced(self) -> bool:
        lands = self.board.territories
        return bool(self.board.picture and len(lands) > 1 and not self.editor.grid) and not any(
            land.outline for land in lands
        )
