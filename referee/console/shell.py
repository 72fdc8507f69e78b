"""One GM's session: routes, the top bar, sheets and messages, and the only path from a tap to a redraw.

Nothing here is shared between sessions, no Flet state is observed, and no handler can raise.
"""

import asyncio
import contextvars
import inspect
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from typing import Any, TypeVar
from urllib.parse import urlsplit

import flet as ft

from referee.console.frame import frame, within_reach
from referee.console.guard import Guard, Target
from referee.console.late_replies import forgive_late_replies
from referee.console.page import Page
from referee.console.quick_patches import take_short_cuts
from referee.console.theme import flet_theme
from referee.console.venue import Venue
from referee.console.widgets import Widgets
from referee.drawing.palette import DARK, LIGHT
from referee.engine.errors import Refusal, RuleError
from referee.engine.world import GM
from referee.table.watching import Watcher

ROUTES = {
    "": "referee.console.home:Home",
    "new": "referee.console.new_game:NewGame",
    "lobby": "referee.console.lobby:Lobby",
    "game": "referee.console.play.page:GamePage",
    "tray": "referee.console.play.tray:Tray",
    "boards": "referee.console.boards.page:BoardsPage",
    "workshop": "referee.games.terrain.console.page:WorkshopPage",
    "bench": "referee.console.bench:BenchPage",
    "history": "referee.console.history.page:HistoryPage",
    "data": "referee.console.history.data:DataPage",
}
"""Each route's first word, and its page's module and class (or a function that returns a page)."""

WIDE = 840
FAULT = "Something went wrong in Referee, and nothing was changed."

T = TypeVar("T")

_log = logging.getLogger(__name__)


@dataclass(slots=True)
class Sheet:
    title: str
    build: Callable[[], list[ft.Control]]


@dataclass(slots=True)
class Toast:
    text: str
    rule: str = ""


class Console:
    """`go`, `show`, `close`, `toast` and `wake` may be called from any thread."""

    def __init__(self, flet_page: ft.Page, venue: Venue) -> None:
        self.flet_page, self.venue = flet_page, venue
        self.ui = Widgets(self)
        self.page: Page | None = None
        self.sheet: Sheet | None = None
        self.message: Toast | None = None
        self.taps = self.ignored = 0
        self._guard = Guard()
        self.route = urlsplit(flet_page.route or "/").path
        self.unsafe = ft.Padding()
        """What a notch or a system bar takes from each edge."""
        self._opened: str | None = None
        self._loop = asyncio.get_running_loop()
        self._turn = asyncio.Lock()
        self._stale = asyncio.Event()
        self._watcher: Watcher | None = None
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
        page.on_resize = page.on_platform_brightness_change = self.handler(lambda: None, tap=False)
        page.on_route_change = self._on_route
        page.on_disconnect = page.on_close = self._stop
        page.on_connect = self._resume
        self._resume()

    def go(self, route: str) -> None:
        self.route, self.sheet = route, None
        self.wake()

    def show(self, title: str, build: Callable[[], list[ft.Control]]) -> None:
        """Lay a sheet over the page. It is built again with the page."""
        self.sheet = Sheet(title, build)

    def close(self) -> None:
        self.sheet = None

    def confirm(
        self, question: str, label: str, action: Callable[[], object], *, danger: bool = False
    ) -> None:
        """Ask first. Only for reveals and deletions."""

        def agreed() -> None:
            self.close()
            action()

        tone = "danger" if danger else "primary"
        self.show(question, lambda: [self.ui.button(label, agreed, tone=tone, id="confirm")])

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

    def printout(self, name: str, make: Callable[[], str]) -> ft.Url:
        """A link, for a button's `url`, to an HTML page that is made when it is opened."""
        return self.link(self.venue.printouts.offer(name, make))

    def link(self, path: str) -> ft.Url:
        origin = self.venue.local_url
        if self.flet_page.web:
            seen = urlsplit(self.flet_page.url or "")
            origin = f"{seen.scheme.replace('ws', 'http')}://{seen.netloc}"
        return ft.Url(origin + self.venue.root + path, target=ft.UrlTarget.BLANK)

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
                await self._act(target, again if repeat else None, *([happened] if event else []))
            except Exception as error:
                self.toast(self._explained(error), error.rule if isinstance(error, RuleError) else "")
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
            async with self._turn:
                if target.place and self._stale.is_set() and self._connected:
                    # What came before this tap may have taken its button away, or moved its counter on.
                    self._stale.clear()
                    await self._while_connected(self._paint)
                if latest := self._guard.latest(target):
                    await asyncio.to_thread(instead or latest.action, *arguments)
        finally:
            self._guard.ended(target)

    def _ignore(self, happened: Any) -> None:
        if happened.name == "change":
            # The client has flipped its switch already, and only a new control flips it back.
            self.ui.forget()
        self.ignored += 1
        self._stale.set()

    def _explained(self, error: Exception) -> str:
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

    def _leave(self) -> None:
        self._watch(None)
        page, self.page = self.page, None
        if page:
            page.leave()

    def _watch(self, game: str | None) -> None:
        watchers = self.venue.table.watchers
        if self._watcher and self._watcher.game != game:
            watchers.remove(self._watcher)
            self._watcher = None
        if game and not self._watcher:
            self._watcher = watchers.add(game, GM, self.wake)

    async def _paint_while_connected(self) -> None:
        while True:
            await self._stale.wait()
            async with self._turn:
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
            self._explained(error)

    async def _paint(self) -> None:
        moved = self._opened not in (None, self.route)
        self._afterwards.clear()
        root = await asyncio.to_thread(self._build)
        self._watch(self.page.game if self.page else None)
        if self._connected:
            # Under the same key, Flet compares the new controls with the old ones and patches those.
            self.flet_page.controls = [root]
            self.flet_page.update()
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

    def _build(self) -> ft.Control:
        self.ui.theme = DARK if self.dark else LIGHT
        try:
            if self._opened != self.route or self.page is None:
                self._open()
            assert self.page is not None
            self._watch(self.page.game)
            body = self.page.build()
            actions = self.page.actions()
        except Exception as error:
            home = self.ui.button("Back to the start", lambda: self.go("/"), tone="primary")
            body, actions = self.ui.page([self.ui.card(self.ui.text(self._explained(error)), home)]), []
        sheet, inside = self.sheet, []
        try:
            inside = sheet.build() if sheet else []
        except Exception as error:
            inside = [self.ui.text(self._explained(error))]
        return frame(self, body, actions, sheet.title if sheet else None, inside)

    def _open(self) -> None:
        self._leave()
        self._opened = self.route
        first, *parts = self.route.strip("/").split("/")
        if first not in ROUTES:
            raise Refusal("There is no such page.")
        module, name = ROUTES[first].split(":")
        self.page = getattr(import_module(module), name)(self, *parts)


async def _if_still_there(call: Callable[[], Awaitable[object]]) -> None:
    # The control may go, or the session close, before the browser answers.
    with suppress(RuntimeError, TimeoutError):
        await asyncio.wait_for(call(), 10)


def console_main(venue: Venue) -> Callable[[ft.Page], Awaitable[Console]]:
    take_short_cuts()
    forgive_late_replies()

    async def main(page: ft.Page) -> Console:
        console = Console(page, venue)
        console.start()
        return console

    return main
