"""`referee serve`: one process with the console, the seats and the room's screen."""

import asyncio
import logging
import signal
import socket
import tempfile
import threading
import time
import webbrowser
from collections.abc import Awaitable, Callable
from pathlib import Path

import uvicorn

from referee.console.venue import Venue
from referee.host.addresses import HostAddresses
from referee.host.awake import awake_while
from referee.host.banner import announce
from referee.host.drives import refuse_remote
from referee.host.folder import AlreadyHosted, address_left, address_of_host, gm_key, only_host
from referee.host.gate import Gate
from referee.host.loading import Loading
from referee.host.maintenance import backed_up, open_table
from referee.host.memory import share_one_heap
from referee.host.proxy import AsAdvertised
from referee.host.settings import HostSettings
from referee.host.stopping import stop_however_closed
from referee.host.web_console import start_sessions, stop_sessions, web_console
from referee.host.wiring import listen, run_loop, server_for
from referee.table.demo import start_demo

# An archive reaches the console over its socket, in one piece.
_LARGEST_MESSAGE = 520 * 1024**2
_WAIT_FOR_THE_OTHER = 30


def serve(settings: HostSettings, demo: str | None, open_browser: bool, agree: Callable[[str], bool]) -> None:
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(name)s: %(message)s")
    share_one_heap()
    refuse_remote(settings.data)
    give_up = time.monotonic() + _WAIT_FOR_THE_OTHER
    while True:
        try:
            return _host(settings, demo, open_browser, agree)
        except AlreadyHosted:
            # With no browser to open, this is a script, which must learn that its own host didn't start.
            if not open_browser or time.monotonic() > give_up:
                raise
        if address := address_of_host(settings.data):
            return _open_running(f"{address}/gm/?key={gm_key(settings.data)}", demo)
        # The other is still starting, or is about to let go.
        time.sleep(0.2)


def _open_running(console: str, demo: str | None) -> None:
    print("Referee is already running." + (" Its first page offers the demos." if demo else ""))
    print(f"Console: {console}", flush=True)
    webbrowser.open(console)


def _host(settings: HostSettings, demo: str | None, open_browser: bool, agree: Callable[[str], bool]) -> None:
    with (
        only_host(settings.data),
        listen(settings.host, settings.port) as listener,
        open_table(settings.data, agree) as table,
        tempfile.TemporaryDirectory(prefix="referee-") as scratch,
    ):
        addresses = HostAddresses(settings.host, listener.getsockname()[1], settings.advertise)
        key = gm_key(settings.data)
        path = f"/gm/game/{start_demo(table, demo)}?key={key}" if demo else f"/gm/?key={key}"

        def stop() -> None:
            # As if by a signal, which is also what ends the phones' streams.
            server.handle_exit(signal.SIGTERM, None)

        async def ready() -> None:
            announce(table, addresses.chosen() or addresses.local, path)
            if open_browser:
                threading.Thread(target=webbrowser.open, args=[addresses.local + path], daemon=True).start()
            await loading.load()

        venue = Venue(
            table, addresses, addresses.local, settings.theme, gm_key=key, stop=stop, root=addresses.root
        )
        loading = Loading(venue)
        console = Gate(web_console(loading.start_console, key, Path(scratch)), key)
        app = AsAdvertised(loading.app(console), addresses.advertised)
        server = server_for(app, settings.proxy, ws_max_size=_LARGEST_MESSAGE)
        stop_however_closed(stop)
        with (
            backed_up(table),
            awake_while(table.watchers.games),
            address_left(settings.data, addresses.local),
        ):
            run_loop(_run(server, listener, ready))


async def _run(server: uvicorn.Server, listener: socket.socket, ready: Callable[[], Awaitable[None]]) -> None:
    await start_sessions()
    serving = asyncio.create_task(server.serve([listener]))
    while not (server.started or serving.done()):
        await asyncio.sleep(0.01)
    try:
        if server.started:
            await ready()
        await serving
    finally:
        await stop_sessions()
