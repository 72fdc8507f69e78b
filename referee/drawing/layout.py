"""Where each place's name and pieces go. It is worked out once for a board.

Maps are drawn in units of their own, in which a token is always `TOKEN` high, and are then scaled to the
board's coordinates. So a board of any size or scale is drawn by the same figures.
"""

import math
import threading
import zlib
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, wraps
from statistics import median
from typing import TypeVar

from referee.boards.geometry import Box, Crowd, Line, Point, area, inset, inside
from referee.boards.model import Board
from referee.drawing.svg import ems, shortened, trace

TOKEN = 30
NAME = 19
BAND = 13
LEADING = 0.98
EMBLEM = 1.05
"""The room, in ems, that a capital's castle or the Arctic's snowflake takes beside a name."""
_WIDEST = 6_000

T = TypeVar("T")


def per_board(work: Callable[[Board], T]) -> Callable[[Board], T]:
    """Have each board keep this function's result."""
    lock = threading.Lock()

    @wraps(work)
    def remembered(board: Board) -> T:
        with lock:
            return board.memo.get(work, lambda: work(board))

    return remembered


@dataclass
class Site:
    """A territory or an ocean, as it is drawn."""

    id: str
    key: str
    """Its outline's id in the SVG."""
    centre: Point
    rings: list[Line]
    lines: list[str]
    size: float
    """The size of its name."""
    emblem: bool = False
    ocean: bool = False
    scale: float = 1
    """Less than 1 where the board is crowded."""
    room: Box = field(default=Box(0, 0, 0, 0))
    """The space that is its alone, for its tokens and, unless it has a `label`, its name."""
    label: Box | None = None
    """Where the name of a bare centre point goes."""

    @property
    def is_point(self) -> bool:
        return not self.rings and not self.ocean

    @property
    def radius(self) -> float:
        return 19 * self.scale

    @property
    def name_extent(self) -> Point:
        width = max(map(ems, self.lines)) + EMBLEM * self.emblem
        return width * self.size, len(self.lines) * self.size * LEADING

    def holds(self, point: Point) -> bool:
        boxed = zip(self._ring_boxes, self.rings, strict=True)
        return any(inside(point, ring) for box, ring in boxed if not box.distance(point))

    @cached_property
    def _ring_boxes(self) -> list[Box]:
        return [Box.holding(ring) for ring in self.rings]

    @cached_property
    def outline(self) -> str:
        return "".join(trace(ring, closed=True) for ring in self.rings)

    @cached_property
    def within_bands(self) -> str:
        """Its outline, drawn in far enough to clear the bands along its borders."""
        return "".join(trace(inset(ring, BAND / 2 + 4) or ring, closed=True) for ring in self.rings)

    @cached_property
    def extent(self) -> Box:
        corners = self.room.corners + (self.label.corners if self.label else [])
        return Box.holding(corners + [point for ring in self.rings for point in ring])


@dataclass(frozen=True, slots=True)
class Layout:
    key: str
    """Starts each id in the SVG, so that maps of different boards can share a page."""
    unit: float
    """One map unit in the board's coordinates."""
    frame: Box
    sites: dict[str, Site]

    def scaled(self, body: str) -> str:
        """Elements in map units, as elements in the board's coordinates."""
        return f'<g transform="matrix({self.unit:.6g} 0 0 {self.unit:.6g} 0 0)">{body}</g>' if body else ""


@per_board
def layout(board: Board) -> Layout:
    unit = _unit(board)
    key = f"b{zlib.crc32(board.model_dump_json().encode()):x}"
    frame = Box(0, 0, board.width / unit, board.height / unit)
    sites: dict[str, Site] = {}
    taken: set[tuple[int, int]] = set()

    def on_board(x: float, y: float) -> Point:
        return min(max(x / unit, 0), frame.right), min(max(y / unit, 0), frame.bottom)

    def add(place: str, x: float, y: float, rings: list[Line], name: str, size: float) -> Site:
        centre = _apart(on_board(x, y), taken)
        sites[place] = Site(place, f"{key}-{len(sites)}", centre, rings, _broken(name), size)
        return sites[place]

    for land in board.territories:
        rings = [[on_board(*point) for point in ring] for ring in land.outline if len(ring) > 2]
        name = board.called(land.id).upper() if land.capital else board.called(land.id)
        size = NAME * (0.88 if land.capital or not rings else 1) * (1.12 if board.bands else 1)
        add(land.id, land.x, land.y, rings, name, size).emblem = land.capital or land.arctic
    for ocean in board.oceans:
        add(ocean.id, ocean.x, ocean.y, [], ocean.name, NAME * 0.85).ocean = True
    crowd = _make_room(list(sites.values()), frame)
    for site in sorted(sites.values(), key=lambda site: site.scale):
        if site.is_point:
            _place_label(site, crowd, frame)
    _grow(list(sites.values()), crowd, frame)
    return Layout(key, unit, frame, sites)


def _unit(board: Board) -> float:
    """Tokens are as large as a typical territory has room for."""
    longest = max(board.width, board.height)
    areas = [sum(map(area, land.outline)) for land in board.territories if land.outline]
    points = list({(land.x, land.y) for land in board.territories})
    if len(areas) * 2 > len(board.territories):
        fitting = math.sqrt(median(areas)) / (114 if board.bands else 103)
    elif len(points) > 1:
        sample = points[:: len(points) // 100 + 1]
        fitting = median(min(math.dist(a, b) for b in points if b != a) for a in sample) / 76
    else:
        fitting = longest
    return max(longest / _WIDEST, min(fitting, longest / (720 if areas else 850)))


def _apart(point: Point, taken: set[tuple[int, int]]) -> Point:
    """A point, or if another is on top of it the nearest free one on a spiral."""
    x, y, n = *point, 0
    while any((round(x / 8) + i, round(y / 8) + j) in taken for i in (-1, 0, 1) for j in (-1, 0, 1)):
        n += 1
        x, y = (
            point[0] + 24 * math.sqrt(n) * math.cos(n * 2.4),
            point[1] + 24 * math.sqrt(n) * math.sin(n * 2.4),
        )
    taken.add((round(x / 8), round(y / 8)))
    return x, y


def _broken(name: str) -> list[str]:
    """A name on one line, or on two as even as can be."""
    breaks = [n + 1 for n, letter in enumerate(name[:-1]) if letter in " -"]
    if ems(name) <= 5.6 or not breaks:
        return [shortened(name, 10)]
    best = min(breaks, key=lambda n: max(ems(name[:n]), ems(name[n:])))
    return [shortened(name[:best].strip(), 10), shortened(name[best:].strip(), 10)]


def _make_room(sites: list[Site], frame: Box) -> Crowd:
    """Give each site room for its name and a token, shrinking any that would collide."""
    wants = []
    for site in sites:
        width, height = site.name_extent
        needs = (52, 40) if site.is_point else (max(width, 50) + 2, height + TOKEN + 2)
        box = Box.around(site.centre, *needs)
        wants.append(box if site.is_point else box.kept_in(frame))
    crowd = Crowd(wants)
    for site, want in zip(sites, wants, strict=True):
        (x, y), scale = want.centre, 1.0
        for other in crowd.near(want) - {want}:
            across = abs(other.centre[0] - x) * 2 / (other.width + want.width)
            down = abs(other.centre[1] - y) * 2 / (other.height + want.height)
            scale = min(scale, max(across, down, 0.1) - 0.001)
        site.scale = scale
        site.size *= max(scale, 0.75) if site.is_point else scale
        site.room = Box.around((x, y), want.width * scale, want.height * scale)
    return Crowd(site.room for site in sites)


def _place_label(site: Site, crowd: Crowd, frame: Box) -> None:
    """Put a point's name on the first side that is free, at the largest size that fits."""
    (x, y), full = site.centre, site.size
    tries: list[tuple[float, float, int, Box]] = []
    for shrink in (1, 0.88, 0.76, 0.65, 0.55, 0.45, 0.35, 0.25):
        site.size = full * shrink
        # Arial, where there is no Roboto, is a little wider.
        width, height = site.name_extent[0] * 1.03, site.name_extent[1]
        dx, dy = (site.room.width + width) / 2 + 1.1, (site.room.height + height) / 2 + 0.1
        for i, j in [(0, 1), (0, -1), (1, 0), (-1, 0), (0.5, 1), (-0.5, 1), (0.5, -1), (-0.5, -1)]:
            box = Box.around((x + i * dx, y + j * dy), width + 2, height).kept_in(frame)
            tries.append((crowd.overlap(box), -site.size, len(tries), box))
            if not tries[-1][0]:
                break
        if not tries[-1][0]:
            break
    _, size, _, site.label = min(tries)
    site.size = -size
    crowd.add(site.label)


def _grow(sites: list[Site], crowd: Crowd, frame: Box) -> None:
    """Widen and deepen every room in turn, so that crowded tokens have what space there is."""
    growing = []
    for site in sites:
        side = math.sqrt(sum(map(area, site.rings)))
        most = (88, 60) if site.is_point else (max(116, side * 0.95), max(92, side * 0.8))
        growing += [(site, 4, 0, most[0]), (site, 0, 3, most[1])]
    while growing:
        still = []
        for site, across, down, limit in growing:
            bigger = site.room.grown(across, down)
            if (bigger.width if across else bigger.height) > limit or bigger.kept_in(frame) != bigger:
                continue
            crowd.remove(site.room)
            if not crowd.hits(bigger):
                site.room = bigger
                still.append((site, across, down, limit))
            crowd.add(site.room)
        growing = still
