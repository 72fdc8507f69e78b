"""Linking territories."""

import flet as ft

from referee.boards.editor import Editor
from referee.console.boards.panels.panel import Controls, Panel
from referee.engine.words import counted, listed

_LINK_KINDS = {
    "border": ("Border", "Tap two territories to link them, or a link to take it away."),
    "lane": ("Sea lane", "Tap two territories, or a link, to make a sea lane."),
    "one-way": ("One-way", "Tap where it starts, then where it leads. Tap one to turn it round."),
}


class LinkPanel(Panel):
    def build(self) -> Controls:
        ui, editor, board = self.ui, self.editor, self.board
        prompt = _LINK_KINDS[editor.link_kind][1]
        if editor.chosen:
            prompt = f"Now tap the territory to link {board.called(editor.chosen)} to."
        kinds = [
            ui.button(label, self.setting(link_kind=kind), selected=kind == editor.link_kind, fill=True)
            for kind, (label, _) in _LINK_KINDS.items()
        ]
        parts = [ui.grid(kinds, 3), self.prompt(prompt)]
        if editor.chosen in board.at:
            others = [board.called(other) for other in board.neighbours[editor.chosen]]
            return [*parts, ui.muted(f"It leads to {listed(others)}." if others else "It leads nowhere yet.")]
        suggested = len(editor.suggestions())
        if suggested and editor.suggesting:
            accept = ui.button(
                f"Accept {counted(suggested, 'suggested link')}",
                self.page.doing(Editor.accept_suggestions),
                tone="primary",
                id="Accept",
                expand=1,
            )
            parts.append(ft.Row([accept, ui.button("Hide", self.setting(suggesting=False))], spacing=6))
            parts.append(ui.muted("They are dotted. Tap one to accept it alone."))
        elif suggested:
            whence = "from shared borders" if board.territories[0].outline else "between near neighbours"
            parts.append(ui.button(f"Suggest links {whence}", self.setting(suggesting=True), id="Suggest"))
        return parts
