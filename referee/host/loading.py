"""The host answers before it has loaded its games, and loads them while a browser is fetching Flutter."""

import asyncio
import gc
import sys
from collections.abc import Awaitable, Callable
from pkgutil import resolve_name
from typing import TYPE_CHECKING

import flet as ft
from fastapi import FastAPI
from starlette.types import ASGIApp, Receive, Scope, Send

from referee.console.venue import Venue
from referee.engine.step import build_steps
from referee.games.registry import all_tools

if TYPE_CHECKING:
    from referee.console.shell import Console


def load_games() -> None:
    all_tools()
    # Built now, so that no move waits for it and no two threads do it at once.
    build_steps("referee")
    # A full collection would otherwise walk every module's objects, and hold play up for a tenth of a second.
    gc.freeze()
    gc.set_threshold(20_000, 20, 20)


class Loading:
    """The whole web app. Only the console's files are served before `load` has finished; the rest waits."""

    _players: ASGIApp
    _start_console: Callable[[ft.Page], Awaitable["Console"]]

    def __init__(self, venue: Venue) -> None:
        self._venue = venue
        self._loaded = asyncio.Event()

    async def load(self) -> None:
        # At Python's usual interval, every read and write of the server's would wait 5 ms for the thread.
        usual = sys.getswitchinterval()
        sys.setswitchinterval(usual / 10)
        await asyncio.to_thread(self._load)
        sys.setswitchinterval(usual)
        self._loaded.set()

    def _load(self) -> None:
        from referee.console.app import ROUTES, console_main
        from referee.host.players_app import host_app

        # The first page and the first tap would otherwise wait for these.
        for route in ("", "game"):
            resolve_name(ROUTES[route])
        self._start_console = console_main(self._venue)
        self._players = host_app(self._venue)
        load_games()

    async def start_console(self, page: ft.Page) -> "Console":
        return await self._start_console(page)

    def app(self, console: ASGIApp) -> ASGIApp:
        async def for_the_gm(scope: Scope, receive: Receive, send: Send) -> None:
            if scope["type"] == "websocket":
                await self._loaded.wait()
            await console(scope, receive, send)

        async def for_players(scope: Scope, receive: Receive, send: Send) -> None:
            await self._loaded.wait()
            await self._players(scope, receive, send)

        app = FastAPI(openapi_url=None)
        app.mount("/gm", for_the_gm)
        app.mount("/", for_players)
        return app
