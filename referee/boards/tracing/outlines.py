"""From labelled pixels to outlines. Neighbours get the very same corners along the border that they share."""

import math
from collections import defaultdict
from itertools import compress, count, pairwise, product
from operator import ne

from referee.boards.geometry import Line, Point, between, inside, signed_area, simplified
from referee.boards.model import Board
from referee.boards.tracing.regions import SEA, Raster

_Arc = tuple[int, ...]
"""Pixels' corners, from one place where borders meet to the next. They are numbered as pixels are."""


def with_outlines(
    board: Board,
    raster: Raster,
    labels: list[int],
    *,
    smoothing: int,
    tolerance: float,
    most_corners: int,
    least_area: float,
) -> Board:
    """The board with an outline round each territory's pixels.

    Outlines stray by `tolerance` pixels at most, or by as much more as keeps them to `most_corners` in all.
    An island or a hole of less than `least_area` pixels is left out, unless it is a whole territory.
    """
    sides, meetings = _sides(raster, labels)
    stride = raster.width + 1
    rings = {label: _worth_keeping(_rings(own, stride), stride, least_area) for label, own in sides.items()}
    arcs = {label: [_arcs(ring, meetings) for ring in own] for label, own in rings.items()}
    courses = {min(arc, arc[::-1]): Line() for own in arcs.values() for ring in own for arc in ring}
    for arc in courses:
        courses[arc] = _course(arc, stride, smoothing)
    for _ in range(8):
        courses_drawn = {arc: _simple(course, tolerance) for arc, course in courses.items()}
        if 2 * sum(map(len, courses_drawn.values())) <= most_corners:
            break
        tolerance *= 1.35
    digits = max(1, 1 - math.floor(math.log10(min(raster.across, raster.down) * 1.5)))

    def drawn(ring: list[_Arc]) -> Line:
        points: Line = []
        for arc in ring:
            points += (courses_drawn.get(arc) or courses_drawn[arc[::-1]][::-1])[:-1]
        return [(round(x * raster.across, digits), round(y * raster.down, digits)) for x, y in points]

    territories = [
        land.model_copy(update={"outline": _with_holes([drawn(ring) for ring in arcs.get(label, [])])})
        for label, land in enumerate(board.territories, 1)
    ]
    return board.changed(territories=territories)


def _sides(raster: Raster, labels: list[int]) -> tuple[dict[int, dict[int, list[int]]], set[int]]:
    """For each label, the steps from corner to corner that go clockwise round it; and where borders meet."""
    width, stride = raster.width, raster.width + 1
    sides: defaultdict[int, defaultdict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    borders_at: defaultdict[int, int] = defaultdict(int)

    def part(start: int, end: int, right: int, left: int) -> None:
        sides[right][start].append(end)
        sides[left][end].append(start)
        borders_at[start] += 1
        borders_at[end] += 1

    above = outside = [SEA] * width
    for y in range(raster.height + 1):
        row = labels[y * width : (y + 1) * width] or outside
        for x in compress(count(), map(ne, above, row)):
            part(y * stride + x, y * stride + x + 1, row[x], above[x])
        west, east = [SEA, *row], [*row, SEA]
        for x in compress(count(), map(ne, west, east)):
            part(y * stride + x, (y + 1) * stride + x, west[x], east[x])
        above = row
    sides.pop(SEA, None)
    meetings = {corner for corner, borders in borders_at.items() if borders > 2}
    page_corners = {0, width, raster.height * stride, raster.height * stride + width}
    return dict(sides), meetings | page_corners


def _rings(onward: dict[int, list[int]], stride: int) -> list[list[int]]:
    right_of = {1: stride, stride: -1, -1: -stride, -stride: 1}
    rings = []
    for start in list(onward):
        while onward[start]:
            ring, here = [start], onward[start].pop()
            while here != start:
                ways = onward[here]
                # Where two pixels touch only at a corner, turning right keeps to the same one.
                way = ways.index(here + right_of[here - ring[-1]]) if len(ways) > 1 else 0
                ring.append(here)
                here = ways.pop(way)
            rings.append(ring)
    return rings


def _points(corners: list[int] | _Arc, stride: int) -> Line:
    return [(corner % stride, corner // stride) for corner in corners]


def _worth_keeping(rings: list[list[int]], stride: int, least_area: float) -> list[list[int]]:
    areas = [signed_area(_points(ring, stride)) for ring in rings]
    largest = max(areas)
    return [
        ring for ring, area in zip(rings, areas, strict=True) if abs(area) >= least_area or area == largest
    ]


def _arcs(ring: list[int], meetings: set[int]) -> list[_Arc]:
    cuts = [n for n, corner in enumerate(ring) if corner in meetings] or [ring.index(min(ring))]
    twice = ring * 2
    return [tuple(twice[start : end + 1]) for start, end in pairwise([*cuts, cuts[0] + len(ring)])]


def _course(arc: _Arc, stride: int, smoothing: int) -> Line:
    """Through the middle of each step, which takes the stairs out of a slope."""
    corners = _points(arc, stride)
    points = corners
    for _ in range(1 + smoothing):
        points = [corners[0], *map(between, points, points[1:]), corners[-1]]
    return points


def _simple(course: Line, tolerance: float) -> Line:
    """A short border or a small island keeps some of its shape, so that no outline falls flat."""
    tolerance = min(tolerance, max(0.2, len(course) / 24))
    return simplified(course, tolerance)


def _with_holes(rings: list[Line]) -> list[Line]:
    """Islands, largest first. Each hole is joined to the island round it by a cut of no width."""
    rings = sorted((ring for ring in rings if len(ring) > 2), key=signed_area, reverse=True)
    islands = [ring for ring in rings if signed_area(ring) > 0]
    for hole in (ring for ring in rings if signed_area(ring) < 0):
        on_its_shore = between(hole[0], hole[1])
        if island := next((ring for ring in reversed(islands) if inside(on_its_shore, ring)), None):
            outer, inner = _nearest(island, hole)
            island[outer:outer] = [island[outer], *hole[inner:], *hole[: inner + 1]]
    return islands


def _nearest(first: Line, second: list[Point]) -> tuple[int, int]:
    pairs = product(range(len(first)), range(0, len(second), len(second) // 24 + 1))
    return min(pairs, key=lambda pair: math.dist(first[pair[0]], second[pair[1]]))
