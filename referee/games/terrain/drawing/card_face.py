"""A terrain card's face as a little map: contoured hills, woods of trees, roofs along the street.

Nine of these go to a phone at once, so they are kept small: whole numbers, no definitions, and a whole
wood as one path of round dots.
"""

import threading
from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache, partial
from math import cos, dist, hypot, pi, sin
from random import Random

from referee.boards.geometry import Point, curve, gap_to, nearest, offset, traced
from referee.drawing.palette import LIGHT
from referee.drawing.svg import Drawing, text
from referee.games.terrain.rules.cards import Bridge, Card, Look, Piece, Road

LONG_SIDE = 960
GRASS = "#cfd8a0"
INK = "#3b3222"

_LAYERS: list[Look] = ["hill", "knoll", "marsh", "rough ground", "pond", "fenced field"]

_painting = threading.Lock()


def scale_of(card: Card) -> float:
    return LONG_SIDE / max(card.width, card.depth)


def painted(card: Card) -> str:
    """The face, from (0, 0) at `scale_of(card)`. Roads overrun its edge a little, for a frame to hide."""
    # Every device wants the same nine cards at the same moment, so the first paints them for all.
    with _painting:
        return _painted(card.model_dump_json())


def _gap_to_street(spot: Point, street: list[Point]) -> float:
    """A street is a smooth curve of many points, so only the stretch by the nearest one is measured."""
    gaps = [dist(spot, point) for point in street]
    at = gaps.index(min(gaps))
    return gap_to(spot, street[max(at - 1, 0) : at + 2])


@lru_cache(256)
def _painted(saved: str) -> str:
    card = Card.model_validate_json(saved)
    return _Painter(card).paint()


@cache
def swatch(look: Look) -> Drawing:
    """A small sample of one look, for a tool's button."""
    card = Card(width=96, depth=48)
    if look in ("river", "bridge"):
        course = (
            [(6.0, 0.0), (5.0, 3.0), (5.6, 5.5), (4.6, 8.0)]
            if look == "bridge"
            else [(0.0, 5.5), (3.4, 3.2), (7.0, 5.0), (10.8, 2.5)]
        )
        card.pieces = [Piece(kind="river", look="river", breadth=3, points=course)]
    elif look != "road":
        size = 0.7 if look == "knoll" else 1
        card.pieces = [Piece(kind=look, look=look, x=5.3, y=3.9, length=9.6 * size, breadth=6.8 * size)]
    if look in ("road", "bridge"):
        card.roads = [Road(points=[(0, 5), (5.3, 4), (10.8, 3.4)])]
        card.bridges = card.river_crossings()
    return Drawing(108, 80, _area("M0 0h108v80H0z", GRASS) + _Painter(card).paint(ground=False))


def _xy(points: Iterable[Point]) -> str:
    return " ".join(f"{x:.0f} {y:.0f}" for x, y in points)


def _line(path: str, colour: str, width: float, more: str = "") -> str:
    return f'<path d="{path}" stroke="{colour}" stroke-width="{width:.3g}"{more}/>' if path else ""


def _area(path: str, colour: str, edge: str = "", width: float = 2) -> str:
    stroke = f' stroke="{edge}" stroke-width="{width:.3g}"' if edge else ""
    return f'<path d="{path}" fill="{colour}"{stroke}/>' if path else ""


def _dots(points: Iterable[Point], colour: str, size: float, dx: float = 0, dy: float = 0) -> str:
    moved = f' transform="translate({dx:.0f} {dy:.0f})"' if dx or dy else ""
    path = "".join(f"M{x:.0f} {y:.0f}h.1" for x, y in points)
    return _line(path, colour, size, f' stroke-linecap="round"{moved}')


def _loop(points: Sequence[Point]) -> str:
    """A smooth closed shape just inside a ring of points."""
    ring = list(zip(points, [*points[1:], points[0]], strict=True))
    middles = [((a[0] + b[0]) / 2, (a[1] + b[1]) / 2) for a, b in ring]
    return f"M{_xy(middles[-1:])}Q{_xy(p for pair in zip(points, middles, strict=True) for p in pair)}Z"


class _Painter:
    def __init__(self, card: Card) -> None:
        self.card, self.scale = card, scale_of(card)
        self.ways = [traced([self._at(point) for point in road.own], 14) for road in card.roads]

    def paint(self, *, ground: bool = True) -> str:
        card, pieces = self.card, self.card.pieces
        painters: dict[Look, Callable[[Piece, Random], str]] = {
            "hill": self._hill,
            "knoll": self._hill,
            "marsh": self._marsh,
            "rough ground": self._rough,
            "pond": self._pond,
            "fenced field": self._field,
        }
        parts = [self._ground()] if ground else []
        parts += [painters[look](p, self._rng_for(p)) for look in _LAYERS for p in pieces if p.look == look]
        parts += [self._green(p, self._rng_for(p)) for p in pieces if p.look == "town"]
        parts += [self._river(river) for river in card.rivers]
        parts += [self._wood(p, self._rng_for(p)) for p in pieces if p.look in ("light wood", "heavy wood")]
        roads = "".join(self._course(road.own) for road in card.roads)
        parts += [_line(roads, "#7d6743", 15), _line(roads, "#f4e6bd", 10)]
        parts += [self._bridge(bridge) for bridge in card.bridges]
        parts += [self._ford(ford) for ford in (card.fords() if card.rivers else ())]
        parts += [self._town(p, self._rng_for(p)) for p in pieces if p.look == "town"]
        parts += [self._label(piece) for piece in pieces if piece.kind.casefold() != piece.look]
        return f'<g fill="none" stroke-linejoin="round">{"".join(parts)}</g>'

    def _rng_for(self, piece: Piece) -> Random:
        """The same for a piece however its card is turned, so that it keeps its shape."""
        from_middle = dist(piece.centre, (self.card.width / 2, self.card.depth / 2))
        return Random(f"{piece.look}{from_middle:.2f}")

    def _at(self, point: Point) -> Point:
        return point[0] * self.scale, point[1] * self.scale

    def _on(self, piece: Piece, along: float, across: float) -> Point:
        """A point of a piece, from -1 to 1 along and across it."""
        return self._at(
            offset(piece.centre, piece.angle, along * piece.length / 2, across * piece.breadth / 2)
        )

    def _blob(self, piece: Piece, wobble: Sequence[float], size: float = 1, shift: Point = (0, 0)) -> str:
        turns = [(2 * pi * n / len(wobble), reach * size) for n, reach in enumerate(wobble)]
        return _loop([self._on(piece, shift[0] + cos(t) * r, shift[1] + sin(t) * r) for t, r in turns])

    def _scatter(self, piece: Piece, rng: Random, gap: float, inset: float) -> list[Point]:
        """Points about `gap` apart all over an oval piece, the northernmost first."""
        long, short = (max(1.0, side * self.scale / 2 - inset) for side in (piece.length, piece.breadth))
        gap = max(gap, (long * short / 18) ** 0.5)
        centre, points = self._at(piece.centre), []
        rings = max(1, round(short / gap + 0.85))
        for ring in range(rings):
            a, b = long - ring * gap * 0.95, max(0.0, short - ring * gap * 0.95)
            count, start = max(1, round(pi * (a + b) / gap * (1 if b > gap / 3 else 0.7))), rng.random()
            for n in range(count):
                t = 2 * pi * (n + start) / count
                along, across = (r * f(t) + rng.uniform(-0.2, 0.2) * gap for r, f in ((a, cos), (b, sin)))
                points.append(offset(centre, piece.angle, along, across))
        return sorted(points, key=lambda point: point[1])

    def _course(self, points: Sequence[Point]) -> str:
        scaled = [self._at(point) for point in points]

        def beyond(end: Point, next_to: Point, at: Point) -> Point:
            on_edge = min(at[0], at[1], self.card.width - at[0], self.card.depth - at[1]) < 0.1
            reach = 7 / (dist(end, next_to) or 1) if on_edge else 0
            return end[0] + (end[0] - next_to[0]) * reach, end[1] + (end[1] - next_to[1]) * reach

        start, end = beyond(scaled[0], scaled[1], points[0]), beyond(scaled[-1], scaled[-2], points[-1])
        bends = _xy(point for segment in curve(scaled) for point in segment[1:])
        return f"M{_xy([start, scaled[0]])}C{bends}L{_xy([end])}"

    def _ground(self) -> str:
        width, depth = self._at((self.card.width, self.card.depth))
        rng = Random(f"{self.card.id}{self.card.number}")
        meadows = ""
        for n in range(4):
            a, b = rng.uniform(0.1, 0.2) * width, rng.uniform(0.16, 0.3) * depth
            x, y = a + (width - 2 * a) * (n + rng.random()) / 4, rng.uniform(b, depth - b)
            reaches = [(2 * pi * i / 7, rng.uniform(0.6, 1)) for i in range(7)]
            meadows += _loop([(x + cos(t) * a * r, y + sin(t) * b * r) for t, r in reaches])
        spots = [(rng.uniform(20, width - 30), rng.uniform(20, depth - 12)) for _ in range(16)]
        tufts = "".join(f"M{x:.0f} {y:.0f}l-3-6m7 6v-8m4 8l3-6" for x, y in spots)
        feet = range(1, int(max(self.card.width, self.card.depth) / 12) + 1)
        step = 12 * self.scale
        squares = "".join(f"M{n * step:.0f} 0v{depth:.0f}" for n in feet if n * step < width - 1)
        squares += "".join(f"M0 {n * step:.0f}h{width:.0f}" for n in feet if n * step < depth - 1)
        return (
            _area(f"M0 0h{width:.0f}v{depth:.0f}H0Z", GRASS)
            + _area(meadows, "#d4dca6")
            + _line(squares, "#bcc78c", 1.2)
            + _line(tufts, "#aab775", 1.6)
        )

    def _hill(self, piece: Piece, rng: Random) -> str:
        wobble = [rng.uniform(0.9, 1.1) for _ in range(9)]
        drift = rng.uniform(-0.22, 0.22), rng.uniform(-0.1, 0.1)
        tiers = [(1.0, "#cdb772"), (0.68, "#d9c184"), (0.36, "#e9d5a0")]
        parts = []
        for size, colour in tiers if piece.look == "hill" else [(1.0, "#cdb772"), (0.5, "#e3cd94")]:
            shape = self._blob(piece, wobble, size, (drift[0] * (1 - size), drift[1] * (1 - size)))
            parts.append(f'<path d="{shape}" fill="#5b4a1e" opacity=".3" transform="translate(4 5)"/>')
            parts.append(_area(shape, colour, "#8c6f35", 1.8))
            if size > 0.5:
                # Hachures: one thick stroke, dashed, just inside the contour.
                inner = size - 7 / (piece.breadth * self.scale / 2 or 7)
                slope = self._blob(piece, wobble, inner, (drift[0] * (1 - size), drift[1] * (1 - size)))
                parts.append(_line(slope, "#a3874a", 11, ' stroke-dasharray="1.5 6"'))
        return "".join(parts)

    def _wood(self, piece: Piece, rng: Random) -> str:
        heavy = piece.look == "heavy wood"
        floor, rim, crown, light = (
            ("#41683a", "#1f3d22", "#35663a", "#54884a")
            if heavy
            else ("#b2c87e", "#4a7238", "#7fae55", "#a9cc76")
        )
        size = 26 if heavy else 21
        shape = self._blob(piece, [rng.uniform(0.94, 1.08) for _ in range(8)], 0.92 if heavy else 1)
        trees = self._scatter(piece, rng, 21 if heavy else 29, size * 0.62)
        edge = "" if heavy else _line(shape, "#7d9a52", 2, ' stroke-dasharray="5 5"')
        shadow = f'<g opacity=".28">{_dots(trees, "#1c2a12", size + 2, 4, 5)}</g>'
        crowns = (
            _dots(trees, rim, size + 3)
            + _dots(trees, crown, size - 1)
            + _dots(trees, light, size * 0.48, -3, -3)
        )
        return _area(shape, floor) + edge + shadow + crowns

    def _marsh(self, piece: Piece, rng: Random) -> str:
        shape = self._blob(piece, [rng.uniform(0.88, 1.1) for _ in range(9)])
        spots = self._scatter(piece, rng, 27, 20)
        pools = "".join(f"M{x - 10:.0f} {y + 4:.0f}h20m-15 5h10" for x, y in spots)
        reeds = "".join(f"M{x - 3:.0f} {y + 2:.0f}l-4-8m7 8v-11m3 11l4-8" for x, y in spots[::2])
        return _area(shape, "#a9c7ac", "#739d8c") + _line(pools, "#4f8cae", 2.4) + _line(reeds, "#3f6234", 2)

    def _rough(self, piece: Piece, rng: Random) -> str:
        shape = self._blob(piece, [rng.uniform(0.88, 1.1) for _ in range(9)])
        spots = self._scatter(piece, rng, 27, 18)
        rocks = "".join(f"M{x - 10:.0f} {y + 6:.0f}l3-10 8-4 8 6 1 8z" for x, y in spots[::2])
        stones = _dots(spots[1::2], "#857d6b", 7)
        return _area(shape, "#c7c0a0", "#a0977a") + stones + _area(rocks, "#aaa598", "#5d584c", 1.8)

    def _pond(self, piece: Piece, rng: Random) -> str:
        wobble = [rng.uniform(0.85, 1.08) for _ in range(8)]
        deep = _area(self._blob(piece, wobble, 0.66), "#6aa9cf")
        return _area(self._blob(piece, wobble), "#8ac0dc", "#3f7398", 3) + deep

    def _field(self, piece: Piece, rng: Random) -> str:
        corners = [self._on(piece, a, b) for a, b in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
        fence, split = f"M{_xy(corners)}Z", rng.uniform(-0.3, 0.3)
        crop, furrow = rng.choice([("#e6cb6e", "#c4a443"), ("#c4a173", "#a37f52"), ("#d9d277", "#b3ad4e")])
        rows = [n / 4 - 0.75 for n in range(7)]
        furrows = "".join(
            f"M{_xy([self._on(piece, -0.9, r), self._on(piece, split - 0.06, r)])}" for r in rows
        )
        for n in range(5):
            along = split + 0.1 + (0.76 - split) * n / 4
            furrows += f"M{_xy([self._on(piece, along, -0.84), self._on(piece, along, 0.84)])}"
        posts = _line(fence, "#54391d", 7, ' stroke-dasharray="4 13"')
        return _area(fence, crop) + _line(furrows, furrow, 3) + _line(fence, "#6b4a26", 2.6) + posts

    def _river(self, river: Piece) -> str:
        course, width = self._course(river.points), min(34, max(16, river.breadth * self.scale * 0.8))
        ripples = _line(course, "#c9e5f1", 2, ' stroke-dasharray="16 26"')
        return _line(course, "#3f7398", width + 4) + _line(course, "#7db8d9", width) + ripples

    def _bridge(self, bridge: Bridge) -> str:
        x, y = self._at((bridge.x, bridge.y))
        deck = _area("M-22-10h44v20h-44z", "#d8d2c4")
        parapets = _line("M-29-17l7 7h44l7-7M-29 17l7-7h44l7 7", INK, 4)
        return f'<g transform="translate({x:.0f} {y:.0f}) rotate({bridge.angle})">{deck}{parapets}</g>'

    def _ford(self, ford: Bridge) -> str:
        x, y = self._at((ford.x, ford.y))
        shallows = _area("M-14-9h28v18h-28z", "#a9d2e6") + _dots([(-8, 0), (0, 0), (8, 0)], "#7d6743", 5)
        return f'<g transform="translate({x:.0f} {y:.0f}) rotate({ford.angle})">{shallows}</g>'

    def _green(self, piece: Piece, rng: Random) -> str:
        ring = [(-1, -1), (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0)]
        shape = _loop(
            [self._on(piece, a * rng.uniform(0.94, 1.02), b * rng.uniform(0.94, 1.02)) for a, b in ring]
        )
        return _area(shape, "#e6d8b4", "#a8946a")

    def _town(self, piece: Piece, rng: Random) -> str:
        """Houses face the nearest street, the best plots first, with gardens in what is left."""
        centre, long, short = (
            self._at(piece.centre),
            piece.length * self.scale / 2,
            piece.breadth * self.scale / 2,
        )
        size = min(1.2, max(0.6, short / 62))
        streets = [
            near for way in self.ways if len(near := [p for p in way if dist(p, centre) < long * 2]) > 1
        ]
        plots = []
        for _ in range(150):
            along, across = rng.uniform(-1, 1), rng.uniform(-1, 1)
            spot = offset(centre, piece.angle, along * (long - 13 * size), across * (short - 12 * size))
            gap = min(
                (_gap_to_street(spot, street) for street in streets), default=hypot(along, across) * 30 + 20
            )
            if gap > 8 + 9 * size and along**4 + across**4 < 1.4:
                plots.append((round(gap + dist(spot, centre) / 8, 3), spot))
        houses: list[Point] = []
        for _, spot in sorted(plots, key=lambda plot: plot[0]):
            if all(dist(spot, other) > 26 * size for other in houses):
                houses.append(spot)
        roofs, shaded, slate = "", "", ""
        for n, spot in enumerate(houses[:13]):
            street = min(streets, key=partial(_gap_to_street, spot), default=None)
            angle = (nearest(spot, street)[1] if street else piece.angle) + (90 if n % 4 == 3 else 0)
            a, b = rng.uniform(10, 12.5) * size, 7.5 * size
            if n == 0:
                cross = [(-a, -5), (2, -5), (2, -11), (9, -11), (9, -5), (a + 3, -5)]
                outline = cross + [(along, -across) for along, across in reversed(cross)]
                slate = f"M{_xy(offset(spot, angle, along, across * size) for along, across in outline)}Z"
                continue
            roofs += (
                f"M{_xy(offset(spot, angle, i * a, j * b) for i, j in ((-1, -1), (1, -1), (1, 1), (-1, 1)))}Z"
            )
            down = 1 if offset((0, 0), angle, 0, 1)[1] > 0 else -1
            half = ((-1, 0), (1, 0), (1, down), (-1, down))
            shaded += f"M{_xy(offset(spot, angle, i * a, j * b) for i, j in half)}Z"
        shadow = f'<path d="{roofs}{slate}" fill="#3b2a12" opacity=".35" transform="translate(3 4)"/>'
        gardens = _dots(houses[13:], "#4a7238", 16 * size) + _dots(houses[13:], "#7fae55", 12 * size)
        tiles = _area(roofs, "#cf6a45") + _area(shaded, "#a5452e") + _line(roofs, "#4f2417", 1.6)
        return gardens + shadow + tiles + _area(slate, "#77808c", "#2d333b", 1.6)

    def _label(self, piece: Piece) -> str:
        """A club's own kind borrows another's look, so it carries its name."""
        x, y = self._at(piece.points[len(piece.points) // 2] if piece.points else piece.centre)
        name = piece.kind if len(piece.kind) <= 18 else f"{piece.kind[:17]}…"
        half = len(name) * 5.6 + 8
        plate = _area(f"M{x - half:.0f} {y - 14:.0f}h{2 * half:.0f}v28h{-2 * half:.0f}z", LIGHT.card, INK, 1)
        return plate + text(name, x, y, 20, INK)
