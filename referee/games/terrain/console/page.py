"""The workshop's page, and its four tabs."""

from functools import partial

import flet as ft

from referee.console.club_page import ClubPage
from referee.console.frame import BAR
from referee.console.widgets import TABS
from referee.games.terrain.club.pool import CardPool
from referee.games.terrain.console.cards import CardsTab
from referee.games.terrain.console.cupboard import CupboardTab
from referee.games.terrain.console.easel import EaselTab
from referee.games.terrain.console.fields import FieldsTab
from referee.games.terrain.console.tab import Tab


class WorkshopPage(ClubPage):
    title = "Terrain workshop"

    def open(self, tab: str = "", *_: str) -> None:
        self.pool = CardPool(self.table.club)
        kinds = {"Cards": CardsTab, "Draw": EaselTab, "Cupboard": CupboardTab, "Fields": FieldsTab}
        self.tabs: dict[str, Tab] = {name: kind(self.console, self.pool) for name, kind in kinds.items()}
        self.tab = tab.title() if tab.title() in self.tabs else "Cards"

    def build(self) -> ft.Control:
        ui, cupboard = self.ui, self.pool.cupboard
        self.subtitle = f"{cupboard.table} · {cupboard.least} to {cupboard.most} pieces"
        tabs = ui.tabs(self.tabs, self.tab, partial(setattr, self, "tab"))
        body = self.tabs[self.tab].build(self.console.height - BAR - TABS)
        return ui.column([tabs, ft.Container(body, expand=True, key=self.tab)], 0)
