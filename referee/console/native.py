"""What a browser does for the console by itself, and a packaged app must be told."""

import asyncio

import flet as ft

from referee.console.app import App
from referee.console.shell import Console


def answer_back_button(console: App) -> None:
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


def mind_the_notch(console: Console) -> None:
    def measure() -> None:
        console.unsafe = console.flet_page.media.padding

    measure()
    console.flet_page.on_media_change = console.handler(measure, tap=False)


async def keep_screen_on(console: Console) -> None:
    """The system stops serving the phones soon after the screen sleeps."""
    wakelock = ft.Wakelock()
    console.flet_page.services.append(wakelock)
    try:
        await asyncio.wait_for(wakelock.enable(), 10)
    except (RuntimeError, TimeoutError):
        console.toast("This device won't keep its screen on. Turn its screen timeout off while you host.")
