"""The whole console: its routes, and the page that is open."""

from collections.abc import Awaitable, Callable
from importlib import import_module

import flet as ft

from referee.console.flet_compat.late_replies import forgive_late_replies
from referee.console.flet_compat.quick_patches import take_short_cuts
from referee.console.frame import frame
from referee.console.page import Page
from referee.console.shell import Console
from referee.console.venue import Venue
from referee.drawing.palette import DARK, LIGHT
from referee.engine.errors import Refusal
from referee.engine.world import GM
from referee.games import extras
from referee.table.watching import Watcher

ROUTES = {
    "": "referee.console.home:Home",
    "new": "referee.console.scenarios.choosing:new_game_page",
    "scenarios": "referee.console.scenarios.editor:ScenarioEditor",
    "lobby": "referee.console.lobby:Lobby",
    "game": "referee.console.play.page:GamePage",
    "tray": "referee.console.play.tray:Tray",
    "dice": "referee.console.dice.page:dice_page",
    "boards": "referee.console.boards.page:BoardsPage",
    **{route: extra.page for route, extra in extras.PAGES.items()},
    "bench": "referee.console.bench:BenchPage",
    "rules": "referee.console.house_rules.page:house_rules_page",
    "change-rules": "referee.console.house_rules.mid_game:ChangeRulesPage",
    "history": "referee.console.history.page:HistoryPage",
    "data": "referee.console.history.data:DataPage",
}
"""Each route's first word, and its page's module and class (or a function that returns a page)."""


class App(Console):
    def __init__(self, flet_page: ft.Page, venue: Venue) -> None:
        super().__init__(flet_page, venue)
        self.page: Page | None = None
        self._watcher: Watcher | None = None
        self._aside: dict[str | None, Page | None] = {}
        """The page that a detour left, by its route."""

    def _build(self) -> ft.Control:
        self.ui.theme = DARK if self.dark else LIGHT
        self.ui.covered = self.sheet is not None
        try:
            if self._opened != self.route or self.page is None:
                self._open()
            assert self.page is not None
            self._watch(self.page.game)
            body = self.page.build()
            actions = self.page.actions()
        except Exception as error:
            home = self.ui.button("Back to the start", lambda: self.go("/"), tone="primary")
            body, actions = self.ui.page([self.ui.card(self.ui.text(self._message_for(error)), home)]), []
        self.ui.covered = False
        sheet, inside = self.sheet, []
        try:
            inside = sheet.build() if sheet else []
        except Exception as error:
            inside = [self.ui.text(self._message_for(error))]
        # A build may have turned to another game, as the dice tray's does.
        self._watch(self.page.game if self.page else None)
        return frame(self, self.page, body, actions, sheet.title if sheet else None, inside)

    def _open(self) -> None:
        aside = self._aside.get(self.route)
        self._aside = {self._opened: self.page} if self._detouring else {}
        self._leave()
        self._opened, self._detouring, self.page = self.route, False, aside
        if aside:
            return
        first, *parts = self.route.strip("/").split("/")
        if first not in ROUTES:
            raise Refusal("There is no such page.")
        if first:
            self.venue.wait_for_games()
        module, name = ROUTES[first].split(":")
        self.page = getattr(import_module(module), name)(self, *parts)

    def _leave(self) -> None:
        self._watch(None)
        self.ui.forget()
        page, self.page = self.page, None
        if page:
            page.leave()

    def _watch(self, game: str | None) -> None:
        watchers = self.venue.table.watchers
        if self._watcher and self._watcher.game != game:
            watchers.remove(self._watcher)
            self._watcher = None
        if game and not self._watcher:
            self._watcher = watchers.add(game, GM, self.wake)


def console_main(venue: Venue) -> Callable[[ft.Page], Awaitable[App]]:
    take_short_cuts()
    forgive_late_replies()

    async def main(page: ft.Page) -> App:
        console = App(page, venue)
        console.start()
        return console

    return main
