"""Setting a scenario up. Every change is checked and saved as it is made."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

import flet as ft

from referee.boards.text import decode
from referee.club.scenarios import ScenarioLibrary
from referee.console.facts import FactsEditor
from referee.console.frame import BAR
from referee.console.map_view import MapView
from referee.console.page import Page
from referee.drawing.hit import place_at
from referee.drawing.marks import map_marks
from referee.engine.errors import Refusal
from referee.engine.words import sentence
from referee.games.registry import game_named
from referee.history.gazette import file_name
from referee.kit.scenarios import Paste, Scenario
from referee.screens.map_layers import position_layers

T = TypeVar("T")

_SIDE = 390
_UNDOS = 50


class ScenarioEditor(Page):
    """At /scenarios/GAME/ID."""

    def open(self, rules: str = "", key: str = "", *_: str) -> None:
        self.library: ScenarioLibrary[Any] = ScenarioLibrary(self.table.club, game_named(rules))
        self.declared, self.key, self.new_game = self.library.declared, key, f"/new/{rules}"
        self.back = self.start_page = f"{self.new_game}/{key}"
        if key not in (scenarios := self.library.own()):
            raise Refusal("That scenario is no longer here.")
        self.scenario, self.earlier, self.pasted = scenarios[key], list[Scenario](), ""
        self.map = MapView(self.console)
        self.editor = FactsEditor(self.console, self.declared.facts, self.change)

    def change(self, edit: Callable[[Any], T]) -> T:
        scenario, said = self.library.edited(self.scenario, edit)
        self.library.save(scenario, self.key)
        self.earlier, self.scenario = [*self.earlier, self.scenario][-_UNDOS:], scenario
        return said

    def actions(self) -> list[ft.Control]:
        return [self.ui.bar_button(ft.Icons.UNDO, "Undo", self._undo)] if self.earlier else []

    def _undo(self) -> None:
        self.scenario = self.earlier.pop()
        self.editor.turn_to(self.editor.at)
        self.library.save(self.scenario, self.key)

    def build(self) -> ft.Control:
        ui, console, scenario, board = self.ui, self.console, self.scenario, self.scenario.board
        self.title, self.subtitle = scenario.title, "A scenario. Every change is saved."
        names = {place: board.called(place) for place in board.at} | dict(self.declared.pages(scenario))
        at = self.editor.at if self.editor.at in names else ""
        scene = self.declared.scene(scenario, True)
        width = console.width - _SIDE if console.wide else console.width
        height = console.height - BAR if console.wide else console.height * 0.35
        marks = map_marks(board, scene, (), [at] if at in board.at else [], ())

        def tap(x: float, y: float) -> None:
            self.editor.turn_to(place_at(board, scene, x, y) or "")

        drawn = self.map.build(board, [*position_layers(board, scene), marks], width, height, tap)
        parts = self.editor.build(scenario, at)
        if at:
            cards = [ui.card(*parts, title=names[at], key=at)]
            foot = ui.button("Done", partial(self.editor.turn_to, ""), tone="primary", expand=1)
        else:
            hint = ui.muted("Tap a place on the map to change it, and what stands there.")
            cards = [ui.card(hint, *parts, key="top"), ui.card(*self._files(), key="files", spacing=6)]
            foot = ui.button("Play it", partial(console.go, self.start_page), tone="primary", expand=1)
        column = ui.column([ft.Container(ui.column(cards), padding=8)], scroll=True)
        # Each page has a list of its own, and so opens at its top.
        side = ft.Container(ui.with_foot(column, [foot]), expand=True, key=f"page {at}")
        if console.wide:
            return ft.Row([drawn, side], spacing=0, vertical_alignment=ft.CrossAxisAlignment.STRETCH)
        return ui.column([drawn, side], 0)

    def _files(self) -> list[ft.Control]:
        ui, console, buttons = self.ui, self.console, list[ft.Control]()
        if paste := self.declared.paste:
            show = partial(console.show, sentence(paste.what), partial(self._pasting, paste))
            buttons.append(ui.button(f"Paste {paste.what}", show, icon=ft.Icons.CONTENT_PASTE, fill=True))
        delete = partial(
            console.confirm, f"Delete {self.scenario.title}?", "Delete", self._delete, danger=True
        )
        others = [
            ui.save_button("Export", self._export, icon=ft.Icons.SAVE_ALT, fill=True),
            ui.button("Delete", delete, icon=ft.Icons.DELETE_OUTLINE, tone="danger", fill=True),
        ]
        return [*buttons, ui.grid(others, 2)]

    def _export(self) -> tuple[str, bytes]:
        return file_name(self.scenario.title, "scenario", suffix=".json"), self.library.write(self.scenario)

    def _pasting(self, paste: Paste[Any]) -> list[ft.Control]:
        def read(text: str) -> None:
            said = self.change(lambda scenario: paste.read(scenario, text))
            self.pasted = ""
            self.console.close()
            self.console.toast(said)

        ui, keep = self.ui, partial(setattr, self, "pasted")
        return [
            ui.muted(paste.hint),
            ui.field("The cells, with their headings", self.pasted, keep, lines=6, verbatim=True),
            ui.button("Read them", lambda: read(self.pasted), tone="primary"),
            ui.file_button("Or open a CSV file", lambda _, data: read(decode(data)), tone="quiet"),
        ]

    def _delete(self) -> None:
        self.library.remove(self.key)
        self.console.go(self.new_game)
