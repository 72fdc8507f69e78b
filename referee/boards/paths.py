"""Walking a board's links."""

from collections.abc import Callable, Iterable, Mapping
from heapq import heappop, heappush

from referee.boards.model import Board

Links = Mapping[str, Iterable[str]]


def steps_from(start: str, links: Links) -> dict[str, int]:
    """Every place that can be reached, nearest first, with the number of steps to it.

    >>> steps_from("a", {"a": ["b"], "b": ["c"], "c": [], "d": ["a"]})
    {'a': 0, 'b': 1, 'c': 2}
    """
    steps, queue = {start: 0}, [start]
    for place in queue:
        for other in links[place]:
            if other not in steps:
                steps[other] = steps[place] + 1
                queue.append(other)
    return steps


def within_reach(board: Board, place: str, borders: int) -> frozenset[str]:
    """A place, and all within so many borders of it, whichever way they lead."""

    def work_out() -> frozenset[str]:
        inner = within_reach(board, place, borders - 1)
        return inner.union(*(board.touching[each] for each in inner))

    return board.memo.get((within_reach, place, borders), work_out) if borders else frozenset([place])


def cheapest_ways(start: str, links: Links, cost: Callable[[str], int]) -> dict[str, tuple[int, list[str]]]:
    """The cost and the way to every place that can be reached, cheapest first. Each costs to enter.

    >>> links = {"a": ["b", "c"], "b": ["d"], "c": ["d"], "d": []}
    >>> cheapest_ways("a", links, lambda place: 3 if place == "b" else 1)["d"]
    (2, ['c', 'd'])
    """
    ways: dict[str, tuple[int, list[str]]] = {}
    queue: list[tuple[int, list[str]]] = [(0, [])]
    reached = {start}
    while queue:
        spent, way = heappop(queue)
        place = way[-1] if way else start
        ways[place] = spent, way
        for other in links[place]:
            # A place costs the same from every side, so the first way to reach it is the cheapest.
            if other not in reached:
                reached.add(other)
                heappush(queue, (spent + cost(other), [*way, other]))
    return ways


def parts(links: Links) -> list[list[str]]:
    """The groups within which every place can reach every other, largest first."""
    back = reversed_links(links)
    found: list[list[str]] = []
    seen: set[str] = set()
    for place in links:
        if place not in seen:
            home = steps_from(place, back)
            found.append([other for other in steps_from(place, links) if other in home])
            seen.update(found[-1])
    return sorted(found, key=len, reverse=True)


def reversed_links(links: Links) -> dict[str, list[str]]:
    back: dict[str, list[str]] = {place: [] for place in links}
    for place, others in links.items():
        for other in others:
            back[other].append(place)
    return back
