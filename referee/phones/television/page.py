"""The whole page of the room's screen. Its map comes by the stream."""

import time

from fastapi.responses import HTMLResponse
from markupsafe import Markup

from referee.phones.pages import page
from referee.phones.television.canvas import RoomCanvas

_SCRIPTS = ("tabs.js", "clock.js", "sound.js", "tv/sounds.js", "tv/player.js", "tv/room.js", "awake.js")


def room_page(canvas: RoomCanvas) -> HTMLResponse:
    who = canvas.who
    screen = canvas.table.screen(who.game, None)
    parts = {name: Markup(html) for name, html in canvas.draw().regions.items()}
    links = {"base": who.base, "root": who.root}
    now = int(time.time())
    return page("tv/page.html", *_SCRIPTS, status=200, screen=screen, parts=parts, now=now, **links)
