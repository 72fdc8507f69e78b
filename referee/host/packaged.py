"""The tablet as the host: Flet runs natively, and the players' server runs beside it in a thread.

Nothing here may need flet-web or uvicorn's compiled extras, which have no Android or iOS builds. The system
ends an app without warning and `ft.run` never returns, so nothing may be left for the end either.
"""

import asyncio
import os
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial

import flet as ft

from referee.club.upkeep import backups_of, remove_unused_photos
from referee.console.app import console_main
from referee.console.native import answer_back_button, keep_screen_on, mind_the_notch
from referee.console.shell import Console
from referee.console.venue import Venue
from referee.engine.errors import Refusal
from referee.host.addresses import HostAddresses
from referee.host.folder import only_host
from referee.host.maintenance import backed_up, open_table
from referee.host.players_app import host_app
from referee.host.players_server import PlayersServer
from referee.host.settings import HostSettings, host_settings


@contextmanager
def hosting(settings: HostSettings, notices: list[str]) -> Iterator[tuple[Venue, PlayersServer]]:
    def agree(question: str) -> bool:
        # There is no terminal to ask in, and nothing is lost by it.
        notices.append("The database was damaged, so its latest backup is in use. The damaged file is kept.")
        return True

    with only_host(settings.data), open_table(settings.data, agree) as table:
        remove_unused_photos(table)
        with backed_up(table), closing(PlayersServer(settings.host, settings.port)) as server:
            addresses = HostAddresses(settings.host, server.port, settings.advertise)
            venue = Venue(table, addresses, addresses.local, settings.theme)
            server.serve(partial(host_app, venue))
            yield venue, server


def _follow_the_app(console: Console, server: PlayersServer) -> None:
    async def changed(event: ft.AppLifecycleStateChangeEvent) -> None:
        if event.state == ft.AppLifecycleState.HIDE:
            await asyncio.to_thread(backups_of(console.venue.table).take_if_due, force=True)
        elif event.state in (ft.AppLifecycleState.SHOW, ft.AppLifecycleState.RESUME):
            await asyncio.to_thread(server.listen_again)

    console.flet_page.on_app_lifecycle_state_change = console.handler(changed, event=True, tap=False)


def run() -> None:
    notices: list[str] = []
    with ExitStack() as stack:
        try:
            settings = host_settings(data=os.environ.get("FLET_APP_STORAGE_DATA"))
            venue, server = stack.enter_context(hosting(settings, notices))
        except Refusal as refusal:
            words = ft.Text(str(refusal))
            ft.run(lambda page: page.add(ft.SafeArea(words)))
            return
        start = console_main(venue)

        async def main(page: ft.Page) -> None:
            console = await start(page)
            _follow_the_app(console, server)
            answer_back_button(console)
            mind_the_notch(console)
            while notices:
                console.toast(notices.pop())
            await keep_screen_on(console)

        ft.run(main)
