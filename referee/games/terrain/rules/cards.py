"""A terrain card: one layout of the table, in inches from its north-west corner."""

from collections import Counter
from collections.abc import Callable
from copy import copy
from math import cos, dist, hypot, radians, sin
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from referee.boards.geometry import Point, intersections, length, offset, rounded, traced
from referee.engine.words import counted, listed
from referee.engine.world import LONGEST_NAME, Model, Name

MOST_PIECES = 20
MOST_ROADS = 8
MOST_BENDS = 40
LONGEST_TABLE = 360

Look = Literal[
    "hill",
    "knoll",
    "light wood",
    "heavy wood",
    "town",
    "fenced field",
    "marsh",
    "rough ground",
    "pond",
    "river",
    "road",
    "bridge",
]
"""How a kind of scenery is drawn, and so how it is placed. A club's own kinds borrow one of these."""

Edge = Literal["north", "south"]
Turn = Literal[0, 90, 180, 270]
Inches = Annotated[float, Field(ge=0, le=LONGEST_TABLE)]
Course = Annotated[list[tuple[Inches, Inches]], Field(max_length=MOST_BENDS)]

SQUARE_LOOKS = ("town", "fenced field")
_OPPOSITE: dict[Edge, Edge] = {"north": "south", "south": "north"}


class Piece(Model):
    """A piece that counts (rule 5). On a photographed card it has a kind and nothing more."""

    kind: Name
    look: Look
    x: Inches = 0
    y: Inches = 0
    length: Inches = 0
    breadth: Inches = 0
    angle: int = 0
    """Of its length, in degrees clockwise from east."""
    points: Course = []
    """A river's course."""

    @property
    def centre(self) -> Point:
        return self.x, self.y

    @property
    def reach(self) -> tuple[float, float]:
        """How far it stretches from its centre, east and south."""
        c, s = abs(cos(radians(self.angle))), abs(sin(radians(self.angle)))
        long, short = self.length / 2, self.breadth / 2
        if self.look in SQUARE_LOOKS:
            return long * c + short * s, long * s + short * c
        return hypot(long * c, short * s), hypot(long * s, short * c)

    @property
    def footprint(self) -> tuple[Point, Point, float]:
        """A segment and a radius around it, which together cover the piece."""
        half = max(0.0, self.length - self.breadth) / 2
        radius = self.breadth * (0.71 if self.look in SQUARE_LOOKS else 0.5)
        return offset(self.centre, self.angle, -half), offset(self.centre, self.angle, half), radius


class Road(Model):
    points: Course = Field(min_length=2)
    joins: int = Field(default=0, ge=0)
    """For a side road, the index of the point from which it shares another road's way to the edge."""

    @property
    def own(self) -> list[Point]:
        """The stretch that has to be laid."""
        return self.points[: self.joins + 1] if self.joins else self.points


class Bridge(Model):
    x: Inches
    y: Inches
    angle: int


class Card(Model):
    drawn_by: ClassVar[str] = "referee.games.terrain.drawing.cards:draw_card"

    id: str = ""
    number: int = 0
    """Printed on the index card, so that a real one can be found."""
    width: float = Field(gt=0, le=LONGEST_TABLE)
    depth: float = Field(gt=0, le=LONGEST_TABLE)
    pieces: list[Piece] = Field(default=[], max_length=MOST_PIECES * 2)
    roads: list[Road] = Field(default=[], max_length=MOST_ROADS)
    bridges: list[Bridge] = []
    favours: Edge | None = None
    author: str = Field(default="", max_length=LONGEST_NAME)
    """Empty for a generated card."""
    photo: str = Field(default="", pattern=r"^[0-9a-f]{0,64}$")
    photo_turn: int = 0
    shrunk: float = Field(default=1, gt=0, le=1)
    """The share of their drawn size that its pieces have kept, on a table smaller than its own."""

    @property
    def rivers(self) -> list[Piece]:
        return [piece for piece in self.pieces if piece.points]

    @property
    def turns(self) -> list[Turn]:
        """The ways in which it may be laid (T5)."""
        return [0, 90, 180, 270] if self.width == self.depth else [0, 180]

    @property
    def contents(self) -> str:
        """As in "2 hills, 1 knoll and 1 town"."""
        kinds = Counter(piece.kind for piece in self.pieces)
        return listed(counted(count, kind, plural(kind)) for kind, count in kinds.items())

    @property
    def road_length(self) -> float:
        return sum(length(traced(road.own)) for road in self.roads)

    @property
    def river_length(self) -> float:
        return sum(length(traced(river.points)) for river in self.rivers)

    def river_crossings(self) -> list[Bridge]:
        """Everywhere that a road meets a river. One that isn't among `bridges` is a ford."""
        found: list[Bridge] = []
        for river in self.rivers:
            water = traced(river.points)
            for road in self.roads:
                for at, angle, _ in intersections(traced(road.own), water):
                    if all(dist(at, (other.x, other.y)) > 1 for other in found):
                        x, y = self.within(at)
                        found.append(Bridge(x=x, y=y, angle=round(angle)))
        return found

    def fords(self) -> list[Bridge]:
        spans = [(bridge.x, bridge.y) for bridge in self.bridges]
        return [at for at in self.river_crossings() if all(dist((at.x, at.y), span) > 2 for span in spans)]

    def within(self, point: Point) -> Point:
        """The nearest point that is on the table, to a tenth of an inch."""
        x, y = rounded(point)
        return min(max(x, 0.0), self.width), min(max(y, 0.0), self.depth)

    def turned(self, turn: int) -> "Card":
        """The card turned clockwise. It is never mirrored (T5)."""
        width, depth = self.width, self.depth
        moves: dict[int, Callable[[float, float], Point]] = {
            90: lambda x, y: (depth - y, x),
            180: lambda x, y: (width - x, depth - y),
            270: lambda x, y: (y, width - x),
        }
        if not turn:
            return self
        card = self._moved(moves[turn], turn, 1)
        card.photo_turn = (self.photo_turn + turn) % 360
        card.favours = _OPPOSITE[self.favours] if self.favours and turn == 180 else None
        return card

    def stretched(self, width: float, depth: float) -> "Card":
        """The same layout on a table of another size (rule 3). Pieces shrink with it, but never grow."""
        if (width, depth) == (self.width, self.depth):
            return self
        across, down = width / self.width, depth / self.depth
        scale = min(across, down, 1)
        card = self._moved(lambda x, y: (min(x * across, width), min(y * down, depth)), 0, scale)
        card.width, card.depth, card.shrunk = width, depth, self.shrunk * scale
        spans = [(bridge.x, bridge.y) for bridge in card.bridges]
        card.bridges = [at for at in card.river_crossings() if any(dist((at.x, at.y), s) < 3 for s in spans)]
        return card

    def _moved(self, move: Callable[[float, float], Point], turn: int, scale: float) -> "Card":
        parts = {name: list(map(copy, getattr(self, name))) for name in ("pieces", "roads", "bridges")}
        card = self.model_copy(update=parts)
        things: list[Piece | Bridge] = [*card.pieces, *card.bridges]
        for thing in things:
            thing.x, thing.y = move(thing.x, thing.y)
            thing.angle = (thing.angle + turn) % 360
        for piece in card.pieces:
            piece.length, piece.breadth = piece.length * scale, piece.breadth * scale
        lines: list[Piece | Road] = [*card.rivers, *card.roads]
        for line in lines:
            line.points = [move(*point) for point in line.points]
        return card


def plural(kind: str) -> str:
    """
    >>> plural("hill"), plural("marsh"), plural("ruins"), plural("quarry"), plural("rough ground")
    ('hills', 'marshes', 'ruins', 'quarries', 'patches of rough ground')
    """
    if kind.endswith("ground"):
        return f"patches of {kind}"
    if kind.endswith(("sh", "ch", "x", "ss")):
        return f"{kind}es"
    if kind.endswith("y") and kind[-2:-1] not in "aeou":
        return f"{kind[:-1]}ies"
    return kind if kind.endswith("s") else f"{kind}s"
