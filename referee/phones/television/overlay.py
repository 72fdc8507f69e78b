"""What moves on the map during a shot, and where the camera looks. `tv/show.css` animates each class."""

import math

from referee.boards.geometry import Box, Point, between
from referee.boards.model import Board
from referee.drawing.arrangement import Arrangement
from referee.drawing.frontiers import frontiers
from referee.drawing.ground import traced
from referee.drawing.palette import GOLD, MAP_INK, PAPER, livery
from referee.drawing.svg import line, moved, trace
from referee.drawing.tokens import pile, use_icon
from referee.engine import events
from referee.engine.scene import Arrow, Scene, Token, border_ends, border_id
from referee.phones.television.staging import Staging
from referee.playback.reel import Shot
from referee.screens.map_layers import arrangement

_CLOSEST = {"battle": (400, 220), "march": (560, 290), "roll": (560, 290), "moment": (560, 290)}
"""The least that the camera takes in, in map units. For other kinds of beat it takes in the whole board."""


class Overlay:
    def __init__(self, board: Board, before: Scene, after: Scene, shot: Shot, staging: Staging) -> None:
        self._board, self._before, self._after = board, before, after
        self._shot, self._beat, self._staging = shot, shot.beat, staging
        self._laid: Arrangement = arrangement(board, before)

    def svg(self) -> str:
        beat = self._beat
        if beat.kind in ("turn", "win", "cards"):
            return ""
        subjects = {"battle": [beat.site], "orders": beat.changes}.get(beat.kind, beat.places)
        lit = self._spotlight(subjects) + "".join(map(self._lit, subjects))
        return self._laid.layout.scaled(self._floods() + lit + self._columns() + self._falls())

    def _spotlight(self, subjects: list[str]) -> str:
        """Shadow on all the map but the places that the shot is about."""
        marches = self.marches()
        named = [*subjects, *(end for arrow in marches for end in (arrow.origin, arrow.target))]
        places = dict.fromkeys(end for place in named for end in border_ends(place))
        holes = "".join(self._outline(place) for place in places if place in self._laid.camps)
        if not holes or (self._staging.layout == "side" and not marches):
            return ""
        sheet = trace(self._laid.layout.frame.corners, closed=True)
        return f'<path d="{sheet}{holes}" fill-rule="evenodd" fill="#0d1212" fill-opacity="0.42"/>'

    def camera(self) -> list[float] | None:
        """The box to close in on, in the board's coordinates."""
        beat, plan = self._beat, self._laid.layout
        places = [beat.site] if beat.kind == "battle" else beat.places
        points = [point for place in places if (point := self._point(place))]
        if not points or beat.kind not in _CLOSEST:
            return None
        if beat.kind == "battle":
            # The field stays in the middle, however far the columns have come.
            (x, y), origins = points[0], [self._route(arrow) for arrow in self.marches()]
            for ox, oy in (route[0] for route in origins if route):
                points += [(ox, oy), (x - (ox - x) * 0.3, y - (oy - y) * 0.3)]
        box, (width, height) = Box.holding(points).grown(50, 35), _CLOSEST[beat.kind]
        box = Box.around(box.centre, max(box.width, width), max(box.height, height))
        return [round(side * plan.unit) for side in (box.left, box.top, box.width, box.height)]

    def _point(self, place: str) -> Point | None:
        if camp := self._laid.camps.get(place):
            return camp.pieces.centre if camp.pile.tokens else camp.site.centre
        if post := next((post for post in self._laid.posts if post.border == place), None):
            return post.pieces.centre
        join = frontiers(self._board).joins.get(place)
        return join.point() if join else None

    def _outline(self, place: str) -> str:
        site = self._laid.layout.sites.get(place)
        if site and site.rings:
            return site.outline
        if (join := frontiers(self._board).joins.get(place)) and join.shared:
            return traced(join.lines)
        if point := self._point(place):
            return f"M{point[0] - 30:.0f} {point[1]:.0f}a30 30 0 1 0 60 0a30 30 0 1 0-60 0z"
        return ""

    def _lit(self, place: str) -> str:
        path = self._outline(place)
        rims = line(path, GOLD, 9, opacity=0.3) + line(path, MAP_INK, 4.2) + line(path, "#ffd23e", 2.6)
        return f'<g class="lit">{rims}</g>' if path else ""

    def _floods(self) -> str:
        """The winner's colour washes over the ground, and leaves the new map behind it."""
        drawn = []
        for n, taken in enumerate(self._beat.facts(events.Captured)):
            site, point = self._laid.layout.sites.get(taken.place), self._point(taken.place)
            if site and point:
                reach = max(math.dist(point, corner) for corner in site.extent.corners)
                wash = f'<circle class="flood" r="{reach:.0f}" fill="{livery(taken.winner).colour}"/>'
                drawn.append(
                    f'<clipPath id="taken-{n}"><path d="{self._outline(taken.place)}"/></clipPath>'
                    f'<g clip-path="url(#taken-{n})" style="--at:{self._staging.result - 0.15:.2f}s">'
                    f"{moved(wash, *point)}</g>"
                )
        return "".join(drawn)

    def marches(self) -> list[Arrow]:
        beat, before = self._beat, self._before
        if beat.kind == "march":
            moves = beat.facts(events.Moved)
            return [Arrow(move.origin, move.target, move.owner, str(move.count or "")) for move in moves]
        if beat.kind != "battle":
            return [arrow for arrow in self._after.arrows if arrow not in before.arrows]
        site = beat.site
        shown = [
            arrow
            for arrow in before.arrows
            if site in (arrow.target, border_id(arrow.origin, arrow.target)) and not arrow.dashed
        ]
        first = beat.lines[0]
        named = [Arrow(place, site, seat) for seat in first.seats[:1] for place in first.places[1:2]]
        return shown or [arrow for arrow in named if first.places[0] == site]

    def _route(self, arrow: Arrow) -> tuple[Point, Point] | None:
        start, end = self._point(arrow.origin), self._point(arrow.target)
        if not (start and end) or start == end:
            return None
        if self._board.wraps and abs(start[0] - end[0]) > self._laid.layout.frame.width / 2:
            # It comes round the back of the world.
            start = (end[0] + math.copysign(110, end[0] - start[0]), end[1])
        return start, end

    def _columns(self) -> str:
        staging, kind, drawn = self._staging, self._beat.kind, []
        at, until = 0.1, staging.result
        if staging.casts and kind == "battle":
            until = staging.casts[0].settled + 0.1
        elif staging.casts:
            at = staging.casts[0].settled
        for arrow in self.marches():
            if route := self._route(arrow):
                start, end = route[0], route[1] if kind == "march" else between(*route, 0.72)
                way = f"--x:{end[0] - start[0]:.0f}px;--y:{end[1] - start[1]:.0f}px;--for:{until - at:.2f}s"
                for rank, size in ((2, 0.5), (1, 0.68), (0, 1.05)):
                    counter = self._counter(Token(arrow.owner, "" if rank else arrow.text), size)
                    style = f"{way};--at:{at + rank * (until - at) * 0.13:.2f}s"
                    drawn.append(moved(f'<g class="column" style="{style}">{counter}</g>', *start))
        return "".join(drawn)

    def _falls(self) -> str:
        beat, staging = self._beat, self._staging
        falls = [(beat.site, cast.losses, cast.settled) for cast in staging.casts]
        falls += [(lost.place, {lost.owner: lost.count}, staging.result) for lost in beat.facts(events.Lost)]
        if not staging.casts:
            falls += [(end.place, end.losses, staging.result - 0.1) for end in beat.facts(events.BattleEnded)]
        drawn = []
        for place, losses, at in falls:
            point = self._point(place) or self._point(border_ends(place)[0])
            fallen = [Token(owner, f"−{count}") for owner, count in losses.items() if count]
            for n, token in enumerate(fallen if point else ()):
                assert point is not None
                style = f"--at:{at:.2f}s;--x:{(34 + 12 * (n // 2)) * (1 if n % 2 else -1)}px"
                drawn.append(moved(f'<g class="fall" style="{style}">{self._counter(token, 1)}</g>', *point))
            if point and fallen:
                clash = use_icon("swords", PAPER, 0, 0, 30)
                burst = f'<circle r="22" fill="#a3170d" stroke="{GOLD}" stroke-width="2.5"/>{clash}'
                drawn.append(moved(f'<g class="clash" style="--at:{at:.2f}s">{burst}</g>', *point))
        return "".join(drawn)

    @staticmethod
    def _counter(token: Token, size: float) -> str:
        return pile([token], 200, 200, size).draw((0, 0))
