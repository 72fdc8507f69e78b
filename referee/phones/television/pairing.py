"""`/tv`: a television shows four letters, and opens whichever game the GM enters them in."""

from fastapi import APIRouter, Request
from fastapi.responses import JSONResponse, Response

from referee.phones.pages import page
from referee.phones.visitors import address_of, keep_in_cookie, root_of
from referee.playback.televisions import Televisions
from referee.table.seats import DeadLink
from referee.table.table import Table

_COOKIE = "tv"


def routes(table: Table, televisions: Televisions) -> APIRouter:
    router = APIRouter()

    @router.get("/")
    @router.get("/tv")
    @router.get("/tv/")
    @router.get("/TV")
    def show_a_code(request: Request) -> Response:
        root = root_of(request)
        waiting = televisions.codes.offer(address_of(request), request.cookies.get(_COOKIE, ""))
        response = page("tv/code.html", "tv/code.js", waiting=waiting, root=root)
        keep_in_cookie(response, request, _COOKIE, waiting.ticket, root or "/")
        return response

    @router.get("/tv/{ticket}")
    def ask_for_the_game(request: Request, ticket: str) -> Response:
        waiting = televisions.codes.find(ticket)
        if waiting is None:
            raise DeadLink("That code has expired. Open /tv again for a new one.")
        screen = waiting.game and f"{root_of(request)}/screen/{table.row(waiting.game).screen_code}"
        return JSONResponse({"screen": screen})

    return router
