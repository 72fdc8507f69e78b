"""Positions for a board whose file gives none."""

import cmath
import math
from itertools import count, islice

from referee.boards.model import Board
from referee.boards.paths import steps_from

_CELL = 80
_LINK = 1.35
"""A link's length in cells. The slack leaves most territories their first choice of cell."""
_LANDMARKS, _NEAR, _ROUNDS = 12, 16, 30


def spread_out(board: Board) -> Board:
    """Put each territory in its own cell of a honeycomb, near those that it links to."""
    at = _relaxed(board)
    middle = sum(at.values()) / len(at)
    # Lay the long way of the board across the screen.
    turn = cmath.rect(_LINK, -cmath.phase(sum((point - middle) ** 2 for point in at.values())) / 2)
    cells: dict[complex, str] = {}
    for place in sorted(at, key=lambda place: abs(at[place] - middle)):
        cells[_free_cell((at[place] - middle) * turn, cells)] = place
    corner = complex(min(cell.real for cell in cells) - 1, min(cell.imag for cell in cells) - 1)
    spots = {place: (cell - corner) * _CELL for cell, place in cells.items()}
    shrink = min(1, 90_000 / max(map(abs, spots.values())))
    moves = {place: {"x": spot.real * shrink, "y": spot.imag * shrink} for place, spot in spots.items()}
    return board.changed(
        territories=[territory.model_copy(update=moves[territory.id]) for territory in board.territories],
        wraps=False,
        width=max(move["x"] for move in moves.values()) + _CELL,
        height=max(move["y"] for move in moves.values()) + _CELL,
    )


def _relaxed(board: Board) -> dict[str, complex]:
    """Nudge pairs until their distances are about the number of steps between them.

    Each territory is paired with its nearest, and with a few landmarks that keep the whole from folding.
    """
    ids = list(board.at)
    apart = math.sqrt(len(ids))
    landmarks: list[dict[str, int]] = []
    pairs: list[tuple[str, str, float]] = []
    for _ in range(min(_LANDMARKS, len(ids))):
        far = max(ids, key=lambda place: min((steps.get(place, apart) for steps in landmarks), default=0))
        landmarks.append(steps_from(far, board.touching))
        pairs += [(place, far, landmarks[-1].get(place, apart)) for place in ids if place != far]
    near = {place: others[:_NEAR] for place, others in board.touching.items()}
    for place in ids:
        pairs += [(place, *step) for step in islice(steps_from(place, near).items(), 1, _NEAR)]
    # A stride through the list mixes the pairs as a shuffle would, but the same way every time.
    pairs = [pairs[n] for n in sorted(range(len(pairs)), key=lambda n: n * 0.618034 % 1)]
    at = {place: cmath.rect(math.sqrt(n + 1), n * 2.4) for n, place in enumerate(ids)}
    boldest = max(steps for *_, steps in pairs) ** 2
    for done in range(_ROUNDS):
        boldness = boldest * (0.05 / boldest) ** (done / (_ROUNDS - 1))
        for a, b, steps in pairs:
            gap = at[a] - at[b] or 0.01
            nudge = gap * (1 - steps / abs(gap)) * min(1, boldness / steps**2) / 2
            at[a] -= nudge
            at[b] += nudge
    return at


def _free_cell(point: complex, taken: dict[complex, str]) -> complex:
    row, column = round(point.imag / 0.875), round(point.real)
    for reach in count(1):
        around = range(-reach, reach + 1)
        cells = (complex(column + c + (row + r) % 2 / 2, (row + r) * 0.875) for r in around for c in around)
        if free := [cell for cell in cells if cell not in taken]:
            break
    return min(free, key=lambda cell: abs(cell - point))
