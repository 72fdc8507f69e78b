"""Marking capitals, the Arctic and oceans."""

import flet as ft

from referee.console.boards.panels.panel import Controls, Panel


class MarkPanel(Panel):
    def build(self) -> Controls:
        return self._seas() if self.editor.tool == "seas" else self._mark()

    def _marks(self) -> ft.Control:
        held = "seas" if self.editor.tool == "seas" else self.editor.mark
        choices = [
            ("Capitals", "capital", self.setting(tool="mark", mark="capital", chosen="")),
            ("Arctic", "arctic", self.setting(tool="mark", mark="arctic", chosen="")),
            ("Oceans", "seas", self.setting(tool="seas", chosen="")),
        ]
        buttons = [
            self.ui.button(label, act, selected=kind == held, fill=True) for label, kind, act in choices
        ]
        return self.ui.grid(buttons, 3)

    def _mark(self) -> Controls:
        prompt, use = {
            "capital": ("Tap each kingdom's capital.", "AYLA needs one in each kingdom."),
            "arctic": ("Tap each territory that lies in the Arctic.", "Risk as a wargame uses the Arctic."),
        }[self.editor.mark]
        marked = sum(getattr(land, self.editor.mark) for land in self.board.territories)
        return [
            self._marks(),
            self.prompt(prompt),
            self.ui.muted(f"{marked} marked. {use} Tap again to unmark."),
        ]

    def _seas(self) -> Controls:
        ui, chosen, oceans = self.ui, self.editor.chosen, self.board.oceans
        choices = [
            ui.button(ocean.name, self.setting(chosen=ocean.id), selected=ocean.id == chosen, key=ocean.id)
            for ocean in oceans
        ]
        add = ui.button("New ocean", self.setting(awaiting="ocean"), icon=ft.Icons.ADD, key="add")
        if chosen and chosen not in self.board.at:
            prompt = f"Tap the coasts of {self.board.called(chosen)}, and the oceans that it touches."
            return [self._marks(), self.prompt(prompt), *self.chosen(), ui.chips([add, *choices])]
        prompt = "Choose an ocean, or add one." if oceans else "Add an ocean, then tap its coasts."
        return [self._marks(), self.prompt(prompt), ui.chips([add, *choices])]
