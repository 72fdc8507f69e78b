"""A loopback relay between one device and the host, which can misbehave as a hall's Wi-Fi does."""

import select
import socket
import threading
from contextlib import contextmanager, suppress

from tests.support.hosting import HOSTNAME


class Link:
    def __init__(self, host):
        self._host, self._listener = host, socket.create_server(("127.0.0.1", 0))
        self.origin = f"http://{HOSTNAME}:{self._listener.getsockname()[1]}"
        self._era, self._up, self._losing_replies, self._sockets = 0, True, False, []
        self._prompt = threading.Event()
        self._prompt.set()
        threading.Thread(target=self._accept, daemon=True).start()

    def through(self, link):
        return link.replace(self._host.origin, self.origin)

    def go_silent(self):
        """Nothing passes any more, and nobody is told, as when a phone falls asleep."""
        self._era, self._up = self._era + 1, False

    def lose_replies(self):
        """Requests still arrive, but each connection breaks before its reply."""
        self._losing_replies = True

    @contextmanager
    def slow(self):
        """Requests arrive, but their replies are held up until the block ends."""
        self._prompt.clear()
        try:
            yield
        finally:
            self._prompt.set()

    def cut(self):
        self.go_silent()
        while self._sockets:
            with suppress(OSError):
                self._sockets.pop().shutdown(socket.SHUT_RDWR)

    def mend(self):
        self._up, self._losing_replies = True, False

    def close(self):
        self.cut()
        self._listener.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                device, _ = self._listener.accept()
                threading.Thread(target=self._relay, args=(device, self._era), daemon=True).start()

    def _relay(self, device, era):
        with device, suppress(OSError):
            if not self._up:
                return
            with socket.create_connection(("127.0.0.1", self._host.port)) as host:
                self._sockets += [device, host]
                while True:
                    heard = [device, host] if self._prompt.is_set() else [device]
                    for source in select.select(heard, [], [], None if host in heard else 0.01)[0]:
                        if source is host and not self._prompt.is_set():
                            continue
                        if not (data := source.recv(65536)) or (source is host and self._losing_replies):
                            return
                        if era == self._era:
                            (host if source is device else device).sendall(data)
                        elif source is device and self._up:
                            # A socket that died silently is reset as soon as it is used again.
                            return
