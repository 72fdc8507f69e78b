"""Painting territories into continents or kingdoms."""

from functools import partial

import flet as ft

from referee.boards import edits
from referee.boards.editor import Editor
from referee.console.boards.panels.panel import Controls, Panel
from referee.console.widgets import TARGET, Action
from referee.drawing.ground import tints
from referee.drawing.palette import MAP_INK


class GroupPanel(Panel):
    def build(self) -> Controls:
        ui, page, board, held = self.ui, self.page, self.board, self.editor.group_in_hand
        add = ui.button("New group", page.doing(Editor.add_group), icon=ft.Icons.ADD, expand=1)
        if not board.continents:
            return [self.prompt("Tap the territories of the first continent or kingdom."), ft.Row([add])]
        choices = [
            ui.button(
                f"{group.name} · {len(board.members[group.id])}",
                self.setting(group=group.id),
                selected=group == held,
                id=f"Paint {group.name}",
                key=group.id,
            )
            for group in board.continents
        ]
        if held is None:
            return [self.prompt("Choose a continent or kingdom."), ft.Row([add]), ui.chips(choices)]
        name = page.field(
            f"group {held.id}",
            "Continent or kingdom",
            "" if held.name.removeprefix("Group ").isdecimal() else held.name,
            lambda editor, words: editor.change_group(name=words),
            hint=held.name,
        )
        name.expand = True
        colour = tints(board)[held.id]
        loose = sum(not land.continent for land in board.territories)
        bonus = ui.stepper(
            "Bonus",
            held.bonus,
            lambda bonus: page.edit(lambda editor: editor.change_group(bonus=bonus)),
            -999,
            999,
            "For holding all of it",
        )
        delete = ui.icon_button(
            ft.Icons.DELETE_OUTLINE, "Delete the group", page.doing(Editor.remove_group), ui.theme.danger
        )
        left = ui.text(
            f"{loose} in no group" if loose else "All are in a group", colour=ui.theme.muted, expand=True
        )
        return [
            self.prompt(f"Tap the territories of {held.name}."),
            ft.Row(
                [self._swatch(colour, "Colour", self._ask_for_colour, held=False), name, delete], spacing=4
            ),
            ft.Row([left, add]),
            bonus,
            ui.chips(choices),
        ]

    def _ask_for_colour(self) -> None:
        held = tints(self.board)[self.editor.group]

        def choose(colour: str) -> None:
            self.console.close()
            self.page.edit(lambda editor: editor.change_group(colour=colour))

        def build() -> Controls:
            colours = edits.GROUP_COLOURS.items()
            return [
                self.ui.chips(
                    [self._swatch(c, name, partial(choose, c), held=c == held) for name, c in colours]
                )
            ]

        self.console.show("Choose a colour", build)

    def _swatch(self, colour: str, name: str, on_tap: Action, *, held: bool) -> ft.Control:
        tick = self.ui.icon("tick", MAP_INK, 18) if held else None
        disc = ft.Container(
            tick, bgcolor=colour, width=34, height=34, border_radius=17, alignment=ft.Alignment.CENTER
        )
        button = ft.IconButton(
            disc, on_click=self.console.handler(on_tap), width=TARGET, height=TARGET, padding=0
        )
        return ft.Semantics(content=button, label=name, identifier=name, container=True, selected=held)
