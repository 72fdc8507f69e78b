"""The web server and its socket, for both kinds of host."""

import asyncio
import errno
import mimetypes
import os
import socket
from collections.abc import Callable, Coroutine
from typing import Any

import uvicorn
from starlette.types import ASGIApp
from uvicorn.loops.auto import auto_loop_factory

from referee.engine.errors import Refusal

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


def run_loop(
    serving: Coroutine[Any, Any, None], loop: Callable[[], asyncio.AbstractEventLoop] | None = None
) -> None:
    # Uvicorn gives uvloop where it is installed, and else the selector loop. It never gives Windows's
    # default, which closes the listening socket when one phone hangs up in mid-handshake.
    with asyncio.Runner(loop_factory=loop or auto_loop_factory(use_subprocess=True)) as runner:
        runner.run(serving)


def server_for(app: ASGIApp, proxy: str = "", **options: Any) -> uvicorn.Server:
    for suffix, kind in _TYPES.items():
        mimetypes.add_type(kind, suffix)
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
