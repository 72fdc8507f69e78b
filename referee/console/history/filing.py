"""The sheets that move a game to another campaign, and give it another name."""

from collections.abc import Callable
from functools import partial

import flet as ft

from referee.club.filing import move_game, rename_game
from referee.console.shell import Console
from referee.engine.words import counted
from referee.history.campaigns import Campaign, all_campaigns
from referee.screens.titles import title_of
from referee.store.tables import GameRow


def ask_name(console: Console, title: str, name: str, keep: Callable[[str], object]) -> None:
    ui, typed = console.ui, {"name": name}

    def save() -> None:
        keep(typed["name"])
        console.close()

    def build() -> list[ft.Control]:
        field = ui.field("Name", typed["name"], partial(typed.__setitem__, "name"), on_submit=save)
        return [
            ft.Container(field, padding=ft.Padding.only(top=6)),
            ui.button("Rename", save, tone="primary"),
        ]

    console.show(title, build)


def filing_card(console: Console, game: GameRow, campaign: Campaign) -> ft.Control:
    ui, table = console.ui, console.venue.table
    rename = partial(ask_name, console, "Rename this game", game.title, partial(rename_game, table, game.id))
    return ui.card(
        ui.button(
            "Move to another campaign",
            partial(_ask_campaign, console, game, campaign),
            icon=ft.Icons.DRIVE_FILE_MOVE_OUTLINED,
            detail=f"It is in {campaign.name}",
            left=True,
        ),
        ui.button("Rename this game", rename, icon="pencil", detail=title_of(game), left=True),
        title="This game",
        spacing=6,
    )


def _ask_campaign(console: Console, game: GameRow, now: Campaign) -> None:
    ui, table, typed = console.ui, console.venue.table, {"name": ""}

    def move(name: str) -> None:
        joined = move_game(table, game.id, name)
        console.close()
        ended = f" {now.name} had no other game, and has ended." * (
            len(now.games) == 1 and joined.id != now.id
        )
        console.toast(f"{title_of(game)} is now in {joined.name}.{ended}")

    def begin() -> None:
        move(typed["name"])

    def build() -> list[ft.Control]:
        others = [
            ui.button(
                campaign.name,
                partial(move, campaign.name),
                icon="crown",
                detail=counted(len(campaign.games), "game"),
                id=f"Move to {campaign.name}",
                left=True,
            )
            for campaign in all_campaigns(table)
            if campaign.id != now.id
        ]
        keep = partial(typed.__setitem__, "name")
        field = ui.field("A new campaign", typed["name"], keep, on_submit=begin, expand=True)
        note = ui.muted("Its result then counts in that campaign's standings, and its story in that gazette.")
        return [note, *others, ft.Row([field, ui.button("Begin it", begin)])]

    console.show(f"Move {title_of(game)}", build)
