"""What is odd about the board, and what each game lacks on it."""

from functools import partial

import flet as ft

from referee.boards import edits
from referee.boards.checks import oddities
from referee.boards.editor import Editor
from referee.boards.misspelling import Misspelling
from referee.console.boards.buttons import game_rows
from referee.console.boards.panels.panel import Controls, Panel
from referee.engine.words import counted

_MOST_LISTED = 30


class CheckPanel(Panel):
    def build(self) -> Controls:
        ui, page, board, editor = self.ui, self.page, self.board, self.editor
        parts: Controls = []
        if editor.picture_name and not board.picture:
            parts.append(self.picture_button("Add its picture", f"If you have {editor.picture_name}"))
        parts += self.shapes_button()
        parts += [self.trace_button()] if self.can_be_traced else []
        found, misspelt = oddities(board), editor.open_misspellings()
        parts += [ui.label("Warnings")] if found or misspelt or editor.notes else []
        parts += [self._misspelling(slip) for slip in misspelt[:_MOST_LISTED]]
        parts += [ui.muted(note) for note in editor.notes[:_MOST_LISTED]]
        if editor.notes:
            parts.append(
                ui.button("Clear the import's notes", self.setting(notes=[]), tone="quiet", left=True)
            )

        def warnings(start: int, stop: int) -> Controls:
            return [
                ui.button(
                    odd.text, partial(page.point_out, odd.places), icon=ft.Icons.WARNING_AMBER, left=True
                )
                for odd in found[start:stop]
            ]

        parts += warnings(0, 3)
        if found[3:]:
            parts.append(
                ui.fold(f"{len(found) - 3} more", partial(warnings, 3, 3 + _MOST_LISTED), "warnings")
            )
        if board.one_way:
            mend = self.applying("Make links two-way", edits.make_two_way)
            parts.append(ui.button("Make every link two-way", mend))
        if board.territories and not found:
            good = ui.text("Every territory can be reached, and no name is repeated.", expand=True)
            parts.append(ft.Row([ui.icon("tick", ui.theme.good), good]))
        if unnamed := editor.unnamed():
            detail = "In play, their numbers look like troops"
            name = page.doing(partial(Editor.take, tool="place"))
            label = f"Name {counted(len(unnamed), 'territory', 'territories')}"
            parts.append(ui.button(label, name, icon="pencil", detail=detail, id="Name them", left=True))
        games = game_rows(
            self.console, page.key, board, lambda title, fill: self.applying(f"Fill in for {title}", fill)
        )
        return [*parts, ui.label("Play on it"), *games]

    def _misspelling(self, slip: Misspelling) -> ft.Control:
        mend = self.page.doing(lambda editor: editor.mend_misspelling(slip))
        label = f"Link it to {self.board.called(slip.meant)}"
        button = self.ui.button(
            label, mend, icon=ft.Icons.SPELLCHECK, key=f"{slip.place} {slip.written}", id=label, left=True
        )
        return self.ui.column([self.ui.text(slip.warning), button], 4)
