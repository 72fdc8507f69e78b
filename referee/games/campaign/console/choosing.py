"""A new campaign: the usual page, with the library of scenarios in place of the choice of board."""

from functools import partial

import flet as ft

from referee import kit
from referee.console.new_game import NewGame
from referee.drawing.map import draw_map
from referee.games.campaign.club import library
from referee.games.campaign.scenario import SHIPPED, Scenario, improvised
from referee.games.campaign.screens.maps import bare_map, holders_of
from referee.table.opening import Entrant


class NewCampaign(NewGame):
    """At /new/campaign, /new/campaign/SCENARIO, or /new/campaign/BOARD for a plain start on a board."""

    scenario: Scenario

    def open(self, rules: str = "", board: str = "", *_: str) -> None:
        super().open(rules, board)
        self.scenarios = library.library(self.table.club)
        if self.board:
            self.scenarios[board] = improvised(self.board, len(self.entrants))
        self.choose(board if board in self.scenarios else next(iter(self.scenarios)))

    def choose(self, key: str) -> None:
        self.console.close()
        self.key, self.scenario = key, self.scenarios[key]
        self.entrants = [Entrant(seat, side.name) for seat, side in self.scenario.sides.items()]
        self.name = self.scenario.title

    def _board(self, settings: kit.Settings) -> kit.Board:
        return self.scenario.board

    def _board_card(self) -> list[ft.Control]:
        ui, console, scenario = self.ui, self.console, self.scenario
        # Players may be looking on, so it shows no forces.
        drawn = ui.drawing(
            draw_map(scenario.board, bare_map(scenario, holders_of(scenario), {})), scenario.title
        )
        own = self.key not in (*SHIPPED, *self.boards)
        edit = partial(self._edit, scenario, self.key if own else "")
        buttons = [
            ui.button("Other scenarios", partial(console.show, "Choose a scenario", self._shelf), fill=True),
            ui.button("Edit" if own else "Edit a copy", edit, icon="pencil", fill=True),
        ]
        sides = kit.listed(side.name for side in scenario.sides.values())
        about = ui.muted(f"The players take {sides}, in that order. The umpire has any that are left.")
        picture = ft.Container(drawn, height=260, alignment=ft.Alignment.CENTER)
        return [ui.card(picture, about, ui.grid(buttons, 2), title=scenario.title)]

    def _shelf(self) -> list[ft.Control]:
        ui = self.ui
        shelf = [
            ui.button(
                one.title,
                partial(self.choose, key),
                detail=f"{len(one.sides)} sides, {len(one.board.territories)} places",
                selected=key == self.key,
                left=True,
            )
            for key, one in self.scenarios.items()
        ]
        new = partial(self.console.show, "On which board?", self._new_ones)
        ways = [
            ui.button("A new scenario", new, icon=ft.Icons.ADD, fill=True),
            ui.file_button("Import a file", self._import, icon=ft.Icons.FILE_OPEN_OUTLINED, fill=True),
        ]
        return [*shelf, ui.grid(ways, 2)]

    def _new_ones(self) -> list[ft.Control]:
        boards = [*self.boards.values(), *(self.scenarios[name].board for name in SHIPPED)]
        buttons = [self.ui.button(b.name, partial(self._begin_on, b), left=True) for b in boards]
        return [*buttons, self.ui.button("Make a board", partial(self.console.go, "/boards"), tone="quiet")]

    def _begin_on(self, board: kit.Board) -> None:
        self._edit(improvised(board, 2), "")

    def _import(self, name: str, data: bytes) -> None:
        with kit.cases.within(name[:60]):
            key = library.save(self.table.club, library.read_scenario(self.table.club, data))
        self.scenarios = library.library(self.table.club)
        self.choose(key)

    def _edit(self, scenario: Scenario, key: str) -> None:
        self.console.go(f"/scenarios/{key or library.save(self.table.club, scenario)}")
