"""The gazette on a player's phone: to read, to keep, to add to, and as a picture to post."""

import asyncio
import threading
from urllib.parse import quote

from cachetools import LRUCache
from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse, JSONResponse
from pydantic import Base64Bytes, Field

from referee.engine.errors import Refusal
from referee.engine.world import Model
from referee.history.campaigns import (
    Campaign,
    Evening,
    campaign_of,
    evenings_of,
    numbered,
    played_in,
    turn_word,
)
from referee.history.gazette import file_name, gazette, with_links
from referee.history.poster import post_of_evening, post_of_turn
from referee.phones.pages import page
from referee.phones.visitors import LARGEST_ANSWER, Visitor, read_body, read_model, root_of, visitor
from referee.playback.televisions import Televisions
from referee.store.photos import MOST_BYTES, clean_photo
from referee.table.edits import edits_of
from referee.table.notes import add_comment, comments_of, withdraw_note
from referee.table.table import Table

_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src 'self' data:; frame-ancestors 'none'"
_LARGEST_COMMENT = MOST_BYTES * 4 // 3 + LARGEST_ANSWER


class Comment(Model):
    nonce: str = Field(min_length=1, max_length=40)
    words: str = ""
    photo: Base64Bytes | None = None


def _latest(evenings: list[Evening], game: str) -> Evening:
    return next(evening for evening in reversed(evenings) if game in evening.entries)


def _links(who: Visitor, number: int, evenings: list[Evening]) -> dict[str, str]:
    own = number and who.game in evenings[number - 1].entries
    links = {"A picture to post": f"{who.base}/picture{f'?evening={number}' if own else ''}"}
    if who.seat:
        links["Add a comment"] = f"{who.base}/comment"
    return links | {"Save": f"?evening={number}&save=1", "Back to the game": who.base}


def _editions(number: int, evenings: list[Evening]) -> dict[str, str]:
    """The other editions, the latest first."""
    others = {f"Evening {one.number}": one.number for one in reversed(evenings)} | {"The whole campaign": 0}
    return {label: f"?evening={n}" for label, n in others.items() if n != number and len(evenings) > 1}


def routes(table: Table, televisions: Televisions) -> APIRouter:
    router, one_at_a_time = APIRouter(), threading.Lock()
    printed: LRUCache[object, str] = LRUCache(4)

    def reader(request: Request, door: str, key: str) -> tuple[Visitor, Campaign, list[Evening]]:
        who = visitor(table, door, key, root_of(request))
        if who.seat and televisions.playback(who.game).holding(who.seat):
            raise Refusal("The gazette opens once the room has seen the battles.")
        campaign = campaign_of(table, who.game)
        return who, campaign, evenings_of(table, campaign)

    def edition(campaign: Campaign, evenings: list[Evening], number: int, *, linked: bool) -> str:
        """A whole table may ask at once, and each edition is worked out only once for them all."""
        evening = numbered(evenings, number) if number else None
        games = [(g.id, g.title, g.entries, g.rewinds) for g in campaign.games]
        edits = [edits_of(table, game.id).model_dump_json() for game, _ in played_in(campaign, evening)]
        state = number, linked, campaign.name, *games, *edits
        with one_at_a_time:
            if state not in printed:
                printed[state] = gazette(table, campaign, evening, evenings=evenings, linked_photos=linked)
            return printed[state]

    @router.get("/{door}/{key}/gazette")
    def read(
        request: Request, door: str, key: str, evening: int | None = None, save: bool = False
    ) -> HTMLResponse:
        who, campaign, evenings = reader(request, door, key)
        number = _latest(evenings, who.game).number if evening is None else evening
        html, headers = (
            edition(campaign, evenings, number, linked=not save),
            {"content-security-policy": _POLICY},
        )
        if save:
            # No link goes into the saved file, since a seat's address is its key.
            name = file_name(campaign.name, "gazette", number or "")
            headers["content-disposition"] = f"attachment; filename*=UTF-8''{quote(name)}"
        else:
            html = with_links(html, _links(who, number, evenings), _editions(number, evenings))
        return HTMLResponse(html, headers=headers)

    @router.get("/{door}/{key}/picture")
    def picture(
        request: Request, door: str, key: str, evening: int = 0, turn: int | None = None
    ) -> HTMLResponse:
        who, campaign, evenings = reader(request, door, key)
        game = next(game for game in campaign.games if game.id == who.game)
        own = [one for one in reversed(evenings) if game.id in one.entries]
        wanted = numbered(evenings, evening) if evening else own[0]
        if wanted not in own:
            raise Refusal(f"This game wasn't played on evening {evening}.")
        with one_at_a_time:
            if turn is None:
                post = post_of_evening(table, campaign, game, wanted)
            else:
                post = post_of_turn(table, campaign, game, turn)
        choices = {f"?evening={one.number}": one.title for one in own}
        choices |= {f"?turn={n}": f"{turn_word(game)} {n}" for n in range(game.summary["turn"], 0, -1)}
        chosen = f"?evening={wanted.number}" if turn is None else f"?turn={turn}"
        return page("picture.html", "picture.js", base=who.base, post=post, choices=choices, chosen=chosen)

    @router.get("/seat/{key}/comment")
    def comment_page(request: Request, key: str) -> HTMLResponse:
        who = visitor(table, "seat", key, root_of(request))
        assert who.seat
        return page(
            "comment.html",
            "taps.js",
            "comment.js",
            base=who.base,
            seat=who.seat,
            name=table.position(who.game).world.name(who.seat),
            own=comments_of(table, who.game, who.seat),
            most_bytes=MOST_BYTES,
        )

    @router.post("/seat/{key}/comment")
    async def comment(request: Request, key: str) -> JSONResponse:
        who = await asyncio.to_thread(visitor, table, "seat", key)
        body = await read_body(request, _LARGEST_COMMENT, "A comment with its photo")

        def add() -> None:
            assert who.seat
            sent = read_model(body, Comment)
            photo = None if sent.photo is None else clean_photo(sent.photo)
            add_comment(table, who.game, who.seat, sent.words, photo, sent.nonce)

        await asyncio.to_thread(add)
        return JSONResponse({})

    @router.delete("/seat/{key}/comment/{entry}")
    def take_back(key: str, entry: int) -> JSONResponse:
        who = visitor(table, "seat", key)
        assert who.seat
        withdraw_note(table, who.game, entry, who.seat)
        return JSONResponse({})

    return router
