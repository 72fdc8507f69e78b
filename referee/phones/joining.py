"""The page behind the QR code: one button for each free seat."""

from fastapi import APIRouter, Request
from fastapi.responses import RedirectResponse, Response

from referee.engine.errors import Refusal
from referee.phones.pages import page
from referee.table.seats import (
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

_A_YEAR = 365 * 24 * 3600


def remember(response: Response, game: str, held: str) -> Response:
    """A browser holds a ticket while it chooses, and then its seat's key."""
    response.set_cookie(f"seat_{game}", held, max_age=_A_YEAR, httponly=True, path="/join")
    return response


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
            return RedirectResponse(f"/seat/{key}", 303) if seat_by_key(table, key)[0] == game else None
        except DeadLink:
            return None

    def choose(game: str, code: str, trouble: str = "") -> Response:
        screen = table.screen(game, None)
        status = 409 if trouble else 200
        watch = table.journal.game(game).screen_code
        out = out_of_play(table, game)
        return page(
            "join.html", status=status, screen=screen, out=out, code=code, watch=watch, trouble=trouble
        )

    @router.get("/join/{code}")
    def join(request: Request, code: str) -> Response:
        game = game_by_code(table, "join_code", code)
        return seated(request, game) or remember(choose(game, code), game, _ticket(request, game))

    @router.post("/join/{code}/{seat}")
    def sit(request: Request, code: str, seat: str) -> Response:
        game = game_by_code(table, "join_code", code)
        if already := seated(request, game):
            return already
        try:
            key = claim(table, game, seat, _ticket(request, game))
        except Refusal as refusal:
            return choose(game, code, str(refusal))
        return remember(RedirectResponse(f"/seat/{key}", 303), game, key)

    return router
