"""Finding a place in the editor by its name or its group's."""

from functools import partial

import flet as ft

from referee.boards.editor import Touch
from referee.boards.edits import places
from referee.boards.text import tidy
from referee.console.boards.editing import Editing
from referee.engine.words import folded

_MOST_FOUND = 30


class Finder:
    def __init__(self, page: Editing) -> None:
        self.page, self.words = page, ""

    def build(self) -> list[ft.Control]:
        ui, board, words = self.page.ui, self.page.editor.board, _plain(self.words)
        groups = {group.id: group.name for group in board.continents}
        within = {land.id: groups.get(land.continent, "") for land in board.territories}
        found = [
            key for key in places(board) if words in _plain(f"{board.called(key)} {within.get(key, '')}")
        ]
        found.sort(
            key=lambda key: (not _plain(board.called(key)).startswith(words), _plain(board.called(key)))
        )
        rows: list[ft.Control] = []
        for key in found[:_MOST_FOUND]:
            name, detail = board.called(key), within.get(key, "Ocean")
            row = [
                ui.button(
                    name, partial(self._go_to, key), detail=detail, id=f"Show {name}", left=True, expand=1
                )
            ]
            if self.page.editor.tool in ("link", "group", "mark", "seas"):
                row.append(ui.button("Tap it", partial(self._go_to, key, tap=True), id=f"Tap {name}"))
            rows.append(ft.Row(row, spacing=6, key=key))
        if len(found) > _MOST_FOUND:
            rows.append(ui.muted(f"And {len(found) - _MOST_FOUND} more. Type a few letters."))
        field = ui.field("Name or group", self.words, partial(setattr, self, "words"), live=True)
        # A fixed height keeps the field still while the list under it changes.
        results = ui.column(rows or [ui.muted("No place has that name.")], 6, scroll=True)
        return [
            ft.Container(field, padding=ft.Padding.only(top=6)),
            ft.Container(results, height=max(120, min(420, self.page.console.height - 220))),
        ]

    def _go_to(self, place: str, *, tap: bool = False) -> None:
        self.page.console.close()
        if tap:
            spot = places(self.page.editor.board)[place]
            self.page.edit(lambda editor: editor.tap(Touch(spot.x, spot.y, place)))
        elif self.page.editor.tool == "place":
            self.page.edit(lambda editor: editor.choose(place))
        self.page.point_out([place])


def _plain(words: str) -> str:
    """For finding Liège by typing liege."""
    return folded(tidy(words))
