"""Work that every viewer of a saved position needs, such as its map, is done for the first of them."""

import weakref
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from referee.engine.world import World

T = TypeVar("T")
W = TypeVar("W", bound=World)

_done: dict[int, dict[Hashable, Any]] = {}


def settled(world: W) -> W:
    """Promise that this world will not change again."""
    if id(world) not in _done:
        _done[id(world)] = {}
        weakref.finalize(world, _done.pop, id(world), None)
    return world


def shared(work: Callable[..., T], world: World, *arguments: Hashable) -> T:
    """`work(world, *arguments)`, whose result nobody may change, and which must not hold the world."""
    done, key = _done.get(id(world), {}), (work, arguments)
    if key not in done:
        done[key] = work(world, *arguments)
    result: T = done[key]
    return result
