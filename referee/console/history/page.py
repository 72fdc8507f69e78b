"""/history: the campaigns, and for one game its chronicle, replay, dice and campaign."""

from functools import partial

import flet as ft

from referee.console.history.campaign import CampaignsPage, CampaignTab
from referee.console.history.chronicle import ChronicleTab
from referee.console.history.editing import EditPage
from referee.console.history.luck import LuckTab
from referee.console.history.note import NotePage
from referee.console.history.packing import PackPage, ResumePage
from referee.console.history.replay import ReplayTab
from referee.console.history.tab import Tab
from referee.console.page import Page
from referee.console.shell import Console
from referee.history.campaigns import campaign_of, game_titles

_TABS: dict[str, type[Tab]] = {
    "Chronicle": ChronicleTab,
    "Replay": ReplayTab,
    "Dice": LuckTab,
    "Campaign": CampaignTab,
}
_PAGES: dict[str, type[Page]] = {"note": NotePage, "edit": EditPage, "pack": PackPage, "resume": ResumePage}


def HistoryPage(console: Console, game: str = "", part: str = "", *_: str) -> Page:
    return _PAGES.get(part, _Record)(console, game, part) if game else CampaignsPage(console)


class _Record(Page):
    game: str

    def open(self, game: str = "", tab: str = "", *_: str) -> None:
        self.game, self.back = game, f"/game/{game}"
        self.tabs = {name: kind(self.console, game) for name, kind in _TABS.items()}
        self.tab = tab.title() if tab.title() in _TABS else "Chronicle"

    def build(self) -> ft.Control:
        ui, campaign = self.ui, campaign_of(self.table, self.game)
        self.title, self.subtitle = game_titles(campaign)[self.game], campaign.name
        strip = ui.tabs(_TABS, self.tab, partial(setattr, self, "tab"))
        body = ft.Container(self.tabs[self.tab].build(campaign), expand=True, key=self.tab)
        return ft.Column([strip, body], spacing=0, horizontal_alignment=ft.CrossAxisAlignment.STRETCH)

    def actions(self) -> list[ft.Control]:
        add = partial(self.console.go, f"/history/{self.game}/note")
        return [self.ui.bar_button(ft.Icons.EDIT_NOTE, "Add a note", add)]
