"""Answering the console's requests for fonts."""

import asyncio
import re
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

if TYPE_CHECKING:
    from referee.console.shell import Console
    from referee.host.fonts import HostFonts

_PIECE = re.compile(r"/assets/fonts/(noto.+)")
# Flutter doesn't say when it has taken a font in. The second time is for a slow tablet.
_REDRAW_AFTER = (1, 6)


class FontPieces:
    def __init__(self, app: ASGIApp, flet_folder: Path, consoles: Iterable["Console"]) -> None:
        self._app = app
        self._consoles = consoles
        self._script = flet_folder / "main.dart.js"
        self._roboto = flet_folder / "assets/fonts/roboto.woff2"
        self._redraws: list[asyncio.TimerHandle] = []

    @cached_property
    def _fonts(self) -> "HostFonts":
        # Imported here, since most evenings need no other font.
        from referee.host.fonts import HostFonts

        return HostFonts(self._script)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or not (asked := _PIECE.search(scope["path"])):
            await self._app(scope, receive, send)
            return
        font = await asyncio.to_thread(self._piece, asked[1], list(self._consoles))
        await Response(font, media_type="font/sfnt")(scope, receive, send)
        for waiting in self._redraws:
            waiting.cancel()
        self._redraws = [asyncio.get_running_loop().call_later(wait, self._redraw) for wait in _REDRAW_AFTER]

    def _piece(self, path: str, consoles: list["Console"]) -> bytes:
        on_show = "".join(repr(console.flet_page.controls) for console in consoles)
        # Flutter asks again and again until it is given some font.
        return self._fonts.piece(path, on_show) or self._roboto.read_bytes()

    def _redraw(self) -> None:
        for console in self._consoles:
            console.ui.font_arrived()
            console.wake()
