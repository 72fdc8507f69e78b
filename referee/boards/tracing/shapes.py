"""Outlines from the picture of shapes that comes with a Domination map."""

from PIL import Image, ImageChops

from referee.boards.model import Board
from referee.boards.tracing.outlines import with_outlines
from referee.boards.tracing.regions import SEA, Raster
from referee.boards.tracing.relief import shifted
from referee.engine.errors import Refusal

NO_TERRITORY = 255
_LONGEST_SIDE = 1_600
_MOST_CORNERS = 40_000


def from_shapes(board: Board, shapes: Image.Image) -> Board:
    """`shapes` covers the board, and a pixel's blue is its territory's number, which is also its id."""
    blue = shapes.convert("RGB").getchannel("B")
    blue.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE), Image.Resampling.NEAREST, reducing_gap=None)
    label_of = {land.id: label for label, land in enumerate(board.territories, 1)}
    known = [level for level in range(NO_TERRITORY) if str(level) in label_of]
    blue = blue.point([level if level in known else NO_TERRITORY for level in range(256)])
    _check(blue, len(known))
    labels = [label_of[str(level)] if level in known else SEA for level in range(256)]
    return with_outlines(
        board,
        Raster.over(board, *blue.size),
        [labels[level] for level in _without_seams(blue).tobytes()],
        smoothing=0,
        tolerance=0.5,
        most_corners=_MOST_CORNERS,
        least_area=6,
    )


def _check(blue: Image.Image, expected: int) -> None:
    shown = sum(map(bool, blue.histogram()[:NO_TERRITORY]))
    if shown * 2 <= expected or not shown:
        raise Refusal(f"It shows only {shown} of the territories.")
    changes = ImageChops.difference(blue, ImageChops.offset(blue, 1, 0)).histogram()[1:]
    if sum(changes) > max(blue.width * blue.height / 8, 5_000):
        raise Refusal("It is too speckled to be a picture of shapes.")


def _without_seams(blue: Image.Image) -> Image.Image:
    """Close the seams and pinholes where a map's maker left its borders and names out of the shapes."""
    land = blue.point(lambda level: 255 * (level != NO_TERRITORY))
    wider = blue
    for _ in range(2):
        wider = _widened(wider)
    shore = wider.point(lambda level: 255 * (level != NO_TERRITORY))
    for _ in range(2):
        shore = _darkest_near(shore)
    closed = Image.composite(wider, blue, ImageChops.subtract(shore, land))
    # A pixel more at the coast, so that no land is lost when it is straightened.
    return _widened(closed)


def _widened(blue: Image.Image) -> Image.Image:
    empty = blue.point(lambda level: 255 * (level == NO_TERRITORY))
    return Image.composite(_darkest_near(blue), blue, empty)


def _darkest_near(picture: Image.Image) -> Image.Image:
    darkest = picture
    for shift in ((1, 0), (-1, 0), (0, 1), (0, -1)):
        darkest = ImageChops.darker(darkest, shifted(picture, shift))
    return darkest
