"""Turns groups of honeycomb cells into outlines that look drawn by hand and still fit together exactly."""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import TypeVar

from referee.engine.dice import RandomSource

Cell = tuple[int, int]
"""Column and row. Each row is shifted half a cell to the right of the one above."""
Point = tuple[float, float]
_Corner = tuple[int, int]
"""A cell's corner, in half widths across and half sides down, so that it is exact."""
T = TypeVar("T")

_AROUND = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))
_CORNERS = ((1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1), (0, -2))
"""The side that faces neighbour n runs from corner n to corner n + 1."""
_HALF_WIDTH = math.sqrt(3) / 2
_MARGIN = 45
_STRETCHED = 1.25


def neighbours(cell: Cell) -> list[Cell]:
    """Clockwise."""
    return [(cell[0] + across, cell[1] + down) for across, down in _AROUND]


def centre(cell: Cell) -> Point:
    """In units of a cell's side."""
    return (2 * cell[0] + cell[1]) * _HALF_WIDTH, 1.5 * cell[1]


def outlines(
    regions: list[list[Cell]], width: float, height: float, rng: RandomSource
) -> tuple[list[list[Point]], float]:
    """Each region's ring, fitted to a page, and the length of the shortest side that two of them share."""
    rings = [_trace(cells) for cells in regions]
    at = _loosen(rings, rng)
    sides: dict[tuple[_Corner, _Corner], list[Point]] = {}
    shared = []
    for ring in rings:
        for a, b in _sides_of(ring):
            if (b, a) in sides:
                sides[a, b] = sides[b, a][::-1]
                shared.append((a, b))
            else:
                sides[a, b] = _roughen(at[a], at[b], rng)
    sides = dict(zip(sides, _fit(_bend(list(sides.values()), rng), width, height), strict=True))
    drawn = [[p for side in _sides_of(ring) for p in sides[side][:-1]] for ring in rings]
    # A side in the middle of a longer border may be as short as it likes.
    meeting = _meetings(rings)
    whole = [sides[a, b] for a, b in shared if len(meeting[a]) == len(meeting[b]) == 3]
    return drawn, min((math.dist(side[0], side[-1]) for side in whole), default=math.inf)


def _sides_of(ring: list[T]) -> Iterator[tuple[T, T]]:
    return pairwise([*ring, ring[0]])


def _trace(cells: list[Cell]) -> list[_Corner]:
    onward = {}
    for column, row in cells:
        corners = [(2 * column + row + x, 3 * row + y) for x, y in _CORNERS]
        for side, near in enumerate(neighbours((column, row))):
            if near not in cells:
                onward[corners[side]] = corners[(side + 1) % 6]
    ring = [next(iter(onward))]
    while onward[ring[-1]] != ring[0]:
        ring.append(onward[ring[-1]])
    return ring


def _meetings(rings: list[list[_Corner]]) -> dict[_Corner, list[_Corner]]:
    """The corners to which each is joined: two along a border, and three where borders meet."""
    joined: dict[_Corner, list[_Corner]] = {}
    for ring in rings:
        for a, b in _sides_of(ring):
            if b not in joined.setdefault(a, []):
                joined[a].append(b)
                joined.setdefault(b, []).append(a)
    return joined


def _loosen(rings: list[list[_Corner]], rng: RandomSource) -> dict[_Corner, Point]:
    """Pull the honeycomb's zigzags straight, and nudge every corner."""
    at, meetings = {}, _meetings(rings)
    for corner, joined in meetings.items():
        pull = 0.5 if len(joined) == 2 else 0
        x, y = (corner[i] + pull * (sum(j[i] for j in joined) / len(joined) - corner[i]) for i in (0, 1))
        at[corner] = x * _HALF_WIDTH + rng.uniform(-0.17, 0.17), y / 2 + rng.uniform(-0.17, 0.17)
    # A border of one side is stretched, so that nobody takes it for a corner.
    short = [(a, b) for a, joined in meetings.items() for b in joined if len(joined) == len(meetings[b]) == 3]
    for a, b in short:
        (ax, ay), (bx, by) = at[a], at[b]
        more = max(0, _STRETCHED / math.dist(at[a], at[b]) - 1) / 2
        at[a], at[b] = (
            (ax + more * (ax - bx), ay + more * (ay - by)),
            (bx + more * (bx - ax), by + more * (by - ay)),
        )
    return at


def _roughen(start: Point, end: Point, rng: RandomSource) -> list[Point]:
    points = [start, end]
    for _ in range(2):
        finer = [start]
        for (ax, ay), (bx, by) in pairwise(points):
            aside = rng.uniform(-0.19, 0.19)
            finer += [((ax + bx) / 2 + aside * (ay - by), (ay + by) / 2 + aside * (bx - ax)), (bx, by)]
        points = finer
    return points


def _bend(lines: list[list[Point]], rng: RandomSource) -> list[list[Point]]:
    """Ripple the page one way and then the other. Sliding rows, or columns, can't make lines cross."""
    for depth, rate in ((0.6, 0.28), (0.16, 0.95)):
        across, down = rng.uniform(0, math.tau), rng.uniform(0, math.tau)
        lines = [[(x + depth * math.sin(rate * y + across), y) for x, y in line] for line in lines]
        lines = [[(x, y + depth * math.sin(rate * x + down)) for x, y in line] for line in lines]
    return lines


def _fit(lines: list[list[Point]], width: float, height: float) -> list[list[Point]]:
    xs, ys = zip(*(point for line in lines for point in line), strict=True)
    left, top = min(xs), min(ys)
    across, down = (width - 2 * _MARGIN) / (max(xs) - left), (height - 2 * _MARGIN) / (max(ys) - top)
    return [
        [(round(_MARGIN + (x - left) * across, 1), round(_MARGIN + (y - top) * down, 1)) for x, y in line]
        for line in lines
    ]


def pole(ring: list[Point]) -> tuple[Point, float]:
    """A point deep inside a ring, and its distance from the nearest of the ring's points."""
    coarse = ring[::2]

    def room(point: Point) -> float:
        return min(math.dist(point, edge) for edge in coarse)

    # The middles of level chords are inside whatever the shape, and one of them is near the best place.
    top, bottom = min(y for _, y in ring), max(y for _, y in ring)
    middles = []
    for level in range(1, 10):
        y = top + (bottom - top) * level / 10
        cuts = sorted(
            ax + (y - ay) * (bx - ax) / (by - ay)
            for (ax, ay), (bx, by) in _sides_of(ring)
            if (ay > y) != (by > y)
        )
        middles += [((a + b) / 2, y) for a, b in zip(cuts[::2], cuts[1::2], strict=True)]
    best = max(middles, key=room)
    for share in (0.4, 0.3, 0.2, 0.1):
        step = share * room(best)
        best = max(
            ((best[0] + x * step, best[1] + y * step) for x in (0, -1, 1) for y in (0, -1, 1)), key=room
        )
    best = round(best[0]), round(best[1])
    return best, min(math.dist(best, edge) for edge in ring)
