"""Secret notes on the console: the GM's, or behind a cover a player's."""

from functools import partial

import flet as ft

from referee.console.blocks import Painter
from referee.console.play.playing import Playing
from referee.engine.blocks import Block, Group
from referee.engine.world import GM
from referee.screens.mail import MAIL
from referee.table.mail import mail, mark_read, tap_mail, unread_on_the_console


def marked(page: Playing, control: ft.Control) -> ft.Control:
    """With the count of what is unread on its corner."""
    count = page.screen.unread.count
    mark = ft.Container(
        page.ui.text(str(count), 12, "#ffffff", bold=True, centre=True),
        bgcolor="#c8321f",
        border_radius=10,
        padding=ft.Padding.symmetric(horizontal=6, vertical=1),
        top=4,
        right=2,
        ignore_interactions=True,
    )
    return ft.Stack([control, *([mark] if count else [])])


def mail_button(page: Playing) -> ft.Control:
    count = page.screen.unread.count
    name = f"Notes: {count} new" if count else "Notes"
    return marked(page, page.ui.bar_button(ft.Icons.MAIL_OUTLINE, name, partial(show_mail, page)))


def show_mail(page: Playing) -> None:
    """It opens on this device alone, and only when asked for."""
    ui, table, game, viewer = page.ui, page.table, page.game, page.viewer
    typed = page.typed.setdefault(f"{MAIL} {viewer}", {})

    def press(key: str) -> None:
        # A question may have taken the sheet's place.
        page.console.show("Notes", build)
        tap_mail(table, game, viewer, key, typed)

    def build() -> list[ft.Control]:
        form, painter = mail(table, game, viewer), Painter(page.console, game, MAIL, press, typed)

        def drawn(block: Block) -> ft.Control:
            if not isinstance(block, Group):
                return painter.block(block)
            return ft.Container(painter.block(block), bgcolor=ui.theme.page, border_radius=10, padding=10)

        hand_over = [
            ui.button(
                f"{page.screen.name(seat)} has mail: hand over", partial(page.hand_to, seat), owner=seat
            )
            for seat in (unread_on_the_console(table, game) if viewer == GM else ())
        ]
        if not form.actions:
            return [*hand_over, *map(drawn, form.blocks)]
        actions = [painter.button(button, fill=True) for button in form.actions]
        return [ui.text(form.prompt, bold=True), *map(drawn, form.blocks), ui.grid(actions, len(actions))]

    mark_read(table, game, viewer)
    page.console.show("Notes", build)
