"""A strip over the top bar that shows how far a long job has got."""

import asyncio
import contextvars
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import flet as ft

from referee.drawing.palette import GOLD, LIGHT
from referee.engine.progress import watched_by


class ProgressStrip:
    """It updates itself, since the page can't be painted until the job is over."""

    def __init__(self) -> None:
        self.control = ft.Container(visible=False, left=0, right=0, top=0)
        self._loop = asyncio.get_running_loop()

    @contextmanager
    def watching(self) -> Iterator[None]:
        shown = False

        def show(doing: str, share: float) -> None:
            nonlocal shown
            shown = True
            self._put(_strip(doing, share))

        try:
            with watched_by(show):
                yield
        finally:
            if shown:
                self._put(None)

    def _put(self, content: ft.Control | None) -> None:
        def put() -> None:
            self.control.content, self.control.visible = content, content is not None
            # The job goes on if the console has gone.
            with suppress(Exception):
                self.control.update()

        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(put, context=contextvars.Context())


def _strip(doing: str, share: float) -> ft.Control:
    words = ft.Text(f"{doing}: {share:.0%}", color=LIGHT.on_bar, size=16, max_lines=1)
    bar = ft.ProgressBar(share, color=GOLD, bgcolor="#44ffffff", bar_height=6, border_radius=3)
    inside = ft.Column([words, bar], spacing=6, alignment=ft.MainAxisAlignment.CENTER)
    padding = ft.Padding.symmetric(horizontal=16)
    return ft.SafeArea(ft.Container(inside, height=56, bgcolor=LIGHT.bar, padding=padding))
