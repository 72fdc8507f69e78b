"""A board as pixels, each of which belongs to one territory or to none."""

from dataclasses import dataclass

from referee.boards.geometry import Box, Point, crossings
from referee.boards.model import Board

SEA = 0
"""The label of whatever is in no territory. A territory's label is its place in the board's list, from 1."""


@dataclass(frozen=True, slots=True)
class Raster:
    """Pixels laid over a board. They are numbered row by row, from the top left."""

    width: int
    height: int
    across: float
    down: float
    """A pixel's width and height, in the board's units."""

    @classmethod
    def over(cls, board: Board, width: int, height: int) -> "Raster":
        return cls(width, height, board.width / width, board.height / height)

    def __len__(self) -> int:
        return self.width * self.height

    def pixel(self, point: Point) -> int:
        """The nearest to a point of the board, off the very edge."""
        column = min(max(int(point[0] / self.across), 1), self.width - 2)
        row = min(max(int(point[1] / self.down), 1), self.height - 2)
        return row * self.width + column

    def place(self, pixel: int) -> Point:
        """A pixel's column and row."""
        return pixel % self.width, pixel // self.width

    def disc(self, pixel: int, radius: float) -> list[int]:
        row, column = divmod(pixel, self.width)
        reach = int(radius)
        return [
            y * self.width + x
            for y in range(max(row - reach, 1), min(row + reach + 1, self.height - 1))
            for x in range(max(column - reach, 1), min(column + reach + 1, self.width - 1))
            if (x - column) ** 2 + (y - row) ** 2 <= radius**2
        ]


def labels_of(board: Board, raster: Raster) -> list[int]:
    """Whose outline holds the middle of each pixel."""
    labels = [SEA] * len(raster)
    for label, land in enumerate(board.territories, 1):
        for outline in filter(None, land.outline):
            ring = [(x / raster.across, y / raster.down) for x, y in outline]
            box = Box.holding(ring)
            for row in range(max(int(box.top), 0), min(int(box.bottom) + 1, raster.height)):
                # Just off the middle, where many corners lie.
                cuts = [min(max(round(x + 1e-3), 0), raster.width) for x in crossings(ring, row + 0.501)]
                start = row * raster.width
                for left, right in zip(cuts[::2], cuts[1::2], strict=True):
                    labels[start + left : start + right] = [label] * (right - left)
    return labels
