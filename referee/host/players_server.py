"""The packaged app's web server, in a thread beside Flet."""

import asyncio
import socket
import threading
from collections.abc import Callable

from starlette.types import ASGIApp

from referee.host.addresses import own_address
from referee.host.loading import load_games
from referee.host.wiring import listen, run_loop, server_for


class PlayersServer:
    """The port is taken at once, so that its number is known before there is an app to serve."""

    def __init__(self, host: str, port: int) -> None:
        self._host = host
        self._listener = listen(host, port)
        self.port: int = self._listener.getsockname()[1]
        self._stop: Callable[[], None] = lambda: None
        self._lock = threading.Lock()

    def serve(self, make_app: Callable[[], ASGIApp]) -> None:
        self._make_app = make_app
        # The compiled parser and the sockets' library have no Android or iOS builds.
        server = server_for(make_app(), http="h11", ws="none")
        load_games()
        serving = server.serve([self._listener])
        # Not uvloop, which aborts the whole app when the system takes its socket away.
        thread = threading.Thread(
            target=run_loop, args=[serving, asyncio.SelectorEventLoop], name="players", daemon=True
        )
        thread.start()

        def stop() -> None:
            server.should_exit = True
            thread.join()

        self._stop = stop

    def listen_again(self) -> None:
        """iOS takes a suspended app's sockets away. One that still answers is left alone, with its phones."""
        with self._lock:
            try:
                socket.create_connection((own_address(self._host), self.port), timeout=2).close()
            except OSError:
                self.close()
                self._listener = listen(self._host, self.port)
                self.serve(self._make_app)

    def close(self) -> None:
        self._stop()
        self._listener.close()
