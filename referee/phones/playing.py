"""A seat's page and the room's screen: what they show, and what a seat may send."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import aclosing
from functools import partial
from typing import Any, Literal
from weakref import WeakValueDictionary

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse, JSONResponse, Response
from markupsafe import Markup
from pydantic import Field
from sse_starlette import EventSourceResponse, ServerSentEvent

from referee.club.precedents import club_rules, explain
from referee.drawing.map import map_ground, map_shapes
from referee.engine.blocks import Text
from referee.engine.errors import Refusal
from referee.engine.forms import Form
from referee.engine.world import Model
from referee.history.chronicle import last_changes
from referee.phones.canvas import Canvas, Drawer
from referee.phones.joining import remember
from referee.phones.learning import first_sitting
from referee.phones.log_pages import log_page
from referee.phones.pages import page, templates
from referee.phones.regions import fingerprint, regions
from referee.phones.stream import PING_SECONDS, Stream
from referee.phones.television.canvas import RoomCanvas
from referee.phones.television.page import room_page
from referee.phones.visitors import Visitor, read_json, root_of, visitor
from referee.playback.held import screen_for_phone
from referee.playback.televisions import Televisions
from referee.screens.learning import primer_of
from referee.screens.mail import MAIL
from referee.table import solo, taps, ticks
from referee.table.mail import mail, mark_read, tap_mail
from referee.table.seen import dismiss
from referee.table.table import Table

_KEPT = {"cache-control": "private, max-age=31536000, immutable"}
_HELD_BACK = "This opens once the room has seen the battles."
_HELD = f'<p class="muted">{_HELD_BACK}</p>'
_SCRIPTS = (
    "taps.js",
    "tabs.js",
    "map.js",
    "clock.js",
    "sound.js",
    "flourish.js",
    "mail.js",
    "learn.js",
    "seat.js",
    "awake.js",
)


class Sent(Model):
    do: Literal[
        "tap",
        "map",
        "answer",
        "take",
        "look",
        "unlock",
        "undo",
        "seen",
        "read",
        "tick",
        "untick",
        "hurry",
        "carry on",
        "umpire",
        "board",
    ]
    form: str = Field(default="", max_length=300)
    key: str = Field(default="", max_length=20_000)
    fields: dict[str, str] = {}
    x: float = Field(default=0, allow_inf_nan=False)
    y: float = Field(default=0, allow_inf_nan=False)
    again: bool = False
    answer: Any = None
    entry: int = 0
    nonce: str = Field(default="", max_length=40)
    stream: str = Field(default="", max_length=40)


def _act(table: Table, televisions: Televisions, who: Visitor, sent: Sent) -> None:
    game, seat = who.game, who.seat
    if seat is None:
        raise Refusal("The room's screen only watches.")
    match sent.do:
        case "tap" if sent.form == MAIL:
            tap_mail(table, game, seat, sent.key, sent.fields)
        case "read":
            mark_read(table, game, seat, sent.entry)
        case "tap":
            taps.tap(table, game, seat, sent.form, sent.key, sent.fields, sent.nonce)
        case "map":
            taps.tap_map(table, game, seat, sent.form, sent.x, sent.y, sent.nonce, again=sent.again)
        case "answer":
            table.submit(game, seat, sent.form, sent.answer)
        case "take":
            taps.take_up(table, game, seat, sent.form)
        case "look":
            taps.look_at(table, game, seat, sent.key)
        case "unlock":
            table.unlock(game, seat, sent.form)
        case "undo":
            table.undo(game, seat, sent.entry)
        case "tick":
            ticks.tick(table, game, seat, sent.key.split())
        case "untick":
            ticks.take_back(table, game, seat, sent.key.split())
        case "seen":
            dismiss(table, game, seat, sent.entry)
        case "carry on":
            solo.carry_on(table, game, seat)
        case "umpire":
            solo.let_the_app_umpire(table, game, seat, sent.key == "on")
        case "board":
            solo.use_physical_board(table, game, seat, sent.key == "on")
        case "hurry":
            televisions.playback(game).let_through(seat)


def routes(table: Table, televisions: Televisions, address: Callable[[], str]) -> APIRouter:
    router = APIRouter()
    streams: dict[tuple[str, str], Stream] = {}
    canvases: WeakValueDictionary[Visitor, Canvas] = WeakValueDictionary()
    rooms: WeakValueDictionary[Visitor, RoomCanvas] = WeakValueDictionary()
    drawers: WeakValueDictionary[str, Drawer] = WeakValueDictionary()

    def is_held(who: Visitor) -> bool:
        return bool(who.seat and televisions.playback(who.game).holding(who.seat))

    def room_of(who: Visitor) -> RoomCanvas:
        return rooms.setdefault(who, RoomCanvas(table, who, televisions, address))

    def part(who: Visitor, template: str, **values: Any) -> Response:
        """What a sheet opens over the page."""
        return HTMLResponse(_HELD if is_held(who) else templates.get_template(template).render(**values))

    # Pictures are linked relatively, from a seat's page and from the workshop's, which is one level deeper.
    @router.get("/photo/{photo_id}")
    @router.get("/seat/photo/{photo_id}")
    def photo(photo_id: str) -> Response:
        return Response(table.club.photo(photo_id), media_type="image/jpeg", headers=_KEPT)

    @router.get("/{door}/{key}")
    def whole_page(request: Request, door: str, key: str, watch: bool = False) -> Response:
        who = visitor(table, door, key, root_of(request))
        table.watchers.check_room(who.game, who.seat)
        if not (who.seat or watch):
            return room_page(room_of(who))
        screen = screen_for_phone(table, televisions, who.game, who.seat)
        drawn = regions(screen, who.base)
        parts = {name: Markup(html) for name, html in drawn.items()}
        parts["primer"] = first_sitting(table, who)
        has, now = fingerprint(drawn), int(time.time())
        response = page("seat.html", *_SCRIPTS, screen=screen, base=who.base, parts=parts, has=has, now=now)
        # The link may have been carried to another browser, in which the code may be scanned next.
        return remember(request, response, who.game, key) if who.seat else response

    @router.get("/{door}/{key}/map")
    def bare_map(door: str, key: str) -> Response:
        board = table.screen(visitor(table, door, key).game, None).board
        if board is None:
            raise Refusal("This game has no map.")
        return Response(map_shapes(board) + map_ground(board), media_type="text/plain", headers=_KEPT)

    @router.get("/{door}/{key}/log")
    def log(door: str, key: str, most: int = 40, start: str = "", line: int = 0) -> Response:
        who, most = visitor(table, door, key), min(max(most, 1), 1000)
        entries = table.log(who.game, who.seat, most + 1, start=start)
        return part(who, "log.html", page=log_page(entries, max(line, 0), most), newest=not start)

    @router.get("/{door}/{key}/news")
    def news(door: str, key: str) -> Response:
        who = visitor(table, door, key)
        return part(who, "news.html", news=table.screen(who.game, who.seat).news)

    @router.get("/seat/{key}/mail")
    def notes(key: str) -> Response:
        who = visitor(table, "seat", key)
        # A broken treaty would give away a battle that the room has yet to see.
        form = (
            Form("Notes", [Text(_HELD_BACK, "muted")])
            if is_held(who)
            else mail(table, who.game, who.seat or "")
        )
        return HTMLResponse(templates.get_template("mail.html").render(form=form))

    @router.get("/{door}/{key}/places")
    def places(door: str, key: str) -> Response:
        who = visitor(table, door, key)
        return part(who, "places.html", screen=table.screen(who.game, who.seat))

    @router.get("/{door}/{key}/changes")
    def changes(door: str, key: str, place: str = "") -> Response:
        who = visitor(table, door, key)
        return part(who, "changes.html", lines=last_changes(table, who.game, place))

    @router.get("/{door}/{key}/rules")
    def rules(door: str, key: str, numbers: str | None = None) -> Response:
        who, whole = visitor(table, door, key), numbers is None
        found, club = explain(table, who.game, numbers), club_rules(table, who.game)
        primer = primer_of(table.position(who.game)) if whole else None
        template = templates.get_template("rules.html")
        return HTMLResponse(
            template.render(rules=found, club=club, whole=whole, primer=primer, seat=who.seat)
        )

    @router.get("/{door}/{key}/events")
    async def events(
        request: Request, door: str, key: str, stream: str = "", has: str = "", edits: bool = False
    ) -> Response:
        who = await asyncio.to_thread(visitor, table, door, key, root_of(request))
        drawer = drawers.setdefault(who.game, Drawer())
        canvas = canvases.setdefault(who, Canvas(table, who, televisions, drawer.latest))
        return listen(canvas, stream, has, edits)

    @router.get("/screen/{key}/show")
    async def show(request: Request, key: str, stream: str = "") -> Response:
        who = await asyncio.to_thread(visitor, table, "screen", key, root_of(request))
        return listen(room_of(who), stream)

    def listen(canvas: Canvas, stream: str, has: str = "", edits: bool = False) -> Response:
        who = canvas.who
        mine = Stream(canvas, drawers.setdefault(who.game, Drawer()), edits=edits)
        name = who.key, stream[:40]
        if stream and name in streams:
            streams[name].close()
        else:
            table.watchers.check_room(who.game, who.seat)

        async def listed_while_open() -> AsyncIterator[bytes]:
            streams[name] = mine
            try:
                async with aclosing(mine.events(has)) as coming:
                    async for event in coming:
                        yield event
            finally:
                if streams.get(name) is mine:
                    del streams[name]

        return EventSourceResponse(
            listed_while_open(),
            ping=PING_SECONDS,
            ping_message_factory=lambda: ServerSentEvent("ping", event="ping"),
            send_timeout=15,
        )

    def act_once(key: str, sent: Sent) -> None:
        who = visitor(table, "seat", key)
        taps.once(table, who.game, who.seat or "", sent.nonce, partial(_act, table, televisions, who, sent))

    @router.post("/seat/{key}")
    async def act(request: Request, key: str) -> Response:
        sent = await read_json(request, Sent)
        await asyncio.to_thread(act_once, key, sent)
        if stream := streams.get((key, sent.stream)):
            stream.acknowledge(sent.nonce)
        return JSONResponse({"ok": True})

    return router
