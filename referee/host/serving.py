"""`referee serve`: one process with the console, the seats and the room's screen."""

import asyncio
import io
import logging
import signal
import socket
import sys
import tempfile
import threading
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import qrcode
import uvicorn

from referee.console.venue import Venue
from referee.host.addresses import HostAddresses
from referee.host.demo import start_demo
from referee.host.folder import gm_key, only_host
from referee.host.gate import Gate
from referee.host.keeping import backed_up, open_table
from referee.host.memory import share_one_heap
from referee.host.settings import HostSettings
from referee.host.web_console import start_sessions, stop_sessions, web_console
from referee.host.wiring import host_app, listen, server_for
from referee.table.log import is_over

# An archive reaches the console over its socket, in one piece.
_LARGEST_MESSAGE = 520 * 1024**2


def serve(settings: HostSettings, demo: str | None, open_browser: bool, agree: Callable[[str], bool]) -> None:
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(name)s: %(message)s")
    share_one_heap()
    with (
        only_host(settings.data),
        listen(settings.host, settings.port) as listener,
        open_table(settings.data, agree) as table,
        tempfile.TemporaryDirectory(prefix="referee-") as scratch,
    ):
        addresses = HostAddresses(settings.host, listener.getsockname()[1], settings.advertise)
        venue, key = Venue(table, addresses, addresses.local, settings.theme), gm_key(settings.data)
        path = f"/gm/game/{start_demo(table, demo)}?key={key}" if demo else f"/gm/?key={key}"
        server = server_for(
            host_app(venue, Gate(web_console(venue, Path(scratch)), key)), ws_max_size=_LARGEST_MESSAGE
        )

        def ready() -> None:
            _announce(venue, addresses.chosen() or addresses.local, path)
            if open_browser:
                threading.Thread(target=webbrowser.open, args=[addresses.local + path], daemon=True).start()

        # Uvicorn passes the signal on once it has stopped; as an interrupt, it still leaves a last backup.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with backed_up(table), suppress(KeyboardInterrupt):
            asyncio.run(_run(server, listener, ready))


async def _run(server: uvicorn.Server, listener: socket.socket, ready: Callable[[], None]) -> None:
    await start_sessions()
    serving = asyncio.create_task(server.serve([listener]))
    while not (server.started or serving.done()):
        await asyncio.sleep(0.01)
    if server.started:
        ready()
    try:
        await serving
    finally:
        await stop_sessions()


def _announce(venue: Venue, address: str, path: str) -> None:
    code, drawn = qrcode.QRCode(border=2), io.StringIO()
    code.add_data(address + path)
    code.print_ascii(drawn, invert=True)
    # A terminal that can't show block characters goes without the code.
    with suppress(UnicodeEncodeError):
        sys.stdout.write(f"Scan this with the GM's tablet, and keep it from the players.\n{drawn.getvalue()}")
    lines = [f"Console: {address}{path}"]
    if game := next((row for row in venue.table.journal.games() if not is_over(row)), None):
        lines += [f"Join: {address}/join/{game.join_code}", f"Screen: {address}/screen/{game.screen_code}"]
    print("\n".join(lines), flush=True)
