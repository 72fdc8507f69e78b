"""Which of a picture's open patches is each territory's, and which are sea."""

import math
from collections.abc import Iterable
from statistics import median

from PIL import Image

from referee.boards.geometry import Box
from referee.boards.tracing.patches import Patch, Patchwork
from referee.boards.tracing.regions import Raster
from referee.boards.tracing.relief import Relief

Colour = tuple[int, ...]

ALIKE = 20
"""Two of `Survey.hues` that are nearer than this are one colour, under different light."""
_GAPS = (1, 3, 7)
"""Lines are widened by each of these in turn, until the breaks in them no longer join two territories."""


class Survey:
    """Seeds are the pixels of the territories' taps, and go by their numbers in that list."""

    def __init__(self, relief: Relief, seeds: list[int], sea_taps: list[int]) -> None:
        self.raster, self.seeds = relief.raster, seeds
        self.hues = _hues(relief.picture)
        self._pixels = self.hues.tobytes()
        self.homes: dict[int, Patch] = {}
        self.seas: list[Patch] = []
        self.leaky: set[Patch] = set()
        """Seas that no widening of the lines would part from some territory."""
        self.afloat: set[int] = set()
        """Seeds that lie in the sea, as a map file's do beside a small island."""
        finest = Patchwork(relief, _GAPS[0])
        self.apart = spacing(self.raster, seeds)
        found = self._found(finest)
        self.lands = {number: self._colour(patch.samples()) for number, patch in enumerate(found) if patch}
        tapped = {finest.near(tap) for tap in sea_taps}
        waters = [p for p in finest.patches if p in tapped or self._is_open_sea(p, found.count(p))]
        self.waters = [self._colour(patch.samples()) for patch in waters]
        watery = {number for number, colour in self.lands.items() if self._is_water(colour)}
        self.sea_has_its_own_colour = bool(waters) and len(watery) * 4 < len(self.lands)
        if self.sea_has_its_own_colour:
            self._find_seas_by_colour(finest, found, set(waters), watery)
        else:
            self.seas = [patch for patch in waters if patch not in found]
        self._part(relief, finest, found, [patch for patch in waters if patch not in self.seas], sea_taps)
        self.outliers: dict[Patch, int] = {}
        """For a seed that is afloat, the land beside it."""
        self._land_the_afloat(finest)

    def _found(self, work: Patchwork) -> list[Patch | None]:
        """Each seed's patch. One that fell among letters takes the most of a free patch round it."""
        found = [work.at(seed) for seed in self.seeds]
        for number, seed in enumerate(self.seeds):
            patch = found[number]
            if not patch or patch.area < (self.apart / 8) ** 2:
                taken = set(found) - {patch}
                found[number] = work.near(seed, self.apart / 6, taken) or work.near(seed)
        return found

    def _colour(self, pixels: Iterable[int]) -> Colour:
        colours = [self._pixels[3 * pixel : 3 * pixel + 3] for pixel in pixels]
        return tuple(round(median(band)) for band in zip(*colours, strict=True))

    def _is_water(self, colour: Colour) -> bool:
        return any(math.dist(colour, water) < ALIKE for water in self.waters)

    def _is_open_sea(self, patch: Patch, seeds_in_it: int) -> bool:
        """Whether it is large, and lies round the territories or along the picture's edge."""
        raster = self.raster
        if patch.area < len(raster) / 40:
            return False
        box = Box.holding(raster.place(pixel) for run in patch.runs for pixel in (run[0], run[-1]))
        spans = box.width > 0.7 * raster.width, box.height > 0.7 * raster.height
        if seeds_in_it:
            return all(spans) and len(self.seeds) >= max(8, 1.5 * seeds_in_it)
        margin = min(box.left, box.top, raster.width - box.right, raster.height - box.bottom)
        return any(spans) or margin < 0.03 * max(raster.width, raster.height)

    def _find_seas_by_colour(
        self, finest: Patchwork, found: list[Patch | None], waters: set[Patch], watery: set[int]
    ) -> None:
        large = 3 * median(patch.area for patch in found if patch)
        for number in watery:
            if (patch := found[number]) and (patch in waters or patch.area > large):
                self.afloat.add(number)
                waters.add(patch)
                del self.lands[number]
        for patch in finest.patches:
            if (
                patch.area > 30
                and patch not in found
                and self._is_water(colour := self._colour(patch.samples()))
            ):
                from_land = min(math.dist(colour, land) for land in self.lands.values())
                if patch.area > large or from_land > min(math.dist(colour, water) for water in self.waters):
                    waters.add(patch)
        self.seas = [patch for patch in finest.patches if patch in waters]

    def _part(
        self,
        relief: Relief,
        work: Patchwork,
        found: list[Patch | None],
        leaky: list[Patch],
        sea_taps: list[int],
    ) -> None:
        """Give each seed the largest patch that is its alone, and the sea what is left of its own."""
        waiting = [number for number, patch in enumerate(found) if patch and number not in self.afloat]
        for gap in _GAPS:
            if gap != _GAPS[0]:
                work = Patchwork(relief, gap)
                found = self._found(work)
                within = {work.at(pixel) for sea in leaky for pixel in sea.samples(200)}
                tapped = set(map(work.near, sea_taps))
                parts = [p for p in work.patches if p in within]
                parts = [p for p in parts if p in tapped or self._is_open_sea(p, found.count(p))]
                self.seas += [patch for patch in parts if patch not in found]
                leaky = [patch for patch in parts if patch in found]
            for number in waiting:
                if (patch := found[number]) and found.count(patch) == 1 and patch not in leaky:
                    self.homes[number] = patch
            waiting = [number for number in waiting if number not in self.homes]
            if not waiting:
                break
        self.seas += leaky
        self.leaky = set(leaky)

    def _land_the_afloat(self, work: Patchwork) -> None:
        taken = {*self.seas, *(work.at(home.runs[0][0]) for home in self.homes.values())}
        for number in sorted(self.afloat):
            patch = work.near(self.seeds[number], self.apart / 2, taken)
            if patch and not self._is_water(self._colour(patch.samples())):
                self.outliers[patch] = number
                taken.add(patch)


def spacing(raster: Raster, seeds: list[int]) -> float:
    """How many pixels a typical territory's tap is from the nearest other."""
    places = list({raster.place(seed) for seed in seeds})
    if len(places) < 2:
        return min(raster.width, raster.height) / 2
    return median(min(math.dist(a, b) for b in places if b != a) for a in places[:: len(places) // 50 + 1])


def _hues(picture: Image.Image) -> Image.Image:
    """The picture in colours whose distances make less of light and shade, and more of hue."""
    light, blue, red = picture.convert("YCbCr").split()
    stronger = [min(255, max(0, 2 * level - 128)) for level in range(256)]
    return Image.merge(
        "RGB", [light.point(lambda level: level // 2), blue.point(stronger), red.point(stronger)]
    )
