"""The editor's grid tool: each change lays the grid afresh, and can be undone."""

import math
import re
from collections.abc import Sequence
from itertools import pairwise

from referee.boards.editor import Editor
from referee.boards.geometry import Point, between
from referee.boards.grid import Grid, Lattice, lay_grid, painted_out, usual_grid
from referee.engine.errors import Refusal
from referee.engine.words import counted


def change_grid(editor: Editor, label: str, **fields: object) -> None:
    """Lay a first grid, or change the one that there is. Cells that were painted out stay out."""
    before = editor.grid
    grid = (before or usual_grid(editor.board)).changed(**fields)
    editor.apply(label, lay_grid(editor.board, grid, before, painted_out(editor.board, before)), run=label)
    editor.grid, editor.awaiting = grid, ""


def type_size(editor: Editor, typed: str) -> None:
    size = re.fullmatch(r"\s*([0-9]{1,6})\s*(?:x|×|by|\*|,|\s)\s*([0-9]{1,6})\s*", typed, re.IGNORECASE)
    if not size:
        raise Refusal("Give the columns and then the rows, as in 24 x 16.")
    change_grid(editor, "Size the grid", columns=int(size[1]), rows=int(size[2]))


def type_first_name(editor: Editor, typed: str) -> None:
    if not re.fullmatch("[0-9]{4}", name := typed.strip()):
        raise Refusal("A cell's name is four digits, for its column and its row, as in 0101.")
    change_grid(editor, "Number the grid", first=(int(name[:2]), int(name[2:])))


def paint_cells(editor: Editor, stroke: Sequence[Point]) -> None:
    """A tap puts its cell in or out. A stroke puts all of its cells in, or rubs them out."""
    grid = _grid(editor)
    lattice, out = Lattice(grid, editor.board), painted_out(editor.board, grid)
    pace = max(editor.board.width, editor.board.height) / 300
    points = list(stroke)
    for a, b in pairwise(stroke):
        steps = min(math.ceil(math.dist(a, b) / pace), 400)
        points += [between(a, b, n / steps) for n in range(steps)]
    cells = {cell for point in points if (cell := lattice.cell_at(point))}
    rubbing = not cells & out if editor.brush == "tap" else editor.brush == "rub"
    changed = cells - out if rubbing else cells & out
    if changed:
        which = grid.name(min(changed)) if len(changed) == 1 else counted(len(changed), "cell")
        board = lay_grid(editor.board, grid, grid, out ^ changed)
        editor.apply(f"Paint {which} {'out' if rubbing else 'in'}", board)


def _grid(editor: Editor) -> Grid:
    if editor.grid is None:
        raise Refusal("Lay a grid first.")
    return editor.grid
