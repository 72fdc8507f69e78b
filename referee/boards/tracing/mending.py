"""Giving part of a traced board to another territory, or to the sea."""

import math
from collections.abc import Sequence
from itertools import pairwise

from PIL import Image

from referee.boards.geometry import Point, between
from referee.boards.model import Board
from referee.boards.tracing.growth import Growth
from referee.boards.tracing.regions import SEA, Raster, labels_of
from referee.boards.tracing.relief import Relief
from referee.boards.tracing.survey import spacing
from referee.boards.tracing.trace import outlined
from referee.engine.errors import Refusal


def mend(board: Board, picture: Image.Image, place: str, stroke: Sequence[Point]) -> Board:
    """`place` is a territory, or "" for the sea.

    A tap, which is a stroke of one point, fills up to the lines round it. A longer stroke paints only where
    it goes, so it can put a border where none is drawn.
    """
    relief = Relief.of(board, picture)
    raster = relief.raster
    labels = labels_of(board, raster)
    label = list(board.at).index(place) + 1 if place else SEA
    seeds = [raster.pixel((land.x, land.y)) for land in board.territories]
    apart = spacing(raster, seeds)
    growth = Growth(raster.width, relief.east, relief.south)
    if len(stroke) > 1:
        growth.sow(label, _brushed(raster, stroke, max(2, apart / 14)))
        limit = apart / 14
    elif labels[tap := raster.pixel(stroke[0])] == label:
        raise Refusal(f"That is already part of {board.called(place) if place else 'the sea'}.")
    else:
        growth.sow(label, raster.disc(tap, 2))
        for other, seed in enumerate(seeds, 1):
            if other != label:
                growth.sow(other, raster.disc(seed, 2))
        limit = apart * (6 if label == SEA else 2.5)
    for _ in growth.run(limit):
        pass
    won = [pixel for pixel, winner in enumerate(growth.labels) if winner == label]
    for pixel in _with_its_lines(relief, won) - set(seeds):
        labels[pixel] = label
    return outlined(board, raster, labels, smoothing=2)


def _brushed(raster: Raster, stroke: Sequence[Point], radius: float) -> set[int]:
    path = {raster.pixel(stroke[-1])}
    for a, b in pairwise(stroke):
        steps = min(math.ceil(math.dist(a, b) / raster.across) + 1, raster.width)
        path.update(raster.pixel(between(a, b, n / steps)) for n in range(steps))
    return {pixel for middle in path for pixel in raster.disc(middle, radius)}


def _with_its_lines(relief: Relief, pixels: list[int]) -> set[int]:
    """Growth stops short of the lines and letters in its way. Take those too, as far as their middles."""
    plain, width = relief.plain.tobytes(), relief.raster.width
    taken, newest = set(pixels), set(pixels)
    for _ in range(3):
        near = {pixel + step for pixel in newest for step in (1, -1, width, -width)} - taken
        newest = {pixel for pixel in near if 0 <= pixel < len(plain) and not plain[pixel]}
        taken |= newest
    return taken
