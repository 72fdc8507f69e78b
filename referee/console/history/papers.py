"""Buttons that open or save a printable page."""

from collections.abc import Callable
from functools import partial

import flet as ft

from referee.console.shell import Console
from referee.history.campaigns import (
    Campaign,
    Evening,
    campaign_of,
    date_text,
)
from referee.history.gazette import file_name, gazette
from referee.store.tables import GameRow


def paper(console: Console, label: str, file: str, make: Callable[[], str], detail: str = "") -> ft.Control:
    """A page to open for reading and printing, and beside it a button that saves it."""
    ui, url = console.ui, console.printout(f"{file} {label} {console.route}", make)
    read = ui.button(label, url=url, icon="scroll", detail=detail, left=True, expand=1)
    save = ui.save_button("Save", lambda: (file, make().encode(errors="replace")), name=f"Save: {label}")
    return ft.Row([read, save], spacing=6)


def picture_button(console: Console, game: GameRow, evening: Evening | None = None) -> ft.Control:
    """A browser makes the PNG, so this opens the page that the phones have."""
    url = console.link(f"/screen/{game.screen_code}/picture{f'?evening={evening.number}' if evening else ''}")
    return console.ui.button("A picture to post", url=url, icon=ft.Icons.IMAGE_OUTLINED, left=True)


def edit_button(console: Console, game: str) -> ft.Control:
    edit = partial(console.go, f"/history/{game}/edit")
    return console.ui.button("Edit the gazette", edit, icon="pencil", left=True)


def gazette_button(
    console: Console, campaign: Campaign, evening: Evening | None, label: str = ""
) -> ft.Control:
    table, game = console.venue.table, campaign.games[0].id
    return paper(
        console,
        label or (f"Evening {evening.number}" if evening else "The whole campaign"),
        file_name(campaign.name, "gazette", evening.number if evening else ""),
        lambda: gazette(table, campaign_of(table, game), evening),
        date_text(evening.began) if evening else "",
    )
