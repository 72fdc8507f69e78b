"""The console's own buttons, cards and fields, in the palette. An `on_tap` is a plain function."""

import asyncio
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any

import flet as ft

from referee.console.guard import Layout
from referee.console.native import open_in_app
from referee.drawing.direction import in_order
from referee.drawing.icons import icon
from referee.drawing.owners import badge
from referee.drawing.palette import BODY, LEAD, LIGHT, SMALL
from referee.drawing.pictures import with_photos
from referee.drawing.svg import Drawing
from referee.engine.scene import Icon

if TYPE_CHECKING:
    from referee.console.shell import Console

Action = Callable[[], object]
TARGET = 48
TABS = 62
"""The height of a row of tabs."""
STRETCH = ft.CrossAxisAlignment.STRETCH


@lru_cache(256)
def _icon_svg(name: Icon, colour: str) -> str:
    return icon(name, colour).svg


@lru_cache(32)
def _badge_svg(owner: str) -> str:
    return badge(owner).svg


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


class Widgets:
    def __init__(self, console: "Console") -> None:
        self.console = console
        self.theme = LIGHT
        self.unfolded: set[str] = set()
        self._kept: dict[str, tuple[object, ft.Control]] = {}
        self._fonts = 0
        self._pickers: dict[str, ft.FilePicker] = {}

    def kept(self, key: str, source: object, build: Callable[[], ft.Control]) -> ft.Control:
        """A control that is built again only when its `source` differs. Flet passes over it meanwhile."""
        source = source, self.theme, frozenset(self.unfolded), self.console.page, self.console.width
        if key not in self._kept or self._kept[key][0] != source:
            control = build()
            control.key = key
            self._kept[key] = source, control
        return self._kept[key][1]

    def forget(self) -> None:
        """Have every kept control built again."""
        self._kept = {key: (None, control) for key, (_, control) in list(self._kept.items())}

    def font_arrived(self) -> None:
        self._fonts += 1
        self.forget()

    def lettered(self, svg: str) -> str:
        """Flutter keeps a picture as first drawn, boxes and all. Only a changed source gets a later font."""
        return svg if svg.isascii() else svg + " " * self._fonts

    def text(
        self,
        words: str,
        size: int = BODY,
        colour: str = "",
        *,
        bold: bool = False,
        lines: int | None = None,
        expand: bool = False,
        centre: bool = False,
    ) -> ft.Text:
        text = ft.Text(in_order(words), size=size, color=colour or self.theme.ink)
        if bold:
            text.weight = ft.FontWeight.W_600
        if lines:
            text.max_lines, text.overflow = lines, ft.TextOverflow.ELLIPSIS
        if expand:
            text.expand = True
        if centre:
            text.text_align = ft.TextAlign.CENTER
        return text

    def muted(self, words: str) -> ft.Text:
        return self.text(words, SMALL, self.theme.muted)

    def label(self, words: str) -> ft.Text:
        style = ft.TextStyle(
            size=SMALL, color=self.theme.brass, weight=ft.FontWeight.W_600, letter_spacing=0.9
        )
        return ft.Text(in_order(words.upper()), style=style, semantics_label=words)

    def named(self, name: str, detail: str = "", *, bold: bool = False) -> ft.Control:
        """A name with small print under it, taking up what is left of a row."""
        if not detail:
            return self.text(name, bold=bold, expand=True)
        return ft.Column([self.text(name, bold=bold), self.muted(detail)], spacing=0, tight=True, expand=True)

    def icon(self, name: Icon, colour: str = "", size: int = 22) -> ft.Image:
        svg = _icon_svg(name, colour or self.theme.ink)
        return ft.Image(svg, width=size, height=size, exclude_from_semantics=True)

    def badge(self, owner: str, size: int = 22) -> ft.Image:
        return ft.Image(_badge_svg(owner), width=size, height=size, exclude_from_semantics=True)

    def drawing(self, drawing: Drawing, name: str = "", *, width: float | None = None) -> ft.Image:
        """At a given width, or else as wide as there is room for."""
        svg = with_photos(drawing.svg, self.console.venue.table.club.photo)
        svg = self.lettered(svg)
        image = ft.Image(svg, fit=ft.BoxFit.CONTAIN, gapless_playback=True, exclude_from_semantics=not name)
        image.semantics_label = name or None
        if width:
            image.width, image.height = width, width * drawing.height / drawing.width
        else:
            image.aspect_ratio = drawing.width / drawing.height
        return image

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
            on_tap, url = partial(open_in_app, url.url), None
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
        button = ft.Button(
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

    def field(
        self,
        label: str,
        value: str,
        on_change: Callable[[str], object],
        *,
        on_submit: Action | None = None,
        hint: str = "",
        numeric: bool = False,
        lines: int = 1,
        live: bool = False,
        focus: bool = False,
        verbatim: bool = False,
        expand: bool = False,
    ) -> ft.TextField:
        """`on_change` must keep the text for the next build, which follows each key only if `live`.

        A keyboard doesn't correct what is `verbatim`, such as a password.
        """
        return ft.TextField(
            value,
            label=label,
            hint_text=hint or None,
            on_change=self.console.handler(
                lambda e: on_change(e.data or ""), event=True, tap=False, redraw=live
            ),
            on_submit=self.console.handler(on_submit) if on_submit else None,
            keyboard_type=ft.KeyboardType.NUMBER
            if numeric
            else ft.KeyboardType.MULTILINE
            if lines > 1
            else ft.KeyboardType.TEXT,
            multiline=lines > 1,
            min_lines=lines,
            autofocus=focus,
            autocorrect=not verbatim,
            enable_suggestions=not verbatim,
            smart_dashes_type=not verbatim,
            smart_quotes_type=not verbatim,
            border=ft.OutlineInputBorder(border_radius=10),
            content_padding=12,
            text_size=BODY,
            expand=expand or None,
        )

    def switch(
        self, label: str, on: bool, on_change: Callable[[bool], object], detail: str = ""
    ) -> ft.Control:
        switch = ft.Switch(value=on, on_change=self.console.handler(lambda: on_change(not on)))
        named = ft.Semantics(content=switch, label=label, identifier=label, container=True)
        return ft.Row([self.named(label, detail), named], key=f"{label} switch")

    def stepper(
        self,
        label: str,
        value: int,
        on_change: Callable[[int], object],
        least: int,
        most: int,
        detail: str = "",
    ) -> ft.Control:
        def step(sign: str, to: int) -> ft.Control:
            allowed = least <= to <= most
            act = (lambda: on_change(to)) if allowed else None
            name, tone = f"{label}: {sign}", "plain" if allowed else "refused"
            return self.button(sign, act, name=name, tone=tone, counter=name)

        number = ft.Container(self.text(str(value), LEAD, bold=True, centre=True), width=44)
        return ft.Row(
            [self.named(label, detail), step("−", value - 1), number, step("+", value + 1)], spacing=4
        )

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
            border=ft.Border.all(1, self.theme.line),
            border_radius=12,
            padding=12,
            key=key or None,
        )

    def fold(self, title: str, build: Callable[[], Sequence[ft.Control]], name: str = "") -> ft.Control:
        """A section that opens at a tap. What is inside is built only while it is open."""
        name = name or title
        is_open = name in self.unfolded
        arrow = ft.Icons.EXPAND_MORE if is_open else ft.Icons.CHEVRON_RIGHT
        head = self.button(
            title,
            lambda: self.unfolded.symmetric_difference_update({name}),
            icon=arrow,
            tone="quiet",
            left=True,
        )
        return self.column([head, *(build() if is_open else ())], 6)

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
