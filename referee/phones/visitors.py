"""Who is calling, and the limits on what they may send."""

from dataclasses import dataclass
from typing import TypeVar
from urllib.parse import urlsplit

from pydantic import BaseModel, ValidationError
from starlette.requests import HTTPConnection, Request
from starlette.responses import Response

from referee.engine.errors import Refusal, first_fault
from referee.table.seats import DeadLink, game_by_code, seat_by_key
from referee.table.table import Table

LARGEST_ANSWER = 256 * 1024
_A_YEAR = 365 * 24 * 3600

M = TypeVar("M", bound=BaseModel)


class TooLarge(Refusal):
    pass


class Foreign(Refusal):
    pass


@dataclass(frozen=True, slots=True)
class Visitor:
    game: str
    seat: str | None
    """None for the room's screen."""
    key: str
    root: str = ""
    """The path under which a proxy serves the host."""

    @property
    def base(self) -> str:
        return f"{self.root}/{'seat' if self.seat else 'screen'}/{self.key}"

    def check(self, table: Table) -> None:
        """Refuse a link that has stopped working since its holder came in."""
        if self.seat:
            seat_by_key(table, self.key)
        elif table.row(self.game).screen_code != self.key.lower():
            raise DeadLink("This link no longer opens a game. Scan the code on the GM's screen again.")


def visitor(table: Table, door: str, key: str, root: str = "") -> Visitor:
    """Whoever came to /seat/KEY or /screen/CODE."""
    if door == "seat":
        return Visitor(*seat_by_key(table, key), key, root)
    if door == "screen":
        return Visitor(game_by_code(table, "screen_code", key), None, key, root)
    raise DeadLink("There is nothing at this address. Scan the code on the GM's screen.")


def root_of(connection: HTTPConnection) -> str:
    root: str = connection.scope.get("root_path", "")
    return root


def keep_in_cookie(response: Response, connection: HTTPConnection, name: str, key: str, path: str) -> None:
    secure = connection.scope["scheme"] == "https"
    response.set_cookie(name, key, max_age=_A_YEAR, httponly=True, secure=secure, path=path)


def address_of(connection: HTTPConnection) -> str:
    return connection.client.host if connection.client else ""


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
    return read_model(await read_body(request), model)


def read_model(body: bytes, model: type[M]) -> M:
    try:
        return model.model_validate_json(body)
    except ValidationError as error:
        raise Refusal(f"That request can't be read ({first_fault(error)}).") from None
