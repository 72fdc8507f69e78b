"""The players' web app: its routes, and the guard that every request passes."""

import asyncio
import logging
from collections.abc import Callable
from pkgutil import resolve_name

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, Response
from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from referee.engine.errors import Refusal, RuleError, StaleError
from referee.games import extras
from referee.phones import gazette, joining, learning, playing, solo
from referee.phones.pages import page
from referee.phones.rate_limits import FROM_ONE_ADDRESS, REQUESTS_A_SECOND, Guesses, RateLimit, TooFast
from referee.phones.television import pairing
from referee.phones.visitors import Foreign, TooLarge, address_of, is_foreign, root_of
from referee.playback.televisions import Televisions
from referee.store.database import StoreError
from referee.store.journal import NoSuchGame
from referee.table.seats import DeadLink
from referee.table.table import Table

_log = logging.getLogger(__name__)

_STATUSES: dict[type[Refusal], int] = {
    Foreign: 403,
    DeadLink: 404,
    NoSuchGame: 404,
    StaleError: 409,
    TooLarge: 413,
    TooFast: 429,
    StoreError: 507,
    Refusal: 422,
}
FAULT = "Something went wrong in Referee, and nothing was changed. Try again, or ask the GM to undo."


def _trouble(request: Request, message: str, status: int, rule: str = "") -> Response:
    if "text/html" in request.headers.get("accept", ""):
        return page("trouble.html", status=status, message=message)
    return JSONResponse({"error": message, "rule": rule}, status)


def refused(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        error = DeadLink("There is nothing at this address. Scan the code on the GM's screen.")
    elif not isinstance(error, Refusal):
        error = Refusal("That request can't be read.")
    status = next(status for kind, status in _STATUSES.items() if isinstance(error, kind))
    return _trouble(request, str(error), status, error.rule if isinstance(error, RuleError) else "")


def _link_in(request: Request) -> str:
    """Its door and its key. A page may ask for many photos at once, so those have none."""
    door, key = f"{request.scope['path'].removeprefix(root_of(request))}//".split("/")[1:3]
    return "" if "photo" in (door, key) else f"{door} {key[:80]}"


class _Guard:
    def __init__(self, app: ASGIApp) -> None:
        self._app, self._devices, self._addresses = (
            app,
            RateLimit(),
            RateLimit(FROM_ONE_ADDRESS, "One address"),
        )
        self._guesses = Guesses()

    async def _admit(self, address: str, link: str) -> None:
        try:
            if link:
                self._devices.admit(f"{address} {link}")
                self._guesses.admit(address, link)
            self._addresses.admit(address)
        except TooFast:
            # Refused at once, it would only ask again at once.
            await asyncio.sleep(1 / REQUESTS_A_SECOND)
            raise

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        request, started = Request(scope), False
        address, link = address_of(request), _link_in(request)

        async def with_headers(message: Message) -> None:
            nonlocal started
            if message["type"] == "http.response.start":
                started, headers = True, MutableHeaders(scope=message)
                if link and message["status"] not in (403, 429):
                    self._guesses.tried(address, link, wrong=message["status"] == 404)
                # A seat's key is in its address, which must not travel to another site.
                headers["referrer-policy"] = "same-origin"
                headers["x-content-type-options"] = "nosniff"
                headers.setdefault("cache-control", "no-store")
            await send(message)

        try:
            await self._admit(address, link)
            if request.method not in ("GET", "HEAD") and is_foreign(request):
                raise Foreign("A page from another site can't act in this game.")
            await self._app(scope, receive, with_headers)
        except Refusal as refusal:
            if not started:
                await refused(request, refusal)(scope, receive, with_headers)
        except ClientDisconnect:
            return
        except Exception:
            _log.exception("A player's request failed")
            if not started:
                await _trouble(request, FAULT, 500)(scope, receive, with_headers)


def players_app(
    table: Table, televisions: Televisions | None = None, address: Callable[[], str] = str
) -> FastAPI:
    """`address` gives the host's as phones reach it, for the QR code on the room's screen."""
    televisions = televisions or Televisions(table)
    app = FastAPI(openapi_url=None, redirect_slashes=False)
    app.include_router(pairing.routes(table, televisions))
    app.include_router(joining.routes(table))
    for extra in extras.PAGES.values():
        app.include_router(resolve_name(extra.phones).routes(table))
    app.include_router(gazette.routes(table, televisions))
    app.include_router(learning.routes(table))
    app.include_router(solo.routes(table))
    app.include_router(playing.routes(table, televisions, address))
    for kind in (Refusal, HTTPException, RequestValidationError):
        app.add_exception_handler(kind, refused)
    app.add_middleware(GZipMiddleware, compresslevel=5)
    app.add_middleware(_Guard)
    return app
