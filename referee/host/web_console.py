"""The console as a web page. Only this module needs flet-web."""

import mimetypes
import zlib
from collections.abc import Awaitable, Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING
from weakref import WeakSet

import flet as ft
import flet_web
import flet_web.fastapi
from starlette.datastructures import Headers
from starlette.responses import Response, StreamingResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from referee.console.flet_compat.silent_sockets import without_silent_sockets
from referee.host.console_files import write_console_files
from referee.host.font_pieces import FontPieces

if TYPE_CHECKING:
    from referee.console.shell import Console

_COMPRESSED = (".wasm", ".js", ".mjs", ".otf", ".ttf")
_PIECE = 256 * 1024
_AS_GZIP = 16 + zlib.MAX_WBITS


class CompressedFiles:
    """Serves Flet's large files compressed once, off the event loop, and lets browsers keep them."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        folder = Path(flet_web.get_package_web_dir())
        self._files = {
            f.relative_to(folder).as_posix(): f for f in folder.rglob("*") if f.suffix in _COMPRESSED
        }
        self._compressed: dict[Path, bytes] = {}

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
        headers |= {"content-encoding": "gzip", "vary": "accept-encoding"}
        kind = mimetypes.guess_type(name)[0]
        if file in self._compressed:
            await Response(self._compressed[file], 200, headers, kind)(scope, receive, send)
        else:
            await StreamingResponse(self._compressing(file), 200, headers, kind)(scope, receive, send)

    def _compressing(self, file: Path) -> Iterator[bytes]:
        """The first device is sent each piece as it is made, which is quicker than Wi-Fi can carry it."""
        whole, packer, pieces = file.read_bytes(), zlib.compressobj(5, wbits=_AS_GZIP), list[bytes]()
        for at in range(0, len(whole), _PIECE):
            pieces.append(packer.compress(whole[at : at + _PIECE]))
            yield pieces[-1]
        pieces.append(packer.flush())
        self._compressed[file] = b"".join(pieces)
        yield pieces[-1]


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
