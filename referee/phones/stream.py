"""One device's event stream: the parts of its page that have changed, whenever they do."""

import asyncio
import threading
from collections.abc import AsyncGenerator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass

from pydantic_core import to_json

from referee.engine.errors import Refusal
from referee.engine.scene import Scene
from referee.phones.regions import Regions, fingerprint
from referee.phones.visitors import Visitor
from referee.playback.held import screen_for_phone
from referee.playback.televisions import Televisions
from referee.screens.changes import changed_layer
from referee.table.table import Table

PING_SECONDS = 4
"""The page reconnects when three pings fail to come, since a sleeping phone's socket dies silently."""

# More threads than this only fight over the interpreter, and repeat one another's drawing.
_DRAWERS = ThreadPoolExecutor(2, "screens")


@dataclass(frozen=True, slots=True)
class Drawn:
    regions: dict[str, str]
    lasts: float | None = None
    """Seconds until it must be drawn again, though nothing happens."""
    move: object = None
    """Differs after each move."""
    changed: str = ""
    """SVG that marks what that move changed on the map."""


class Canvas:
    """What is drawn for one link. All who hold it, as onlookers do, share the drawing."""

    def __init__(self, table: Table, who: Visitor, televisions: Televisions) -> None:
        self.table, self.who, self._televisions = table, who, televisions
        self._lock = threading.Lock()
        self._regions = Regions(who.base)
        self._scene: Scene | None = None
        self._last = Drawn({})
        self._next: Future[Drawn] | None = None

    async def drawn(self) -> Drawn:
        """A drawing that has yet to start will be up to date, so all who ask meanwhile share it."""
        if self._next is None or self._next.running() or self._next.done():
            self._next = _DRAWERS.submit(self.draw)
        # Shielded, since one device that hangs up mustn't cancel it for the others.
        return await asyncio.shield(asyncio.wrap_future(self._next))

    def streaming(self) -> AbstractContextManager[None]:
        """Entered for as long as a device is listening."""
        return nullcontext()

    def draw(self) -> Drawn:
        with self._lock:
            # Asked afresh each time, so that a reissued seat hears nothing more.
            self.who.check(self.table)
            screen = screen_for_phone(self.table, self._televisions, self.who.game, self.who.seat)
            move, changed = screen.held or screen.entries, self._last.changed
            if move != self._last.move and screen.board and screen.scene and self._scene:
                changed = changed_layer(screen.board, self._scene, screen.scene)
            self._scene = screen.scene
            self._last = Drawn(self._regions.of(screen), None, move, changed)
            return self._last


class Stream:
    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self._loop = asyncio.get_running_loop()
        self._news = asyncio.Event()
        self._changed = True
        self._done = ""
        self._owed = True
        """The page waits for an event, though nothing may have changed."""
        self._closed = False

    def acknowledge(self, nonce: str) -> None:
        """Tell the page that what it is shown next includes this tap."""
        self._done, self._owed = nonce, True
        self._news.set()

    def close(self) -> None:
        self._closed = True
        self._news.set()

    async def events(self, has: str) -> AsyncGenerator[bytes, None]:
        canvas, who = self._canvas, self._canvas.who
        watcher = canvas.table.watchers.add(who.game, who.seat, self._wake)
        last = Drawn({})
        try:
            with canvas.streaming():
                while not self._closed:
                    self._news.clear()
                    done, changed, self._changed = self._done, self._changed, False
                    owed, self._owed = self._owed, False
                    try:
                        drawn = await canvas.drawn() if changed else last
                    except Refusal:
                        yield b"event: dead\ndata: dead\n\n"
                        return
                    if not last.regions and fingerprint(drawn.regions) == has:
                        last = drawn
                    news = _difference(last, drawn)
                    # An empty event would tell of a move that is none of this viewer's business.
                    if owed or any(news.values()):
                        # JSON holds no line break, so it is an event as it stands.
                        yield b"data: %s\n\n" % to_json(news | {"done": done})
                    last = drawn
                    await self._wait(drawn.lasts)
        finally:
            canvas.table.watchers.remove(watcher)

    async def _wait(self, seconds: float | None) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._news.wait()
                return
        self._changed = True

    def _wake(self) -> None:
        self._loop.call_soon_threadsafe(self._mark_changed)

    def _mark_changed(self) -> None:
        self._changed = True
        self._news.set()


def _difference(last: Drawn, drawn: Drawn) -> dict[str, object]:
    news = {name: html for name, html in drawn.regions.items() if last.regions.get(name) != html}
    moved = last.regions and last.move != drawn.move
    return {"regions": news, "changed": drawn.changed} if moved else {"regions": news}
