"""What both kinds of host serve: the players' pages and the console's printouts."""

from fastapi import FastAPI
from fastapi.responses import HTMLResponse, Response
from starlette.requests import Request
from starlette.routing import Route

from referee.console.venue import Venue
from referee.phones.app import players_app

_PRINT_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src 'self' data:"


def host_app(venue: Venue) -> FastAPI:
    def printout(request: Request) -> Response:
        html = venue.printouts.make(request.path_params["token"])
        return HTMLResponse(html, headers={"content-security-policy": _PRINT_POLICY})

    players = players_app(venue.table, venue.televisions, lambda: venue.addresses.chosen())
    players.router.routes.insert(0, Route("/print/{token}", printout))
    return players
