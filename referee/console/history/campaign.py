"""Campaigns: their games and standings, their gazettes, and the club's house rules."""

from functools import partial

import flet as ft

from referee.club.filing import rename_campaign
from referee.console.history.figures import figures
from referee.console.history.filing import ask_name, filing_card
from referee.console.history.papers import edit_button, gazette_button, paper, picture_button
from referee.console.history.tab import WIDEST, Tab
from referee.console.page import Page
from referee.console.shell import Console
from referee.drawing.palette import TITLE
from referee.engine.errors import Refusal
from referee.engine.words import counted, listed
from referee.history.campaigns import (
    Campaign,
    Evening,
    all_campaigns,
    date_text,
    evenings_of,
    game_titles,
    standings,
)
from referee.history.gazette import file_name
from referee.history.house_rules import house_rules
from referee.table.opening import clean_name

_EVENINGS_SHOWN = 4


def _standings(console: Console, campaign: Campaign) -> ft.Control:
    if ranked := standings(campaign):
        rows = [(s.seat, s.name, (s.played, s.won, s.drawn)) for s in ranked]
        return figures(console.ui, ("Played", "Won", "Drawn"), rows)
    return console.ui.muted("No game has been finished yet.")


def _games(console: Console, campaign: Campaign) -> list[ft.Control]:
    titles = game_titles(campaign)
    return [
        console.ui.button(
            titles[game.id],
            partial(console.go, f"/history/{game.id}"),
            detail=f"{game.summary['headline']} · {date_text(game.updated)}",
            left=True,
        )
        for game in reversed(campaign.games)
    ]


class CampaignsPage(Page):
    title = "Campaigns"

    def build(self) -> ft.Control:
        ui, cards = self.ui, [self._card(campaign) for campaign in all_campaigns(self.table)]
        nothing = ui.card(
            ui.muted("A campaign is a run of games with the same people. Start a game to begin one.")
        )
        return ui.page(cards or [nothing], 720)

    def _card(self, campaign: Campaign) -> ft.Control:
        ui, console = self.ui, self.console
        latest = max(campaign.games, key=lambda game: game.updated)
        when = f"{counted(len(campaign.games), 'game')}, the last on {date_text(latest.updated)}"
        more = partial(console.go, f"/history/{latest.id}/campaign")
        return ui.card(
            ui.column(
                [ui.text(campaign.name, TITLE, bold=True), ui.muted(f"{listed(campaign.players)} · {when}")],
                2,
            ),
            _standings(console, campaign),
            gazette_button(console, campaign, None, "The gazette"),
            ui.button(
                "Games, evenings and house rules", more, icon="crown", left=True, id=f"open {campaign.name}"
            ),
            key=campaign.id,
        )


class CampaignTab(Tab):
    def build(self, campaign: Campaign) -> ft.Control:
        ui, console = self.ui, self.console
        evenings = evenings_of(self.table, campaign)[::-1]

        def editions(some: list[Evening]) -> list[ft.Control]:
            return [gazette_button(console, campaign, evening) for evening in some]

        gazettes = [gazette_button(console, campaign, None), *editions(evenings[:_EVENINGS_SHOWN])]
        if earlier := evenings[_EVENINGS_SHOWN:]:
            gazettes.append(ui.fold("Earlier evenings", partial(editions, earlier)))
        if campaign.id:
            gazettes += [picture_button(console, self.row_in(campaign)), edit_button(console, self.game)]
        rules = paper(
            console,
            "House rules",
            file_name(campaign.name, "house rules"),
            partial(house_rules, self.table, campaign),
            "Changed settings and precedents",
        )
        left = [
            ui.card(
                *gazettes,
                ui.muted("Players can read it, save it and add to it from the menu on their phones."),
                title="The gazette",
                spacing=6,
            ),
            ui.card(
                rules,
                ui.button(
                    "Export, import and backups",
                    partial(console.go, "/data"),
                    icon=ft.Icons.FOLDER_OUTLINED,
                    left=True,
                ),
                title="To keep",
                spacing=6,
            ),
        ]
        right: list[ft.Control] = []
        if campaign.id:
            ask = partial(
                ask_name, console, "Rename the campaign", campaign.name, partial(self._rename, campaign)
            )
            rename = ui.button("Rename the campaign", ask, icon="pencil", tone="quiet", left=True)
            right = [
                ui.card(_standings(console, campaign), title="Standings"),
                filing_card(console, self.row_in(campaign), campaign),
                ui.card(*_games(console, campaign), rename, title="Games", spacing=6),
            ]
        return ui.page([ui.beside(left, right)], WIDEST)

    def _rename(self, campaign: Campaign, typed: str) -> None:
        name = clean_name(typed, "A campaign's name")
        if any(
            c.name.casefold() == name.casefold() and c.id != campaign.id for c in all_campaigns(self.table)
        ):
            raise Refusal(f"Another campaign is already called {name}. To join them, move the games there.")
        rename_campaign(self.table, campaign.id, name)
