"""The boards that come with Referee."""

from functools import cache

from referee.boards.model import Board
from referee.engine.errors import Refusal
from referee.engine.words import listed
from referee.resources import ASSETS

SHIPPED = ("world", "ayla")


@cache
def shipped_board(name: str) -> Board:
    """A board that comes with Referee: "world" or "ayla"."""
    if name not in SHIPPED:
        raise Refusal(f"There is no board called “{name}”. The shipped boards are {listed(SHIPPED)}.")
    return Board.model_validate_json((ASSETS / "boards" / f"{name}.json").read_bytes())
