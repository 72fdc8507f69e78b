"""A tracing that can be sent to a worker and done a turn at a time."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from io import BytesIO

from PIL import Image

from referee.boards.geometry import Point
from referee.boards.model import Board
from referee.boards.tracing.trace import tracing
from referee.engine.errors import Refusal


@dataclass
class Job:
    board: Board
    jpeg: bytes
    sea_taps: list[Point]

    @cached_property
    def turns(self) -> Iterator[float | str | Board]:
        return self._turns()

    def _turns(self) -> Iterator[float | str | Board]:
        try:
            traced = yield from tracing(self.board, Image.open(BytesIO(self.jpeg)), self.sea_taps)
            yield traced
        except Refusal as refusal:
            yield str(refusal)


def take_turn(job: Job, number: int) -> float | str | Board:
    """The share that is done; or at the end the traced board, or why there is none."""
    return next(job.turns, 1.0)
