"""What surrounds every page: the top bar, a sheet over it, and a message at the foot."""

from functools import partial

import flet as ft

from referee.console.page import Page
from referee.console.rules import show_rules
from referee.console.shell import Console
from referee.drawing.palette import GOLD, LEAD, SMALL

BAR = 56


def frame(
    console: Console,
    page: Page | None,
    body: ft.Control,
    actions: list[ft.Control],
    sheet: str | None,
    inside: list[ft.Control],
) -> ft.Control:
    column = ft.Column(
        [_bar(console, page, actions), ft.Container(body, expand=True, key=console.route)],
        spacing=0,
        horizontal_alignment=ft.CrossAxisAlignment.STRETCH,
    )
    layers: list[ft.Control] = [ft.Semantics(content=column, exclude_semantics=sheet is not None, key="page")]
    if sheet is not None:
        layers += _sheet(console, sheet, inside)
    if console.message:
        layers.append(_toast(console, page.game if page else None))
    # The counts tell a browser test that its tap has been dealt with, and how.
    taps = f"taps {console.taps}, ignored {console.ignored}"
    count = console.ui.kept("taps", taps, partial(_count, taps))
    stack = ft.Stack([*layers, count], fit=ft.StackFit.EXPAND, width=console.width)
    reach = (layers, []) if sheet is None else (layers[1:], layers[:1])
    return ft.SafeArea(stack, key="console", expand=True, data=reach)


def _count(taps: str) -> ft.Control:
    dot = ft.Container(width=1, height=1)
    return ft.Container(ft.Semantics(content=dot, identifier=taps, container=True, key=taps), left=0, top=0)


def _bar(console: Console, page: Page | None, actions: list[ft.Control]) -> ft.Control:
    ui = console.ui
    back = page.back if page else "/"
    crowded = len(actions) > 1 and console.width < 480
    titles = (page.title, page.subtitle, crowded) if page else ("Referee", "", crowded)
    lead = ui.kept("Back", back, partial(_lead, console, back))
    row = ft.Row([lead, ui.kept("titles", titles, partial(_titles, console, *titles)), *actions], spacing=0)
    return ft.Container(row, height=BAR, bgcolor=ui.theme.bar, padding=ft.Padding.only(right=4))


def _titles(console: Console, title: str, subtitle: str, crowded: bool) -> ft.Control:
    ui = console.ui
    lines: list[ft.Control] = [ui.text(title, LEAD, ui.theme.on_bar, bold=True, lines=1)]
    if subtitle:
        lines.append(ui.text(subtitle, SMALL - 2 if crowded else SMALL, GOLD, lines=1))
    return ft.Column(lines, spacing=0, alignment=ft.MainAxisAlignment.CENTER, expand=True)


def _lead(console: Console, back: str | None) -> ft.Control:
    if back is None:
        return ft.Container(console.ui.icon("swords", GOLD, 28), padding=ft.Padding.only(left=14, right=10))
    return console.ui.bar_button(ft.Icons.ARROW_BACK, "Back", partial(console.go, back))


def _sheet(console: Console, title: str, inside: list[ft.Control]) -> list[ft.Control]:
    ui = console.ui
    shade = ft.GestureDetector(
        ft.Container(bgcolor="#99000000"),
        on_tap=console.handler(console.close),
        exclude_from_semantics=True,
        key="shade",
        left=0,
        top=0,
        right=0,
        bottom=0,
    )
    top = ft.Row(
        [ui.text(title, LEAD, bold=True, expand=True), ui.icon_button(ft.Icons.CLOSE, "Close", console.close)]
    )
    card = ft.Container(
        ui.column([top, ui.column(inside)], 4),
        padding=ft.Padding.only(left=16, right=16, top=8, bottom=16),
        bgcolor=ui.theme.card,
        border_radius=16,
    )
    column = ui.column([ft.Container(card, padding=ft.Padding.only(top=BAR, bottom=8))], scroll=True)
    column.alignment = ft.MainAxisAlignment.CENTER if console.wide else ft.MainAxisAlignment.END
    side = max(8, (console.width - 560) / 2)
    return [shade, ft.Container(column, key=f"sheet {title}", left=side, right=side, top=0, bottom=0)]


def _toast(console: Console, game: str | None) -> ft.Control:
    ui, message = console.ui, console.message
    assert message is not None
    row: list[ft.Control] = [ui.text(message.text, colour=ui.theme.card, expand=True)]
    if message.rule and game:
        label = f"Rule {message.rule.rpartition(':')[2]}"
        row.append(ui.button(label, lambda: show_rules(console, game, message.rule)))
    box = ft.Container(ft.Row(row), bgcolor=ui.theme.ink, border_radius=10, padding=12)
    width = min(560, console.width - 16)
    announced = ft.Semantics(content=box, live_region=True, container=True, identifier="toast")
    return ft.Container(announced, key="toast", left=8, width=width, bottom=8 if console.wide else 76)
