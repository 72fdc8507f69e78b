"""The dice tray: any roll or battle, with no game set up."""

from functools import partial

import flet as ft

from referee.console.blocks import Painter
from referee.console.play.cards import Cards
from referee.console.play.page import GamePage
from referee.engine.world import GM
from referee.games.registry import all_tools, game_named
from referee.table.tray import last_tool, take_up_tool

_LOGGED = 8


class Tray(GamePage):
    """At /tray, or at /tray/for/GAME to go back to that game afterwards."""

    def open(self, *parts: str) -> None:
        self.back = f"/game/{parts[1]}" if len(parts) > 1 else "/"
        self.use(last_tool(self.table))

    def use(self, name: str) -> None:
        super().open(take_up_tool(self.table, name))
        self.tool = game_named(name)
        self.console.close()

    def build(self) -> ft.Control:
        ui = self.ui
        screen = self.screen = self.table.screen(self.game, GM)
        self.title, self.subtitle = "Dice tray", self.tool.title
        # A tool's board, if it has one, is only there for its rules.
        screen.board = None
        cards = Cards(self, screen)
        cards.view.die = 72
        if not self.console.wide:
            choose = partial(self.console.show, "Choose a tool", self._tools)
            tool = ui.button(
                self.tool.title,
                choose,
                icon=self.tool.icon,
                detail="Tap for other dice",
                left=True,
                id="tools",
            )
            parts = [tool, *cards.latest(), *cards.stage(), *cards.asked(), *cards.panels(), *self._earlier()]
            return ui.with_foot(ui.page(parts), cards.actions(self.console.width))

        def column(parts: list[ft.Control]) -> ft.Control:
            return ui.column([ft.Container(ui.column(parts, 8), padding=8)], scroll=True)

        results = [*cards.stage(), *cards.latest(), *cards.panels(), *self._earlier()]
        columns: list[ft.Control] = [
            ft.Container(column(self._tools()), width=250),
            ft.Container(ui.with_foot(column(cards.asked()), cards.actions(376)), width=376),
            ft.Container(
                column(results or [ui.card(ui.muted("Rolls show here, and stay in the log."))]), expand=True
            ),
        ]
        return ft.Row(columns, spacing=0, vertical_alignment=ft.CrossAxisAlignment.STRETCH)

    def actions(self) -> list[ft.Control]:
        return [*([self.undo_button(self.screen)] if self.screen.undo else []), self.dice_button(self.screen)]

    def _tools(self) -> list[ft.Control]:
        ui, shown, group = self.ui, list[ft.Control](), "tray"
        for tool in all_tools():
            if (folder := tool.name.partition("/")[0]) != group:
                group = folder
                shown.append(ui.label(game_named(folder).title))
            use = partial(self.use, tool.name)
            shown.append(
                ui.button(
                    tool.title, use, icon=tool.icon, selected=tool is self.tool, left=True, id=tool.name
                )
            )
        return shown

    def _earlier(self) -> list[ft.Control]:
        painter = Painter(self.console, self.game)
        lines = [
            painter.line(line, undone=logged.undone)
            for logged in self.table.log(self.game, GM, _LOGGED + 1)[1:]
            for line in reversed(logged.lines)
            if line.kind != "chore"
        ]
        return (
            [self.ui.card(*lines[: 2 * _LOGGED], title="Earlier", spacing=6, key="earlier")] if lines else []
        )
