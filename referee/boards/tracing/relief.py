"""What it costs to cross each pixel of a map's picture: little in open country, and much at a drawn line."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from PIL import Image, ImageChops, ImageFilter

from referee.boards.model import Board
from referee.boards.tracing.regions import Raster

MOST_PIXELS = 420_000
"""A larger picture is scaled down to this, which also averages a photo's grain away."""
_LEAST_SIDE = 8
_CHANGE, _INK = 20, 60
"""A step costs 1, and the squares of its change of colour and of its depth of ink, divided by these."""
_LINE_REACH = 4
"""A line is anything dark that is narrower than twice this many pixels."""
_PLAIN = 7
"""In open country, no change of colour or depth of ink is more than this above the grain."""


@dataclass(frozen=True, slots=True)
class Relief:
    raster: Raster
    picture: Image.Image
    east: list[int]
    south: list[int]
    """The cost of the step between a pixel and the next, either way."""
    plain: Image.Image
    """White in open country, and black on and beside every line, letter and change of colour."""

    @classmethod
    def of(cls, board: Board, picture: Image.Image) -> "Relief":
        shrink = min(1.0, math.sqrt(MOST_PIXELS / (picture.width * picture.height)))
        width, height = (max(_LEAST_SIDE, round(side * shrink)) for side in picture.size)
        picture = picture.convert("RGB").resize((width, height), Image.Resampling.BOX)
        ink = _ink(picture.convert("L"))
        east, plain_east = _steps(picture, ink, (-1, 0))
        south, plain_south = _steps(picture, ink, (0, -1))
        return cls(Raster.over(board, width, height), picture, east, south, _darker(plain_east, plain_south))


_darker, _lighter = ImageChops.darker, ImageChops.lighter


def shifted(picture: Image.Image, by: tuple[int, int]) -> Image.Image:
    """Moved a little. The edge that it leaves keeps its own pixels."""
    moved = picture.copy()
    moved.paste(picture, by)
    return moved


def spread(
    picture: Image.Image, reach: int, pick: Callable[[Image.Image, Image.Image], Image.Image]
) -> Image.Image:
    """The lighter or darker parts widened. Pillow's own rank filters do the same, ten times as slowly."""
    for _ in range(reach):
        for x, y in ((1, 0), (0, 1)):
            picture = pick(picture, pick(shifted(picture, (x, y)), shifted(picture, (-x, -y))))
    return picture


def _ink(grey: Image.Image) -> Image.Image:
    """How much darker each pixel is than the paper on both sides of it, whatever shadow lies there."""
    paper = spread(spread(grey.filter(ImageFilter.BoxBlur(1)), _LINE_REACH, _lighter), _LINE_REACH, _darker)
    return ImageChops.subtract(paper, grey)


def _steps(picture: Image.Image, ink: Image.Image, by: tuple[int, int]) -> tuple[list[int], Image.Image]:
    red, green, blue = ImageChops.difference(picture, shifted(picture, by)).split()
    change = _lighter(red, _lighter(green, blue))
    ink = _lighter(ink, shifted(ink, by))
    grain, blotches = 2 * _median(change), 2 * _median(ink)
    # Without the ink's own cost, a region that got on to a thick line would run along it.
    for_change = [1 + round(max(0, level - grain) ** 2 / _CHANGE) for level in range(256)]
    for_ink = [round(max(0, level - blotches) ** 2 / _INK) for level in range(256)]
    costs = [for_change[a] + for_ink[b] for a, b in zip(change.tobytes(), ink.tobytes(), strict=True)]
    level_ground = change.point(lambda level: 255 * (level <= grain + _PLAIN))
    clean = ink.point(lambda level: 255 * (level <= blotches + _PLAIN))
    return costs, _darker(level_ground, clean)


def _median(picture: Image.Image) -> int:
    left = picture.width * picture.height / 2
    for level, pixels in enumerate(picture.histogram()):
        if (left := left - pixels) <= 0:
            return level
    return 0
