"""Giving part of a traced board to another territory, or to the sea."""

import math
from collections import deque
from collections.abc import Sequence
from itertools import pairwise

from PIL import Image

from referee.boards.geometry import Point, between
from referee.boards.model import Board
from referee.boards.tracing.growth import Growth
from referee.boards.tracing.patches import Patchwork
from referee.boards.tracing.regions import SEA, Raster, labels_of
from referee.boards.tracing.relief import Relief
from referee.boards.tracing.survey import spacing
from referee.boards.tracing.trace import outlined
from referee.engine.errors import Refusal

_GAPS = (3, 7)
"""Lines are widened by the first of these, and by the second if the fill still escapes."""
_OWN, _BEYOND = 1, 2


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
    if len(stroke) == 1:
        rivals = [seed for other, seed in enumerate(seeds, 1) if other != label]
        won = _without_leaks(relief, won, raster.pixel(stroke[0]), rivals, apart)
    for pixel in _with_its_lines(relief, won) - set(seeds):
        labels[pixel] = label
    return outlined(board, raster, labels, smoothing=2)


def _without_leaks(relief: Relief, won: list[int], tap: int, rivals: list[int], apart: float) -> list[int]:
    """Drop what a fill reached through a break in a line. Widened lines close the break."""
    ground = relief.raster.width, relief.east, relief.south
    for gap in _GAPS:
        work, nearby = Patchwork(relief, gap), Growth(*ground)
        nearby.sow(_OWN, relief.raster.disc(tap, 2))
        deque(nearby.run(2 * gap + 4), 0)
        own = {work.at(pixel) for pixel in won if nearby.labels[pixel] == _OWN} - {None}
        vast = sum(patch.area for patch in own if patch) > min((2 * apart) ** 2, len(relief.raster) / 10)
        if not vast and own.isdisjoint(work.near(seed) for seed in rivals):
            break
    # A small patch is only a nook that the widening has cut off.
    beyond = {patch for patch in work.patches if patch not in own and patch.area > (apart / 5) ** 2}
    growth = Growth(*ground)
    growth.sow(_OWN, (pixel for pixel in won if nearby.labels[pixel] == _OWN or work.at(pixel) in own))
    growth.sow(_BEYOND, (pixel for pixel in won if work.at(pixel) in beyond))
    deque(growth.run(apart), 0)
    return [pixel for pixel in won if growth.labels[pixel] != _BEYOND]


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
