"""The connected patches of a black and white picture."""

import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

from PIL import Image, ImageChops

from referee.boards.tracing.relief import Relief, spread

_WHITE = re.compile(rb"[^\x00]+")


@dataclass(eq=False)
class Patch:
    runs: list[range]
    """Its pixels' numbers, a stretch of one row at a time."""

    @cached_property
    def area(self) -> int:
        return sum(map(len, self.runs))

    def __iter__(self) -> Iterator[int]:
        return chain.from_iterable(self.runs)

    def samples(self, count: int = 15) -> list[int]:
        """A few pixels from all over it."""
        return [run[len(run) // 2] for run in self.runs[:: len(self.runs) // count + 1]]


def patches(mask: Image.Image) -> list[Patch]:
    pixels, width = mask.tobytes(), mask.width
    runs: list[range] = []
    parents: list[int] = []

    def root(run: int) -> int:
        while parents[run] != run:
            parents[run] = parents[parents[run]]
            run = parents[run]
        return run

    above = 0
    for start in range(0, len(pixels), width):
        first = len(runs)
        for found in _WHITE.finditer(pixels, start, start + width):
            this = len(runs)
            runs.append(range(*found.span()))
            parents.append(this)
            while above < first and runs[above].stop + width <= found.start():
                above += 1
            for other in range(above, first):
                if runs[other].start + width >= found.end():
                    break
                parents[root(this)] = root(other)
        above = first
    grouped: dict[int, list[range]] = {}
    for number, run in enumerate(runs):
        grouped.setdefault(root(number), []).append(run)
    return [Patch(own) for own in grouped.values()]


def mask_of(size: tuple[int, int], chosen: Iterable[Patch]) -> Image.Image:
    pixels = bytearray(size[0] * size[1])
    for patch in chosen:
        for run in patch.runs:
            pixels[run.start : run.stop] = b"\xff" * len(run)
    return Image.frombytes("L", size, pixels)


class Patchwork:
    """The open patches of a picture that are left when every line is widened by `gap`."""

    def __init__(self, relief: Relief, gap: int) -> None:
        self._raster, self._gap = relief.raster, gap
        self.patches = [p for p in patches(spread(relief.plain, gap, ImageChops.darker)) if p.area > 1]
        self._at: list[Patch | None] = [None] * len(self._raster)
        for patch in self.patches:
            for run in patch.runs:
                self._at[run.start : run.stop] = [patch] * len(run)

    def at(self, pixel: int) -> Patch | None:
        return self._at[pixel]

    def near(self, pixel: int, reach: float = 3, taken: Container[Patch | None] = ()) -> Patch | None:
        """The patch of which there is most round a pixel."""
        around = Counter(filter(None, map(self.at, self._raster.disc(pixel, self._gap + reach))))
        return next((patch for patch, _ in around.most_common() if patch not in taken), None)
