"""Cards generated from a cupboard: water first, then roads, towns on the roads, and the rest between."""

from itertools import repeat
from math import dist

from referee.boards.geometry import (
    Point,
    angle_of,
    foot,
    gap_between,
    gap_to,
    intersections,
    length,
    middle_of,
    nearest,
    offset,
    traced,
)
from referee.engine.dice import RandomSource
from referee.engine.errors import RuleError
from referee.engine.words import counted
from referee.games.terrain.rulebook import cite
from referee.games.terrain.rules.balance import FAIR, LOPSIDED, is_symmetrical, lean, worth
from referee.games.terrain.rules.cards import SQUARE_LOOKS, Bridge, Card, Edge, Look, Piece, Road
from referee.games.terrain.rules.cupboard import STRIPS, Cupboard, Shelf

_ATTEMPTS = 120
_LIKING: dict[Look, float] = {"hill": 6, "light wood": 4, "town": 4, "heavy wood": 3, "river": 1.6}
_BANK = 2.0
"""Half a road or a river, and a little verge."""


def generate_deck(cupboard: Cupboard, players: int, rng: RandomSource) -> list[Card]:
    """For each player, a fair card and a lopsided one of every agreed count (rules 4 and 6, T10)."""
    return [card for _ in range(players) for n in cupboard.counts for card in generate_pair(cupboard, n, rng)]


def generate_pair(cupboard: Cupboard, count: int, rng: RandomSource) -> list[Card]:
    edges: list[Edge] = ["north", "south"]
    return [generate_card(cupboard, count, favours, rng) for favours in (None, rng.choice(edges))]


def generate_card(cupboard: Cupboard, count: int, favours: Edge | None, rng: RandomSource) -> Card:
    stock = _stock(cupboard)
    if len(stock) < count:
        has = f"the cupboard has only {len(stock)} to hand"
        raise RuleError(cite("1"), f"A card of {counted(count, 'piece')} can't be made: {has}.")
    if cupboard.run_of("road") < min(cupboard.width, cupboard.depth):
        raise RuleError(
            cite("5"), "Every card needs a road, and the cupboard's won't reach across the table."
        )
    for attempt in range(_ATTEMPTS):
        # The longer it takes, the smaller the pieces and the straighter the roads.
        layout = _Layout(cupboard, favours, rng, squeeze=min(1.0, max(0, attempt - 6) / 20))
        if layout.lay(count, stock) and not cupboard.lacks(layout.card):
            return layout.card
    advice = "Agree on fewer pieces, or add smaller ones or more road to the cupboard."
    message = f"No layout of {counted(count, 'piece')} fits a table of {cupboard.table}. {advice}"
    raise RuleError(cite("2"), message)


def _stock(cupboard: Cupboard) -> list[Shelf]:
    """Every piece that could go on the table. All the strips of river make one."""
    loose = [shelf for shelf in cupboard.at_hand if shelf.counts and shelf.look not in STRIPS]
    rivers = [shelf for shelf in cupboard.at_hand if shelf.look == "river"]
    return [shelf for shelf in loose for _ in range(shelf.count)] + rivers[:1]


def _bulk(shelf: Shelf) -> float:
    """How hard a piece is to fit in."""
    area = 300 if shelf.look == "river" else shelf.length * shelf.breadth
    return area * (1.3 if shelf.look in SQUARE_LOOKS else 1)


class _Layout:
    """One attempt at a card. Each part returns False if it can't be done."""

    def __init__(self, cupboard: Cupboard, favours: Edge | None, rng: RandomSource, squeeze: float) -> None:
        self.cupboard, self.rng, self.squeeze = cupboard, rng, squeeze
        self.card = Card(width=cupboard.width, depth=cupboard.depth, favours=favours)
        self.side = {"north": 1, "south": -1, None: 0}[favours]
        self.water: list[Point] = []
        self.ways: list[list[Point]] = []
        self.junctions: list[Point] = []

    def lay(self, count: int, stock: list[Shelf]) -> bool:
        shelves = self._choose(count, list(stock))
        shelves.sort(key=lambda shelf: (shelf.look != "river", shelf.look != "town", -shelf.length))
        if shelves[0].look == "river" and not self._river(shelves.pop(0)):
            return False
        if not self._roads():
            return False
        rivers = self.card.rivers
        for _ in range(2):
            self.card.pieces = list(rivers)
            if all(self._place(shelf, shelf is shelves[-1]) for shelf in shelves) and self._leans_as_meant():
                return True
        return False

    def _leans_as_meant(self) -> bool:
        if self.side:
            return lean(self.card) * self.side >= LOPSIDED
        return abs(lean(self.card)) <= FAIR and not is_symmetrical(self.card)

    def _choose(self, count: int, stock: list[Shelf]) -> list[Shelf]:
        """A mix of kinds. Big pieces are liked best, until the table proves too crowded for them."""
        chosen: list[Shelf] = []
        for _ in range(count):
            weights = [
                _LIKING.get(shelf.look, 2)
                * _bulk(shelf)
                / sum(_bulk(other) for other in stock if other.look == shelf.look)
                * (0.12 if shelf.look == "town" else 0.5) ** sum(other.look == shelf.look for other in chosen)
                / _bulk(shelf) ** (5 * self.squeeze)
                for shelf in stock
            ]
            mark, index = self.rng.random() * sum(weights), 0
            while index < len(stock) - 1 and (mark := mark - weights[index]) > 0:
                index += 1
            chosen.append(stock.pop(index))
        return chosen

    def _edge(self, edge: str, low: float = 0.15, high: float = 0.85) -> Point:
        width, depth, at = self.card.width, self.card.depth, self.rng.uniform(low, high)
        return {
            "n": (at * width, 0.0),
            "s": (at * width, depth),
            "w": (0.0, at * depth),
            "e": (width, at * depth),
        }[edge]

    def _wander(self, start: Point, end: Point, stride: float, sway: float) -> list[Point]:
        """A line that swings to either side on its way, as roads and rivers do."""
        card, rng = self.card, self.rng
        short, far = min(card.width, card.depth), dist(start, end)
        parts = max(2, min(10, round(far / (short * stride))))
        dx, dy = (end[0] - start[0]) / (far or 1), (end[1] - start[1]) / (far or 1)
        hand, points = rng.choice([-1, 1]), [start]
        for part in range(1, parts):
            along = far * (part + rng.uniform(-0.2, 0.2)) / parts
            aside = hand * rng.uniform(0.2, 1.1) * sway * far / parts * (1 - self.squeeze * 0.7)
            x, y, margin = start[0] + dx * along - dy * aside, start[1] + dy * along + dx * aside, short / 12
            points.append(
                (min(max(x, margin), card.width - margin), min(max(y, margin), card.depth - margin))
            )
            hand = -hand if rng.random() < 0.7 else hand
        return [card.within(point) for point in [*points, end]]

    def _river(self, shelf: Shelf) -> bool:
        rng, style = self.rng, self.rng.random()
        bank = {1: "n", -1: "s"}.get(self.side) or rng.choice(["n", "s"])
        flank = rng.choice(["w", "e"])
        if style < 0.3:
            near = (0.22, 0.42) if bank == "n" else (0.58, 0.78)
            ends = self._edge("w", *near), self._edge("e", *(near if self.side else (0.3, 0.7)))
        elif style < 0.55:
            far_down = (0.5, 0.8) if bank == "n" else (0.2, 0.5)
            ends = self._edge(bank, 0.35, 0.65), self._edge(flank, *far_down)
        else:
            third = (0.12, 0.45) if flank == "w" else (0.55, 0.88)
            ends = self._edge("n", *third), self._edge("s", *third)
        points = self._wander(*ends, stride=0.26, sway=0.3)
        self.water = traced(points)
        x, y = self.card.within(middle_of(self.water))
        self.card.pieces.append(
            Piece(kind=shelf.kind, look="river", x=x, y=y, breadth=shelf.breadth, points=points)
        )
        return length(self.water) <= self.cupboard.run_of("river")

    def _roads(self) -> bool:
        card, rng = self.card, self.rng

        def down() -> Road:
            start = self._edge("n")
            at, slant = start[0] / card.width, 0.7 * card.depth / card.width * (1 - self.squeeze)
            end = self._edge("s", max(0.1, at - slant), min(0.9, at + slant))
            return Road(points=self._wander(start, end, 0.36, 0.2))

        def across() -> Road:
            return Road(points=self._wander(self._edge("w", 0.2, 0.8), self._edge("e", 0.2, 0.8), 0.48, 0.2))

        def fork() -> Road:
            trunk = card.roads[0].points
            at = rng.randint(1, len(trunk) - 2)
            x, y = trunk[at]
            edge, level = (rng.choice(["w", "e"]), y / card.depth)
            if trunk[0][1]:
                edge, level = rng.choice(["n", "s"]), x / card.width
            start = self._edge(edge, max(0.1, level - 0.2), min(0.9, level + 0.2))
            own = self._wander(start, trunk[at], 0.42, 0.14)
            return Road(points=own + trunk[at + 1 :], joins=len(own) - 1)

        first = rng.choice([down, down, across])
        if self.water:
            # A river that no road crosses would cut the table in two.
            (ax, ay), (bx, by) = self.water[0], self.water[-1]
            first = down if abs(ax - bx) > abs(ay - by) else across
        if not any(self._road(first()) for _ in range(8)):
            return False
        if rng.random() < 0.85 * (1 - self.squeeze):
            second = rng.choice([fork, fork, across, across, down] if first is down else [fork, down])
            for _ in range(5):
                if self._road(second()):
                    break
        return True

    def _road(self, road: Road) -> bool:
        card, points = self.card, road.own
        if any(_bend(a, b, c) > 62 for a, b, c in zip(points, points[1:], points[2:], strict=False)):
            return False
        way, apart = traced(points), min(card.width, card.depth) / 7
        junctions = self._junctions(road, way, apart) if self.ways else []
        if junctions is None:
            return False
        bridges = []
        if self.water:
            spans = _clean_crossings(way, self.water, apart * 0.8)
            if spans is None or any(gap_to(junction, self.water) < apart for junction in junctions):
                return False
            if self.cupboard.bridges and not spans and not self.ways:
                return False
            bridges = [Bridge(x=round(x, 1), y=round(y, 1), angle=round(angle)) for (x, y), angle in spans]
        laid = sum(map(length, [*self.ways, way]))
        if len(card.bridges + bridges) > self.cupboard.bridges or laid > self.cupboard.run_of("road"):
            return False
        card.roads.append(road)
        card.bridges += bridges
        self.ways.append(way)
        self.junctions += junctions
        return True

    def _junctions(self, road: Road, way: list[Point], apart: float) -> list[Point] | None:
        """Where a second road meets the first, or None if they would make a muddle."""
        trunk = self.ways[0]
        if road.joins:
            square = 50 < abs(angle_of(way[-2], way[-1]) - nearest(way[-1], trunk)[1]) < 130
            return [way[-1]] if square and len(way) > 6 and _keeps_off(way, trunk, [way[-1]], apart) else None
        met = _clean_crossings(way, trunk, apart)
        if met is None or (not met and not _keeps_off(way, trunk, [], apart * 3)):
            return None
        return [at for at, _ in met]

    def _place(self, shelf: Shelf, last: bool) -> bool:
        """Try some spots, and keep the one with most room, so that the pieces spread over the table."""
        piece = Piece(kind=shelf.kind, look=shelf.look, length=shelf.length, breadth=shelf.breadth)
        found: list[tuple[float, Point, int]] = []
        tilt = lean(self.card)
        for attempt in range(40 + round(260 * self.squeeze)):
            centre, angle = self._spot(piece, attempt, tilt, last)
            (piece.x, piece.y), piece.angle = self.card.within(centre), round(angle) % 180
            if (room := self._room(piece)) is not None:
                found.append((room, piece.centre, piece.angle))
                if piece.look == "town" or len(found) == 3 or attempt > 15 or self.squeeze == 1:
                    break
        if found:
            _, (piece.x, piece.y), piece.angle = max(found)
            self.card.pieces.append(piece)
        return bool(found)

    def _spot(self, piece: Piece, attempt: int, tilt: float, last: bool) -> tuple[Point, float]:
        card, rng = self.card, self.rng
        if self.side:
            # The strong ground goes to the favoured side, and the rest anywhere once its lead is safe.
            anywhere = worth(piece) <= 1.5 and (
                tilt * self.side > LOPSIDED + 0.12 or attempt > 12 + 60 * self.squeeze
            )
            share = (
                rng.uniform(0.09, 0.91 if attempt > 60 else 0.75)
                if anywhere
                else rng.uniform(0.09, 0.3 + attempt / 500)
            )
            share = share if self.side > 0 else 1 - share
        elif abs(tilt) > FAIR and attempt < 30:
            share = rng.uniform(0.52, 0.88) if tilt > 0 else rng.uniform(0.12, 0.48)
        else:
            share = rng.uniform(0.42, 0.58) if last and attempt < 30 else rng.uniform(0.12, 0.88)
        point = (card.width * rng.uniform(0.05, 0.95), card.depth * share)
        if piece.look == "town":
            at_junction = self.junctions and attempt == 0 and rng.random() < 0.7
            return nearest(self.junctions[0] if at_junction else point, rng.choice(self.ways))
        if piece.look == "fenced field" and attempt < 25:
            beside, angle = nearest(point, rng.choice(self.ways))
            return offset(beside, angle, 0, rng.choice([-1, 1]) * (piece.footprint[2] + _BANK + 0.6)), angle
        return point, rng.uniform(-40, 40) if rng.random() < 0.8 else rng.uniform(0, 180)

    def _room(self, piece: Piece) -> float | None:
        """The gap to the nearest other piece, or None if this one is off the table or on anything."""
        card = self.card
        across, down = piece.reach
        if (
            min(piece.x - across, card.width - piece.x - across, piece.y - down, card.depth - piece.y - down)
            < 0.5
        ):
            return None
        centre, verge = piece.centre, 1.5 - self.squeeze
        room, close = card.width, []
        for other in card.pieces:
            if not other.points:
                between = dist(centre, other.centre)
                if between < (piece.breadth + other.breadth) / 2 + verge:
                    return None
                room = min(room, between - (piece.length + other.length) / 2)
                if between < (piece.length + other.length) * 0.71 + verge:
                    close.append(other)
        a, b, radius = piece.footprint
        for start, end, reach in (other.footprint for other in close):
            if gap_between(a, b, start, end) < radius + reach + verge:
                return None
        lines = [(self.water, river.breadth / 2 + 1) for river in card.rivers]
        lines += [] if piece.look == "town" else [(way, _BANK) for way in self.ways]
        for line, bank in lines:
            reach = piece.length / 2 + radius + bank
            if any(dist(p, centre) < reach and dist(p, foot(p, a, b)) < radius + bank for p in line):
                return None
        return room


def _bend(a: Point, b: Point, c: Point) -> float:
    """By how many degrees a line turns at `b`."""
    turn = abs(angle_of(a, b) - angle_of(b, c))
    turn = min(turn, 180 - turn)
    onward = (b[0] - a[0]) * (c[0] - b[0]) + (b[1] - a[1]) * (c[1] - b[1]) > 0
    return turn if onward else 180 - turn


def _clean_crossings(line: list[Point], other: list[Point], apart: float) -> list[tuple[Point, float]] | None:
    """Where a line crosses another, and its heading there.

    None unless it does so once at most, squarely and away from the edge, and otherwise keeps its distance.
    """
    met = intersections(line, other)
    for at, own, theirs in met:
        if len(met) > 1 or not 50 < abs(own - theirs) < 130:
            return None
        if min(dist(at, end) for end in (line[0], line[-1], other[0], other[-1])) < apart * 1.6:
            return None
    clear = _keeps_off(line, other, [at for at, _, _ in met], apart)
    return [(at, own) for at, own, _ in met] if clear else None


def _keeps_off(line: list[Point], other: list[Point], meetings: list[Point], apart: float) -> bool:
    clear = [point for point in line if all(dist(point, at) > apart * 1.6 for at in meetings)]
    return all(min(map(dist, repeat(point), other)) > apart for point in clear)
