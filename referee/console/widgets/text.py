"""Words, icons and drawings in the palette, and controls that are kept from one build to the next."""

from collections.abc import Callable
from functools import lru_cache

import flet as ft

from referee.console.session import Session
from referee.drawing.direction import in_order
from referee.drawing.icons import icon
from referee.drawing.owners import badge
from referee.drawing.palette import BODY, LIGHT, SMALL
from referee.drawing.pictures import with_photos
from referee.drawing.svg import Drawing
from referee.engine.scene import Icon


@lru_cache(256)
def _icon_svg(name: Icon, colour: str) -> str:
    return icon(name, colour).svg


@lru_cache(32)
def _badge_svg(owner: str) -> str:
    return badge(owner).svg


class TextWidgets:
    def __init__(self, console: Session) -> None:
        self.console = console
        self.theme = LIGHT
        self.unfolded: set[str] = set()
        self._kept: dict[str, tuple[object, ft.Control]] = {}
        self.covered = False
        """What is being built lies under a sheet."""
        self._fonts = 0

    def kept(self, key: str, source: object, build: Callable[[], ft.Control]) -> ft.Control:
        """A control that is built again only when its `source` differs. Flet passes over it meanwhile."""
        source = source, self.theme, frozenset(self.unfolded), self.console.width
        if key not in self._kept or self._kept[key][0] != source:
            # It may outlast the sheet, so it is built as if there were none.
            covered, self.covered = self.covered, False
            control, self.covered = build(), covered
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
