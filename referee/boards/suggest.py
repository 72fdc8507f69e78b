"""Links that a board probably has, judged from its territories' outlines, or else from where they lie."""

import cmath
import heapq
import math
from collections import defaultdict
from collections.abc import Collection
from statistics import median

from referee.boards.geometry import Point, area, edges
from referee.boards.model import Board
from referee.engine.scene import border_id

# Two places are neighbours unless others crowd the line between them. Seen from a third place, the pair
# spans an angle, which grows as that place nears the line. These limits best fit real community maps.
_WIDEST_ANGLE = math.radians(115)
_WIDEST_TWO_ANGLES = math.radians(160)
"""One from each side. Below 180° the links are among Delaunay's, which don't cross."""
_LONGEST = 1.6
"""In distances to the third nearest place."""
_NEAR = 12
_SHORTEST_BORDER = 0.07
"""Of a typical territory's width. Less is where four meet at a corner."""


def suggested_links(board: Board, declined: Collection[str] = ()) -> list[tuple[str, str]]:
    """Unlinked pairs that share a border, leaving out the border ids in `declined`.

    A territory that shares none, such as an island or a bare point, is offered its near neighbours.
    """
    bordering = board.memo.get(shared_borders, lambda: shared_borders(board))
    loners = board.at.keys() - {end for pair in bordering for end in pair}
    pairs = bordering + (_near_neighbours(board, loners) if loners else [])
    return [(a, b) for a, b in pairs if b not in board.touching[a] and border_id(a, b) not in declined]


def shared_borders(board: Board) -> list[tuple[str, str]]:
    sides: dict[tuple[Point, Point], str] = {}
    lengths: defaultdict[tuple[str, str], float] = defaultdict(float)
    for land in board.territories:
        for ring in land.outline:
            for p, q in edges(ring):
                other = sides.setdefault((min(p, q), max(p, q)), land.id)
                if other != land.id:
                    lengths[min(other, land.id), max(other, land.id)] += math.dist(p, q)
    if not lengths:
        return []
    width = math.sqrt(median(sum(map(area, land.outline)) for land in board.territories if land.outline))
    return [pair for pair, length in lengths.items() if length >= _SHORTEST_BORDER * width]


def _near_neighbours(board: Board, loners: set[str]) -> list[tuple[str, str]]:
    at = {territory.id: complex(territory.x, territory.y) for territory in board.territories}
    near = {place: _nearest(place, at) for place in at}
    pairs = dict.fromkeys((min(a, b), max(a, b)) for a in at for b in near[a])
    return [
        (a, b)
        for a, b in pairs
        if (a in loners or b in loners) and b not in board.touching[a] and _adjoin(a, b, at, near)
    ]


def _nearest(place: str, at: dict[str, complex]) -> list[str]:
    here = at[place]
    distances = ((abs(there - here), other) for other, there in at.items() if other != place)
    return [other for _, other in heapq.nsmallest(_NEAR, distances)]


def _adjoin(a: str, b: str, at: dict[str, complex], near: dict[str, list[str]]) -> bool:
    spacing = sum(abs(at[near[end][:3][-1]] - at[end]) for end in (a, b)) / 2
    if abs(at[a] - at[b]) > _LONGEST * spacing:
        return False
    others = {at[other] for other in near[a] + near[b]} - {at[a], at[b]}
    angles = [0.0, *(cmath.phase((at[a] - other) / (at[b] - other)) for other in others)]
    left, right = max(angles), -min(angles)
    return max(left, right) < _WIDEST_ANGLE and left + right < _WIDEST_TWO_ANGLES
