"""The console as a web page. Only this module needs flet-web."""

import asyncio
import gzip
import mimetypes
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TYPE_CHECKING
from weakref import WeakSet

import flet as ft
import flet_web
import flet_web.fastapi
from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from referee.console.flet_compat.silent_sockets import without_silent_sockets
from referee.host.console_files import write_console_files
from referee.host.font_pieces import FontPieces

if TYPE_CHECKING:
    from referee.console.shell import Console

_COMPRESSED = (".wasm", ".js", ".mjs", ".otf", ".ttf")


class CompressedFiles:
    """Serves Flet's large files compressed once, off the event loop, and lets browsers keep them."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        folder = Path(flet_web.get_package_web_dir())
        self._files = {
            f.relative_to(folder).as_posix(): f for f in folder.rglob("*") if f.suffix in _COMPRESSED
        }
        self._compressed: dict[str, asyncio.Future[bytes]] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        name = scope["path"].removeprefix(scope["root_path"]).lstrip("/")
        if (
            scope["type"] != "http"
            or name not in self._files
            or "gzip" not in Headers(scope=scope).get("accept-encoding", "")
        ):
            await self._app(scope, receive, send)
            return
        file = self._files[name]
        headers = {
            "etag": f'"{file.stat().st_size}-{file.stat().st_mtime_ns}"',
            "cache-control": "private, max-age=86400",
        }
        if Headers(scope=scope).get("if-none-match") == headers["etag"]:
            await Response(status_code=304, headers=headers)(scope, receive, send)
            return
        if name not in self._compressed:
            self._compressed[name] = asyncio.ensure_future(
                asyncio.to_thread(lambda: gzip.compress(file.read_bytes(), 5))
            )
        body = await asyncio.shield(self._compressed[name])
        headers |= {"content-encoding": "gzip", "vary": "accept-encoding"}
        await Response(body, headers=headers, media_type=mimetypes.guess_type(name)[0])(scope, receive, send)


def web_console(start: Callable[[ft.Page], Awaitable["Console"]], key: str, scratch: Path) -> ASGIApp:
    """`scratch` is an empty folder for our changes to Flet's page."""
    flet_folder = Path(flet_web.get_package_web_dir())
    write_console_files(scratch, flet_folder, key)
    consoles = WeakSet["Console"]()

    async def main(page: ft.Page) -> None:
        consoles.add(await start(page))

    app = flet_web.fastapi.app(
        main,
        assets_dir=str(scratch),
        app_name="Referee",
        app_short_name="Referee",
        no_cdn=True,
        session_timeout_seconds=5,
    )
    return FontPieces(CompressedFiles(without_silent_sockets(app)), flet_folder, consoles)


async def start_sessions() -> None:
    await flet_web.fastapi.app_manager.start()


async def stop_sessions() -> None:
    await flet_web.fastapi.app_manager.shutdown()
