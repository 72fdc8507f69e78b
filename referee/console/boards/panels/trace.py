"""Tracing the territories' outlines from the picture, and mending them."""

from functools import partial

import flet as ft

from referee.boards.editor import Editor
from referee.club.board_tracing import Tracing
from referee.console.boards.panels.panel import Controls
from referee.console.boards.panels.shape import ShapePanel
from referee.engine.words import counted, listed


class TracePanel(ShapePanel):
    def controls(self) -> Controls:
        ui, board, tracing = self.ui, self.board, self.page.tracing
        if tracing and tracing.running:
            return self._progress(tracing)
        if not board.picture:
            words = "With a picture of the map, Referee follows its borders, and owners colour their land."
            return [ui.muted(words), self.picture_button("Lay a picture under it"), *self.shapes_button()]
        if not board.territories:
            place = self.page.doing(partial(Editor.take, tool="place"))
            return [self.prompt("First tap the middle of each territory."), ui.button("Place them", place)]
        if self.editor.chosen or self.editor.sea_in_hand:
            return self._mending()
        trouble = [ui.text(tracing.trouble, colour=ui.theme.danger)] if tracing and tracing.trouble else []
        if any(land.outline for land in board.territories):
            return [*trouble, *self._traced()]
        return [
            *trouble,
            self.trace_button(),
            ui.muted("The open sea is found for you. Tap any lake, or other part that is no territory's."),
            *self.shapes_button(),
        ]

    def _progress(self, tracing: Tracing) -> Controls:
        ui, theme = self.ui, self.ui.theme
        bar = ft.ProgressBar(
            tracing.done, bar_height=8, border_radius=4, color=theme.accent, bgcolor=theme.line
        )
        return [
            self.prompt(f"Following the borders: {tracing.done:.0%}"),
            bar,
            ui.muted("Games go on meanwhile, and you can leave this page."),
            ui.button("Stop", tracing.stop, tone="danger", key="stop"),
        ]

    def _traced(self) -> Controls:
        ui, page, board = self.ui, self.page, self.board
        parts: Controls = []
        if bare := [board.called(land.id) for land in board.territories if not land.outline]:
            parts.append(ui.text(f"No outline yet: {listed(bare[:5])}{'…' if bare[5:] else '.'}"))
        if not board.borders and (links := len(self.editor.suggestions())):
            label, accept = f"Accept {counted(links, 'link')}", page.doing(Editor.accept_suggestions)
            parts.append(
                ui.button(
                    label, accept, detail="From the borders that they share", tone="primary", id="Accept"
                )
            )
        elif board.borders:
            check = page.doing(partial(Editor.take, tool="check"))
            parts.append(ui.button("Check it and play", check, tone="primary", key="onward"))
        buttons = [
            ui.button("Mend the sea", self.setting(sea_in_hand=True), icon=ft.Icons.WAVES, fill=True),
            ui.button("Trace again", page.start_tracing, icon=ft.Icons.REFRESH, fill=True),
        ]
        return [
            *parts,
            self.prompt("Is a territory missing a part? Tap that territory."),
            ui.grid(buttons, 2),
        ]

    def _mending(self) -> Controls:
        ui, editor = self.ui, self.editor
        name = "the sea" if editor.sea_in_hand else self.board.called(editor.chosen)
        name = f"territory {name}" if name.isdigit() else name
        if editor.brush == "tap":
            prompt, hint = f"Tap what should be part of {name}.", "It fills up to the lines round your tap."
        else:
            prompt, hint = f"Draw over what should be part of {name}.", "Only what you draw over changes."
        brushes = {"tap": ("Fill", ft.Icons.FORMAT_COLOR_FILL), "stroke": ("Draw", ft.Icons.GESTURE)}
        done = self.page.doing(partial(Editor.take, tool="trace"))
        return [
            self.prompt(prompt),
            self.brushes(brushes),
            ui.muted(hint),
            ui.button("Done", done, tone="primary"),
        ]
