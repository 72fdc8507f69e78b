"""Buttons. An `on_tap` is a plain function."""

import asyncio
from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

import flet as ft

from referee.console.session import Session
from referee.console.widgets.text import TextWidgets
from referee.drawing.palette import BODY, SMALL
from referee.drawing.svg import Drawing
from referee.engine.scene import Icon

Action = Callable[[], object]
TARGET = 48


@lru_cache(64)
def _style(ink: str, ground: str, edge: str, across: int, down: int) -> ft.ButtonStyle:
    return ft.ButtonStyle(
        color=ink,
        bgcolor=ground,
        elevation=0,
        shadow_color=ft.Colors.TRANSPARENT,
        side=ft.BorderSide(1, edge),
        shape=ft.RoundedRectangleBorder(radius=10),
        padding=ft.Padding.symmetric(horizontal=across, vertical=down),
        animation_duration=0,
    )


async def _open_in_app(url: str) -> None:
    """The outside browser would suspend the very app that has to serve it the page."""
    await ft.UrlLauncher().launch_url(url, mode=ft.LaunchMode.IN_APP_BROWSER_VIEW)


class ButtonWidgets(TextWidgets):
    def __init__(self, console: Session) -> None:
        super().__init__(console)
        self._pickers: dict[str, ft.FilePicker] = {}

    def button(
        self,
        label: str,
        on_tap: Action | None = None,
        *,
        icon: Icon | ft.IconData = "",
        owner: str = "",
        detail: str = "",
        tone: str = "plain",
        selected: bool = False,
        picture: Drawing | None = None,
        url: ft.Url | None = None,
        action: ft.ClientAction | None = None,
        name: str = "",
        id: str = "",
        key: str = "",
        counter: str = "",
        left: bool = False,
        fill: bool = False,
        expand: int = 0,
    ) -> ft.Control:
        """Tones: plain, primary, danger, quiet, refused. `name` is read out in place of the label.

        A button that will `fill` a width given to it wraps its label; `left` also aligns it there.
        Browser tests find it by `id`, which is its label unless given. A tap on a button whose `key`
        has since changed is dropped, and so is a quick second tap, unless the button is a `counter`.
        """
        theme, fill = self.theme, fill or left or bool(expand)
        if url and not self.console.flet_page.web:
            on_tap, url = partial(_open_in_app, url.url), None
        ink, ground, edge = {
            "primary": (theme.on_accent, theme.accent, theme.accent),
            "danger": (theme.danger, theme.well, theme.line),
            "quiet": (theme.brass, ft.Colors.TRANSPARENT, ft.Colors.TRANSPARENT),
            "refused": (theme.muted, ft.Colors.TRANSPARENT, theme.line),
        }.get(tone, (theme.ink, theme.well, theme.line))
        if selected:
            ink, ground, edge = theme.card, theme.ink, theme.ink
        words: ft.LayoutControl = self.text(
            label, SMALL if picture else BODY, ink, bold=tone == "primary", centre=not left
        )
        if name and isinstance(words, ft.Text):
            words.semantics_label = name
        if detail:
            small = self.text(
                detail, SMALL, ink if selected or tone == "primary" else theme.muted, centre=not left
            )
            across = ft.CrossAxisAlignment.START if left else ft.CrossAxisAlignment.CENTER
            words = ft.Column([words, small], spacing=0, tight=True, horizontal_alignment=across)
        parts: list[ft.Control] = [self.badge(owner)] if owner else []
        if icon:
            parts.append(self.icon(icon, ink) if isinstance(icon, str) else ft.Icon(icon, color=ink, size=22))
        # Every control is dear to send, so a short label gets no wrapping that it doesn't need.
        content: ft.Control = words
        short = len(label) <= 14 and not (detail or picture)
        if parts or left or not short:
            words.expand, words.expand_loose = True, not left
            middle = ft.MainAxisAlignment.CENTER
            content = ft.Row([*parts, words], spacing=10 if left else 6, tight=not fill, alignment=middle)
        if not short:
            spacer = ft.Container(height=24 if picture else TARGET - 8, width=0)
            content = ft.Stack([spacer, content], alignment=ft.Alignment.CENTER)
        if picture:
            content = ft.Column([self.drawing(picture), content], spacing=2, tight=True)
        # Not ft.Button, which copies its style for every paint, and sends it twice.
        button = ft.TextButton(
            content,
            style=_style(ink, ground, edge, 4 if picture or (fill and not left) else 12, 4),
            on_click=self.console.handler(on_tap or (lambda: None), counter=counter),
            url=url,
            action=action,
            key=key or id or name or label,
            height=TARGET if short else None,
        )
        if len(label) <= 3 and not (fill or parts or detail or picture):
            button.width, button.style = TARGET, _style(ink, ground, edge, 0, 4)
        return ft.Semantics(
            content=button,
            identifier=id or name or label,
            container=True,
            selected=selected or None,
            key=key or None,
            expand=expand or None,
        )

    def icon_button(
        self, icon: ft.IconData, name: str, on_tap: Action, colour: str = "", *, counts: bool = False
    ) -> ft.Control:
        button = ft.IconButton(
            ft.Icon(icon, color=colour or self.theme.ink, semantics_label=name),
            on_click=self.console.handler(on_tap, counter=name if counts else ""),
            width=TARGET,
            height=TARGET,
            key=name,
        )
        return ft.Semantics(content=button, identifier=name, container=True)

    def bar_button(self, icon: ft.IconData, name: str, on_tap: Action, *, counts: bool = False) -> ft.Control:
        return self.icon_button(icon, name, on_tap, self.theme.on_bar, counts=counts)

    def file_button(
        self, label: str, on_file: Callable[[str, bytes], object], *, photo: bool = False, **looks: Any
    ) -> ft.Control:
        """Lets the GM choose a file, or a `photo`, and calls `on_file(name, content)`."""

        def picked(event: ft.FilePickerResultEvent) -> None:
            for file in event.files:
                on_file(file.name, file.bytes or b"")

        # Opened by the client itself, since iOS shows a chooser only within the tap.
        pick = partial(ft.PickFiles, self._picker(label, picked), with_data=True)
        if not photo:
            return self.button(label, action=pick(), **looks)
        # Only for images does iOS open Photos, and only when asked to compress does it turn HEIC into JPEG.
        quality = 95 if self.console.flet_page.platform == ft.PagePlatform.IOS else 0
        action = pick(file_type=ft.FilePickerFileType.IMAGE, compression_quality=quality)
        return self.button(label, action=action, **looks)

    def save_button(self, label: str, make: Callable[[], tuple[str, bytes]], **looks: Any) -> ft.Control:
        """Saves the file that `make` returns as (name, content)."""
        picker = self._picker("", None)

        async def save() -> None:
            name, content = await asyncio.to_thread(make)
            await picker.save_file(file_name=name, src_bytes=content)

        return self.button(label, save, **looks)

    def _picker(self, name: str, on_result: Callable[[Any], None] | None) -> ft.FilePicker:
        handler = self.console.handler(on_result, event=True) if on_result else None
        if name not in self._pickers:
            self._pickers[name] = self.console.in_loop(lambda: ft.FilePicker(on_result=handler))
        self._pickers[name].on_result = handler
        return self._pickers[name]
