"""The strip over a game with hidden movement: its cover, and whose map the umpire is looking at."""

from functools import partial

import flet as ft

from referee.console.play.playing import Playing
from referee.console.widgets import TARGET
from referee.engine.world import GM
from referee.screens.screen import Screen
from referee.table import taps

_INK = "#201804"


def umpires_banner(page: Playing, screen: Screen) -> list[ft.Control]:
    ui = page.ui
    if not page.umpiring:
        words = ui.text("Covered: anybody may look", colour=_INK, bold=True, expand=True, lines=2)
        return [words, ui.button("The true map", partial(page.hand_to, GM), icon="eye")]
    maps = [_map_button(page, screen, seat) for seat in ("", *(one.seat for one in screen.seats))]
    parts: list[ft.Control] = [ft.Row(maps, spacing=0, scroll=ft.ScrollMode.HIDDEN, expand=True)]
    if page.console.wide:
        parts.insert(
            0, ft.Container(ui.text(_called(screen, screen.side), colour=_INK, bold=True, lines=1), width=170)
        )
        return [*parts, ui.button("Cover", page.hand_back, icon="lock")]
    return [*parts, ui.icon_button(ft.Icons.LOCK, "Cover", page.hand_back, _INK)]


def _called(screen: Screen, seat: str) -> str:
    return f"{screen.name(seat)}'s map" if seat else "The true map"


def _map_button(page: Playing, screen: Screen, seat: str) -> ft.Control:
    ui, name = page.ui, _called(screen, seat)
    face = ft.Container(
        ui.badge(seat, 28) if seat else ui.icon("eye", _INK, 28),
        border=ft.Border.all(3, _INK if seat == screen.side else ft.Colors.TRANSPARENT),
        border_radius=22,
        padding=3,
    )
    button = ft.TextButton(
        ft.Semantics(content=face, label=name),
        on_click=page.console.handler(partial(taps.look_as, page.table, page.game, seat)),
        width=TARGET,
        height=TARGET,
        style=ft.ButtonStyle(padding=0),
    )
    return ft.Semantics(content=button, identifier=name, container=True, selected=seat == screen.side or None)
