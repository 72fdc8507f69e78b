"""What a browser does for the console by itself, and a packaged app must be told."""

import asyncio
from typing import TYPE_CHECKING

import flet as ft

if TYPE_CHECKING:
    from referee.console.shell import Console


async def open_in_app(url: str) -> None:
    """The outside browser would suspend the very app that has to serve it the page."""
    await ft.UrlLauncher().launch_url(url, mode=ft.LaunchMode.IN_APP_BROWSER_VIEW)


def answer_back_button(console: "Console") -> None:
    """Android's Back would otherwise leave the app from any page, and take the host with it."""
    view = console.flet_page.views[0]

    async def back() -> None:
        above, leave = console.page.back if console.page else "/", False
        if console.sheet:
            console.close()
        elif above is not None:
            console.go(above)
        elif console.venue.table.watchers.games():
            console.toast("Players are still connected. Referee must stay open for them.")
        else:
            leave = True
        await view.confirm_pop(leave)

    view.can_pop, view.on_confirm_pop = False, console.handler(back, tap=False)


def mind_the_notch(console: "Console") -> None:
    def measure() -> None:
        console.unsafe = console.flet_page.media.padding

    measure()
    console.flet_page.on_media_change = console.handler(measure, tap=False)


async def keep_screen_on(console: "Console") -> None:
    """The system stops serving the phones soon after the screen sleeps."""
    wakelock = ft.Wakelock()
    console.flet_page.services.append(wakelock)
    try:
        await asyncio.wait_for(wakelock.enable(), 10)
    except (RuntimeError, TimeoutError):
        console.toast("This device won't keep its screen on. Turn its screen timeout off while you host.")
