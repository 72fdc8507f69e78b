"""Placing and naming territories."""

from functools import partial

from referee.boards.editor import Editor
from referee.console.boards.panels.panel import Controls, Panel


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
        return [*parts, ui.grid(buttons, len(buttons))]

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
        what = self.board.called(self.editor.chosen) if self.editor.awaiting == "move" else "the new ocean"
        return [
            self.prompt(f"Tap where {what} belongs."),
            self.ui.button("Cancel", self.setting(awaiting="")),
        ]
