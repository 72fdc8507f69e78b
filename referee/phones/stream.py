"""One device's event stream: the parts of its page that have changed, whenever they do."""

import asyncio
import threading
from collections.abc import AsyncGenerator
from concurrent.futures import ThreadPoolExecutor

from pydantic_core import to_json

from referee.engine.errors import Refusal
from referee.phones.regions import Regions, fingerprint
from referee.phones.visitors import Visitor
from referee.table.table import Table

PING_SECONDS = 4
"""The page reconnects when three pings fail to come, since a sleeping phone's socket dies silently."""

# More threads than this only fight over the interpreter, and repeat one another's drawing.
_DRAWERS = ThreadPoolExecutor(2, "screens")


class Canvas:
    """What is drawn for one link. All who hold it, as onlookers do, share the drawing."""

    def __init__(self, table: Table, who: Visitor) -> None:
        self.table, self.who = table, who
        self._lock = threading.Lock()
        self._regions = Regions(who.base)

    def draw(self) -> dict[str, str]:
        with self._lock:
            # Asked afresh each time, so that a reissued seat hears nothing more.
            self.who.check(self.table)
            return self._regions.of(self.table.screen(self.who.game, self.who.seat))


class Stream:
    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self._loop = asyncio.get_running_loop()
        self._news = asyncio.Event()
        self._changed = True
        self._done = ""
        self._closed = False

    def acknowledge(self, nonce: str) -> None:
        """Tell the page that what it is shown next includes this tap."""
        self._done = nonce
        self._news.set()

    def close(self) -> None:
        self._closed = True
        self._news.set()

    async def events(self, has: str) -> AsyncGenerator[bytes, None]:
        watchers, who, draw = self._canvas.table.watchers, self._canvas.who, self._canvas.draw
        watcher = watchers.add(who.game, who.seat, self._wake)
        sent: dict[str, str] = {}
        try:
            while not self._closed:
                self._news.clear()
                done, changed, self._changed = self._done, self._changed, False
                try:
                    drawn = await self._loop.run_in_executor(_DRAWERS, draw) if changed else sent
                except Refusal:
                    yield b"event: dead\ndata: dead\n\n"
                    return
                if not sent and fingerprint(drawn) == has:
                    sent = drawn
                news = {name: html for name, html in drawn.items() if sent.get(name) != html}
                sent = drawn
                # JSON holds no line break, so it is an event as it stands.
                yield b"data: %s\n\n" % to_json({"regions": news, "done": done})
                await self._news.wait()
        finally:
            watchers.remove(watcher)

    def _wake(self) -> None:
        self._loop.call_soon_threadsafe(self._mark_changed)

    def _mark_changed(self) -> None:
        self._changed = True
        self._news.set()
