"""The page behind the QR code: one button for each free seat."""

from typing import Any

from fastapi import APIRouter, Request
from fastapi.responses import RedirectResponse, Response

from referee.engine.errors import Refusal
from referee.phones.pages import page
from referee.phones.visitors import keep_in_cookie, root_of
from referee.table.seats import (
    CLOSED,
    DeadLink,
    claim,
    game_by_code,
    is_ticket,
    key_by_ticket,
    new_ticket,
    out_of_play,
    seat_by_key,
)
from referee.table.table import Table


def remember(request: Request, response: Response, game: str, held: str) -> Response:
    """A browser holds a ticket while it chooses, and then its seat's key."""
    keep_in_cookie(response, request, f"seat_{game}", held, f"{root_of(request)}/join")
    return response


def _to_seat(request: Request, key: str) -> Response:
    return RedirectResponse(f"{root_of(request)}/seat/{key}", 303)


def _ticket(request: Request, game: str) -> str:
    held = request.cookies.get(f"seat_{game}", "")
    return held if is_ticket(held) else new_ticket()


def routes(table: Table) -> APIRouter:
    router = APIRouter()

    def seated(request: Request, game: str) -> Response | None:
        """A phone that scans again goes back to the seat that it holds."""
        held = request.cookies.get(f"seat_{game}", "")
        key = key_by_ticket(table, game, held) or held
        try:
            return _to_seat(request, key) if seat_by_key(table, key)[0] == game else None
        except DeadLink:
            return None

    def choose(request: Request, game: str, code: str, trouble: str = "") -> Response:
        screen = table.screen(game, None)
        status = 409 if trouble else 200
        row = table.row(game)
        if not row.joining:
            return page("trouble.html", status=403, message=CLOSED)
        links: dict[str, Any] = {"root": root_of(request), "code": code, "watch": row.screen_code}
        out = out_of_play(table, game)
        return page("join.html", status=status, screen=screen, out=out, trouble=trouble, **links)

    @router.get("/join/{code}")
    def join(request: Request, code: str) -> Response:
        game = game_by_code(table, "join_code", code)
        return seated(request, game) or remember(
            request, choose(request, game, code), game, _ticket(request, game)
        )

    @router.post("/join/{code}/{seat}")
    def sit(request: Request, code: str, seat: str) -> Response:
        game = game_by_code(table, "join_code", code)
        if already := seated(request, game):
            return already
        try:
            key = claim(table, game, seat, _ticket(request, game))
        except Refusal as refusal:
            return choose(request, game, code, str(refusal))
        return remember(request, _to_seat(request, key), game, key)

    return router
