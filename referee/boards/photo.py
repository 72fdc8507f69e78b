"""Turning, cropping and squaring up a board's photo. What is on the board moves with it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from PIL import Image

from referee.boards.geometry import Box, Point, area, edges, heading
from referee.boards.model import Board
from referee.engine.errors import Refusal

_LEAST_SHARE = 0.01


@dataclass(frozen=True, slots=True)
class Perspective:
    """Takes the points of a flat thing in one view to where they are in another."""

    coefficients: tuple[float, ...]
    """As Pillow counts them."""

    @classmethod
    def between(cls, sources: Sequence[Point], targets: Sequence[Point]) -> "Perspective":
        """The one that takes four points, no three of them in a line, to four others."""
        rows = []
        for (x, y), (u, v) in zip(sources, targets, strict=True):
            rows += [[x, y, 1, 0, 0, 0, -u * x, -u * y, u], [0, 0, 0, x, y, 1, -v * x, -v * y, v]]
        return cls(_solved(rows))

    def __call__(self, point: Point) -> Point:
        (a, b, c, d, e, f, g, h), (x, y) = self.coefficients, point
        depth = g * x + h * y + 1 or 1e-9
        return (a * x + b * y + c) / depth, (d * x + e * y + f) / depth


def _solved(rows: list[list[float]]) -> tuple[float, ...]:
    """Gauss and Jordan's elimination."""
    for n in range(len(rows)):
        rows[n:] = sorted(rows[n:], key=lambda row: -abs(row[n]))
        pivot = [figure / (rows[n][n] or 1e-12) for figure in rows[n]]
        rows = [[figure - row[n] * part for figure, part in zip(row, pivot, strict=True)] for row in rows]
        rows[n] = pivot
    return tuple(row[-1] for row in rows)


def turned(board: Board, *, clockwise: bool) -> list[Point]:
    """The corners for `reframed` that give a quarter turn."""
    corners = _corners(Box(0, 0, board.width, board.height))
    first = 3 if clockwise else 1
    return corners[first:] + corners[:first]


def cropped(first: Point, second: Point) -> list[Point]:
    """The corners for `reframed` that keep what lies between two opposite ones."""
    return _corners(Box.holding([first, second]))


def squared(taps: Sequence[Point]) -> list[Point]:
    """Four corners in any order, put in the order for `reframed` that turns the photo least."""
    x, y = Box.holding(taps).centre
    ring = sorted(taps, key=lambda tap: math.atan2(tap[1] - y, tap[0] - x))
    first = max(range(4), key=lambda n: heading(ring[n], ring[(n + 1) % 4])[0])
    return ring[first:] + ring[:first]


def _corners(box: Box) -> list[Point]:
    return [(box.left, box.top), (box.right, box.top), (box.right, box.bottom), (box.left, box.bottom)]


def reframed(board: Board, picture: Image.Image, corners: list[Point]) -> tuple[Image.Image, Perspective]:
    """The part of the picture within four corners as an oblong, and where the board's points go in it.

    The corners are points of the board, clockwise from the one that is to be the top left.
    """
    ways = [heading(a, b) for a, b in edges(corners)]
    if area(corners) < _LEAST_SHARE * board.width * board.height:
        raise Refusal("Those corners are too close together. Tap the corners of the whole board.")
    if any(a[0] * b[1] - a[1] * b[0] < 0.2 for a, b in edges(ways)):
        raise Refusal("Those taps aren't the four corners of a board. Try again.")
    pixels = [(x / board.width * picture.width, y / board.height * picture.height) for x, y in corners]
    top, right, bottom, left = (math.dist(a, b) for a, b in edges(pixels))
    size = max(1, round((top + bottom) / 2)), max(1, round((left + right) / 2))
    page = _corners(Box(0, 0, *size))
    back = Perspective.between(page, pixels).coefficients
    flat = picture.transform(
        size, Image.Transform.PERSPECTIVE, back, Image.Resampling.BICUBIC, fillcolor="white"
    )
    return flat, Perspective.between(corners, page)
