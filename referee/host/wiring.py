"""One web app: the players' pages, the console's printouts and, where it is served, the console."""

import asyncio
import errno
import gc
import mimetypes
import os
import socket
from collections.abc import Coroutine
from typing import Any

import uvicorn
from fastapi import FastAPI
from fastapi.responses import HTMLResponse, Response
from starlette.requests import Request
from starlette.routing import Route
from starlette.types import ASGIApp

from referee.console.venue import Venue
from referee.engine.errors import Refusal
from referee.engine.step import build_steps
from referee.games.registry import all_tools
from referee.phones.app import players_app

_PRINT_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src 'self' data:"
# Python asks Windows's registry for these, which some programs spoil, and a browser then won't run a script.
_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".mjs": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".wasm": "application/wasm",
}


def host_app(venue: Venue, console: ASGIApp | None = None) -> FastAPI:
    def printout(request: Request) -> Response:
        html = venue.printouts.make(request.path_params["token"])
        return HTMLResponse(html, headers={"content-security-policy": _PRINT_POLICY})

    for suffix, kind in _TYPES.items():
        mimetypes.add_type(kind, suffix)
    players = players_app(venue.table, venue.televisions, lambda: venue.addresses.chosen())
    players.router.routes.insert(0, Route("/print/{token}", printout))
    app = FastAPI(openapi_url=None)
    if console:
        app.mount("/gm", console)
    app.mount("/", players)
    return app


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=512)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Refusal(
                f"Port {port} is in use, perhaps by another Referee. Choose another with --port."
            ) from None
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such address"
        raise Refusal(f"Referee can't listen on {host}, port {port}: {cause}.") from None
    # Inherited by each connection, so that a small update is never held back for the next.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def run_loop(serving: Coroutine[Any, Any, None]) -> None:
    # Windows's default loop closes the listening socket when one phone hangs up in mid-handshake.
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(serving)


def server_for(app: ASGIApp, proxy: str = "", **options: Any) -> uvicorn.Server:
    # A full collection would otherwise walk every module's objects, and hold play up for a tenth of a second.
    all_tools()
    # Built now, so that no move waits for it and no two threads do it at once.
    build_steps("referee")
    gc.freeze()
    gc.set_threshold(20_000, 20, 20)
    # No access log, since a seat's key is in its address.
    config = uvicorn.Config(
        app,
        access_log=False,
        log_level="warning",
        lifespan="off",
        proxy_headers=bool(proxy),
        forwarded_allow_ips=proxy,
        timeout_graceful_shutdown=2,
        **options,
    )
    return uvicorn.Server(config)
