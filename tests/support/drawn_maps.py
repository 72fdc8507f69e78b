"""Maps that the tests draw themselves, with the right answer for every pixel."""

import math
import zipfile
from dataclasses import dataclass
from io import BytesIO
from random import Random

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageFont
from shapely import MultiPoint, voronoi_polygons

from referee.boards.generator import generate_board
from referee.boards.model import Board
from referee.boards.photo import Perspective
from referee.boards.tracing.regions import Raster, labels_of

CRAYONS = ["#e9c8a0", "#c5dba8", "#e8b4b0", "#d9c4e0", "#efe2a0"]


@dataclass
class Drawn:
    picture: Image.Image
    truth: Board
    """With the outlines that were drawn, in the picture's pixels."""
    corners: list
    """Of the paper, clockwise from its top left."""

    @property
    def points(self):
        """The board as an import or the GM's taps leave it."""
        bare = [land.model_copy(update={"outline": []}) for land in self.truth.territories]
        return self.truth.changed(territories=bare)

    def file(self, form="JPEG"):
        file = BytesIO()
        self.picture.save(file, form, quality=80)
        return file.getvalue()


def moved(board, move, width, height):
    lands = [
        land.model_copy(
            update=dict(zip("xy", move((land.x, land.y)), strict=True))
            | {"outline": [[move(point) for point in ring] for ring in land.outline]}
        )
        for land in board.territories
    ]
    return board.changed(territories=lands, width=width, height=height)


def island(regions=20, seed=1, width=800):
    board, scale = generate_board(regions, Random(seed)), width / 1600
    return moved(board, lambda p: (p[0] * scale, p[1] * scale), width, round(board.height * scale))


def drawn(board, style="pen", seed=1):
    """`print` is coloured in, `pen` is ink on white paper, and `pencil` is faint and broken."""
    rng, (width, height) = Random(seed), (round(board.width), round(board.height))
    page = Image.new("RGB", (2 * width, 2 * height), "#b9d6e4" if style == "print" else "#f6f3ea")
    pen, unit = ImageDraw.Draw(page), width / 400 * min(1, 6 / math.sqrt(len(board.at)))
    ink, nib = {"print": ("#54452f", 1.0), "pen": ("#1d2450", 2.0), "pencil": ("#85858a", 1.2)}[style]
    rings = [[(2 * x, 2 * y) for x, y in ring] for land in board.territories for ring in land.outline]
    for ring in rings if style == "print" else ():
        pen.polygon(ring, rng.choice(CRAYONS))
    for a, b in sorted(
        {tuple(sorted(side)) for ring in rings for side in zip(ring, ring[1:] + ring[:1], strict=True)}
    ):
        if style == "pencil" and rng.random() < 0.02:
            b = (a[0] * 0.4 + b[0] * 0.6, a[1] * 0.4 + b[1] * 0.6)
        thickness = max(2, round(nib * unit * rng.uniform(0.8, 1.3)))
        pen.line([a, b], ink, thickness)
        pen.circle(a, thickness / 2 - 0.5, ink)
    font = ImageFont.load_default(max(8, round(12 * unit)))
    for land in board.territories:
        at = (2 * land.x + rng.uniform(-4, 4) * unit, 2 * land.y + rng.uniform(-6, 6) * unit)
        pen.text(at, land.name, ink, font, "mm")
    return Drawn(page.reduce(2), board, [(0, 0), (width, 0), (width, height), (0, height)])


def photographed(page, seed=1):
    """Lying askew on a table, under a lamp and the shadow of an arm, and grainy."""
    rng, (width, height) = Random(seed), page.picture.size
    size = round(width * 1.2), round(height * 1.25)
    corners = [
        (abs(x - rng.uniform(0.02, 0.13)) * size[0], abs(y - rng.uniform(0.02, 0.11)) * size[1])
        for x, y in [(0, 0), (1, 0), (1, 1), (0, 1)]
    ]
    flat = Perspective.between(corners, page.corners).coefficients
    photo = page.picture.transform(size, Image.PERSPECTIVE, flat, Image.BICUBIC, fillcolor="#6b4a2d")
    light = Image.radial_gradient("L").point(lambda far: 255 - far // 4).resize(size)
    arm = Image.new("L", size, 255)
    ends = [
        (rng.uniform(0.2, 0.8) * size[0], size[1] * 1.1),
        (rng.uniform(0.2, 0.8) * size[0], size[1] * 0.3),
    ]
    ImageDraw.Draw(arm).line(ends, 165, size[0] // 6)
    light = ImageChops.multiply(light, arm.filter(ImageFilter.GaussianBlur(size[0] / 60)))
    photo = ImageChops.multiply(photo, light.convert("RGB")).filter(ImageFilter.GaussianBlur(width / 1400))
    for _ in range(2):
        grain = Image.frombytes("RGB", size, rng.randbytes(3 * size[0] * size[1])).point(lambda n: n // 20)
        photo = ImageChops.add(photo, grain, offset=-6)
    return Drawn(photo, moved(page.truth, Perspective.between(page.corners, corners), *size), corners)


def labels(board):
    return labels_of(board, Raster.over(board, round(board.width), round(board.height)))


def accuracy(board, right):
    """The share of the land that is in its own territory's outline, and of the sea that is in none."""
    pairs = list(zip(labels(board), right, strict=True))
    land, sea = [a == b for a, b in pairs if b], [a == b for a, b in pairs if not b]
    return sum(land) / len(land), sum(sea) / len(sea) if sea else 1.0


def shapes_of(board):
    """A Domination map's picture of shapes, in which the territories are numbered in order."""
    size = round(board.width), round(board.height)
    return Image.frombytes("L", size, bytes(label or 255 for label in labels(board)))


def numbered(board):
    """The board with the ids that a Domination map gives."""
    ids = {place: str(number) for number, place in enumerate(board.at, 1)}
    lands = [
        land.model_copy(update={"id": ids[land.id], "neighbours": [ids[n] for n in land.neighbours]})
        for land in board.territories
    ]
    return board.changed(territories=lands)


def right_labels(zip_file, board):
    """What a Domination download's own shapes say of each pixel."""
    with zipfile.ZipFile(zip_file) as archive:
        (name,) = [name for name in archive.namelist() if "_map." in name]
        levels = Image.open(archive.open(name)).convert("RGB").getchannel("B").tobytes()
    label_of = {int(place): label for label, place in enumerate(board.at, 1)}
    return [label_of.get(level, 0) for level in levels]


def crazy_paving(points, seed=1):
    """A board of centre points, drawn as stones with wandering cracks between them."""
    rng, size = Random(seed), (round(points.width), round(points.height))
    page = Image.new("RGB", size, "#b9d6e4")
    pen = ImageDraw.Draw(page)
    centres = MultiPoint([(land.x, land.y) for land in points.territories])
    for cell in voronoi_polygons(centres).geoms:
        ring = cell.intersection(centres.convex_hull.buffer(28)).segmentize(3).exterior.coords
        bent = [(x + 4 * math.sin(y / 7) + 2 * math.sin(y / 2.9), y + 4 * math.sin(x / 6)) for x, y in ring]
        pen.polygon(bent, rng.choice(CRAYONS))
        pen.line(bent, "#54452f", 2)
    return page
