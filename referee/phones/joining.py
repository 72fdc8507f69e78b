"""The page behind the QR code: one button for each free seat."""

from fastapi import APIRouter, Request
from fastapi.responses import RedirectResponse, Response

from referee.engine.errors import Refusal
from referee.phones.pages import page
from referee.table.seats import DeadLink, claim, game_by_code, seat_by_key
from referee.table.table import Table

_A_YEAR = 365 * 24 * 3600


def routes(table: Table) -> APIRouter:
    router = APIRouter()

    def seated(request: Request, game: str) -> Response | None:
        """A phone that scans again goes back to the seat that it holds."""
        key = request.cookies.get(f"seat_{game}", "")
        try:
            return RedirectResponse(f"/seat/{key}", 303) if seat_by_key(table, key)[0] == game else None
        except DeadLink:
            return None

    def choose(game: str, code: str, trouble: str = "") -> Response:
        screen = table.screen(game, None)
        status = 409 if trouble else 200
        watch = table.journal.game(game).screen_code
        return page("join.html", status=status, screen=screen, code=code, watch=watch, trouble=trouble)

    @router.get("/join/{code}")
    def join(request: Request, code: str) -> Response:
        game = game_by_code(table, "join_code", code)
        return seated(request, game) or choose(game, code)

    @router.post("/join/{code}/{seat}")
    def sit(request: Request, code: str, seat: str) -> Response:
        game = game_by_code(table, "join_code", code)
        if already := seated(request, game):
            return already
        try:
            key = claim(table, game, seat)
        except Refusal as refusal:
            return choose(game, code, str(refusal))
        response = RedirectResponse(f"/seat/{key}", 303)
        response.set_cookie(f"seat_{game}", key, max_age=_A_YEAR, httponly=True, path="/join")
        return response

    return router
