"""A board of hexes, squares or evenly spaced points, laid over a picture or a blank sheet."""

import math
import re
from typing import Literal, Self

from referee.boards.geometry import Line, Point
from referee.boards.model import MOST_TERRITORIES, Board, Territory
from referee.engine.errors import Refusal
from referee.engine.world import Model

Kind = Literal["hex columns", "hex rows", "squares"]
Cell = tuple[int, int]
"""Column and row, from 0 at the top left."""

MOST_ACROSS = 99
_ID = re.compile(r"c(\d+)r(\d+)")
# In steps along and across the lines of hexes. Every other line is shifted by half a step.
_HEX = [(-2 / 3, 0), (-1 / 3, -0.5), (1 / 3, -0.5), (2 / 3, 0), (1 / 3, 0.5), (-1 / 3, 0.5)]
_SQUARE = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)]
_CLOSER = math.sqrt(3) / 2


class Grid(Model):
    kind: Kind = "hex columns"
    columns: int = 12
    rows: int = 8
    corners: tuple[Point, Point] | None = None
    """The middles of the top left and bottom right cells, to match a printed grid."""
    back: bool = False
    """Whether the second line of hexes is shifted up or left, and not down or right."""
    diagonals: bool = False
    points: bool = False
    """Whether cells are only points, joined by lines."""
    first: Cell = (1, 1)
    """The numbers in the top left cell's name."""

    def changed(self, **fields: object) -> Self:
        grid = self.model_validate(dict(self) | fields)
        if grid.columns * grid.rows > 4 * MOST_TERRITORIES:
            raise _too_many(grid.columns * grid.rows)
        if not (0 < grid.columns <= MOST_ACROSS and 0 < grid.rows <= MOST_ACROSS):
            raise Refusal(f"A grid has 1 to {MOST_ACROSS} cells each way.")
        if grid.corners and not all(b - a > 1 for a, b in zip(*grid.corners, strict=True)):
            raise Refusal("Tap the top left cell first, and then the bottom right one.")
        return grid

    @property
    def cells(self) -> list[Cell]:
        return [(column, row) for column in range(self.columns) for row in range(self.rows)]

    def name(self, cell: Cell) -> str:
        """
        >>> Grid().name((3, 11))
        '0412'
        """
        return f"{cell[0] + self.first[0]:02}{cell[1] + self.first[1]:02}"

    def spot(self, cell: Cell) -> Point:
        """A cell's middle, in steps from the first's."""
        column, row = cell
        shift = -0.5 if self.back else 0.5
        if self.kind == "hex columns":
            return column, row + column % 2 * shift
        return (column + row % 2 * shift, row) if self.kind == "hex rows" else cell

    @property
    def shape(self) -> Line:
        if self.kind == "squares":
            return _SQUARE
        return _HEX if self.kind == "hex columns" else [(y, x) for x, y in reversed(_HEX)]

    def neighbours(self, cell: Cell) -> list[Cell]:
        around = [(cell[0] + x, cell[1] + y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]
        reach = 1.5 if self.kind == "squares" and self.diagonals else 1.2
        return [other for other in around if math.dist(self.spot(cell), self.spot(other)) < reach]


def _too_many(cells: int) -> Refusal:
    return Refusal(
        f"That grid has {cells:,} cells, and a board can have {MOST_TERRITORIES:,} territories at most."
    )


def cell_id(cell: Cell) -> str:
    return f"c{cell[0]}r{cell[1]}"


class Lattice:
    """Where a grid's cells lie on a board."""

    def __init__(self, grid: Grid, board: Board) -> None:
        self.grid = grid
        regular = {"hex columns": (_CLOSER, 1), "hex rows": (1, _CLOSER), "squares": (1, 1)}[grid.kind]
        last = grid.spot((grid.columns - 1, grid.rows - 1))
        if grid.corners and min(last) > 0:
            (self._left, self._top), (right, bottom) = grid.corners
            self._across, self._down = (right - self._left) / last[0], (bottom - self._top) / last[1]
            return
        spots = [grid.spot(cell) for cell in grid.cells]
        xs, ys = zip(*((x + dx, y + dy) for x, y in spots for dx, dy in grid.shape), strict=True)
        wide, high = (max(xs) - min(xs)) * regular[0], (max(ys) - min(ys)) * regular[1]
        step = 0.98 * min(board.width / wide, board.height / high)
        self._across, self._down = step * regular[0], step * regular[1]
        self._left = (board.width - (max(xs) + min(xs)) * self._across) / 2
        self._top = (board.height - (max(ys) + min(ys)) * self._down) / 2

    def _point(self, x: float, y: float) -> Point:
        # Whole sixths of a step, so that neighbours get the very same corners.
        x, y = round(x * 6) / 6, round(y * 6) / 6
        return round(self._left + x * self._across, 2), round(self._top + y * self._down, 2)

    def middle(self, cell: Cell) -> Point:
        return self._point(*self.grid.spot(cell))

    def outline(self, cell: Cell) -> Line:
        x, y = self.grid.spot(cell)
        return [self._point(x + dx, y + dy) for dx, dy in self.grid.shape]

    def cell_at(self, point: Point) -> Cell | None:
        x, y = (point[0] - self._left) / self._across, (point[1] - self._top) / self._down
        around = [(round(x) + dx, round(y) + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]
        column, row = min(around, key=lambda cell: math.dist(self.middle(cell), point))
        return (column, row) if 0 <= column < self.grid.columns and 0 <= row < self.grid.rows else None


def painted_out(board: Board, grid: Grid | None) -> set[Cell]:
    return {cell for cell in grid.cells if cell_id(cell) not in board.at} if grid else set()


def lay_grid(board: Board, grid: Grid, before: Grid | None, out: set[Cell]) -> Board:
    """A territory for each cell that isn't `out`.

    Over an earlier grid, cells keep the names, groups and links that they were given, and so do territories
    that were placed by hand. A first grid takes the place of all that was there.
    """
    cells = [cell for cell in grid.cells if cell not in out]
    by_hand = [land for land in board.territories if before and not _ID.fullmatch(land.id)]
    if len(cells) + len(by_hand) > MOST_TERRITORIES:
        raise _too_many(len(cells))
    lattice, ids = Lattice(grid, board), {*map(cell_id, cells), *(land.id for land in by_hand)}
    territories = []
    for cell in cells:
        name, links = grid.name(cell), [cell_id(other) for other in grid.neighbours(cell)]
        land = board.at.get(cell_id(cell)) if before else None
        if before and land:
            usual = {cell_id(other) for other in before.neighbours(cell)} & board.at.keys()
            links = [link for link in links if link in land.neighbours or link not in usual]
            links += [link for link in land.neighbours if link not in usual and link not in links]
            name = name if land.name == before.name(cell) else land.name
        x, y = lattice.middle(cell)
        shape = {"x": x, "y": y, "outline": [] if grid.points else [lattice.outline(cell)]}
        fields = (
            (dict(land) if land else {}) | shape | {"id": cell_id(cell), "name": name, "neighbours": links}
        )
        territories.append(Territory.model_validate(fields))
    territories = [
        land.model_copy(update={"neighbours": [link for link in land.neighbours if link in ids]})
        for land in territories + by_hand
    ]
    links_from = {land.id: land.neighbours for land in territories}
    return board.changed(
        territories=territories,
        sea_lanes=[(a, b) for a, b in board.sea_lanes if b in links_from.get(a, ())],
        oceans=[o.model_copy(update={"coasts": [c for c in o.coasts if c in ids]}) for o in board.oceans],
    )


def usual_grid(board: Board) -> Grid:
    """Hexes that about fill the board."""
    rows = round(12 * _CLOSER * board.height / board.width)
    return Grid(rows=min(max(rows, 2), 40))
