"""The console's gate: neither its page nor its socket opens without the GM's key."""

import hashlib
import re
import secrets
from contextlib import suppress

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from referee.phones.rate_limits import Guesses, TooFast
from referee.phones.visitors import address_of, is_foreign, keep_in_cookie, root_of

# Flet asks a CDN for one script and for missing fonts even when told not to. This forbids it.
_POLICY = "default-src 'self' 'unsafe-inline' 'wasm-unsafe-eval' blob: data:; frame-ancestors 'none'"
_NO_KEY = (
    "The console needs the GM's key. On the host, tap “Use a tablet” on the first page, and scan its code."
)
# A browser fetches a home screen's icon without cookies.
_ICON = re.compile(r"/icons/[\w-]+\.png")


class Gate:
    def __init__(self, app: ASGIApp, key: str) -> None:
        self._app = app
        self._key = key
        self._guesses = Guesses()
        # Cookies ignore ports, so each host on a machine needs a name of its own.
        self._cookie = f"gm_{hashlib.sha256(key.encode()).hexdigest()[:8]}"

    def _is_the_key(self, connection: HTTPConnection, key: str) -> bool:
        if not key:
            return False
        self._guesses.admit(address_of(connection), key[:80])
        fits = secrets.compare_digest(key.encode(errors="replace"), self._key.encode())
        self._guesses.tried(address_of(connection), key[:80], wrong=not fits)
        return fits

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        connection = HTTPConnection(scope)
        status = 403
        trouble = _NO_KEY
        try:
            admitted = self._is_the_key(connection, connection.cookies.get(self._cookie, ""))
            admitted = admitted and not is_foreign(connection)
            brings_key = scope["type"] == "http" and self._is_the_key(
                connection, connection.query_params.get("key", "")
            )
        except TooFast as refusal:
            admitted = False
            brings_key = False
            status = 429
            trouble = str(refusal)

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
                headers["content-security-policy"] = _POLICY
                headers["referrer-policy"] = "same-origin"
                headers.setdefault("cache-control", "no-cache")
            await send(message)

        if brings_key:
            # The key moves into a cookie, so that it doesn't stay in the address bar for all to read.
            response = RedirectResponse(scope["path"], 303)
            keep_in_cookie(response, connection, self._cookie, self._key, root_of(connection))
            await response(scope, receive, send)
        elif admitted or _ICON.fullmatch(scope["path"].removeprefix(root_of(connection))):
            await self._app(scope, receive, with_policy)
        else:
            # Imported here, so that the console doesn't wait for the players' templates.
            from referee.phones.pages import page

            await page("trouble.html", status=status, message=trouble)(scope, receive, send)
