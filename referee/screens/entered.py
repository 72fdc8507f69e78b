"""What the dice keypad sends to the table."""

from typing import Literal

from pydantic import Field

from referee.engine.asks import Roll
from referee.engine.dice import Die
from referee.engine.world import Model


class Entered(Model):
    """The answer to any roll or draw."""

    by: Literal["app", "table", "result"]
    faces: list[int] = []
    """Every pool's faces, in order."""
    run: str = Field(default="", max_length=10_000)
    """Further faces, as typed on a keyboard."""
    ordinary: bool = False
    """Ordinary dice stood in for custom ones."""
    picks: list[str] = []
    """The cards drawn, or a choice for each question about the result."""
    rest: bool = False
    """The app also makes this seat's other rolls and draws in the same step."""


def dice_of(roll: Roll) -> list[Die]:
    return [pool.die for pool in roll.pools for _ in range(pool.count)]
