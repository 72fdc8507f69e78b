"""The gazette on a player's phone, to read or to keep."""

import threading
from functools import lru_cache
from urllib.parse import quote

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from referee.engine.errors import Refusal
from referee.history.campaigns import campaign_of, evenings_of, find_evening
from referee.history.gazette import file_name, gazette, with_links
from referee.phones.visitors import root_of, visitor
from referee.playback.televisions import Televisions
from referee.table.table import Table

_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'"


def routes(table: Table, televisions: Televisions) -> APIRouter:
    router, one_at_a_time = APIRouter(), threading.Lock()

    # A whole table may ask at once, and each edition is worked out only once for them all.
    @lru_cache(4)
    def edition(game: str, evening: int, state: object) -> str:
        campaign = campaign_of(table, game)
        return gazette(table, campaign, find_evening(table, campaign, evening) if evening else None)

    @router.get("/{door}/{key}/gazette")
    def read(request: Request, door: str, key: str, evening: int = 0, save: bool = False) -> HTMLResponse:
        who = visitor(table, door, key, root_of(request))
        if who.seat and televisions.playback(who.game).holding(who.seat):
            raise Refusal("The gazette opens once the room has seen the battles.")
        campaign = campaign_of(table, who.game)
        state = campaign.name, *((g.id, g.title, g.entries, g.rewinds) for g in campaign.games)
        with one_at_a_time:
            html = edition(who.game, evening, state)
        headers = {"content-security-policy": _POLICY}
        if save:
            # No link goes into the saved file, since a seat's address is its key.
            name = file_name(campaign.name, "gazette", evening or "")
            headers["content-disposition"] = f"attachment; filename*=UTF-8''{quote(name)}"
            return HTMLResponse(html, headers=headers)
        links = {"Save": f"?evening={evening}&save=1", "Back to the game": who.base}
        if (latest := len(evenings_of(table, campaign))) > 1:
            links |= {"The whole campaign": "?evening=0"} if evening else {}
            shown = (latest,) if not evening else (evening - 1, evening + 1)
            links |= {f"Evening {n}": f"?evening={n}" for n in shown if 1 <= n <= latest}
        return HTMLResponse(with_links(html, links), headers=headers)

    return router
