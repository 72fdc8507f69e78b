"""The cupboard: what scenery a club owns, its table, and the counts that it agreed (rules 1 to 3)."""

import re
from math import ceil
from typing import Literal, Self

from pydantic import Field, model_validator

from referee.engine.errors import Refusal, RuleError
from referee.engine.words import counted, listed
from referee.engine.world import Model, Name
from referee.games.terrain.rulebook import cite
from referee.games.terrain.rules.cards import LONGEST_TABLE, MOST_PIECES, Card, Look, plural

CM = 2.54
SHORTEST_TABLE = 18
MOST_SHELVES = 60
MOST_ALIKE = 99
STRIPS = ("road", "river")
"""Scenery that comes in strips, laid end to end."""
LIKE_SIZE = 1.5
"""A piece stands in for one up to this many times longer or shorter (T11)."""

Measure = Literal["feet", "centimetres"]


class Shelf(Model):
    """Like pieces of one kind and size, in inches."""

    kind: Name
    look: Look
    length: float = Field(ge=0.5, le=LONGEST_TABLE)
    breadth: float = Field(ge=0.5, le=LONGEST_TABLE)
    count: int = Field(ge=0, le=MOST_ALIKE)
    brought: bool = True

    @model_validator(mode="after")
    def _longer_side_first(self) -> Self:
        if self.breadth > self.length and self.look not in STRIPS:
            self.length, self.breadth = self.breadth, self.length
        return self

    def is_like(self, other: "Shelf") -> bool:
        """Whether the two are the same kind and size, and so belong on one line."""
        ours, theirs = ((s.kind.casefold(), s.look, s.length, s.breadth) for s in (self, other))
        return ours == theirs

    @property
    def counts(self) -> bool:
        """Whether its pieces count towards a card's number (rule 5, T9)."""
        return self.look not in ("road", "bridge")


def _usual_shelves() -> list[Shelf]:
    stock: list[tuple[Look, float, float, int]] = [
        ("hill", 23, 14, 2),
        ("hill", 17, 12, 2),
        ("knoll", 10, 8, 2),
        ("knoll", 7, 6, 3),
        ("light wood", 18, 12, 2),
        ("light wood", 14, 10, 2),
        ("light wood", 8, 6, 2),
        ("heavy wood", 18, 12, 1),
        ("heavy wood", 13, 10, 2),
        ("heavy wood", 8, 6, 1),
        ("town", 16, 12, 2),
        ("town", 10, 8, 1),
        ("fenced field", 12, 8, 3),
        ("river", 12, 3, 10),
        ("road", 12, 2, 20),
        ("bridge", 6, 3, 2),
    ]
    return [Shelf(kind=look, look=look, length=a, breadth=b, count=count) for look, a, b, count in stock]


class Cupboard(Model):
    width: float = Field(default=96, ge=SHORTEST_TABLE, le=LONGEST_TABLE)
    depth: float = Field(default=48, ge=SHORTEST_TABLE, le=LONGEST_TABLE)
    """From the north edge to the south, in inches."""
    measure: Measure = "feet"
    least: int = Field(default=3, ge=1, le=MOST_PIECES)
    most: int = Field(default=8, ge=1, le=MOST_PIECES)
    shelves: list[Shelf] = Field(default_factory=_usual_shelves, max_length=MOST_SHELVES)

    @model_validator(mode="after")
    def _least_comes_first(self) -> Self:
        if self.least > self.most:
            raise ValueError(f"the least number of pieces ({self.least}) is above the most ({self.most})")
        return self

    @model_validator(mode="after")
    def _one_look_to_a_kind(self) -> Self:
        first: dict[str, Shelf] = {}
        for shelf in self.shelves:
            known = first.setdefault(shelf.kind.casefold(), shelf)
            if known.look != shelf.look:
                raise ValueError(f"“{known.kind}” is already drawn as {known.look}")
            shelf.kind = known.kind
        return self

    @property
    def counts(self) -> range:
        return range(self.least, self.most + 1)

    @property
    def at_hand(self) -> list[Shelf]:
        return [shelf for shelf in self.shelves if shelf.brought and shelf.count]

    @property
    def table(self) -> str:
        return table_size(self.width, self.depth, self.measure)

    def run_of(self, look: Look) -> float:
        """How far its strips of road or river reach."""
        return sum(shelf.length * shelf.count for shelf in self.at_hand if shelf.look == look)

    @property
    def bridges(self) -> int:
        return sum(shelf.count for shelf in self.at_hand if shelf.look == "bridge")

    def lacks(self, card: Card) -> list[str]:
        """What a card needs that nobody brought (T11)."""
        missing = []
        for kind in dict.fromkeys(piece.kind for piece in card.pieces):
            pieces = [piece for piece in card.pieces if piece.kind == kind]
            shelves = [shelf for shelf in self.at_hand if shelf.kind.casefold() == kind.casefold()]
            if pieces[0].look == "river":
                if not shelves:
                    missing.append(f"1 {kind}")
                elif card.river_length > self.run_of("river"):
                    missing.append(f"{span(card.river_length, self.measure)} of river")
            elif short := _unmatched([piece.length for piece in pieces], shelves, card.shrunk):
                missing.append(self._wanted(kind, short, len(pieces), sum(shelf.count for shelf in shelves)))
        if not self.run_of("road"):
            missing.append("a road")
        elif card.road_length > self.run_of("road"):
            missing.append(f"{span(card.road_length, self.measure)} of road")
        if len(card.bridges) > self.bridges:
            missing.append(counted(len(card.bridges), "bridge"))
        return missing

    def _wanted(self, kind: str, short: list[float], needed: int, owned: int) -> str:
        """Where pieces of the kind are left over, it is their size that won't do."""
        if owned > needed - len(short):
            sizes = listed(dict.fromkeys(span(length, self.measure) for length in short))
            return f"{counted(len(short), kind, plural(kind))} about {sizes} long"
        more = "more " if owned else ""
        return counted(len(short), more + kind, more + plural(kind))

    def check(self, card: Card) -> None:
        """Raise `RuleError` unless a card may join the pool."""
        if not card.roads and not card.photo:
            raise RuleError(cite("5"), "This card has no road, and every card needs one.")
        if len(card.pieces) not in self.counts:
            agreed = f"{self.least} to {self.most}" if self.least < self.most else str(self.most)
            has = counted(len(card.pieces), "piece")
            message = f"This card has {has}, and the club agreed on {agreed}. Roads and bridges don't count."
            raise RuleError(cite("2"), message)


def _unmatched(lengths: list[float], shelves: list[Shelf], shrunk: float) -> list[float]:
    """The pieces that find nothing of like size. Taking the smallest that will do, in order, is best.

    The club's scenery doesn't shrink with its table, so what would do for a piece as drawn still does.
    """
    stock = sorted(shelf.length for shelf in shelves for _ in range(shelf.count))
    short = []
    for length in sorted(lengths):
        like = [
            own for own in stock if not length or length / LIKE_SIZE <= own <= length / shrunk * LIKE_SIZE
        ]
        if like:
            stock.remove(like[0])
        else:
            short.append(length)
    return short


def read_length(typed: str, what: str, measure: Measure, *, table: bool = False) -> float:
    """Inches, from a figure in centimetres, or else in feet for a table and inches for a piece.

    >>> read_length("4,5", "The depth", "feet", table=True), read_length("25.4", "It", "centimetres")
    (54.0, 10.0)
    """
    if measure == "centimetres":
        name, inches = "cm", 1 / CM
    else:
        name, inches = ("ft", 12) if table else ("in", 1)
    least = SHORTEST_TABLE if table else 0.5
    number = re.fullmatch(rf"\s*([0-9]{{1,4}}(?:[.,][0-9]{{1,4}})?)\s*(?:{name})?\s*", typed)
    length = round(float(number[1].replace(",", ".")) * inches, 2) if number else 0
    if not least <= length <= LONGEST_TABLE:
        limits = f"{ceil(least / inches * 10) / 10:g} to {int(LONGEST_TABLE / inches)} {name}"
        raise Refusal(f"{what} is a number from {limits}, not “{typed[:20]}”.")
    return length


def figure(inches: float, measure: Measure) -> int:
    return round(inches * CM if measure == "centimetres" else inches)


def unit(measure: Measure) -> str:
    return "cm" if measure == "centimetres" else "in"


def span(inches: float, measure: Measure) -> str:
    """
    >>> span(10, "feet"), span(10, "centimetres")
    ('10 in', '25 cm')
    """
    return f"{figure(inches, measure)} {unit(measure)}"


def table_size(width: float, depth: float, measure: Measure) -> str:
    """
    >>> table_size(96, 48, "feet"), table_size(180 / CM, 120 / CM, "centimetres")
    ('8 × 4 ft', '180 × 120 cm')
    """
    if measure == "feet":
        return f"{round(width / 12, 2):g} × {round(depth / 12, 2):g} ft"
    return f"{figure(width, measure)} × {span(depth, measure)}"
