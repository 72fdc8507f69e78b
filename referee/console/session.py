"""One connection from the GM's device, and the only path from a tap to a redraw.

Nothing here is shared between sessions, no Flet state is observed, and no handler can raise.
"""

import asyncio
import contextvars
import inspect
import logging
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar
from urllib.parse import urlsplit

import flet as ft

from referee.console.guard import Guard, Target, within_reach
from referee.console.progress_strip import ProgressStrip
from referee.console.theme import flet_theme
from referee.console.venue import Venue
from referee.drawing.palette import DARK, LIGHT
from referee.engine.errors import Refusal, RuleError

WIDE = 840
FAULT = "Something went wrong in Referee, and nothing was changed."

T = TypeVar("T")

_log = logging.getLogger(__name__)


@dataclass(slots=True)
class Toast:
    text: str
    rule: str = ""


class Session(ABC):
    """`go`, `toast` and `wake` may be called from any thread."""

    def __init__(self, flet_page: ft.Page, venue: Venue) -> None:
        self.flet_page, self.venue = flet_page, venue
        self.message: Toast | None = None
        self.taps = self.ignored = 0
        self._guard = Guard()
        self._progress = ProgressStrip()
        self.route = urlsplit(flet_page.route or "/").path
        self.unsafe = ft.Padding()
        """What a notch or a system bar takes from each edge."""
        self._opened: str | None = None
        self._loop = asyncio.get_running_loop()
        self._one_at_a_time = asyncio.Lock()
        self._stale = asyncio.Event()
        self._connected = True
        self._afterwards: list[Callable[[], Awaitable[object]]] = []
        self._calls: set[asyncio.Task[None]] = set()
        self._painter: asyncio.Task[None] | None = None

    @property
    def width(self) -> float:
        return (self.flet_page.width or 1024) - self.unsafe.left - self.unsafe.right

    @property
    def height(self) -> float:
        return (self.flet_page.height or 768) - self.unsafe.top - self.unsafe.bottom

    @property
    def wide(self) -> bool:
        return self.width >= WIDE

    @property
    def dark(self) -> bool:
        by_system = self.flet_page.platform_brightness == ft.Brightness.DARK
        return by_system if self.venue.theme == "system" else self.venue.theme == "dark"

    def start(self) -> None:
        page = self.flet_page
        page.title, page.padding, page.spacing = "Referee", 0, 0
        page.theme, page.dark_theme = flet_theme(LIGHT), flet_theme(DARK)
        page.theme_mode = ft.ThemeMode(self.venue.theme)
        # Or the first page fades in from Flet's own theme, and is laid out afresh for every frame of that.
        page.theme_animation_style = ft.AnimationStyle.no_animation()
        page.on_resize = page.on_platform_brightness_change = self.handler(lambda: None, tap=False)
        page.overlay.append(self._progress.control)
        page.on_route_change = self._on_route
        page.on_disconnect = page.on_close = self._stop
        page.on_connect = self._resume
        self._resume()

    def go(self, route: str) -> None:
        self.route = route
        self.wake()

    def toast(self, text: str, rule: str = "") -> None:
        message = self.message = Toast(text, rule)

        def fade() -> None:
            if self.message is message:
                self.message = None
                self.wake()

        self._loop.call_soon_threadsafe(self._loop.call_later, 7, fade)
        self.wake()

    def wake(self) -> None:
        """Have the page built again soon. The work is done in this session's own task, never the caller's."""
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._stale.set, context=contextvars.Context())

    def after_painting(self, call: Callable[[], Awaitable[object]]) -> None:
        """From a build, have one of Flet's awaitable methods called once the page has been sent."""
        self._afterwards.append(call)

    def in_loop(self, make: Callable[[], T]) -> T:
        """From a worker thread, make something that Flet must register in the event loop: a service."""

        async def made() -> T:
            return make()

        return self.flet_page.run_task(made).result()

    def handler(
        self,
        action: Callable[..., object],
        *,
        event: bool = False,
        tap: bool = True,
        redraw: bool = True,
        counter: str = "",
        again: Callable[..., object] | None = None,
    ) -> Callable[[Any], Awaitable[None]]:
        """Make a Flet handler of a function, which is given the event only if `event` is set.

        A plain function runs in a worker thread, in the order of the taps; a coroutine function runs in
        the event loop, for Flet's own awaitable methods. A quick second tap is ignored, unless the control is
        a `counter` (by any name that stays the same), or has something else to do `again`.
        """
        target = Target(action, counter)

        async def handle(happened: Any) -> None:
            ft.context.disable_auto_update()
            verdict = self._guard.judge(target)
            repeat = verdict == "again"
            if verdict == "unseen" or (repeat and not (counter or again)):
                self._ignore(happened)
                return
            if tap and not (repeat and again):
                self.message = None
            try:
                with self._progress.watching():
                    await self._act(target, again if repeat else None, *([happened] if event else []))
            except Exception as error:
                self.toast(self._message_for(error), error.rule if isinstance(error, RuleError) else "")
            self.taps += tap
            if redraw:
                self._stale.set()

        if tap:
            setattr(handle, "target", target)  # noqa: B010
        return handle

    async def _act(self, target: Target, instead: Callable[..., object] | None, *arguments: Any) -> None:
        if inspect.iscoroutinefunction(target.action):
            self._guard.ended(target)
            await target.action(*arguments)
            return
        self._guard.began(target)
        try:
            async with self._one_at_a_time:
                if target.place and self._stale.is_set() and self._connected:
                    # What came before this tap may have taken its button away, or moved its counter on.
                    self._stale.clear()
                    await self._while_connected(self._paint)
                if latest := self._guard.latest(target):
                    await asyncio.to_thread(self._call, instead or latest.action, *arguments)
        finally:
            self._guard.ended(target)

    def _call(self, action: Callable[..., object], *arguments: Any) -> None:
        self.venue.wait_for_games()
        action(*arguments)

    def _ignore(self, happened: Any) -> None:
        if happened.name == "change":
            # The client has flipped its switch already, and only a new control flips it back.
            self._forget_controls()
        self.ignored += 1
        self._stale.set()

    def _message_for(self, error: Exception) -> str:
        if isinstance(error, Refusal):
            return str(error)
        # Flet's own calls fail once the socket has gone, which is no fault of ours.
        if self._connected:
            _log.error("The console failed", exc_info=error)
        return FAULT

    def _on_route(self, event: ft.RouteChangeEvent) -> None:
        ft.context.disable_auto_update()
        if (route := urlsplit(event.route).path) != self.route:
            self.go(route)

    def _resume(self) -> None:
        ft.context.disable_auto_update()
        self._connected = True
        if self._painter is None or self._painter.done():
            self._painter = asyncio.create_task(self._paint_while_connected())
        self._stale.set()

    def _stop(self) -> None:
        """The painter tidies up itself, since a build may be under way in its thread."""
        ft.context.disable_auto_update()
        self._connected = False
        self._stale.set()

    async def _paint_while_connected(self) -> None:
        while True:
            await self._stale.wait()
            async with self._one_at_a_time:
                self._stale.clear()
                if not self._connected:
                    self._leave()
                    return
                await self._while_connected(self._paint)

    async def _while_connected(self, call: Callable[[], Awaitable[object]]) -> None:
        try:
            await call()
        except Exception as error:
            # Flet's sending fails a moment before it says that the socket has gone.
            await asyncio.sleep(0.5)
            self._message_for(error)

    async def _paint(self) -> None:
        moved = self._opened not in (None, self.route)
        self._afterwards.clear()
        with self._progress.watching():
            root = await asyncio.to_thread(self._build)
        if self._connected:
            # Under the same key, Flet compares the new controls with the old ones and patches those.
            self.flet_page.controls = [root]
            # After the first paint only the view changes, and the page's two themes are slow to compare.
            self.flet_page.update(*(self.flet_page.views if self._guard.paints else ()))
            if self._guard.painted(*within_reach(root)):
                self.after_painting(partial(self._ask_for_receipt, self._guard.paints))
            if moved and self.flet_page.route != self.route:
                self.after_painting(partial(self.flet_page.push_route, self.route))
            for call in self._afterwards:
                self._calls.add(
                    task := asyncio.create_task(self._while_connected(partial(_if_still_there, call)))
                )
                task.add_done_callback(self._calls.discard)

    async def _ask_for_receipt(self, paint: int) -> None:
        # The client answers in order, so any answer to any question says that it has the paint.
        try:
            with suppress(Exception):
                await self.flet_page.get_device_info()
        finally:
            self._guard.received(paint)

    @abstractmethod
    def _build(self) -> ft.Control:
        """Everything on the screen. It runs in a worker thread."""

    @abstractmethod
    def _leave(self) -> None:
        """Stop whatever the page on the screen has started."""

    @abstractmethod
    def _forget_controls(self) -> None:
        """Have the next build reuse no control."""


async def _if_still_there(call: Callable[[], Awaitable[object]]) -> None:
    # The control may go, or the session close, before the browser answers.
    with suppress(RuntimeError, TimeoutError):
        await asyncio.wait_for(call(), 10)
