"""Columns, grids, cards and pages."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from urllib.parse import urlsplit

import flet as ft

from referee.console.guard import Layout
from referee.console.widgets.fields import FieldWidgets

TABS = 62
"""The height of a row of tabs."""
STRETCH = ft.CrossAxisAlignment.STRETCH


@cache
def outline(width: float, colour: str) -> ft.Border:
    """Always the same object, which Flet then needn't compare."""
    return ft.Border.all(width, colour)


class Widgets(FieldWidgets):
    """All of them, as a page has them in `ui`."""

    def column(self, controls: Sequence[ft.Control], spacing: int = 10, *, scroll: bool = False) -> ft.Column:
        column = ft.Column(list(controls), spacing=spacing, horizontal_alignment=STRETCH)
        if scroll:
            column.scroll, column.expand = ft.ScrollMode.AUTO, True
        return column

    def chips(self, controls: Sequence[ft.Control]) -> ft.Row:
        return ft.Row(list(controls), wrap=True, spacing=6, run_spacing=6)

    def grid(self, controls: Sequence[ft.Control], columns: int, spacing: int = 6) -> ft.Column:
        """Equal columns, which each control fills: give buttons `fill`."""
        rows: list[ft.Control] = []
        for start in range(0, len(controls), columns):
            cells: list[ft.Control] = [
                ft.Container(c, expand=True) for c in controls[start : start + columns]
            ]
            cells += [ft.Container(expand=True) for _ in range(columns - len(cells))]
            rows.append(ft.Row(cells, spacing=spacing, vertical_alignment=STRETCH, intrinsic_height=True))
        return self.column(rows, spacing)

    def tabs(self, names: Iterable[str], current: str, choose: Callable[[str], object]) -> ft.Control:
        """Each gets room by the length of its name, so that none is broken on a small phone."""
        buttons = [
            self.button(name, partial(choose, name), selected=name == current, expand=len(name) + 4)
            for name in names
        ]
        side = max(8.0, (self.console.width - 640) / 2)
        padding = ft.Padding.only(left=side, right=side, top=8, bottom=4)
        return ft.Container(ft.Row(buttons, spacing=4), padding=padding, height=TABS)

    def card(self, *controls: ft.Control, title: str = "", spacing: int = 10, key: str = "") -> ft.Container:
        return ft.Container(
            self.column([self.label(title), *controls] if title else controls, spacing),
            bgcolor=self.theme.card,
            border=outline(1, self.theme.line),
            border_radius=12,
            padding=12,
            key=key or None,
        )

    def fold(
        self, title: str, build: Callable[[], Sequence[ft.Control]], name: str = "", detail: str = ""
    ) -> ft.Control:
        """A section that opens at a tap. What is inside is built only while it is open."""
        name = name or title
        is_open = name in self.unfolded
        arrow = ft.Icons.EXPAND_MORE if is_open else ft.Icons.CHEVRON_RIGHT
        head = self.button(
            title,
            lambda: self.unfolded.symmetric_difference_update({name}),
            icon=arrow,
            detail=detail,
            tone="quiet",
            left=True,
        )
        return self.column([head, *(build() if is_open else ())], 6)

    def copyable(self, words: str, what: str = "the text") -> ft.Control:
        """A browser lends its clipboard only to a page on https or on its own machine."""
        console, shown = self.console, self.text(words)
        shown.selectable = True
        seen = urlsplit(console.flet_page.url or "")
        secure = seen.scheme in ("https", "wss") or seen.hostname in ("localhost", "127.0.0.1", "::1")
        way: ft.Control = self.muted(f"Select {what} to copy it.")
        if secure or not console.flet_page.web:
            copy = console.in_loop(lambda: ft.CopyToClipboard(words))
            copied = partial(console.toast, "Copied.")
            way = self.button(f"Copy {what}", copied, icon=ft.Icons.COPY, tone="primary", action=copy)
        return self.column(
            [ft.Semantics(content=shown, label=words, container=True, exclude_semantics=True), way]
        )

    def page(self, controls: Sequence[ft.Control], most: int = 960) -> ft.Control:
        """A scrolling page, centred and no wider than `most`."""
        side = max(10.0, (self.console.width - most) / 2)
        padded = ft.Container(
            self.column(controls, 12), padding=ft.Padding.symmetric(horizontal=side, vertical=12)
        )
        return self.column([padded], scroll=True)

    def beside(self, *columns: Sequence[ft.Control]) -> ft.Control:
        """Side by side on a wide screen, and one under another on a narrow one."""
        if not self.console.wide:
            return self.column([control for column in columns for control in column], 12)
        cells: list[ft.Control] = [ft.Container(self.column(column, 12), expand=True) for column in columns]
        return ft.Row(cells, spacing=12, vertical_alignment=ft.CrossAxisAlignment.START)

    def with_foot(self, body: ft.Control, buttons: Sequence[ft.Control]) -> ft.Control:
        """Keep some buttons within reach under a scrolling body. Give them `expand`."""
        parts: list[ft.Control] = [ft.Container(body, expand=True, key="body", data=Layout(bool(buttons)))]
        if buttons:
            row = ft.Row(list(buttons), spacing=6, vertical_alignment=STRETCH, intrinsic_height=True)
            edge = ft.Border.only(top=ft.BorderSide(1, self.theme.line))
            parts.append(ft.Container(row, bgcolor=self.theme.card, border=edge, padding=8, key="foot"))
        return ft.Column(parts, spacing=0, horizontal_alignment=STRETCH, expand=True)
