"""Plane geometry in inches, measured from the table's north-west corner."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import atan2, ceil, cos, degrees, dist, radians, sin

Point = tuple[float, float]


def curve(points: Sequence[Point]) -> Iterator[tuple[Point, Point, Point, Point]]:
    """The Bézier segments of a smooth line through every point (a Catmull-Rom spline)."""
    padded = [points[0], *points, points[-1]]
    for before, a, b, after in zip(padded, padded[1:], padded[2:], padded[3:], strict=False):
        # Handles in proportion to this segment alone, so that a short one between long ones can't loop.
        span = dist(a, b) / 3
        out, back = span / (dist(before, b) or 1), span / (dist(a, after) or 1)
        first = (a[0] + (b[0] - before[0]) * out, a[1] + (b[1] - before[1]) * out)
        second = (b[0] - (after[0] - a[0]) * back, b[1] - (after[1] - a[1]) * back)
        yield a, first, second, b


def traced(points: Sequence[Point], step: float = 2.0) -> list[Point]:
    """Points about `step` apart along `curve`."""
    line = [points[0]]
    for a, b, c, d in curve(points):
        parts = max(1, ceil(dist(a, d) / step))
        for part in range(1, parts + 1):
            t = part / parts
            p, q, r, s = (1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3
            line.append(
                (p * a[0] + q * b[0] + r * c[0] + s * d[0], p * a[1] + q * b[1] + r * c[1] + s * d[1])
            )
    return line


def length_of(line: Sequence[Point]) -> float:
    return sum(dist(a, b) for a, b in pairwise(line))


def middle_of(line: Sequence[Point]) -> Point:
    return sum(x for x, _ in line) / len(line), sum(y for _, y in line) / len(line)


def heading(a: Point, b: Point) -> float:
    """Degrees clockwise from east, from 0 up to 180: a line has no front or back."""
    return degrees(atan2(b[1] - a[1], b[0] - a[0])) % 180


def offset(origin: Point, angle: float, along: float, across: float = 0.0) -> Point:
    c, s = cos(radians(angle)), sin(radians(angle))
    return origin[0] + along * c - across * s, origin[1] + along * s + across * c


def foot(point: Point, a: Point, b: Point) -> Point:
    """The point of a segment that is nearest to `point`.

    >>> foot((1, 5), (0, 0), (4, 0)), foot((9, 5), (0, 0), (4, 0))
    ((1.0, 0.0), (4.0, 0.0))
    """
    dx, dy = b[0] - a[0], b[1] - a[1]
    t = ((point[0] - a[0]) * dx + (point[1] - a[1]) * dy) / (dx * dx + dy * dy or 1)
    t = 0.0 if t < 0 else 1.0 if t > 1 else t
    return a[0] + t * dx, a[1] + t * dy


def nearest(point: Point, line: Sequence[Point]) -> tuple[Point, float]:
    """The nearest point of a line, and the line's heading there."""
    a, b = min(pairwise(line), key=lambda ends: dist(point, foot(point, *ends)))
    return foot(point, a, b), heading(a, b)


def gap_to(point: Point, line: Sequence[Point]) -> float:
    return min(dist(point, foot(point, a, b)) for a, b in pairwise(line))


def meeting(a: Point, b: Point, c: Point, d: Point) -> Point | None:
    """Where two segments cross, if they do."""
    rx, ry, sx, sy = b[0] - a[0], b[1] - a[1], d[0] - c[0], d[1] - c[1]
    if not (turn := rx * sy - ry * sx):
        return None
    t = ((c[0] - a[0]) * sy - (c[1] - a[1]) * sx) / turn
    u = ((c[0] - a[0]) * ry - (c[1] - a[1]) * rx) / turn
    return (a[0] + t * rx, a[1] + t * ry) if 0 <= t <= 1 and 0 <= u <= 1 else None


def gap_between(a: Point, b: Point, c: Point, d: Point) -> float:
    if meeting(a, b, c, d):
        return 0.0
    return min(gap_to(a, (c, d)), gap_to(b, (c, d)), gap_to(c, (a, b)), gap_to(d, (a, b)))


def crossings(line: Sequence[Point], other: Sequence[Point]) -> list[tuple[Point, float, float]]:
    """Each place where two lines cross, with the heading of each there."""
    found: list[tuple[Point, float, float]] = []
    stretches = list(pairwise(other))
    longest = max(dist(c, d) for c, d in stretches)
    for a, b in pairwise(line):
        reach = dist(a, b) + longest
        for c, d in [stretch for stretch in stretches if dist(a, stretch[0]) <= reach]:
            if (at := meeting(a, b, c, d)) and not (found and dist(found[-1][0], at) < 0.1):
                found.append((at, heading(a, b), heading(c, d)))
    return found


def simplified(line: Sequence[Point], slack: float) -> list[Point]:
    """The fewest points that stay within `slack` of a line (Ramer-Douglas-Peucker).

    >>> simplified([(0, 0), (1, 0.1), (2, 0), (2, 3)], 0.5)
    [(0, 0), (2, 0), (2, 3)]
    """
    kept, spans = {0, len(line) - 1}, [(0, len(line) - 1)]
    while spans:
        first, last = spans.pop()
        gaps = [(gap_to(line[i], (line[first], line[last])), i) for i in range(first + 1, last)]
        if gaps and (worst := max(gaps))[0] > slack:
            kept.add(worst[1])
            spans += [(first, worst[1]), (worst[1], last)]
    return [line[i] for i in sorted(kept)]


def rounded(point: Point) -> Point:
    return round(point[0], 1), round(point[1], 1)
