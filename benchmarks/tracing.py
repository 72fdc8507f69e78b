"""How much of each map's land ends up in the right territory: from its shapes, and traced from its picture.

python -m benchmarks.tracing

The community maps are other people's, so set REFEREE_MAPS to a folder that has Domination zips in
`pictures/`. The other pictures are drawn here. There are two baselines, and neither has to find the sea:
each pixel goes to the nearest centre point, or to the one with the cheapest path by change of colour alone.
"""

import math
import time
from collections.abc import Iterator
from functools import reduce
from statistics import fmean, median

from PIL import Image, ImageChops
from shapely import Polygon
from shapely.ops import polylabel

from referee.boards.geometry import area
from referee.boards.model import Board
from referee.boards.tracing.growth import Growth
from referee.boards.tracing.mending import mend
from referee.boards.tracing.patches import patches
from referee.boards.tracing.regions import Raster
from referee.boards.tracing.relief import shifted, spread
from referee.boards.tracing.shapes import from_shapes
from referee.boards.tracing.trace import trace
from referee.club.board_files import opened, read_import
from tests.boards.helpers import MAPS
from tests.support import drawn_maps as maps

TARGET, MOST_MENDS = 0.95, 12

Case = tuple[str, Board, Image.Image, list[int]]
"""A name, the board as its shapes outline it, its picture, and the right label for each pixel."""


def community() -> Iterator[Case]:
    for file in sorted((MAPS / "pictures").glob("*.zip")):
        imported = read_import(file.name, file.read_bytes())
        board = imported.reading.board
        yield file.stem, board, opened(imported.photo.jpeg), maps.right_labels(file, board)


def community_tapped() -> Iterator[Case]:
    for name, board, picture, right in community():
        yield f"{name[:12]}, tapped", tapped(board), picture, right


def drawn() -> Iterator[Case]:
    for seed, (style, regions) in enumerate(
        [(s, n) for s in ("print", "pen", "pencil") for n in (20, 40)], 100
    ):
        taken = maps.photographed(
            maps.drawn(maps.numbered(maps.island(regions, seed, 1000)), style, seed), seed
        )
        board = from_shapes(taken.points, maps.shapes_of(taken.truth))
        yield f"{style} photo, {regions}", board, opened(taken.file()), maps.labels(taken.truth)


def nearest_point(board: Board, right: list[int]) -> float:
    width, centres = round(board.width), [(land.x, land.y) for land in board.territories]
    land = [(divmod(pixel, width)[::-1], label) for pixel, label in enumerate(right) if label][::37]
    hits = sum(
        min(centres, key=lambda c, at=at: math.dist(c, at)) == centres[label - 1] for at, label in land
    )
    return hits / len(land)


def cheapest_path(board: Board, picture: Image.Image, right: list[int]) -> float:
    picture, raster = picture.convert("RGB"), Raster.over(board, *picture.size)

    def costs(by: tuple[int, int]) -> list[int]:
        change = ImageChops.difference(picture, shifted(picture, by)).split()
        return [1 + level**2 // 60 for level in reduce(ImageChops.lighter, change).tobytes()]

    growth = Growth(raster.width, costs((-1, 0)), costs((0, -1)))
    for label, land in enumerate(board.territories, 1):
        growth.sow(label, raster.disc(raster.pixel((land.x, land.y)), 3))
    list(growth.run())
    return fmean(got == label for got, label in zip(growth.labels, right, strict=True) if label)


def tapped(board: Board) -> Board:
    """With each point where a GM would tap. A map file's is where its counter stands, perhaps out at sea."""
    lands = []
    for land in board.territories:
        middle = polylabel(Polygon(max(land.outline, key=area)), 1)
        lands.append(land.model_copy(update={"x": middle.x, "y": middle.y}))
    return board.changed(territories=lands)


def mends_needed(board: Board, picture: Image.Image, right: list[int]) -> int | None:
    """As a GM would, tap the middle of the largest part that is wrong, until the target is met."""
    tried = set()
    for mends in range(MOST_MENDS):
        labels = maps.labels(board)
        wrong = bytes(255 * (0 != label != got) for got, label in zip(labels, right, strict=True))
        if 1 - wrong.count(255) / (len(right) - right.count(0)) >= TARGET:
            return mends
        parts = patches(spread(Image.frombytes("L", picture.size, wrong), 1, ImageChops.darker))
        middles = ((part.area, list(part)[part.area // 2]) for part in parts)
        middle = max((area, pixel) for area, pixel in middles if pixel not in tried)[1]
        tried.add(middle)
        place, (y, x) = board.territories[right[middle] - 1].id, divmod(middle, picture.width)
        board = mend(board, picture, place, [(x + 0.5, y + 0.5)])
    return None


def report(cases: Iterator[Case]) -> None:
    figures = []
    for name, shaped, picture, right in cases:
        started = time.process_time()
        traced = trace(shaped, picture)
        took = time.process_time() - started
        land, sea = maps.accuracy(traced, right)
        mends = mends_needed(traced, picture, right)
        baselines = nearest_point(shaped, right), cheapest_path(shaped, picture, right)
        shares = [*baselines, maps.accuracy(shaped, right)[0], land, sea]
        row = "".join(f"{share:>10.1%}" for share in shares)
        print(f"{name:<20}{row}{took:>9.1f}{'more' if mends is None else mends:>14}", flush=True)
        figures.append(land)
    print(f"  median traced: {median(figures):.1%}" if figures else "  The community maps aren't here.")


def main() -> None:
    heads = "".join(f"{head:>10}" for head in ("nearest", "cheapest", "shapes", "traced", "sea"))
    print(f"{'':<20}{heads}{'seconds':>9}{'mends to 95%':>14}")
    print(f"{'target':<20}{'':>20}{'99%':>10}{'95%':>10}")
    report(community())
    report(community_tapped())
    report(drawn())


if __name__ == "__main__":
    main()
