"""Walking a board's links."""

from collections.abc import Iterable, Mapping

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
