"""Work that every viewer of a stored position needs, such as its map, is done for the first of them."""

from collections.abc import Callable, Hashable
from typing import TypeVar

from referee.engine.memo import Memo
from referee.engine.world import World

T = TypeVar("T")
W = TypeVar("W", bound=World)


def settled(world: W) -> W:
    """Promise that this world will not change again. The promise doesn't pass to its copies."""
    if not hasattr(world, "_memo"):
        object.__setattr__(world, "_memo", Memo())
    return world


def shared(work: Callable[..., T], world: World, *arguments: Hashable) -> T:
    """`work(world, *arguments)`, done only once if the world is settled. Nobody may change the result."""
    memo: Memo | None = getattr(world, "_memo", None)
    if memo is None:
        return work(world, *arguments)
    return memo.get((work, arguments), lambda: work(world, *arguments))
