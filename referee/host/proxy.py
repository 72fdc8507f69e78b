"""Serving behind a reverse proxy, which may add https and a path, and which strips that path."""

from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Receive, Scope, Send


class AsAdvertised:
    """Makes each request look as it did to the browser that sent it to the advertised address.

    Every link that the host writes then has the path. A device that comes straight to the host's own
    port follows those links too, so the path is taken with or without.
    """

    def __init__(self, app: ASGIApp, advertised: str) -> None:
        self._app = app
        self._url = urlsplit(advertised)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        url = self._url
        headers = MutableHeaders(scope=scope)
        if url.path and not f"{scope['path']}/".startswith(f"{url.path}/"):
            scope["path"] = url.path + scope["path"]
        scope["root_path"] = url.path
        # A plain proxy_pass puts its own name in Host, and nginx's $host leaves the port out.
        if headers.get("origin") == f"{url.scheme}://{url.netloc}":
            headers["host"] = url.netloc
        said_secure = headers.get("host") == url.netloc or headers.get("x-forwarded-proto") == "https"
        if url.scheme == "https" and said_secure:
            scope["scheme"] = "wss" if scope["type"] == "websocket" else "https"
        await self._app(scope, receive, send)
