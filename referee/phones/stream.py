"""One device's event stream: the parts of its page that have changed, whenever they do."""

import asyncio
from collections.abc import AsyncGenerator
from functools import lru_cache, partial
from itertools import count

from pydantic_core import to_json

from referee.engine.errors import Refusal
from referee.phones.canvas import Canvas, Drawer, Drawn
from referee.phones.regions import fingerprint

PING_SECONDS = 4
"""The page reconnects when three pings fail to come, since a sleeping phone's socket dies silently."""

_WORTH_EDITING = 1_500


class Stream:
    """With `edits`, a long region that the page has had before is sent as changes to its lines."""

    def __init__(self, canvas: Canvas, drawer: Drawer, *, edits: bool = False) -> None:
        self._canvas = canvas
        self._drawer = drawer
        self._edits = edits
        self._sent: dict[str, str] = {}
        self._news = asyncio.Event()
        self._drawn: Drawn | Exception | None = None
        self._requests = count(1)
        self._asked = self._answered = 0
        """The numbers of the last drawing that was asked for, and of the last that has come."""
        self._tap: tuple[str, int] | None = "", 0
        """The nonce that the page waits for, though nothing may have changed, and the drawing that has it."""
        self._timer: asyncio.TimerHandle | None = None
        self._closed = False

    def acknowledge(self, nonce: str) -> None:
        """Tell the page that what it is shown next includes this tap."""
        self._tap = nonce, self._asked
        self._news.set()

    def close(self) -> None:
        self._closed = True
        if self._timer:
            self._timer.cancel()
        self._news.set()

    async def events(self, has: str) -> AsyncGenerator[bytes, None]:
        canvas, who = self._canvas, self._canvas.who
        watcher = canvas.table.watchers.add(who.game, who.seat, self._ask)
        last, done = Drawn({}), ""
        try:
            with canvas.streaming():
                self._ask()
                while drawn := await self._next():
                    if isinstance(drawn, Refusal):
                        yield b"event: dead\ndata: dead\n\n"
                        return
                    if isinstance(drawn, Exception):
                        raise drawn
                    if not last.regions and fingerprint(drawn.regions) == has:
                        last = drawn
                    news = self._difference(last, drawn)
                    last, owed = drawn, False
                    if self._tap and self._tap[1] <= self._answered:
                        done, owed, self._tap = self._tap[0], True, None
                    # An empty event would tell of a move that is none of this viewer's business.
                    if owed or any(news.values()):
                        # JSON holds no line break, so it is an event as it stands.
                        yield b"data: %s\n\n" % to_json(news | {"done": done})
        finally:
            self.close()
            canvas.table.watchers.remove(watcher)

    async def _next(self) -> Drawn | Exception | None:
        """The latest drawing, once there is something to say. None if the stream has been closed."""
        while not self._closed:
            await self._news.wait()
            self._news.clear()
            if self._drawn and not self._closed:
                return self._drawn
        return None

    def _ask(self) -> None:
        """From any thread."""
        number = self._asked = next(self._requests)
        self._drawer.ask(self._canvas, partial(self._receive, number))

    def _receive(self, number: int, drawn: Drawn | Exception) -> None:
        self._drawn, self._answered = drawn, max(number, self._answered)
        self._news.set()
        if self._timer:
            self._timer.cancel()
        if isinstance(drawn, Drawn) and drawn.lasts is not None and not self._closed:
            self._timer = asyncio.get_running_loop().call_later(drawn.lasts, self._ask)

    def _difference(self, last: Drawn, drawn: Drawn) -> dict[str, object]:
        regions, edits = {}, {}
        for name, html in drawn.regions.items():
            if last.regions.get(name) == html:
                continue
            if self._edits and name in self._sent and len(html) > _WORTH_EDITING:
                edits[name] = edited(self._sent[name], html)
            else:
                regions[name] = html
            if self._edits:
                self._sent[name] = html
        news: dict[str, object] = {"regions": regions, "edits": edits} if edits else {"regions": regions}
        moved = last.regions and last.move != drawn.move
        return news | {"changed": drawn.changed} if moved else news


@lru_cache(32)
def edited(old: str, new: str) -> list[int | str]:
    """The new lines, with the number of an old one in the place of each that is alike.

    >>> edited("map\\nred\\nblue", "map\\ngreen\\nred")
    [0, 'green', 1]
    """
    numbers = {line: number for number, line in enumerate(old.split("\n"))}
    return [numbers.get(line, line) for line in new.split("\n")]
