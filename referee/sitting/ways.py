"""The shortest way from the pieces on the real table to those of the position."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from referee.boards.model import Board
from referee.engine.pieces import ANYWHERE, Figure, Piece, Pieces


class Way(NamedTuple):
    """So many pieces that stop being `old` and become `new`. One of the two may be the box."""

    old: Piece | None
    new: Piece | None
    pieces: int

    @property
    def piece(self) -> Piece:
        """The one at whose place the work is listed."""
        piece = self.new or self.old
        assert piece is not None
        return piece


def ways_between(laid: Pieces, position: Pieces, board: Board, figures: Mapping[str, Figure]) -> list[Way]:
    """Spare pieces go to the nearest place that lacks them, and the rest go to and from the box.

    Doing any of these ways leaves the others as they were, so a list doesn't change under its reader.
    """
    spare = laid - position
    lacking = position - laid
    ways = []
    for *_, new, old in sorted(_pairs(spare, lacking, board, figures)):
        if count := min(spare[old], lacking[new]):
            ways.append(Way(old, new, count))
            spare[old] -= count
            lacking[new] -= count
    ways += [Way(old, None, count) for old, count in sorted(spare.items()) if count]
    ways += [Way(None, new, count) for new, count in sorted(lacking.items()) if count]
    return ways


def _pairs(
    spare: Pieces, lacking: Pieces, board: Board, figures: Mapping[str, Figure]
) -> Iterator[tuple[int, bool, Piece, Piece]]:
    """Each spare piece with each gap that it could fill, led by how far apart and how unlike they are."""
    gaps: dict[tuple[str, str], list[Piece]] = {}
    for new in lacking:
        gaps.setdefault((new.owner, new.figure), []).append(new)
    for old in spare:
        if not (wanted := gaps.get((old.owner, old.figure))):
            continue
        reach = figures[old.figure].reach
        near = _within(board, old.place, 0 if reach == ANYWHERE else reach)
        for new in wanted:
            if new.place in near or reach == ANYWHERE:
                yield near.get(new.place, ANYWHERE), old.pose != new.pose, new, old


def _within(board: Board, start: str, borders: int) -> dict[str, int]:
    """The places so many borders away or fewer, in half steps: a border lies between its two ends."""
    steps = {start: 0}
    queue = [start]
    for place in queue:
        if steps[place] < 2 * borders:
            for other in board.beside.get(place, ()):
                if other not in steps:
                    steps[other] = steps[place] + 1
                    queue.append(other)
    return steps
