"""Who is calling, and the limits on what they may send."""

import threading
import time
from collections import OrderedDict
from dataclasses import dataclass
from typing import TypeVar
from urllib.parse import urlsplit

from pydantic import BaseModel, ValidationError
from starlette.requests import HTTPConnection, Request

from referee.engine.errors import Refusal, first_fault
from referee.table.seats import DeadLink, game_by_code, seat_by_key
from referee.table.table import Table

LARGEST_ANSWER = 256 * 1024
REQUESTS_A_SECOND = 20
FROM_ONE_ADDRESS = 200
"""Whatever links they ask for. A router may give a whole table one address."""

M = TypeVar("M", bound=BaseModel)


class TooLarge(Refusal):
    pass


class TooFast(Refusal):
    pass


class Foreign(Refusal):
    pass


@dataclass(frozen=True, slots=True)
class Visitor:
    game: str
    seat: str | None
    """None for the room's screen."""
    key: str

    @property
    def base(self) -> str:
        return f"/{'seat' if self.seat else 'screen'}/{self.key}"

    def check(self, table: Table) -> None:
        """Refuse a link that has stopped working since its holder came in."""
        if self.seat:
            seat_by_key(table, self.key)
        elif table.row(self.game).screen_code != self.key.lower():
            raise DeadLink("This link no longer opens a game. Scan the code on the GM's screen again.")


def visitor(table: Table, door: str, key: str) -> Visitor:
    """Whoever came to /seat/KEY or /screen/CODE."""
    if door == "seat":
        return Visitor(*seat_by_key(table, key), key)
    if door == "screen":
        return Visitor(game_by_code(table, "screen_code", key), None, key)
    raise DeadLink("There is nothing at this address. Scan the code on the GM's screen.")


def is_foreign(connection: HTTPConnection) -> bool:
    """Whether a browser says that a page from somewhere else sent this."""
    origin = connection.headers.get("origin")
    return origin is not None and urlsplit(origin).netloc != connection.headers.get("host")


async def read_body(request: Request, most: int = LARGEST_ANSWER, what: str = "An answer") -> bytes:
    size = f"{most // 1024} KB" if most < 1_000_000 else f"{round(most / 1024**2)} MB"
    declared = request.headers.get("content-length", "")
    body = bytearray()
    if not (declared.isdecimal() and int(declared) > most):
        async for chunk in request.stream():
            body += chunk
            if len(body) > most:
                break
        else:
            return bytes(body)
    raise TooLarge(f"{what} is limited to {size}.")


async def read_json(request: Request, model: type[M]) -> M:
    try:
        return model.model_validate_json(await read_body(request))
    except ValidationError as error:
        raise Refusal(f"That request can't be read ({first_fault(error)}).") from None


class Pace:
    """A bucket of tokens for each device, so that one noisy phone can't slow the rest."""

    _MOST_KEPT = 4096

    def __init__(self, most: int = REQUESTS_A_SECOND, sender: str = "A device") -> None:
        self._most, self._sender = most, sender
        self._lock = threading.Lock()
        self._buckets: OrderedDict[str, tuple[float, float]] = OrderedDict()

    def admit(self, device: str, now: float | None = None) -> None:
        now = time.monotonic() if now is None else now
        with self._lock:
            tokens, then = self._buckets.pop(device, (self._most, now))
            tokens = min(self._most, tokens + (now - then) * self._most)
            self._buckets[device] = (tokens - 1 if tokens >= 1 else tokens), now
            if len(self._buckets) > self._MOST_KEPT:
                self._buckets.popitem(last=False)
        if tokens < 1:
            raise TooFast(f"{self._sender} may send {self._most} requests a second at most. Wait a moment.")
