"""“Since you last looked” on the console: a strip of one height, with the whole list a tap away."""

from functools import partial

import flet as ft

from referee.console.play.playing import Playing
from referee.console.widgets import Widgets, outline
from referee.drawing.palette import GOLD, SMALL, livery
from referee.screens.screen import Screen
from referee.sitting.digests import Item, News
from referee.table.seen import dismiss

TITLE = "Since you last looked"
NEWS = 78
"""The height of the strip, with the gap under it."""
SLIM_NEWS = 58
"""The same on a narrow console, where it has no heading."""
_GAP = 6
_ITEM_WIDTH = 250


def news_strip(page: Playing, screen: Screen, width: float) -> list[ft.Control]:
    """It is one height however much it holds, so that more news moves nothing."""
    news, viewer = screen.news, screen.viewer
    if news is None or viewer is None:
        return []
    source = screen.game, viewer, news, width
    return [page.ui.kept("news", source, partial(_strip, page, viewer, news, width))]


def _height(page: Playing) -> int:
    return NEWS if page.console.wide else SLIM_NEWS


def _strip(page: Playing, viewer: str, news: News, width: float) -> ft.Control:
    ui = page.ui
    shown = news.items[: max(1, int(width - 60) // _ITEM_WIDTH)]
    more = len(news.items) - len(shown)
    whole = ui.kept("headlines", (viewer, shown, more), partial(_headlines, page, viewer, shown, more))
    seen = partial(dismiss, page.table, page.game, viewer, news.entry)
    tick = ui.icon_button(ft.Icons.CHECK_CIRCLE_OUTLINE, "Dismiss the news", seen, ui.theme.good)
    # Keyed, so that a tap meant for older news is dropped.
    tick.key = f"seen {news.entry}"
    return ft.Container(
        ft.Row([whole, tick], spacing=0, vertical_alignment=ft.CrossAxisAlignment.START),
        bgcolor=ui.theme.card,
        border=outline(1.5, ui.theme.brass),
        border_radius=12,
        height=_height(page) - _GAP,
        margin=ft.Margin.only(bottom=_GAP),
    )


def _headlines(page: Playing, viewer: str, shown: list[Item], more: int) -> ft.Control:
    ui = page.ui
    heading: list[ft.Control] = [ui.label(TITLE)]
    if more:
        count = ui.text(f"{more} more", 11, ui.theme.card, bold=True)
        pad = ft.Padding.symmetric(horizontal=7)
        heading.append(ft.Container(count, bgcolor=ui.theme.brass, border_radius=9, padding=pad))
    items = [ui.kept(f"news {n}", item, partial(_brief, ui, item)) for n, item in enumerate(shown)]
    inside: ft.Control = ft.Row([*items, *heading[1:]], spacing=6)
    if page.console.wide:
        inside = ui.column([ft.Row(heading, spacing=8), ft.Row(items, spacing=12)], 3)
    padding = ft.Padding(10, 6, 0, 0) if page.console.wide else ft.Padding(6, 0, 0, 0)
    whole = ft.TextButton(
        inside,
        on_click=page.console.handler(partial(page.console.show, TITLE, partial(_whole, page, viewer))),
        style=ft.ButtonStyle(padding=padding, shape=ft.RoundedRectangleBorder(radius=12)),
        height=_height(page) - _GAP,
    )
    return ft.Semantics(content=whole, identifier="News", container=True, expand=True)


def _whole(page: Playing, viewer: str) -> list[ft.Control]:
    ui, news = page.ui, page.screen.news
    # A seat's own screen may have been handed back while this was open.
    if news is None or page.screen.viewer != viewer:
        return [ui.muted("There is nothing new.")]

    def seen() -> None:
        dismiss(page.table, page.game, viewer, news.entry)
        page.console.close()

    rows = [_in_full(ui, item) for item in news.items]
    return [
        ui.button("Got it", seen, icon="tick", tone="primary", fill=True, key=f"seen {news.entry}"),
        *rows,
    ]


def _brief(ui: Widgets, item: Item) -> ft.Control:
    meaning = [ui.text(words, SMALL, lines=1) for words in item.meanings[:1]]
    text = ui.text(item.text, SMALL, _ink(ui, item), bold=True, lines=2 - len(meaning))
    brief = _beside_arms(ui, item, [text, *meaning])
    brief.expand = True
    return brief


def _in_full(ui: Widgets, item: Item) -> ft.Control:
    words = [ui.text(item.text, colour=_ink(ui, item), bold=True)]
    words += [ui.text(meaning, SMALL) for meaning in item.meanings]
    return _beside_arms(ui, item, [*words, ui.muted(item.detail)] if item.detail else words)


def _beside_arms(ui: Widgets, item: Item, words: list[ft.Text]) -> ft.Control:
    """Its icon on the colours of whoever it is about, with their symbol."""
    ground, ink = (livery(item.owner).colour, livery(item.owner).ink) if item.owner else (ui.theme.bar, GOLD)
    icon = ui.icon(item.icon, ink, 20)
    arms: list[ft.Control] = [ft.Container(icon, bgcolor=ground, border_radius=9, padding=6)]
    if item.owner:
        ring = outline(1.5, ui.theme.card)
        arms.append(ft.Container(ui.badge(item.owner, 15), border=ring, border_radius=9, right=0, bottom=0))
    column = ft.Column(list(words), spacing=0, tight=True, expand=True)
    return ft.Row([ft.Stack(arms, width=38, height=38), column], spacing=8)


def _ink(ui: Widgets, item: Item) -> str:
    return {"loss": ui.theme.danger, "gain": ui.theme.good}.get(item.tone, ui.theme.ink)
