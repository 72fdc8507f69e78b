"""What is drawn for each link to a game, and the threads that draw it."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass

from referee.engine.scene import Scene
from referee.phones.regions import Part, Regions
from referee.phones.visitors import Visitor
from referee.playback.held import screen_for_phone
from referee.playback.televisions import Televisions
from referee.screens.changes import changed_layer
from referee.table.table import Table

# More threads than this only fight over the interpreter.
_THREADS = ThreadPoolExecutor(2, "screens")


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

    def __init__(
        self, table: Table, who: Visitor, televisions: Televisions, latest: dict[str, Part] | None = None
    ) -> None:
        self.table, self.who, self._televisions = table, who, televisions
        self._lock = threading.Lock()
        self._regions = Regions(who.base, latest)
        self._scene: Scene | None = None
        self._last = Drawn({})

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


Receiver = Callable[[Drawn | Exception], None]


class Drawer:
    """Draws all of one game's canvases that are due in one trip to a thread, since trips are dear."""

    def __init__(self) -> None:
        self.latest: dict[str, Part] = {}
        """What the canvases have in common."""
        self._loop = asyncio.get_running_loop()
        self._lock = threading.Lock()
        self._due: dict[Canvas, list[Receiver]] = {}
        self._busy = False

    def ask(self, canvas: Canvas, receiver: Receiver) -> None:
        """From any thread. The receiver is called in the event loop, with a drawing begun after this."""
        with self._lock:
            self._due.setdefault(canvas, []).append(receiver)
            if not self._busy:
                self._busy = True
                _THREADS.submit(self._draw)

    def _draw(self) -> None:
        with self._lock:
            due, self._due = self._due, {}
        results = [(_attempt(canvas), receivers) for canvas, receivers in due.items()]
        self._loop.call_soon_threadsafe(_deliver, results)
        with self._lock:
            self._busy = bool(self._due)
            # At the back of the queue, so that a busy game can't keep a thread from the others.
            if self._busy:
                _THREADS.submit(self._draw)


def _attempt(canvas: Canvas) -> Drawn | Exception:
    try:
        return canvas.draw()
    except Exception as error:
        return error


def _deliver(results: list[tuple[Drawn | Exception, list[Receiver]]]) -> None:
    for result, receivers in results:
        for receiver in receivers:
            receiver(result)
