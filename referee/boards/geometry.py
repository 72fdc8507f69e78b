"""The little plane geometry that maps and terrain cards need. Shapely is not on every tablet."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, product
from typing import NamedTuple

Point = tuple[float, float]
Line = list[Point]


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @staticmethod
    def around(centre: Point, width: float, height: float) -> "Box":
        x, y = centre
        return Box(x - width / 2, y - height / 2, x + width / 2, y + height / 2)

    @staticmethod
    def holding(points: Iterable[Point]) -> "Box":
        xs, ys = zip(*points, strict=True)
        return Box(min(xs), min(ys), max(xs), max(ys))

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    @property
    def corners(self) -> Line:
        return [
            (self.left, self.top),
            (self.left, self.bottom),
            (self.right, self.bottom),
            (self.right, self.top),
        ]

    def grown(self, across: float, down: float) -> "Box":
        return Box(self.left - across, self.top - down, self.right + across, self.bottom + down)

    def overlap(self, other: "Box") -> float:
        left, top, right, bottom = other
        if left >= self.right or right <= self.left or top >= self.bottom or bottom <= self.top:
            return 0
        across = min(self.right, right) - max(self.left, left)
        return across * (min(self.bottom, bottom) - max(self.top, top))

    def distance(self, point: Point) -> float:
        x, y = point
        return math.hypot(max(self.left - x, 0, x - self.right), max(self.top - y, 0, y - self.bottom))

    def within(self, frame: "Box") -> "Box":
        """The part of this box that is inside a frame."""
        left, top = max(self.left, frame.left), max(self.top, frame.top)
        return Box(left, top, min(self.right, frame.right), min(self.bottom, frame.bottom))

    def reach(self, way: Point) -> float:
        """How far it is from the middle to the edge."""
        return min(self.width / 2 / (abs(way[0]) or 1e-9), self.height / 2 / (abs(way[1]) or 1e-9))

    def kept_in(self, frame: "Box") -> "Box":
        """The same box, slid inside a frame."""
        x = max(frame.left - self.left, 0) + min(frame.right - self.right, 0)
        y = max(frame.top - self.top, 0) + min(frame.bottom - self.bottom, 0)
        return Box(self.left + x, self.top + y, self.right + x, self.bottom + y)


class Crowd:
    """Boxes, filed by where they are, so that those near a place are found quickly."""

    CELL = 96

    def __init__(self, boxes: Iterable[Box] = ()) -> None:
        self._cells: defaultdict[tuple[int, int], list[Box]] = defaultdict(list)
        for box in boxes:
            self.add(box)

    def copy(self) -> "Crowd":
        other = Crowd()
        other._cells.update((key, boxes[:]) for key, boxes in self._cells.items())
        return other

    def _keys(self, box: Box) -> Iterator[tuple[int, int]]:
        left, top, right, bottom = box
        cell = self.CELL
        return product(
            range(int(left // cell), int(right // cell) + 1), range(int(top // cell), int(bottom // cell) + 1)
        )

    def add(self, box: Box) -> None:
        for key in self._keys(box):
            self._cells[key].append(box)

    def remove(self, box: Box) -> None:
        for key in self._keys(box):
            self._cells[key].remove(box)

    def near(self, box: Box) -> set[Box]:
        return {other for key in self._keys(box) for other in self._cells.get(key, ())}

    def hits(self, box: Box) -> bool:
        return any(any(map(box.overlap, self._cells.get(key, ()))) for key in self._keys(box))

    def overlap(self, box: Box) -> float:
        return sum(map(box.overlap, self.near(box)))


def between(a: Point, b: Point, share: float = 0.5) -> Point:
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share


def heading(a: Point, b: Point) -> Point:
    """One step from `a` towards `b`."""
    far = math.dist(a, b)
    return ((b[0] - a[0]) / far, (b[1] - a[1]) / far) if far else (1, 0)


def step(point: Point, way: Point, forward: float, right: float = 0) -> Point:
    return point[0] + way[0] * forward - way[1] * right, point[1] + way[1] * forward + way[0] * right


def length(line: Sequence[Point]) -> float:
    return sum(math.dist(a, b) for a, b in pairwise(line))


def along(line: Sequence[Point], share: float) -> Point:
    """The point that is a share of the way along a line."""
    left = length(line) * share
    for a, b in pairwise(line):
        far = math.dist(a, b)
        if 0 < far >= left:
            return between(a, b, left / far)
        left -= far
    return line[-1]


def bowed(a: Point, b: Point, right: float, pieces: int = 8) -> Line:
    """A curve whose middle lies to the right of the straight line."""
    pull = step(between(a, b), heading(a, b), 0, 2 * right)
    shares = (n / pieces for n in range(pieces + 1))
    return [between(between(a, pull, t), between(pull, b, t), t) for t in shares]


def edges(ring: Sequence[Point]) -> Iterator[tuple[Point, Point]]:
    return pairwise([*ring, *ring[:1]])


def signed_area(ring: Sequence[Point]) -> float:
    """Positive if the ring runs clockwise on the page."""
    return sum(a[0] * b[1] - b[0] * a[1] for a, b in edges(ring)) / 2


def area(ring: Sequence[Point]) -> float:
    return abs(signed_area(ring))


def crossings(ring: Sequence[Point], y: float) -> list[float]:
    """Where a level line cuts a ring, from the left."""
    return sorted(
        ax + (y - ay) / (by - ay) * (bx - ax) for (ax, ay), (bx, by) in edges(ring) if (ay > y) != (by > y)
    )


def inside(point: Point, ring: Sequence[Point]) -> bool:
    return sum(x > point[0] for x in crossings(ring, point[1])) % 2 == 1


def distance_to(point: Point, segments: Iterable[tuple[Point, Point]]) -> float:
    return min((math.dist(point, foot(point, a, b)) for a, b in segments), default=math.inf)


def dashed(line: Sequence[Point], on: float, off: float) -> list[Line]:
    """A line cut into dashes, with one at each end.

    >>> dashed([(0, 0), (10, 0)], 2, 2)
    [[(0.0, 0.0), (2.0, 0.0)], [(4.0, 0.0), (6.0, 0.0)], [(8.0, 0.0), (10.0, 0.0)]]
    """
    whole = max(length(line), on)
    gaps = max(1, min(round((whole - on) / (on + off)), 60))
    starts = ((whole - on) * n / gaps for n in range(gaps + 1))
    return [[along(line, start / whole), along(line, (start + on) / whole)] for start in starts]


def thinned(line: Sequence[Point], apart: float) -> Line:
    """A line with fewer corners."""
    kept = list(line[:1])
    for point in line:
        if math.dist(point, kept[-1]) >= apart:
            kept.append(point)
    return kept


def inset(ring: Sequence[Point], depth: float) -> Line:
    """A ring drawn a little inside another. It is empty where there is no room."""
    sides = list(edges(ring))
    inward = math.copysign(depth, sum(a[0] * b[1] - b[0] * a[1] for a, b in sides))
    points = (step(between(a, b, share), heading(a, b), 0, inward) for a, b in sides for share in (0.1, 0.9))
    reaches = [(Box.holding(side).grown(depth, depth), side) for side in sides]

    def is_clear(x: float, y: float) -> bool:
        near = [side for (left, top, right, foot), side in reaches if left < x < right and top < y < foot]
        return distance_to((x, y), near) > depth * 0.9

    kept = [point for point in points if is_clear(*point) and inside(point, ring)]
    return kept if len(kept) > 2 else []


def chained(segments: Iterable[tuple[Point, Point]]) -> list[Line]:
    """Loose segments joined end to end into as few lines as is easy."""
    onward: defaultdict[Point, list[Point]] = defaultdict(list)
    for a, b in segments:
        onward[a].append(b)
        onward[b].append(a)
    lines = []
    for start in sorted(onward, key=lambda point: len(onward[point]) % 2 == 0):
        while onward[start]:
            line = [start]
            while onward[line[-1]]:
                line.append(onward[line[-1]].pop())
                onward[line[-1]].remove(line[-2])
            lines.append(line)
    return lines


def curve(points: Sequence[Point]) -> Iterator[tuple[Point, Point, Point, Point]]:
    """The Bézier segments of a smooth line through every point (a Catmull-Rom spline)."""
    padded = [points[0], *points, points[-1]]
    for before, a, b, after in zip(padded, padded[1:], padded[2:], padded[3:], strict=False):
        # Handles in proportion to this segment alone, so that a short one between long ones can't loop.
        span = math.dist(a, b) / 3
        out, back = span / (math.dist(before, b) or 1), span / (math.dist(a, after) or 1)
        first = (a[0] + (b[0] - before[0]) * out, a[1] + (b[1] - before[1]) * out)
        second = (b[0] - (after[0] - a[0]) * back, b[1] - (after[1] - a[1]) * back)
        yield a, first, second, b


def traced(points: Sequence[Point], apart: float = 2.0) -> list[Point]:
    """Points about so far `apart` along `curve`."""
    line = [points[0]]
    for a, b, c, d in curve(points):
        parts = max(1, math.ceil(math.dist(a, d) / apart))
        for part in range(1, parts + 1):
            t = part / parts
            p, q, r, s = (1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3
            line.append(
                (p * a[0] + q * b[0] + r * c[0] + s * d[0], p * a[1] + q * b[1] + r * c[1] + s * d[1])
            )
    return line


def middle_of(line: Sequence[Point]) -> Point:
    return sum(x for x, _ in line) / len(line), sum(y for _, y in line) / len(line)


def angle_of(a: Point, b: Point) -> float:
    """Degrees clockwise from east, from 0 up to 180: a line has no front or back."""
    return math.degrees(math.atan2(b[1] - a[1], b[0] - a[0])) % 180


def offset(origin: Point, angle: float, forward: float, across: float = 0.0) -> Point:
    c, s = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    return origin[0] + forward * c - across * s, origin[1] + forward * s + across * c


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
    """The nearest point of a line, and the line's angle there."""
    a, b = min(pairwise(line), key=lambda ends: math.dist(point, foot(point, *ends)))
    return foot(point, a, b), angle_of(a, b)


def gap_to(point: Point, line: Sequence[Point]) -> float:
    return distance_to(point, pairwise(line))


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


def intersections(line: Sequence[Point], other: Sequence[Point]) -> list[tuple[Point, float, float]]:
    """Each place where two lines cross, with the angle of each there."""
    found: list[tuple[Point, float, float]] = []
    stretches = list(pairwise(other))
    longest = max(math.dist(c, d) for c, d in stretches)
    for a, b in pairwise(line):
        reach = math.dist(a, b) + longest
        for c, d in [stretch for stretch in stretches if math.dist(a, stretch[0]) <= reach]:
            if (at := meeting(a, b, c, d)) and not (found and math.dist(found[-1][0], at) < 0.1):
                found.append((at, angle_of(a, b), angle_of(c, d)))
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
