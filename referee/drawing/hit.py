"""What lies under a finger, and where places are, in the board's coordinates."""

import math
from collections.abc import Collection, Iterable
from typing import Literal

from referee.boards.geometry import Box, Point, between, distance_to, edges
from referee.boards.model import Board
from referee.drawing.arrangement import Arrangement
from referee.drawing.frontiers import frontiers
from referee.drawing.layout import Site, layout, per_board
from referee.engine.scene import Scene, places_in

# How far a tap may miss, in map units.
_BORDER, _LIT, _SHORE, _TIDE, _POINT = 13, 7, 26, 10, 30


def place_at(board: Board, scene: Scene, x: float, y: float, tappable: Collection[str] = ()) -> str | None:
    """The territory, ocean or border that a tap means. A border must hold pieces or be `tappable`."""
    return place_among(Arrangement(board, scene), x, y, tappable)


def place_among(laid: Arrangement, x: float, y: float, tappable: Collection[str]) -> str | None:
    board, scene = laid.board, laid.scene
    point = x / laid.layout.unit, y / laid.layout.unit
    if not math.isfinite(x + y):
        return None
    for post in reversed(laid.posts):
        if post.pieces.distance(point) < 3:
            return post.border
    joins = frontiers(board).joins
    borders = [place for place in tappable if place in joins]
    # First come the things that are drawn to be tapped: names, pieces, and the knobs on lit borders.
    knobs = {border: Box.around(joins[border].point(), 24, 24) for border in borders}
    boxes = [
        *knobs.items(),
        *((p, box) for p, camp in laid.camps.items() for box in (camp.name, camp.pieces)),
    ]
    touched = [(math.dist(point, box.centre), place) for place, box in boxes if not box.distance(point)]
    around = [camp.site for camp in laid.camps.values() if camp.site.extent.distance(point) < _POINT]
    under = next((site.id for site in around if site.holds(point)), None)
    if under and board.picture:
        # A picture's territories are as small as it likes, and their names lie over their neighbours.
        touched = [(far, p) for far, p in touched if p in knobs or not laid.camps[p].pieces.distance(point)]
    if touched:
        return min(touched)[1]
    if under and not borders:
        around = [
            s for s in around if s.id == under or not s.rings or (s.id in tappable and under not in tappable)
        ]
    near = {site.id: 0 if site.id == under else _distance(site, point) for site in around}
    on_point = any(far == 0 and not laid.camps[place].site.rings for place, far in near.items())
    far, border = min(((joins[border].distance(point), border) for border in borders), default=(math.inf, ""))
    if far < _BORDER and not on_point:
        return border
    if near:
        # A near miss of a place that the form wants beats a hit on one that it doesn't.
        place = min(near, key=lambda place: near[place] - _LIT * (place in tappable))
        shore = _TIDE if scene.oceans else _SHORE
        if near[place] < (_POINT if laid.camps[place].site.is_point else shore):
            return place
    if laid.layout.frame.distance(point):
        return None
    if not frontiers(board).coasts:
        # Until a board has outlines, nothing says where one place stops.
        return min(laid.camps, key=lambda p: math.dist(point, laid.camps[p].site.centre), default=None)
    return _ocean_at(board, point) if scene.oceans else None


def centre(board: Board, place: str) -> Point:
    """The middle of a territory, an ocean or a border. That of the board, if it has no such place."""
    plan = layout(board)
    ends = [plan.sites[end].centre for end in places_in(place) if end in plan.sites] or [plan.frame.centre]
    join = frontiers(board).joins.get(place)
    x, y = join.point() if join else between(ends[0], ends[-1])
    return x * plan.unit, y * plan.unit


def bounds(board: Board, places: Iterable[str]) -> tuple[float, float, float, float]:
    """The x, y, width and height of a view of some places with a little round them, or of the whole board."""
    plan = layout(board)
    sites = [plan.sites[end] for place in places for end in places_in(place) if end in plan.sites]
    box = Box.holding(corner for site in sites for corner in site.extent.corners) if sites else plan.frame
    width, height = (
        min(max(box.width + 60, 320), plan.frame.width),
        min(max(box.height + 60, 240), plan.frame.height),
    )
    view = Box.around(box.centre, width, height).kept_in(plan.frame)
    return view.left * plan.unit, view.top * plan.unit, width * plan.unit, height * plan.unit


@per_board
def clearer_foot(board: Board) -> Literal["left", "right"]:
    """The bottom corner in which buttons laid over the map hide less of it."""
    plan = layout(board)
    width, height = plan.frame.width, plan.frame.height

    def hidden(x: float) -> float:
        corner = Box.around((x, height), width * 0.3, width * 0.14)
        return sum(corner.overlap(site.room) for site in plan.sites.values())

    return "left" if hidden(0) < hidden(width) else "right"


def _distance(site: Site, point: Point) -> float:
    if not site.rings:
        return max(0, math.dist(point, site.centre) - site.radius)
    if site.holds(point):
        return 0
    return min(distance_to(point, edges(ring)) for ring in site.rings)


def _ocean_at(board: Board, point: Point) -> str | None:
    """Open water belongs to the nearest of the oceans that wash the nearest coast."""
    plan = layout(board)

    def far(ocean: str) -> float:
        x, y = plan.sites[ocean].centre
        across = abs(x - point[0])
        return math.hypot(min(across, plan.frame.width - across) if board.wraps else across, y - point[1])

    coasts = sorted({coast for ocean in board.oceans for coast in ocean.coasts})
    shore = min(coasts, key=lambda coast: _distance(plan.sites[coast], point), default=None)
    return min(
        (ocean.id for ocean in board.oceans if not shore or shore in ocean.coasts), key=far, default=None
    )
