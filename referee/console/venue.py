"""What the host lends the console: the table, the address that phones can reach, and printable pages."""

import hashlib
import secrets
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Protocol

from cachetools import LRUCache

from referee.engine.errors import Refusal
from referee.playback.televisions import Televisions
from referee.table.table import Table


@dataclass(frozen=True, slots=True)
class Address:
    url: str
    label: str


class Addresses(Protocol):
    def offered(self) -> list[Address]:
        """Where phones might reach this host, the likeliest first."""

    def chosen(self) -> str:
        """Empty when the host is on no network."""

    def choose(self, url: str) -> None: ...


class Printouts:
    """Pages that the console links to. Each is made when its link is opened, in a browser's own tab."""

    _MOST_KEPT = 256

    def __init__(self) -> None:
        self._salt = secrets.token_bytes(16)
        self._lock = threading.Lock()
        self._makers: LRUCache[str, Callable[[], str]] = LRUCache(self._MOST_KEPT)

    def offer(self, name: str, make: Callable[[], str]) -> str:
        token = hashlib.blake2s(name.encode(errors="replace"), key=self._salt).hexdigest()[:32]
        with self._lock:
            self._makers[token] = make
        return f"/print/{token}"

    def make(self, token: str) -> str:
        with self._lock:
            maker = self._makers.get(token)
        if maker:
            return maker()
        raise Refusal("That page has expired. Open it again from the console.")


@dataclass(slots=True)
class Venue:
    table: Table
    addresses: Addresses
    local_url: str
    """The players' server, as this device itself reaches it."""
    theme: str = "system"
    printouts: Printouts = field(default_factory=Printouts)
    gm_key: str = ""
    """What lets another device open the console. A packaged app has none, since it serves no console."""
    stop: Callable[[], None] | None = None
    """Stops the host, where the console may do that."""
    root: str = ""
    """The path under which a proxy serves the host."""
    loaded: threading.Event | None = None
    """Set once the games are imported, on a host that shows its first page before then."""
    televisions: Televisions = field(init=False)

    def __post_init__(self) -> None:
        self.televisions = Televisions(self.table)

    def wait_for_games(self) -> None:
        """Two threads that import the same packages in different orders can get half-made modules."""
        if self.loaded:
            self.loaded.wait()
