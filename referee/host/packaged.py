"""The tablet as the host: Flet runs natively, and the players' server runs beside it in a thread.

Nothing here may need flet-web or uvicorn's compiled extras, which have no Android or iOS builds.
"""

import asyncio
import os
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import flet as ft

from referee.console.shell import Console
from referee.console.venue import Venue
from referee.engine.errors import Refusal
from referee.host.addresses import HostAddresses
from referee.host.folder import only_host
from referee.host.keeping import backed_up, open_table
from referee.host.settings import HostSettings, host_settings
from referee.host.wiring import host_app, listen, server_for


@contextmanager
def hosting(settings: HostSettings, notices: list[str]) -> Iterator[Venue]:
    def agree(question: str) -> bool:
        # There is no terminal to ask in, and nothing is lost by it.
        notices.append("The database was damaged, so its latest backup is in use. The damaged file is kept.")
        return True

    with (
        only_host(settings.data),
        listen(settings.host, settings.port) as listener,
        open_table(settings.data, agree) as table,
        backed_up(table),
    ):
        addresses = HostAddresses(settings.host, listener.getsockname()[1], settings.advertise)
        venue = Venue(table, addresses, addresses.local, settings.theme)
        server = server_for(host_app(venue), http="h11", loop="asyncio", ws="none")
        thread = threading.Thread(target=server.run, args=([listener],), name="players", daemon=True)
        thread.start()
        try:
            yield venue
        finally:
            server.should_exit = True
            thread.join()


def run() -> None:
    notices: list[str] = []
    with ExitStack() as stack:
        try:
            settings = host_settings(data=os.environ.get("FLET_APP_STORAGE_DATA"))
            venue: Venue | None = stack.enter_context(hosting(settings, notices))
        except Refusal as refusal:
            venue = None
            notices.append(str(refusal))

        async def main(page: ft.Page) -> None:
            if venue is None:
                page.add(ft.SafeArea(ft.Text(notices[-1])))
                return
            console = Console(page, venue)
            console.start()
            while notices:
                console.toast(notices.pop())
            # The system stops serving the phones soon after the screen sleeps.
            wakelock = ft.Wakelock()
            page.services.append(wakelock)
            try:
                await asyncio.wait_for(wakelock.enable(), 10)
            except (RuntimeError, TimeoutError):
                console.toast(
                    "This device won't keep its screen on. Turn its screen timeout off while you host."
                )

        ft.run(main)
