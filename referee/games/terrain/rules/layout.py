"""A card as measurements from the table's edges, for whoever sets the scenery out (T14)."""

from dataclasses import dataclass

from referee.boards.geometry import Point, simplified
from referee.engine.words import sentence
from referee.games.terrain.rules.cards import Card
from referee.games.terrain.rules.cupboard import Measure, figure, span, table_size
from referee.games.terrain.rules.field import Battlefield

_LIES = ("east to west", "north-west to south-east", "north to south", "north-east to south-west")


@dataclass(frozen=True, slots=True)
class Measurement:
    what: str
    where: str
    mark: Point | None = None
    """Where its number goes on a plan."""


def measurements(card: Card, measure: Measure) -> list[Measurement]:
    """Everything on a card, in the order in which it is best laid."""
    if card.photo:
        return [Measurement(card.contents.capitalize(), "As on the photo, with its roads.")]

    def at(point: Point) -> str:
        x, y = point
        across = (x, "west") if x <= card.width / 2 else (card.width - x, "east")
        down = (y, "north") if y <= card.depth / 2 else (card.depth - y, "south")
        if across[0] < 0.5 or down[0] < 0.5:
            edge, along = (across, down) if across[0] < 0.5 else (down, across)
            return f"the {edge[1]} edge, {span(along[0], measure)} from the {along[1]}"
        return f"{span(across[0], measure)} from the {across[1]}, {span(down[0], measure)} from the {down[1]}"

    def course(what: str, points: list[Point]) -> Measurement:
        first, *bends, last = simplified(points, 2)
        by = "".join(f"; by {at(bend)}" for bend in bends)
        (ax, ay), (bx, by_) = points[:2]
        return Measurement(
            what, f"From {at(first)}{by}; to {at(last)}.", (ax * 0.6 + bx * 0.4, ay * 0.6 + by_ * 0.4)
        )

    lines = [course(sentence(river.kind), river.points) for river in card.rivers]
    lines += [course("Side road" if road.joins else "Road", road.own) for road in card.roads]
    for what, spots in (("Bridge", card.bridges), ("Ford", card.fords())):
        lines += [Measurement(what, f"At {at((spot.x, spot.y))}.", (spot.x, spot.y)) for spot in spots]
    for piece in sorted((piece for piece in card.pieces if not piece.points), key=lambda piece: piece.x):
        size = f"{figure(piece.length, measure)} × {span(piece.breadth, measure)}"
        lie = f"; lying {_LIES[round(piece.angle / 45) % 4]}" if piece.length > piece.breadth * 1.1 else ""
        lines.append(
            Measurement(f"{sentence(piece.kind)}, {size}", f"Centre {at(piece.centre)}{lie}.", piece.centre)
        )
    return lines


def tolerance(field: Battlefield) -> str:
    card = field.laid.card
    size = table_size(card.width, card.depth, field.measure)
    close = f"For a table of {size}. Within about {span(field.leeway, field.measure)} is close enough."
    if card.shrunk < 1 and not card.photo:
        return f"{close} The card was drawn for a larger table, so use the nearest sizes that you have."
    return close
