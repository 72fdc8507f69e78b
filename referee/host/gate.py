"""The console's gate: neither its page nor its socket opens without the GM's key."""

import hashlib
import re
import secrets
from contextlib import suppress

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from referee.phones.pages import page
from referee.phones.visitors import is_foreign

# Flet asks a CDN for one script and for missing fonts even when told not to. This forbids it.
_POLICY = "default-src 'self' 'unsafe-inline' 'wasm-unsafe-eval' blob: data:; frame-ancestors 'none'"
_NO_KEY = (
    "The console needs the GM's key. On the host, tap “Use a tablet” on the first page, and scan its code."
)
# A browser fetches a home screen's icon without cookies.
_ICON = re.compile(r"/gm/icons/[\w-]+\.png")
_A_YEAR = 365 * 24 * 3600


class Gate:
    def __init__(self, app: ASGIApp, key: str) -> None:
        self._app, self._key = app, key
        # Cookies ignore ports, so each host on a machine needs a name of its own.
        self._cookie = f"gm_{hashlib.sha256(key.encode()).hexdigest()[:8]}"

    def _fits(self, key: str) -> bool:
        return secrets.compare_digest(key.encode(errors="replace"), self._key.encode())

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        connection = HTTPConnection(scope)
        admitted = self._fits(connection.cookies.get(self._cookie, "")) and not is_foreign(connection)

        async def unless_gone(message: Message) -> None:
            # If a send fails, Flet never ends its session, which would then watch the game for ever.
            with suppress(OSError, RuntimeError):
                await send(message)

        if scope["type"] == "websocket":
            if admitted:
                await self._app(scope, receive, unless_gone)
            else:
                await send({"type": "websocket.close", "code": 1008})
            return

        async def with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers["content-security-policy"], headers["referrer-policy"] = _POLICY, "same-origin"
                headers.setdefault("cache-control", "no-cache")
            await send(message)

        if self._fits(connection.query_params.get("key", "")):
            # The key moves into a cookie, so that it doesn't stay in the address bar for all to read.
            response = RedirectResponse(scope["path"], 303)
            response.set_cookie(self._cookie, self._key, max_age=_A_YEAR, httponly=True, path="/gm")
            await response(scope, receive, send)
        elif admitted or _ICON.fullmatch(scope["path"]):
            await self._app(scope, receive, with_policy)
        else:
            await page("trouble.html", status=403, message=_NO_KEY)(scope, receive, send)
