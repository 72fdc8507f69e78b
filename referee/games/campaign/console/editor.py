"""Setting a scenario up. Every change is checked and saved as it is made."""

from collections.abc import Callable
from functools import partial

import flet as ft

from referee import kit
from referee.boards.text import decode
from referee.console.facts import FactsEditor
from referee.console.frame import BAR
from referee.console.map_view import MapView
from referee.console.page import Page
from referee.drawing.hit import place_at
from referee.drawing.marks import map_marks
from referee.games.campaign.club import library
from referee.games.campaign.club.order_of_battle import muster
from referee.games.campaign.scenario import SHIPPED, Scenario, Side
from referee.games.campaign.screens.maps import bare_map, holders_of
from referee.games.campaign.umpire.editing import page_of, pages
from referee.screens.map_layers import position_layer

_SIDE = 390
_UNDOS = 50


class ScenarioEditor(Page):
    """At /scenarios/ID."""

    def open(self, key: str = "", *_: str) -> None:
        self.key, self.club, self.back = key, self.table.club, f"/new/campaign/{key}"
        if key in SHIPPED or key not in (scenarios := library.library(self.club)):
            raise kit.Refusal("That scenario is no longer here.")
        self.scenario, self.earlier, self.pasted = scenarios[key], list[Scenario](), ""
        self.map = MapView(self.console)
        self.editor = FactsEditor(self.console, page_of, self.change)

    def change(self, edit: Callable[[Scenario], object]) -> None:
        board = self.scenario.board
        trial = Scenario(**self.scenario.model_dump(exclude={"board"}), board=board)
        edit(trial)
        scenario = library.checked(trial.model_dump(exclude={"board"}) | {"board": board})
        library.save(self.club, scenario, self.key)
        self.earlier, self.scenario = [*self.earlier, self.scenario][-_UNDOS:], scenario

    def actions(self) -> list[ft.Control]:
        return [self.ui.bar_button(ft.Icons.UNDO, "Undo", self._undo)] if self.earlier else []

    def _undo(self) -> None:
        self.scenario = self.earlier.pop()
        self.editor.turn_to(self.editor.at)
        library.save(self.club, self.scenario, self.key)

    def build(self) -> ft.Control:
        ui, console, scenario, board = self.ui, self.console, self.scenario, self.scenario.board
        self.title, self.subtitle = scenario.title, "A scenario. Every change is saved."
        names = {place: board.called(place) for place in board.at} | pages(scenario)
        at = self.editor.at if self.editor.at in names else ""
        scene = bare_map(scenario, holders_of(scenario), scenario.forces)
        width = console.width - _SIDE if console.wide else console.width
        height = console.height - BAR if console.wide else console.height * 0.35
        marks = map_marks(board, scene, (), [at] if at in board.at else [], ())

        def tap(x: float, y: float) -> None:
            self.editor.turn_to(place_at(board, scene, x, y) or "")

        drawn = self.map.build(board, position_layer(board, scene), [marks], width, height, tap)
        title = names.get(at, "Tap a place to set its holder, cost and forces")
        cards = [ui.card(*self.editor.build(scenario, at), *self._extras(at), title=title, key=at or "top")]
        play = ui.button(
            "Play it", partial(console.go, f"/new/campaign/{self.key}"), tone="primary", expand=1
        )
        foot = [ui.button("Done", partial(self.editor.turn_to, ""), tone="primary", expand=1) if at else play]
        side = ft.Container(
            ui.with_foot(ui.column([ft.Container(ui.column(cards), padding=8)], scroll=True), foot),
            expand=True,
        )
        if console.wide:
            return ft.Row([drawn, side], spacing=0, vertical_alignment=ft.CrossAxisAlignment.STRETCH)
        return ui.column([drawn, side], 0)

    def _extras(self, at: str) -> list[ft.Control]:
        ui, console, sides = self.ui, self.console, self.scenario.sides
        if at.startswith("side/") and len(sides) > 2:
            others = {seat: seat for seat in sides if at != f"side/{seat}"}
            remove = partial(self.change, lambda scenario: scenario.hand_over(others))
            return [
                ui.button("Remove this side", remove, detail="The umpire keeps its forces", tone="danger")
            ]
        if at:
            return []
        paste = partial(console.show, "An order of battle", self._pasting)
        delete = partial(
            console.confirm, f"Delete {self.scenario.title}?", "Delete", self._delete, danger=True
        )
        buttons = [
            ui.button("Paste an order of battle", paste, icon=ft.Icons.CONTENT_PASTE, left=True),
            ui.save_button(
                "Export", partial(library.export, self.club, self.scenario), icon=ft.Icons.SAVE_ALT, left=True
            ),
            ui.button("Delete", delete, icon=ft.Icons.DELETE_OUTLINE, tone="danger", left=True),
        ]
        if seat := next((colour for colour in kit.COLOURS if colour not in sides), None):
            add = partial(
                self.change, lambda scenario: scenario.sides.update({seat: Side(name=seat.title())})
            )
            buttons.insert(0, ui.button("Add a side", add, icon=ft.Icons.ADD, left=True))
        return buttons

    def _pasting(self) -> list[ft.Control]:
        ui = self.ui
        hint = "A row for each unit, under the headings Side, Force, Place, Speed, Sight, Unit and Strength."
        return [
            ui.muted(f"{hint} It replaces the forces of each side that it names."),
            ui.field(
                "The cells, with their headings",
                self.pasted,
                partial(setattr, self, "pasted"),
                lines=6,
                verbatim=True,
            ),
            ui.button("Add these forces", lambda: self._muster(self.pasted), tone="primary"),
            ui.file_button("Or open a CSV file", lambda _, data: self._muster(decode(data)), tone="quiet"),
        ]

    def _muster(self, text: str) -> None:
        self.change(partial(muster, text=text))
        self.pasted = ""
        self.console.close()
        self.console.toast(f"The scenario now has {kit.counted(len(self.scenario.forces), 'force')}.")

    def _delete(self) -> None:
        self.club.remove(library.KIND, [self.key])
        self.console.go("/new/campaign")
