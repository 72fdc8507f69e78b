"""A new game from a scenario: the usual page, with the library in place of the choice of board."""

from functools import partial
from typing import Any

import flet as ft

from referee.boards.model import Board
from referee.club.scenarios import ScenarioLibrary
from referee.console.new_game import NewGame
from referee.console.shell import Console
from referee.drawing.map import draw_map
from referee.engine.words import listed
from referee.engine.world import Settings
from referee.games.registry import game_named
from referee.kit.cases import within
from referee.kit.scenarios import Scenario
from referee.table.opening import Entrant


def new_game_page(console: Console, rules: str = "", *parts: str) -> NewGame:
    return (FromScenario if game_named(rules).scenarios else NewGame)(console, rules, *parts)


class FromScenario(NewGame):
    """At /new/GAME, /new/GAME/SCENARIO, or /new/GAME/BOARD for a plain start on a board."""

    scenario: Scenario

    def open(self, rules: str = "", board: str = "", *_: str) -> None:
        super().open(rules, board)
        self.library: ScenarioLibrary[Any] = ScenarioLibrary(self.table.club, self.rules)
        self.declared, self.own = self.library.declared, self.library.own()
        self.scenarios = self.own | dict(self.declared.shipped())
        if self.board:
            self.scenarios[board] = self.declared.plain(self.board, len(self.entrants))
        self.choose(board if board in self.scenarios else next(iter(self.scenarios)))

    def choose(self, key: str) -> None:
        self.console.close()
        self.key, self.scenario = key, self.scenarios[key]
        self.entrants = [Entrant(seat, name) for seat, name in self.declared.sides(self.scenario).items()]
        self.name = self.scenario.title

    def _board(self, settings: Settings) -> Board:
        return self.scenario.board

    def _board_card(self) -> list[ft.Control]:
        ui, console, scenario = self.ui, self.console, self.scenario
        # Players may be looking on, so it shows no secrets.
        drawn = ui.drawing(draw_map(scenario.board, self.declared.scene(scenario, False)), scenario.title)
        own = self.key in self.own
        edit = partial(self._edit, scenario, self.key if own else "")
        buttons = [
            ui.button("Other scenarios", partial(console.show, "Choose a scenario", self._shelf), fill=True),
            ui.button("Edit" if own else "Edit a copy", edit, icon="pencil", fill=True),
        ]
        sides = listed(f"{name} ({seat})" for seat, name in self.declared.sides(scenario).items())
        about = ui.muted(f"The sides are {sides}. The umpire has any that nobody plays.")
        picture = ft.Container(drawn, height=260, alignment=ft.Alignment.CENTER)
        return [ui.card(picture, about, ui.grid(buttons, 2), title=scenario.title)]

    def _shelf(self) -> list[ft.Control]:
        ui, shelf = self.ui, list[ft.Control]()
        for key, one in self.scenarios.items():
            detail = f"{len(self.declared.sides(one))} sides, {len(one.board.territories)} places"
            detail += " · the club's own" if key in self.own else ""
            choose = partial(self.choose, key)
            shelf.append(ui.button(one.title, choose, detail=detail, selected=key == self.key, left=True))
        new = partial(self.console.show, "On which board?", self._new_ones)
        ways = [
            ui.button("A new scenario", new, icon=ft.Icons.ADD, fill=True),
            ui.file_button("Import a file", self._import, icon=ft.Icons.FILE_OPEN_OUTLINED, fill=True),
        ]
        return [*shelf, ui.grid(ways, 2)]

    def _new_ones(self) -> list[ft.Control]:
        boards = [*self.boards.values(), *(one.board for one in self.declared.shipped().values())]
        buttons = [self.ui.button(b.name, partial(self._begin_on, b), left=True) for b in boards]
        return [*buttons, self.ui.button("Make a board", partial(self.console.go, "/boards"), tone="quiet")]

    def _begin_on(self, board: Board) -> None:
        self._edit(self.declared.plain(board, self.rules.players[0]), "")

    def _import(self, name: str, data: bytes) -> None:
        with within(name[:60]):
            key = self.library.save(self.library.read(data))
        self.own = self.library.own()
        self.scenarios = self.own | self.scenarios
        self.choose(key)

    def _edit(self, scenario: Scenario, key: str) -> None:
        self.console.go(f"/scenarios/{self.rules.name}/{key or self.library.save(scenario)}")
