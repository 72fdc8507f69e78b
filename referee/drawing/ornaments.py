"""What a map has for its looks: a frame, a compass rose, continents' names, hills and woods."""

import math
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import repeat

from referee.boards.geometry import Box, Crowd, Point, along, length
from referee.boards.model import Board
from referee.drawing.frontiers import frontiers
from referee.drawing.layout import TOKEN, Layout, layout
from referee.drawing.palette import MAP_INK, PAPER, SEA, SEA_INK, mix
from referee.drawing.svg import ems, line, moved, pen, shortened, text

_GRID = 12
_SMALLER = 0.8
# Mountains, trees, hills and firs: each as its body, its shaded side, and the colour of that shade.
_SKETCHES = [
    ("M-13 6L-4-9L1-1L5-6L13 6", "M-4-9L-2-2L-4 1L-1 6H4zM5-6L6 0L5 2L8 6H13z", "#5d4a30"),
    (
        "M-5 7V3M-5 3c-7 0-6-6-3-7c0-5 7-5 7 0c3 1 3 7-4 7M5 8V5M5 5c-5 0-5-5-2-5c0-4 5-4 5 0c2 1 2 5-3 5",
        "M-5 3c-7 0-6-6-3-7c0-5 7-5 7 0c3 1 3 7-4 7M5 5c-5 0-5-5-2-5c0-4 5-4 5 0c2 1 2 5-3 5",
        "#4c6b2f",
    ),
    ("M-13 4Q-6-9 2 4M0 0Q6-8 13 4", "M-5-2.5Q-1-2 2 4H-3Q-2 0-5-2.5zM6-3Q10-2 13 4H8Q9 0 6-3z", "#7a6030"),
    ("M-5 8V5M-10 5L-5-9L0 5zM5 8V6M1 6L5-5L9 6z", "M-10 5L-5-9L0 5zM1 6L5-5L9 6z", "#2f5a3c"),
]
_WAVE = "q3 3 6-1q3 4 6 0q3 4 6 1"


def graticule(plan: Layout) -> str:
    width, height = plan.frame.width, plan.frame.height
    lines = [f"M{x} 0V{height:.0f}" for x in range(110, int(width), 110)]
    lines += [f"M0 {y}H{width:.0f}" for y in range(110, int(height), 110)]
    return line("".join(lines), mix(SEA, SEA_INK, 0.13), 1)


def neatline(plan: Layout) -> str:
    """The chequered frame of a sea chart."""
    path = f"M2.5 2.5H{plan.frame.width - 2.5:.1f}V{plan.frame.height - 2.5:.1f}H2.5z"
    return f'<path d="{path}" {pen(MAP_INK, 5)}/><path d="{path}" {pen(PAPER, 2.4, "44 44", cap="butt")}/>'


@dataclass(frozen=True, slots=True)
class Ornaments:
    at_sea: str
    inland: str
    """The names of continents that have no open water. They go over the owners' colours."""


def placed(board: Board, tints: dict[str, str]) -> Ornaments:
    """Continents' names and bonuses, a compass rose and waves, wherever there is open water for them."""
    plan, found = layout(board), frontiers(board)
    taken = Crowd()
    for site in plan.sites.values():
        taken.add(site.room.grown(-8, -8) if site.rings else site.room)
        if site.label:
            taken.add(site.label)
            taken.add(Box.around(site.centre, 96, 96))
    for join in found.joins.values():
        for path in () if join.shared else join.lines:
            count = int(length(path) // 20) + 1
            for n in range(count + 1):
                taken.add(Box.around(along(path, n / count), 12, 12))
    grain = max(_GRID, round(found.cell * 2))
    water = [
        p for p in _grid(plan.frame, grain) if not found.under(p) and not taken.hits(Box.around(p, 54, 34))
    ]

    def find(width: float, height: float, choices: Iterable[Point]) -> Point | None:
        for point in choices:
            box = Box.around(point, width, height)
            if box.kept_in(plan.frame.grown(-8, -8)) != box or any(map(found.under, box.corners)):
                continue
            if not taken.hits(box) and not any(map(found.under, _grid(box, 6))):
                taken.add(box)
                return point
        return None

    body = [_signposts(board, taken)]
    inland = []
    for continent in () if board.bands else board.continents[:40]:
        centres = [plan.sites[member].centre for member in board.members[continent.id]]
        if not centres:
            continue
        name = shortened(continent.name.upper(), 14)
        bonus = f"{continent.bonus:+}" if continent.bonus else ""
        reach = Box.holding(centres).grown(170, 170)
        foreign = [
            plan.sites[land.id].centre
            for land in board.territories
            if land.continent != continent.id and reach.distance(plan.sites[land.id].centre) < 100
        ]
        # A name must be nearer to its own land than to any other.
        middle = Box.holding(centres).centre
        near = sorted((p for p in water if not reach.distance(p)), key=partial(math.dist, middle))
        close = (p for p in near if _nearest(p, centres) < min(170, _nearest(p, foreign) * 0.9))
        width = ems(name) * 15 + ems(bonus) * 17 + (26 if bonus else 16)
        if at := find(width + 10, 36, close):
            body.append(moved(_ribbon(name, bonus, width, tints[continent.id]), *at))
        elif found.coasts and (at := _inland(board, continent.id, width * _SMALLER)):
            inland.append(moved(_ribbon(name, bonus, width, tints[continent.id]), *at, _SMALLER))
    if found.coasts and not board.picture:
        corner = (plan.frame.right if board.bands else 0, plan.frame.bottom)
        water.sort(key=lambda point: math.dist(point, corner))
        for size in (150, 120, 96):
            if at := find(size, size, water):
                body.append(moved(_rose(), *at, size / 124))
                break
        swell = (find(54, 40, [point]) for point in water if _lot(point) % 23 == 0)
        body.append(
            line("".join(f"M{p[0] - 9:.0f} {p[1]:.0f}{_WAVE}" for p in swell if p), SEA_INK, 1.1, opacity=0.4)
        )
    return Ornaments("".join(body), "".join(inland))


def _inland(board: Board, continent: str, width: float) -> Point | None:
    """The place in a continent where its name is least in the way of the territories' names and pieces."""
    sites, found, members = layout(board).sites, frontiers(board), set(board.members[continent])
    busy = Crowd(
        Box.around(site.room.centre, max(site.name_extent[0], 50), site.name_extent[1] + TOKEN + 8)
        for site in sites.values()
    )
    extent = Box.holding(corner for member in members for corner in sites[member].extent.corners)
    spots = [
        p for p in _grid(extent, 6 + int(extent.width + extent.height) // 120) if found.under(p) in members
    ]

    def cost(point: Point) -> float:
        box = Box.around(point, width + 10, 22)
        abroad = sum(found.under(corner) not in members for corner in box.corners)
        return busy.overlap(box) + 40 * abroad + 0.2 * math.dist(point, extent.centre)

    best = min(spots, key=cost, default=None)
    return best and Box.around(best, width + 10, 22).kept_in(layout(board).frame).centre


def _nearest(point: Point, others: list[Point]) -> float:
    return min(map(math.dist, others, repeat(point)), default=math.inf)


def _signposts(board: Board, taken: Crowd) -> str:
    """Where a lane leaves the edge of the world, the name of the place that it goes to."""
    body = []
    for join in frontiers(board).joins.values():
        if not join.wrapped:
            continue
        for (x, y), far in [(join.lines[0][-1], join.ends[1]), (join.lines[1][0], join.ends[0])]:
            words = f"to {shortened(board.called(far), 9)}"
            box = Box.around((x, y - 20), ems(words) * 14, 16).kept_in(layout(board).frame.grown(-10, -10))
            if not taken.hits(box):
                taken.add(box)
                body.append(text(words, *box.centre, 14, SEA_INK, bold=True))
    return "".join(body)


def ashore(board: Board) -> str:
    """A few hills or woods in each province, clear of its name and its borders."""
    plan, found = layout(board), frontiers(board)
    body = []
    for site in plan.sites.values():
        if not site.rings:
            continue
        taken = Crowd([Box.around(site.room.centre, max(site.name_extent[0] + 14, 60), 40)])
        sketches = 0
        for point in sorted(
            _grid(site.extent, 3 + int(max(site.extent.width, site.extent.height) // 50)), key=_lot
        ):
            box = Box.around(point, 20, 12)
            if all(found.under(corner) == site.id for corner in box.grown(8, 10).corners) and not taken.hits(
                box
            ):
                taken.add(box)
                # Like country lies together.
                sketch = _SKETCHES[_lot((site.centre[0] // 230, site.centre[1] // 190)) % len(_SKETCHES)]
                ink, shade, colour = sketch
                art = f'<path d="{shade}" fill="{colour}" fill-opacity="0.3" stroke="none"/><path d="{ink}"/>'
                body.append(moved(art, *point, 0.8 + _lot(point) % 4 / 10))
                sketches += 1
                if sketches == 6:
                    break
    return f"<g {pen(MAP_INK, 1.1, opacity=0.42)}>{''.join(body)}</g>"


def _grid(box: Box, grain: int) -> Iterator[Point]:
    for y in range(int(box.top), int(box.bottom) + 1, grain):
        for x in range(int(box.left), int(box.right) + 1, grain):
            yield x, y


def _lot(point: Point) -> int:
    """A number that looks random and is always the same for the same point."""
    return zlib.crc32(f"{point[0]:.0f} {point[1]:.0f}".encode())


def _ribbon(name: str, bonus: str, width: float, tint: str) -> str:
    half = width / 2
    shape = f"M{-half - 5:.1f}-12H{half + 5:.1f}l-6 12l6 12H{-half - 5:.1f}l6-12z"
    art = f'<path d="{shape}" fill="{mix(tint, PAPER, 0.3)}" stroke="{mix(tint, MAP_INK, 0.65)}"/>'
    art += text(name, 8 - half + ems(name) * 7.5, 0, 15, MAP_INK, bold=True)
    return art + (text(bonus, half - 8 - ems(bonus) * 8.5, 0, 17, "#6d1a14", bold=True) if bonus else "")


def _rose() -> str:
    rings = f'<circle r="33" {pen(SEA_INK, 1)}/><circle r="28" {pen(SEA_INK, 1)}/>'
    rings += f'<circle r="30.5" {pen(SEA_INK, 5, "1 4.99", cap="butt")}/>'
    points = [
        f'<g transform="rotate({angle})"><path d="M0 0L-{wide} -{wide}L0-{long}z" fill="{PAPER}"/>'
        f'<path d="M0 0L{wide} -{wide}L0-{long}z" fill="{"#8a2a22" if angle == 0 else SEA_INK}"/></g>'
        for first, long, wide in [(45, 30, 5), (0, 46, 7)]
        for angle in range(first, 360, 90)
    ]
    star = f'<g stroke="{SEA_INK}" stroke-width="0.8" stroke-linejoin="round">{"".join(points)}</g>'
    return moved(rings + star + text("N", 0, -55, 15, SEA_INK, bold=True), 0, 7)
