"""A player's own easel: drawing terrain cards with a finger, or photographing real ones."""

import asyncio
from pathlib import Path
from typing import Any, Literal

from fastapi import APIRouter, Request
from fastapi.responses import JSONResponse, Response
from jinja2 import FileSystemLoader
from markupsafe import Markup
from pydantic import Field

from referee.drawing.direction import markup_in_order
from referee.engine.world import Model
from referee.games.terrain.club.easel import LEANINGS, Easel
from referee.games.terrain.drawing.card_face import swatch
from referee.games.terrain.drawing.cards import MARGIN, face_size
from referee.phones.pages import FOLDER, page, templates
from referee.phones.visitors import read_body, read_json, root_of, visitor
from referee.store.photos import MOST_BYTES
from referee.table.table import Table

_HERE = Path(__file__).parent
_templates = templates.overlay(loader=FileSystemLoader([_HERE, FOLDER]))
_REGIONS = ("easel", "tools", "details", "own", "actions")


class Sent(Model):
    do: Literal[
        "look", "stroke", "lean", "more", "fewer", "road", "reframe", "undo", "again", "finish", "tear"
    ]
    revision: int = 0
    what: str = Field(default="", max_length=100)
    """A tool, a leaning or a card."""
    points: list[tuple[float, float]] = []


def _act(easel: Easel, sent: Sent) -> str:
    """Do what was sent, and return anything that there is to say about it."""
    match sent.do:
        case "stroke":
            easel.stroke(sent.revision, sent.what, sent.points)
        case "lean":
            easel.lean(sent.revision, sent.what)
        case "more" | "fewer":
            easel.count(sent.revision, sent.what, more=sent.do == "more")
        case "road":
            easel.tick_road(sent.revision)
        case "reframe":
            easel.reframe(sent.revision)
        case "undo":
            easel.undo(sent.revision)
        case "again":
            easel.start_again(sent.revision)
        case "finish":
            return f"Card {easel.finish(sent.revision).number} is in the pool."
        case "tear":
            easel.tear_up(sent.what)
            return "That card is torn up."
    return ""


def _drawn(easel: Easel, *, own: bool) -> dict[str, Any]:
    """The page's regions. The author's finished cards are heavy, and a stroke doesn't change them."""
    shown, parts = easel.look(), _templates.get_template("workshop_regions.html").module
    values = {
        "swatch": swatch,
        "leanings": LEANINGS,
        "cards": easel.cards() if own else [],
        "face": (MARGIN, *face_size(shown.sketch.card)),
    }
    regions = {
        name: markup_in_order(str(getattr(parts, name)(shown, values)))
        for name in _REGIONS
        if own or name != "own"
    }
    return {"regions": regions, "revision": shown.revision}


def routes(table: Table) -> APIRouter:
    router = APIRouter()

    def easel_of(key: str) -> Easel:
        who = visitor(table, "seat", key)
        return Easel(table.club, table.position(who.game).world.name(who.seat))

    @router.get("/seat/{key}/workshop")
    def whole_page(request: Request, key: str) -> Response:
        easel = easel_of(key)
        drawn = _drawn(easel, own=True)
        parts = {name: Markup(html) for name, html in drawn["regions"].items()}
        base = f"{root_of(request)}/seat/{key}"
        return page(
            _templates.get_template("workshop.html"),
            "taps.js",
            _HERE / "workshop.js",
            base=base,
            author=easel.author,
            parts=parts,
            revision=drawn["revision"],
        )

    @router.post("/seat/{key}/workshop")
    async def act(request: Request, key: str) -> Response:
        sent = await read_json(request, Sent)

        def work() -> dict[str, Any]:
            easel = easel_of(key)
            return {"note": _act(easel, sent)} | _drawn(easel, own=sent.do in ("look", "finish", "tear"))

        return JSONResponse(await asyncio.to_thread(work))

    @router.post("/seat/{key}/workshop/photo")
    async def photograph(request: Request, key: str) -> Response:
        easel = await asyncio.to_thread(easel_of, key)
        await asyncio.to_thread(easel.photograph, await read_body(request, MOST_BYTES, "A photo"))
        return JSONResponse(await asyncio.to_thread(_drawn, easel, own=False))

    return router
