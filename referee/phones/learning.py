"""How to play, on a phone: the card again, and the play sheet."""

import zlib
from typing import Any

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse, Response
from markupsafe import Markup

from referee.engine.errors import Refusal
from referee.history.play_sheet import play_sheet
from referee.kit.primer import Primer
from referee.phones.pages import templates
from referee.phones.visitors import Visitor, root_of, visitor
from referee.screens.learning import primer_of
from referee.table.table import Table

_POLICY = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'"


def first_sitting(table: Table, who: Visitor) -> Markup:
    """The card above a seat's form. Its kind changes with its words, so new house rules bring it back."""
    primer = primer_of(table.position(who.game))
    if not (primer and who.seat):
        return Markup()
    macros: Any = templates.get_template("primer.html").module
    kind = zlib.crc32(repr((primer.goal, primer.turn, primer.key)).encode(errors="replace"))
    return Markup(macros.first_sitting(primer, who.seat, f"{kind:x}"))


def routes(table: Table) -> APIRouter:
    router = APIRouter()

    def primer(who: Visitor) -> Primer:
        if (found := primer_of(table.position(who.game))) is None:
            raise Refusal("This game has no guide for newcomers. Its rules are in the menu.")
        return found

    @router.get("/{door}/{key}/how-to-play")
    def how_to_play(request: Request, door: str, key: str) -> Response:
        who, template = (
            visitor(table, door, key, root_of(request)),
            templates.get_template("how_to_play.html"),
        )
        return HTMLResponse(template.render(primer=primer(who), seat=who.seat, base=who.base))

    @router.get("/{door}/{key}/play-sheet")
    def sheet(door: str, key: str) -> Response:
        who = visitor(table, door, key)
        html = play_sheet(table.position(who.game), primer(who))
        return HTMLResponse(html, headers={"content-security-policy": _POLICY})

    return router
