"""The host answers before it has loaded its games, and loads them while a browser is fetching Flutter."""

import asyncio
import gc
import sys
import threading
from collections.abc import Awaitable, Callable
from pkgutil import resolve_name
from typing import TYPE_CHECKING

import flet as ft
from fastapi import FastAPI
from starlette.types import ASGIApp, Receive, Scope, Send

from referee.console.venue import Venue
from referee.games.registry import all_tools, listings

if TYPE_CHECKING:
    from referee.console.shell import Console


def load_games() -> None:
    all_tools()
    # A full collection would otherwise walk every module's objects, and hold play up for a tenth of a second.
    gc.freeze()
    gc.set_threshold(20_000, 20, 20)


class Loading:
    """The whole web app. The console's files are served at once, and each other part when it is loaded."""

    _players: ASGIApp
    _start_console: Callable[[ft.Page], Awaitable["Console"]]

    def __init__(self, venue: Venue) -> None:
        self._venue = venue
        self._loaded = venue.loaded = threading.Event()
        self._first_page_loaded = asyncio.Event()
        self._all_loaded = asyncio.Event()

    async def load(self) -> None:
        # At Python's usual interval, every read and write of the server's would wait 5 ms for the thread.
        usual = sys.getswitchinterval()
        sys.setswitchinterval(usual / 10)
        await asyncio.to_thread(self._load_first_page)
        self._first_page_loaded.set()
        try:
            await asyncio.to_thread(self._load_the_rest)
        finally:
            self._loaded.set()
        self._all_loaded.set()
        sys.setswitchinterval(usual)

    def _load_first_page(self) -> None:
        from referee.console.app import ROUTES, console_main

        resolve_name(ROUTES[""])
        listings()
        self._start_console = console_main(self._venue)

    def _load_the_rest(self) -> None:
        """So that no move waits for it."""
        from referee.console.app import ROUTES
        from referee.host.players_app import host_app

        resolve_name(ROUTES["game"])
        self._players = host_app(self._venue)
        load_games()

    async def start_console(self, page: ft.Page) -> "Console":
        return await self._start_console(page)

    def app(self, console: ASGIApp) -> ASGIApp:
        async def for_the_gm(scope: Scope, receive: Receive, send: Send) -> None:
            if scope["type"] == "websocket":
                await self._first_page_loaded.wait()
            await console(scope, receive, send)

        async def for_players(scope: Scope, receive: Receive, send: Send) -> None:
            await self._all_loaded.wait()
            await self._players(scope, receive, send)

        app = FastAPI(openapi_url=None)
        app.mount("/gm", for_the_gm)
        app.mount("/", for_players)
        return app
