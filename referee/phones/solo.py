"""A solo player's way from a finished game to the next."""

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse, RedirectResponse, Response

from referee.games.registry import all_games
from referee.phones.pages import templates
from referee.phones.visitors import root_of, visitor
from referee.table.solo import next_game
from referee.table.table import Table


def routes(table: Table) -> APIRouter:
    router = APIRouter()

    @router.get("/seat/{key}/games")
    def games(request: Request, key: str) -> Response:
        who = visitor(table, "seat", key, root_of(request))
        return HTMLResponse(templates.get_template("games.html").render(games=all_games(), base=who.base))

    @router.post("/seat/{key}/next")
    def start(request: Request, key: str, rules: str = "") -> Response:
        who = visitor(table, "seat", key)
        held = next_game(table, who.game, who.seat or "", key, rules)
        return RedirectResponse(f"{root_of(request)}/seat/{held}", 303)

    return router
