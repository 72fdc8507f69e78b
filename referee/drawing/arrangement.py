"""Where a scene's names and pieces lie, for drawing them and for finding them under a finger."""

from dataclasses import dataclass
from functools import cached_property

from referee.boards.model import Board
from referee.drawing.frontiers import frontiers
from referee.drawing.geometry import Box, Crowd, Point, between, heading, step
from referee.drawing.layout import Site, layout
from referee.drawing.tokens import Pile, pile
from referee.engine.scene import OnBorder, Scene, Spot, Token, border_id

_NOBODY = Spot()


@dataclass(frozen=True, slots=True)
class Camp:
    """The name and the pieces of one territory or ocean."""

    site: Site
    spot: Spot
    name: Box
    size: float
    pile: Pile
    pieces: Box


@dataclass(frozen=True, slots=True)
class Post:
    """The pieces on one side of a border."""

    border: str
    pile: Pile
    pieces: Box
    facing: Point | None


class Arrangement:
    def __init__(self, board: Board, scene: Scene) -> None:
        self.board, self.scene, self.layout = board, scene, layout(board)
        self.camps = {
            place: _camp(site, scene.spots.get(place, _NOBODY))
            for place, site in self.layout.sites.items()
            if not site.ocean or scene.oceans or scene.spots.get(place, _NOBODY).tokens
        }
        self.claimed: list[Box] = []
        self.posts: list[Post] = []
        for force in scene.on_borders:
            if force.tokens and force.origin in self.camps and force.target in self.camps:
                self.posts.append(self._post(force))

    @cached_property
    def _names(self) -> Crowd:
        return Crowd(camp.name for camp in self.camps.values())

    @cached_property
    def _pieces(self) -> Crowd:
        return Crowd(camp.pieces for camp in self.camps.values() if camp.pile.tokens)

    def claim(self, choices: list[tuple[float, Box]]) -> int:
        """Take whichever box hides least, allowing for the cost given with each, and say which it was."""
        span = Box.holding(corner for _, box in choices for corner in (box[:2], box[2:]))
        weighed = [(1, box) for box in self._names.near(span)] + [(4, box) for box in self._pieces.near(span)]
        weighed = [(weight, box) for weight, box in weighed if span.overlap(box)]
        best, least = 0, float("inf")
        for n, (cost, box) in enumerate(choices):
            if cost < least and (total := cost + sum(w * box.overlap(other) for w, other in weighed)) < least:
                best, least = n, total
        self._pieces.add(choices[best][1])
        self.claimed.append(choices[best][1])
        return best

    def crossing(self, a: str, b: str, share: float = 0.5) -> Point:
        """A point on the border or lane between two places, or between them if they have none."""
        join = frontiers(self.board).joins.get(border_id(a, b))
        if join and join.wrapped:
            return between(*join.lines[join.ends.index(a)], share)
        return (
            join.point(share)
            if join
            else between(self.layout.sites[a].centre, self.layout.sites[b].centre, share)
        )

    def _post(self, force: OnBorder) -> Post:
        origin, target = self.layout.sites[force.origin], self.layout.sites[force.target]
        border = border_id(origin.id, target.id)
        join = frontiers(self.board).joins.get(border)
        way = heading(origin.centre, target.centre)
        if join and join.wrapped:
            way = (-way[0], 0)
        largest = 0.82 * max(0.5, min(origin.scale, target.scale))
        piles = [pile(force.tokens, *space, largest) for space in [(70, 46), (46, 70)][: len(force.tokens)]]
        points = [
            (abs(s - 0.5) * 260, self.crossing(origin.id, target.id, s)) for s in (0.5, 0.3, 0.7, 0.12, 0.88)
        ]
        choices = [
            (cost + extra, heap, heap.box(step(point, way, *shift)).grown(3, 3).kept_in(self.layout.frame))
            for extra, shift in [(0, (0, 0)), (160, (-13, 0)), (420, (0, 22)), (420, (0, -22))]
            for cost, point in points
            for heap in piles
        ]
        _, heap, box = choices[self.claim([(cost, box) for cost, _, box in choices])]
        return Post(border, heap, box, way if force.pointing else None)


def _camp(site: Site, spot: Spot) -> Camp:
    tokens, room = spot.tokens, site.room
    if not tokens and spot.owner and spot.owner != "neutral" and not site.ocean:
        tokens, largest = [Token(spot.owner)], site.scale * (1 if site.is_point else 0.8)
    else:
        largest = max(site.scale, 0.6) * (1.1 if len(tokens) == 1 else 1)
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
