"""Outlines for a board from any picture of it, given a point in each territory."""

from collections.abc import Generator, Sequence
from itertools import compress, count
from operator import ne

from PIL import Image, ImageChops

from referee.boards.geometry import Point
from referee.boards.model import Board
from referee.boards.tracing.growth import Growth
from referee.boards.tracing.outlines import with_outlines
from referee.boards.tracing.regions import SEA, Raster
from referee.boards.tracing.relief import Relief, spread
from referee.boards.tracing.shores import settle_shores
from referee.boards.tracing.survey import Survey
from referee.engine.errors import Refusal

MOST_CORNERS = 9_000
"""In all of a board's outlines, so that a phone is soon sent them."""
_FAINTEST = 14
"""What it costs to cross the faintest line."""
_FOLLOWED = 0.3
"""At least this share of the borders must have found a line."""
_NO_BORDERS = (
    "This picture shows no borders to follow between the territories, so they are left as they were. "
    "Try a sharper photo, or lay a grid."
)


def trace(board: Board, picture: Image.Image, sea_taps: Sequence[Point] = ()) -> Board:
    """The picture covers the board. The open sea is found without `sea_taps`, but a lake may need one."""
    steps = tracing(board, picture, sea_taps)
    while True:
        try:
            next(steps)
        except StopIteration as end:
            traced: Board = end.value
            return traced


def tracing(board: Board, picture: Image.Image, sea_taps: Sequence[Point]) -> Generator[float, None, Board]:
    """`trace` in short turns, after each of which it says what share is done."""
    if not board.territories:
        raise Refusal("Tap the middle of each territory first.")
    relief = Relief.of(board, picture)
    raster = relief.raster
    yield 0.1
    seeds = [raster.pixel((land.x, land.y)) for land in board.territories]
    taps = [raster.pixel(tap) for tap in sea_taps]
    survey = Survey(relief, seeds, taps)
    yield 0.25
    growth = _sown(relief, seeds, taps, survey)
    for share in growth.run():
        yield 0.25 + 0.4 * share
    labels = growth.labels
    if _share_on_lines(relief, labels) < _FOLLOWED:
        raise Refusal(_NO_BORDERS)
    if survey.sea_has_its_own_colour:
        for share in settle_shores(survey, labels):
            yield 0.7 + 0.2 * share
    yield 0.9
    _take_in_coasts(relief, labels)
    return outlined(board, raster, labels)


def outlined(board: Board, raster: Raster, labels: list[int], smoothing: int = 4) -> Board:
    return with_outlines(
        board, raster, labels, smoothing=smoothing, tolerance=0.55, most_corners=MOST_CORNERS, least_area=20
    )


def _sown(relief: Relief, seeds: list[int], sea_taps: list[int], survey: Survey) -> Growth:
    raster = relief.raster
    growth = Growth(raster.width, relief.east, relief.south)
    apart = survey.apart
    ashore = {number + 1: seed for number, seed in enumerate(seeds) if number not in survey.afloat}
    for label, seed in ashore.items():
        growth.sow(label, [seed])
    for number, home in survey.homes.items():
        growth.sow(number + 1, home)
    for patch, number in survey.outliers.items():
        growth.sow(number + 1, patch)
    for label, seed in ashore.items():
        # A tap that has found no open country fell among letters, and needs room to get out.
        growth.sow(label, raster.disc(seed, apart / (20 if label - 1 in survey.homes else 8)))
    for tap in sea_taps:
        growth.sow(SEA, raster.disc(tap, 1))
    for sea in survey.seas:
        # Late if a territory's tap is in it too, through a wide gap in a coast, to leave that some room.
        growth.sow(SEA, sea, round(apart * 0.6) if sea in survey.leaky else 0)
    return growth


def _take_in_coasts(relief: Relief, labels: list[int]) -> None:
    """The sea meets the land in the middle of a drawn coast, but the whole line is the land's."""
    size, width = relief.plain.size, relief.raster.width
    land = Image.frombytes("L", size, bytes(map(bool, labels))).point(lambda dry: 255 * dry)
    beside = ImageChops.subtract(spread(land, 1, ImageChops.lighter), ImageChops.lighter(land, relief.plain))
    before = [SEA] * width + labels + [SEA] * width
    for pixel in compress(count(), beside.tobytes()):
        around = (before[width + pixel + step] for step in (1, -1, width, -width))
        labels[pixel] = next(filter(None, around), SEA)


def _share_on_lines(relief: Relief, labels: list[int]) -> float:
    """Of the borders between labels, how much runs where something had to be crossed."""
    on_lines = []
    for by, costs in ((1, relief.east), (relief.raster.width, relief.south)):
        for pixel in compress(count(), map(ne, labels, labels[by:])):
            steps = costs[max(0, pixel - 3 * by) : pixel + 4 * by : by]
            on_lines.append(sum(steps) - len(steps) >= _FAINTEST)
    return sum(on_lines) / len(on_lines) if on_lines else 0
