"""Positions for a board whose file gives none."""

import math

from referee.boards.model import Board
from referee.boards.paths import steps_from

_CELL = 70


def spread_out(board: Board) -> Board:
    """Put each territory in its own cell of a staggered grid, near those that it links to."""
    ids = list(board.at)
    across = _axis(board, ids[0])
    middle = min(ids, key=lambda place: abs(across[place]))
    down = _axis(board, middle, within=[place for place in ids if abs(across[place] - across[middle]) <= 1])
    columns = math.ceil(math.sqrt(len(ids) * 1.5))
    rows = math.ceil(len(ids) / columns)
    ids.sort(key=across.__getitem__)
    spots = {}
    for column in range(columns):
        for row, place in enumerate(sorted(ids[column * rows : (column + 1) * rows], key=down.__getitem__)):
            # The bend keeps a link from running straight through the territories between its ends.
            bend = 0.25 * (row % 2), 0.5 * (column % 2) + 0.15 * (column // 2 % 2)
            spots[place] = {"x": (column + bend[0] + 1) * _CELL * 1.3, "y": (row + bend[1] + 1) * _CELL}
    return board.changed(
        territories=[territory.model_copy(update=spots[territory.id]) for territory in board.territories],
        width=max(spot["x"] for spot in spots.values()) + _CELL * 1.3,
        height=max(spot["y"] for spot in spots.values()) + _CELL,
    )


def _axis(board: Board, start: str, within: list[str] | None = None) -> dict[str, float]:
    """How far each territory lies along the line between two that are far apart."""
    ends = []
    steps = steps_from(start, board.touching)
    for _ in range(2):
        start = max((place for place in within or steps if place in steps), key=steps.__getitem__)
        steps = steps_from(start, board.touching)
        ends.append(steps)
    along = {place: float(ends[0][place] - ends[1][place]) if place in steps else 9_999 for place in board.at}
    # Whole steps give many ties, which the neighbours' positions break.
    return {
        place: (along[place] + sum(along[other] for other in others)) / (len(others) + 1)
        for place, others in board.touching.items()
    }
