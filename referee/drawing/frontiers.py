"""A board's coasts, its borders, and the lanes and links between places that don't touch."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise, product

from referee.boards.geometry import (
    Box,
    Crowd,
    Line,
    Point,
    along,
    area,
    between,
    bowed,
    chained,
    crossings,
    distance_to,
    edges,
    heading,
    inside,
    length,
    step,
)
from referee.boards.model import Board
from referee.drawing.layout import Layout, Site, layout, per_board
from referee.engine.scene import border_id


@dataclass(frozen=True, slots=True)
class Frontier:
    """What joins two places: the edge that they share, or else a line from the first to the second."""

    ends: tuple[str, str]
    lines: list[Line]
    shared: bool
    wrapped: bool = False
    """Whether it leaves by one side of the board and comes in by the other, as two lines."""

    def point(self, share: float = 0.5) -> Point:
        return along(max(self.lines, key=length), share)

    def route(self, origin: str) -> list[Line]:
        """A lane or link, as it is travelled from one of its ends."""
        return self.lines if origin == self.ends[0] else [line[::-1] for line in self.lines[::-1]]

    def distance(self, point: Point) -> float:
        return min(distance_to(point, pairwise(line)) for line in self.lines)


@dataclass(frozen=True, slots=True)
class Frontiers:
    coasts: list[Line]
    joins: dict[str, Frontier]
    """By border id, for every link."""
    walls: list[Line]
    """Edges shared by territories that are not linked."""
    land: dict[tuple[int, int], str]
    cell: float
    """The grain at which land is told from sea."""

    def under(self, point: Point) -> str | None:
        """Roughly which territory's outline holds a point."""
        return self.land.get((int(point[0] // self.cell), int(point[1] // self.cell)))


@per_board
def frontiers(board: Board) -> Frontiers:
    plan = layout(board)
    sides: defaultdict[tuple[Point, Point], list[str]] = defaultdict(list)
    for site in plan.sites.values():
        for ring in site.rings:
            for p, q in edges(ring):
                if p != q:
                    sides[min(p, q), max(p, q)].append(site.id)
    shared: defaultdict[str, list[tuple[Point, Point]]] = defaultdict(list)
    for edge, owners in sides.items():
        # An outline runs both ways along the cut that joins it to a hole.
        if len(owners) == 2 and owners[0] != owners[1]:
            shared[border_id(*owners)].append(edge)
    coasts = chained(edge for edge, owners in sides.items() if len(owners) == 1)
    cell = max(6, plan.frame.width / 240, plan.frame.height / 240)
    found = Frontiers(coasts, {}, [], _land(plan, cell), cell)
    points = Crowd(
        Box.around(s.centre, 2 * s.radius, 2 * s.radius) for s in plan.sites.values() if s.is_point
    )
    for a, b in board.borders:
        key, first, second = border_id(a, b), plan.sites[a], plan.sites[b]
        if key in shared:
            found.joins[key] = Frontier((a, b), chained(shared.pop(key)), shared=True)
        elif board.wraps and abs(first.centre[0] - second.centre[0]) > plan.frame.width / 2:
            found.joins[key] = Frontier((a, b), _round_the_back(first, second, plan), False, wrapped=True)
        elif not first.rings and not second.rings:
            found.joins[key] = Frontier((a, b), [_link(first, second, points)], shared=False)
        elif not board.is_lane(a, b) and (touch := _touching(first, second)):
            found.joins[key] = Frontier((a, b), [touch], shared=True)
        else:
            found.joins[key] = Frontier((a, b), [_lane(first, second, found)], shared=False)
    found.walls.extend(line for segments in shared.values() for line in chained(segments))
    return found


@dataclass(frozen=True, slots=True)
class Ford:
    """A place at which to cross a frontier, the way across it, and how poor a place it is."""

    point: Point
    way: Point
    cost: float


def fords(board: Board, origin: str, target: str) -> list[Ford]:
    """Where arrows and pieces can cross from one place to another, the best first."""
    known = _fords(board)
    if (origin, target) not in known:
        known[origin, target] = sorted(_survey(board, origin, target), key=lambda ford: ford.cost)
    return known[origin, target]


@per_board
def _fords(board: Board) -> dict[tuple[str, str], list[Ford]]:
    return {}


def _survey(board: Board, origin: str, target: str) -> Iterator[Ford]:
    found, sites = frontiers(board), layout(board).sites
    a, b = sites[origin].centre, sites[target].centre
    join = found.joins.get(border_id(origin, target))
    if join is None or not join.shared:
        route = join.route(origin)[0] if join else [a, b]
        for share in (0.5, 0.35, 0.65):
            way = heading(along(route, share - 0.3), along(route, share + 0.3))
            yield Ford(along(route, share), way, abs(share - 0.5) * 260)
        return

    def strays(point: Point, way: Point) -> int:
        ends = [(-26, origin), (-12, origin), (12, target), (26, target)]
        return sum(found.under(step(point, way, far)) != place for far, place in ends)

    direct = heading(a, b)
    for share in (0.5, 0.36, 0.64, 0.22, 0.78, 0.1, 0.9):
        point = join.point(share)
        x, y = heading(join.point(max(share - 0.2, 0)), join.point(min(share + 0.2, 1)))
        square = min([(-y, x), (y, -x)], key=lambda way: (strays(point, way), math.dist(way, direct)))
        way = min([heading((0, 0), between(square, direct)), square], key=lambda way: strays(point, way))
        yield Ford(point, way, abs(share - 0.5) * 200 + 110 * strays(point, way))


def _land(plan: Layout, cell: float) -> dict[tuple[int, int], str]:
    land = {}
    for site in plan.sites.values():
        for ring in site.rings:
            box = Box.holding(ring)
            for row in range(int(box.top // cell), int(box.bottom // cell) + 1):
                cuts = [round(x / cell) for x in crossings(ring, (row + 0.5) * cell)]
                for start, end in zip(cuts[::2], cuts[1::2], strict=True):
                    land.update({(column, row): site.id for column in range(start, end)})
    return land


def _shore(site: Site, towards: Point, count: int) -> Line:
    """Some points of a site's larger islands that are handy for somewhere else."""
    largest = max(map(area, site.rings), default=0)
    points = [p for ring in site.rings if area(ring) >= largest / 4 for p in ring[:: len(ring) // 60 + 1]]
    points.sort(key=lambda point: math.dist(point, towards) + 0.3 * math.dist(point, site.centre))
    return points[:count] or [site.centre]


def _touching(first: Site, second: Site) -> Line:
    """The stretch along which two outlines meet, though they share no corners."""
    close = []
    for one, other in [(first, second), (second, first)]:
        sides = [edge for ring in other.rings for edge in edges(ring)]
        close += [point for point in _shore(one, other.centre, 12) if distance_to(point, sides) < 3]
    return list(max(product(close, close), key=lambda pair: math.dist(*pair))) if close else []


def _lane(first: Site, second: Site, found: Frontiers) -> Line:
    """A short crossing from shore to shore that keeps off the land."""

    names = [
        Box.around((site.centre[0], site.centre[1] - 8), site.name_extent[0] + 30, site.name_extent[1] + 50)
        for site in (first, second)
    ]

    def detour(ends: tuple[Point, Point]) -> float:
        inland = math.dist(ends[0], first.centre) + math.dist(ends[1], second.centre)
        # Ships stand on the middle of a lane, and should not hide a name.
        hiding = sum(not name.distance(between(*ends)) for name in names)
        return math.dist(*ends) + 0.45 * inland + 30 * hiding

    def cost(line: Line) -> float:
        aground = [found.under(point) for point in line[1:-1]]
        # Landing next to a third country would leave it unclear which of the two is meant.
        beside = {
            found.under(point) for end in (line[0], line[-1]) for point in Box.around(end, 14, 14).corners
        }
        strangers = sum(at not in (None, first.id, second.id) for at in [*aground, *beside])
        return detour((line[0], line[-1])) + 8 * sum(map(bool, aground)) + 32 * strangers

    pairs = sorted(product(_shore(first, second.centre, 24), _shore(second, first.centre, 24)), key=detour)
    routes = (
        bowed(a, b, math.dist(a, b) * bow, 12) for a, b in pairs[:24] for bow in (0.08, -0.08, 0.2, -0.2)
    )
    line = min(routes, key=cost)
    return [_ashore(line[0], first), *line[1:-1], _ashore(line[-1], second)]


def _ashore(point: Point, site: Site) -> Point:
    """A lane's end comes a little way inland, so that the narrowest strait still shows its lane."""
    inland = step(point, heading(point, site.centre), 5)
    return inland if any(inside(inland, ring) for ring in site.rings) else point


def _link(first: Site, second: Site, points: Crowd) -> Line:
    """A straight line between two points, bowed if it would seem to call at a third."""
    a, b = first.centre, second.centre
    span, way = math.dist(a, b), heading(a, b)
    others = []
    for box in points.near(Box.holding([a, b]).grown(30, 30)) if span < 900 else ():
        dx, dy = box.centre[0] - a[0], box.centre[1] - a[1]
        share = (dx * way[0] + dy * way[1]) / span
        if 0.02 < share < 0.98:
            others.append((4 * share * (1 - share), dy * way[0] - dx * way[1], box.width / 2 + 4))

    def grazes(bow: float) -> int:
        return sum(abs(right - bow * swell) < reach for swell, right, reach in others)

    bow = min((0, 16, -16, 32, -32, 48, -48), key=grazes)
    return bowed(a, b, bow, 12) if bow else [a, b]


def _round_the_back(first: Site, second: Site, plan: Layout) -> list[Line]:
    near, far = (0.0, plan.frame.right) if first.centre[0] < second.centre[0] else (plan.frame.right, 0.0)
    y = between(first.centre, second.centre)[1]
    start, end = _shore(first, (near, y), 1)[0], _shore(second, (far, y), 1)[0]
    y = max(between(start, end)[1] - 36, 30)
    return [[start, (near, y)], [(far, y), end]]
