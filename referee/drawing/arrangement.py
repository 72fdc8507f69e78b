"""Where a scene's names and pieces lie, for drawing them and for finding them under a finger."""

import copy
import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from referee.boards.geometry import Box, Crowd, Point, step
from referee.boards.model import Board
from referee.drawing.frontiers import Ford, fords, frontiers
from referee.drawing.layout import Site, layout
from referee.drawing.tokens import Pile, pile
from referee.engine.memo import Memo
from referee.engine.scene import OnBorder, Scene, Spot, Token, border_id

_NOBODY = Spot()
_SIDES = [(1, 0), (-1, 0), (0, 1), (0.7, 0.7), (-0.7, 0.7), (0.7, -0.7), (-0.7, -0.7), (0, -1)]


@dataclass(frozen=True, slots=True)
class Camp:
    """The name and the pieces of one territory or ocean."""

    site: Site
    spot: Spot
    name: Box
    size: float
    pile: Pile
    pieces: Box
    memo: Memo = field(default_factory=Memo, compare=False, repr=False)
    """What has been drawn of it."""


@dataclass(frozen=True, slots=True)
class Post:
    """The pieces on one side of a border."""

    border: str
    pile: Pile
    pieces: Box
    facing: Point | None


def dart(pieces: Box, way: Point) -> Box:
    """Where the arrow goes that shows which way some pieces on a border face."""
    return Box.around(step(pieces.centre, way, pieces.reach(way) + 9), 18, 18)


class Arrangement:
    """A move changes few places, so the rest keep the camps that they had in an arrangement `before`."""

    def __init__(self, board: Board, scene: Scene, before: "Arrangement | None" = None) -> None:
        self.board, self.scene, self.layout = board, scene, layout(board)
        self.camps: dict[str, Camp] = {}
        for place, site in self.layout.sites.items():
            spot = scene.spots.get(place, _NOBODY)
            if not site.ocean or scene.oceans or spot.tokens:
                old = before.camps.get(place) if before else None
                self.camps[place] = old if old and old.spot == spot else _camp(site, spot)
        self.posts: list[Post] = []
        for force in scene.on_borders:
            if force.tokens and force.origin in self.camps and force.target in self.camps:
                self.posts.append(self._post(force))
        fights = [p for p in dict.fromkeys(scene.battles) if p in self.camps or p in frontiers(board).joins]
        self.clashes = {place: self._clash(place) for place in fights}
        """Where the sign of each battle goes."""

    @cached_property
    def _names(self) -> Crowd:
        return Crowd(camp.name for camp in self.camps.values())

    @cached_property
    def _pieces(self) -> Crowd:
        return Crowd(camp.pieces for camp in self.camps.values() if camp.pile.tokens)

    def copy(self) -> "Arrangement":
        """One in which room can be claimed without changing this one."""
        other = copy.copy(self)
        other._names, other._pieces = self._names, self._pieces.copy()
        return other

    def claim(self, choices: Iterable[tuple[float, list[Box]]]) -> int:
        """Take whichever boxes hide least, and say which. They come with their costs, the cheapest first."""
        best, least = 0, math.inf
        taken: list[Box] = []
        for n, (cost, boxes) in enumerate(choices):
            if cost >= least:
                break
            for box in boxes:
                if cost < least:
                    cost += 1.5 * self._names.overlap(box) + 3 * self._pieces.overlap(box)
            if cost < least:
                best, least, taken = n, cost, boxes
        for box in taken:
            self._pieces.add(box)
        return best

    def _post(self, force: OnBorder) -> Post:
        origin, target = self.layout.sites[force.origin], self.layout.sites[force.target]
        largest = 0.85 * max(0.5, min(origin.scale, target.scale))
        piles = [pile(force.tokens, *space, largest) for space in [(72, 48), (48, 72)][: len(force.tokens)]]
        # Off a border, pieces would seem to stand somewhere else. Beside a lane they are still at sea.
        sidestep = 10 if self.board.is_lane(origin.id, target.id) else 38
        shifts = [(0, (0, 0)), (200, (-13, 0)), *((sidestep * abs(n), (0, n)) for n in (14, -14, 28, -28))]
        choices = [
            (2 * ford.cost + extra, ford, shift, heap)
            for extra, shift in shifts
            for ford in fords(self.board, origin.id, target.id)
            for heap in piles
        ]
        choices.sort(key=lambda choice: choice[0])

        def covers(ford: Ford, shift: Point, heap: Pile) -> list[Box]:
            box = heap.box(step(ford.point, ford.way, *shift)).grown(3, 3).kept_in(self.layout.frame)
            return [box, dart(box, ford.way)] if force.pointing else [box]

        _, ford, shift, heap = choices[self.claim((choice[0], covers(*choice[1:])) for choice in choices)]
        facing = ford.way if force.pointing else None
        return Post(border_id(origin.id, target.id), heap, covers(ford, shift, heap)[0], facing)

    def _clash(self, place: str) -> Box:
        if camp := self.camps.get(place):
            beside, size = camp.pieces if camp.pile.tokens else camp.name, 32 * max(camp.site.scale, 0.6)
        else:
            posts = [post.pieces for post in self.posts if post.border == place]
            beside, size = (
                posts[0] if posts else Box.around(frontiers(self.board).joins[place].point(), 0, 0),
                29,
            )
        gap = size * 0.55 if beside.width else 0
        boxes = [
            Box.around(step(beside.centre, way, beside.reach(way) + gap), size, size).kept_in(
                self.layout.frame
            )
            for way in _SIDES
        ]
        return boxes[self.claim([(n * 8, [box]) for n, box in enumerate(boxes)])]


def _camp(site: Site, spot: Spot) -> Camp:
    tokens, room = spot.tokens, site.room
    if not tokens and spot.owner and spot.owner != "neutral" and not site.ocean:
        tokens, largest = [Token(spot.owner)], site.scale * (1 if site.is_point else 0.8)
    else:
        largest = max(site.scale, 0.6) * (1.1 if site.is_point else 1.2) ** (len(tokens) == 1)
    if site.label:
        heap = pile(tokens, room.width - 1, room.height - 1, largest)
        return Camp(site, spot, site.label, site.size, heap, heap.box(site.centre))
    width, height = site.name_extent
    heap, shrink = pile(tokens, room.width - 2, room.height - height - 3, largest), 1.0
    if tokens and heap.scale < 0.8 * site.scale:
        # In a crush the name gives up some of its room.
        shrink = 0.8
        heap = pile(tokens, room.width - 2, room.height - height * shrink - 3, largest)
    x, y = room.centre
    below = heap.height * heap.scale + 1 if tokens else 0
    name = Box.around((x, y - below / 2), width * shrink, height * shrink)
    return Camp(site, spot, name, site.size * shrink, heap, heap.box((x, name.bottom + (below + 1) / 2)))
