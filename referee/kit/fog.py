"""Hidden movement: what a game says if even the course of its turns is secret."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic

from referee.engine.forms import View
from referee.engine.step import W


@dataclass(frozen=True, slots=True)
class Fog(Generic[W]):
    """With this, nothing that a player or the room is sent counts or names the journal's entries.

    Only the GM can undo. A step may ask a player for something only once in a turn, or in a parked battle.
    A line said `until_end` is the umpire's to read meanwhile. See also `World.audience`.
    """

    view: Callable[[W, str], View]
    """(world, seat) -> what that side believes, or for "" the truth. For the umpire and the replay."""
    umpire_plays: Callable[[W], bool] = lambda world: False
    """If so the console stays public, and each look at a secret is announced."""
