"""The workshop's page, and its four tabs."""

from functools import partial

import flet as ft

from referee.console.frame import BAR
from referee.console.page import Page
from referee.console.workshop.cards import CardsTab
from referee.console.workshop.cupboard import CupboardTab
from referee.console.workshop.easel import EaselTab
from referee.console.workshop.fields import FieldsTab
from referee.console.workshop.tab import Tab
from referee.table.pool import Pool

_TABS = 62
"""The height of the row of tabs."""


class WorkshopPage(Page):
    title = "Terrain workshop"

    def open(self, tab: str = "cards", *_: str) -> None:
        self.pool = Pool(self.table.club)
        kinds = {"cards": CardsTab, "draw": EaselTab, "cupboard": CupboardTab, "fields": FieldsTab}
        self.tabs: dict[str, Tab] = {name: kind(self.console, self.pool) for name, kind in kinds.items()}
        self.tab = tab if tab in self.tabs else "cards"

    def build(self) -> ft.Control:
        ui, cupboard = self.ui, self.pool.cupboard
        self.subtitle = f"{cupboard.table} · {cupboard.least} to {cupboard.most} pieces"
        buttons = [
            ui.button(
                name.title(),
                partial(setattr, self, "tab", name),
                selected=name == self.tab,
                expand=len(name) + 4,
            )
            for name in self.tabs
        ]
        side = max(8.0, (self.console.width - 640) / 2)
        padding = ft.Padding.only(left=side, right=side, top=8, bottom=4)
        tabs = ft.Container(ft.Row(buttons, spacing=4), padding=padding, height=_TABS)
        body = self.tabs[self.tab].build(self.console.height - BAR - _TABS)
        return ui.column([tabs, ft.Container(body, expand=True, key=self.tab)], 0)
