"""A finger's stroke on a card, turned into scenery from the cupboard."""

from collections.abc import Sequence
from itertools import combinations
from math import dist

from referee.boards.geometry import (
    Point,
    angle_of,
    gap_to,
    length,
    middle_of,
    nearest,
    simplified,
    traced,
)
from referee.engine.errors import Refusal, RuleError
from referee.games.terrain.rulebook import cite
from referee.games.terrain.rules.cards import MOST_BENDS, MOST_PIECES, MOST_ROADS, Bridge, Card, Piece, Road
from referee.games.terrain.rules.cupboard import Cupboard, Shelf

_TURN_BY = 30


def _fingertip(card: Card) -> float:
    """How near counts as touching."""
    return max(card.width, card.depth) / 28


def drawn(card: Card, cupboard: Cupboard, kind: str, stroke: Sequence[Point]) -> Card:
    """The card with one more piece, road, river or bridge."""
    shelves = [shelf for shelf in cupboard.shelves if shelf.kind == kind]
    if not shelves:
        raise Refusal("The cupboard no longer has that kind of scenery.")
    before, card = card, card.model_copy(deep=True)
    look = shelves[0].look
    points = [card.within(point) for point in stroke]
    if look == "bridge":
        _bridge(card, points[-1])
        return card
    if look == "road":
        if len(card.roads) >= MOST_ROADS:
            raise Refusal(f"A card takes {MOST_ROADS} roads at most.")
        card.roads.append(Road(points=_course(card, points, kind, [road.points for road in card.roads])))
    elif len(card.pieces) >= MOST_PIECES:
        raise Refusal(f"A card takes {MOST_PIECES} pieces at most.")
    elif look == "river":
        course = _course(card, points, kind, [river.points for river in card.rivers])
        x, y = card.within(middle_of(traced(course)))
        card.pieces.append(Piece(kind=kind, look=look, x=x, y=y, breadth=shelves[0].breadth, points=course))
    else:
        card.pieces.append(_area(card, shelves, points))
    # A new crossing gets a bridge while there are any; one made a ford on purpose stays so.
    known = before.river_crossings()
    fresh = [at for at in card.fords() if at not in known]
    card.bridges += fresh[: max(0, cupboard.bridges - len(card.bridges))]
    return card


def moved(card: Card, stroke: Sequence[Point]) -> Card:
    """Drag a piece, or turn it with a tap."""
    card = card.model_copy(deep=True)
    start, end = stroke[0], stroke[-1]
    piece = _piece_at(card, start)
    if piece is None:
        raise Refusal("Start on a piece to move it. Roads and rivers are rubbed out and drawn again.")
    if dist(start, end) < _fingertip(card) / 3:
        piece.angle = (piece.angle + _TURN_BY) % 180
    else:
        _put(card, piece, (piece.x + end[0] - start[0], piece.y + end[1] - start[1]))
    return card


def rubbed_out(card: Card, stroke: Sequence[Point]) -> Card:
    """The card without the first thing that the stroke touches."""
    card, near = card.model_copy(deep=True), _fingertip(card)
    lines: list[Road | Piece] = [*card.roads, *card.rivers]
    courses = [traced(line.points) for line in lines]
    for point in stroke:
        if piece := _piece_at(card, point):
            card.pieces.remove(piece)
            return card
        gaps = [gap_to(point, course) for course in courses]
        if gaps and min(gaps) < near:
            line = lines[gaps.index(min(gaps))]
            if isinstance(line, Road):
                card.roads.remove(line)
            else:
                card.pieces.remove(line)
            left = card.river_crossings()
            card.bridges = [bridge for bridge in card.bridges if any(_apart(bridge, at) < 2 for at in left)]
            return card
    raise Refusal("There is nothing there to rub out.")


def _apart(one: Bridge, other: Bridge) -> float:
    return dist((one.x, one.y), (other.x, other.y))


def _piece_at(card: Card, point: Point) -> Piece | None:
    for piece in reversed(card.pieces):
        a, b, _ = piece.footprint
        if not piece.points and gap_to(point, (a, b)) <= max(piece.breadth / 2, _fingertip(card)):
            return piece
    return None


def _put(card: Card, piece: Piece, centre: Point) -> None:
    across, down = (
        min(reach, side / 2) for reach, side in zip(piece.reach, (card.width, card.depth), strict=True)
    )
    piece.x, piece.y = card.within(
        (min(max(centre[0], across), card.width - across), min(max(centre[1], down), card.depth - down))
    )


def _area(card: Card, shelves: list[Shelf], points: list[Point]) -> Piece:
    """A tap gives the commonest size. A line or a loop gives the nearest size, lying the same way."""
    sample = [*points[:: 1 + len(points) // 40], points[-1]]
    a, b = max(combinations(sample, 2), key=lambda ends: dist(*ends))
    tapped = dist(a, b) < _fingertip(card)
    shelf = min(
        shelves,
        key=lambda shelf: (-shelf.count, shelf.length) if tapped else (abs(shelf.length - dist(a, b)), 0),
    )
    piece = Piece(kind=shelf.kind, look=shelf.look, length=shelf.length, breadth=shelf.breadth)
    piece.angle = 0 if tapped else round(angle_of(a, b)) % 180
    centre = middle_of([a, b])
    if piece.look == "town":
        # A town that is nearly on a road is meant to be on it.
        streets = [nearest(centre, traced(road.points)) for road in card.roads]
        if near := [street for street in streets if dist(street[0], centre) < piece.breadth / 2]:
            centre, piece.angle = near[0][0], round(near[0][1]) % 180
    _put(card, piece, centre)
    return piece


def _course(card: Card, points: list[Point], kind: str, others: list[list[Point]]) -> list[Point]:
    """A steady line. An end that is nearly at the table's edge, or at another line, is carried on to it."""
    near = _fingertip(card)
    if length(points) < near * 2:
        raise Refusal(f"Drag a finger across the card to draw a {kind}.")
    slack = near / 4
    while len(course := simplified(points, slack)) > MOST_BENDS:
        slack *= 1.5
    for end in (0, -1):
        x, y = course[end]
        edges = [(0.0, y), (card.width, y), (x, 0.0), (x, card.depth)]
        stops = edges + [card.within(nearest((x, y), traced(other))[0]) for other in others]
        if dist(stop := min(stops, key=lambda stop: dist(stop, (x, y))), (x, y)) < near * 1.5:
            course[end] = stop
    if length(course) < near:
        raise Refusal(f"Drag a finger across the card to draw a {kind}.")
    return course


def _bridge(card: Card, point: Point) -> None:
    crossing = min(card.river_crossings(), key=lambda at: dist(point, (at.x, at.y)), default=None)
    if crossing is None or dist(point, (crossing.x, crossing.y)) > _fingertip(card) * 2.5:
        raise RuleError(cite("T9"), "A bridge goes with a road: tap where a road crosses a river.")
    others = [bridge for bridge in card.bridges if _apart(bridge, crossing) > 2]
    card.bridges = others if len(others) < len(card.bridges) else [*others, crossing]
