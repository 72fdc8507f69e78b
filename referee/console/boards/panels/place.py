"""Placing and naming territories."""

from functools import partial

import flet as ft

from referee.boards.editor import Editor, Tool
from referee.console.boards.panels.panel import Controls, Panel

_CORNER_PROMPTS = {
    "square": ["Tap each of the board's four corners.", "Tap the next corner.", "Two more.", "And the last."],
    "crop": ["Tap one corner of what you want to keep.", "Now the opposite corner."],
    "fit": ["Tap the middle of the picture's top left cell.", "Now the middle of its bottom right cell."],
}


class PlacePanel(Panel):
    def build(self) -> Controls:
        ui, editor, unnamed = self.ui, self.editor, self.editor.unnamed()
        if editor.names:
            parts = [self.prompt(f"Tap where {editor.names[0]} lies.")]
            if later := editor.names[1:]:
                parts.append(ui.muted(f"Then {', '.join(later[:4])}{'…' if later[4:] else '.'}"))
        elif editor.chosen:
            parts = [self.prompt("Name it, or tap the next territory.")]
        else:
            parts = [self.prompt("Tap the middle of each territory.")]
            parts.append(ui.muted("Pinch to zoom. Tap a dot to name, move or delete it."))
        if editor.chosen:
            parts += self.chosen(editor.chosen in unnamed, self._next_name)
        buttons = [ui.button("Name from a list", self._ask_for_names, fill=True)]
        if unnamed:
            label = "Next unnamed" if editor.chosen else "Name one by one"
            buttons.insert(
                0, ui.button(label, self._next_name, detail=f"{len(unnamed)} to go", id="Name", fill=True)
            )
        return [*parts, *self._onward(), ui.grid(buttons, len(buttons))]

    def _onward(self) -> Controls:
        """Before the first tap, the other ways to begin; after it, the next step."""
        if self.board.territories:
            return [self.trace_button()] if self.can_be_traced else []
        ways: dict[Tool, tuple[str, str, ft.IconData]] = {
            "photo": ("Straighten the photo", "Turn, crop or square it up", ft.Icons.CROP_ROTATE),
            "grid": ("Lay a grid instead", "Hexes, squares or points", ft.Icons.HEXAGON_OUTLINED),
        }
        return [
            self.ui.button(
                label, self.page.doing(partial(Editor.take, tool=tool)), icon=icon, detail=detail, left=True
            )
            for tool, (label, detail, icon) in ways.items()
            if tool == "grid" or self.board.picture
        ]

    def _next_name(self) -> None:
        page = self.page
        page.edit(Editor.choose_next_unnamed)
        if place := page.editor.chosen:
            page.focus(f"name {place}")
            page.bring(place)

    def _ask_for_names(self) -> None:
        ui, typed = self.ui, {"names": "\n".join(self.editor.names)}
        numbered = len(self.editor.unnamed())
        first = f"The first {numbered} go to the numbered territories, in order. " if numbered > 1 else ""
        hint = f"One name a line, or with commas between. {first}Each new tap on the map takes the next name."

        def use() -> None:
            self.page.edit(lambda editor: editor.name_from_list(typed["names"]))
            self.console.close()

        def build() -> Controls:
            field = ui.field(
                "Names", typed["names"], partial(typed.__setitem__, "names"), lines=5, focus=True
            )
            field.max_lines = 8
            return [ui.muted(hint), field, ui.button("Use these names", use, tone="primary")]

        self.console.show("Name from a list", build)


class AwaitingPanel(Panel):
    """In place of any tool's panel, while the next tap is to give something a position."""

    def build(self) -> Controls:
        editor = self.editor
        if editor.awaiting in _CORNER_PROMPTS:
            prompt = _CORNER_PROMPTS[editor.awaiting][len(editor.corners)]
        else:
            what = self.board.called(editor.chosen) if editor.awaiting == "move" else "the new ocean"
            prompt = f"Tap where {what} belongs."
        return [self.prompt(prompt), self.ui.button("Cancel", self.setting(awaiting=""))]
