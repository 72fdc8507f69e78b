"""Where the sea has a colour of its own, coasts are put right by colour, and islands are shared out."""

import math
from collections.abc import Iterator
from itertools import chain, compress, count
from statistics import median

from PIL import Image, ImageChops

from referee.boards.tracing.growth import Growth
from referee.boards.tracing.patches import mask_of, patches
from referee.boards.tracing.regions import SEA
from referee.boards.tracing.relief import spread
from referee.boards.tracing.survey import ALIKE, Colour, Survey

_SAILING = 8
"""What a step across water costs, against 1 on land."""
_darker, _lighter = ImageChops.darker, ImageChops.lighter


def settle_shores(survey: Survey, labels: list[int]) -> Iterator[float]:
    """Change the labels in place."""
    raster, size, apart = survey.raster, survey.hues.size, survey.apart
    landlike, sealike = _by_colour(survey)
    open_sea = mask_of(size, survey.seas)
    homes = mask_of(size, [*survey.homes.values(), *survey.outliers])
    at_sea = open_sea.tobytes()
    reached = [p for p in patches(_lighter(sealike, open_sea)) if any(at_sea[n] for n in p.samples(40))]
    water = ImageChops.subtract(mask_of(size, reached), homes)
    grown = ImageChops.subtract(Image.frombytes("L", size, bytes(map(bool, labels))).point(_white), water)
    # Thin things that growth ran along, such as drawn sea lanes, are no part of the land.
    grown = _lighter(spread(spread(grown, 2, _darker), 2, _lighter), _darker(grown, landlike))
    grown = _lighter(grown, homes)
    # An island takes in its drawn coast and its lettering.
    broad = spread(spread(spread(landlike, 1, _lighter), 3, _darker), 8, _lighter)
    islands = spread(spread(_darker(landlike, broad), 3, _lighter), 2, _darker)
    land = _lighter(grown, ImageChops.subtract(islands, spread(water, 1, _darker))).tobytes()
    yield 0.0
    costs = land.translate(bytes([_SAILING] + [1] * 255))
    growth = Growth(raster.width, costs, costs)
    held = grown.tobytes()
    for pixel in compress(count(), ImageChops.subtract(grown, spread(grown, 1, _darker)).tobytes()):
        if labels[pixel] != SEA:
            growth.sow(labels[pixel], [pixel], round(_SAILING * apart / 3))
    for number in survey.afloat:
        growth.sow(number + 1, [survey.seeds[number]])
    yield from growth.run(_SAILING * apart * 1.5)
    labels[:] = [
        old if kept and old else max(new, SEA) if dry else SEA
        for old, new, kept, dry in zip(labels, growth.labels, held, land, strict=True)
    ]
    landless = set(range(1, len(survey.seeds) + 1)) - set(labels)
    for label in landless:
        for pixel in raster.disc(survey.seeds[label - 1], max(3, apart / 6)):
            labels[pixel] = labels[pixel] or label


def _white(level: int) -> int:
    return 255 if level else 0


def _by_colour(survey: Survey) -> tuple[Image.Image, Image.Image]:
    """The pixels that have some land's colour, and those that have the sea's."""
    waters = _distinct(survey.waters)
    # A scrap of a patch may have caught the colour of some lettering.
    least = median(home.area for home in survey.homes.values()) / 3 if survey.homes else 0
    sound = [survey.lands[n] for n, home in survey.homes.items() if home.area > least and n in survey.lands]
    unlike = [colour for colour in sound if all(math.dist(colour, water) > 1.5 * ALIKE for water in waters)]
    lands = _distinct(unlike)
    doubtful = _distinct([colour for colour in sound if colour not in unlike])
    palette = Image.new("P", (1, 1))
    palette.putpalette(bytes(chain(*waters, *lands, *doubtful)))
    nearest = survey.hues.quantize(palette=palette, dither=Image.Dither.NONE)
    light, blue, red = ImageChops.difference(survey.hues, nearest.convert("RGB")).split()
    close = _lighter(light, _lighter(blue, red)).point(lambda level: 255 * (level < 1.2 * ALIKE))
    kinds = Image.frombytes("L", nearest.size, nearest.tobytes())
    landlike = _darker(close, kinds.point(lambda n: 255 * (0 <= n - len(waters) < len(lands))))
    sealike = _darker(close, kinds.point(lambda n: 255 * (n < len(waters))))
    # A line's soft edge passes through many colours.
    return spread(spread(landlike, 1, _darker), 1, _lighter), spread(spread(sealike, 1, _darker), 1, _lighter)


def _distinct(colours: list[Colour]) -> list[Colour]:
    kept: list[Colour] = []
    for colour in colours:
        if all(math.dist(colour, other) > 5 for other in kept):
            kept.append(colour)
    return kept[:80]
