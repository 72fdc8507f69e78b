"""A model of the real table, which changes only as the to-do list says."""

from collections import Counter
from collections.abc import Iterable, Sequence

from referee.engine.pieces import Piece, Pieces
from referee.engine.world import GM
from referee.kit.testing.faults import require
from referee.store.laid import Chore
from referee.table import ticks
from referee.table.table import Table


def position(table: Table, game: str) -> Pieces:
    with table.sitting(game) as sitting:
        return sitting.game.pieces.on_the_table(sitting.world) if sitting.game.pieces else Counter()


def lines(table: Table, game: str, viewer: str | None = GM) -> list[Chore]:
    screen = table.screen(game, viewer)
    if screen.verdict and (now := ticks.whole_list(table, game)[0]):
        require(screen.todo is None, "The list is still shown after the end")
        return [chore for chore in now.chores if viewer in (GM, None, chore.owner)]
    todo = screen.todo
    return [chore for one in todo.lists for chore, done in one.lines if not done] if todo else []


class WoodenBoard:
    def __init__(self, table: Table, game: str) -> None:
        self.table, self.game, self.pieces = table, game, Pieces()

    def carry_out(self, chores: Iterable[Chore], sign: int = 1) -> None:
        for piece, change in (change for chore in chores for change in chore.changes):
            self.pieces[piece] += sign * change
        require(min(self.pieces.values(), default=0) >= 0, "The list moved a piece that isn't there")
        self.pieces = +self.pieces

    def do(self, chores: Sequence[Chore], viewer: str = GM) -> None:
        """All are done as they were read, and only then ticked: the first three singly."""
        self.carry_out(chores)
        ids = [chore.id for chore in chores]
        for some in filter(None, [ids[:1], ids[1:2], ids[2:3], ids[3:]]):
            ticks.tick(self.table, self.game, viewer, some)

    def catch_up(self) -> None:
        self.do(lines(self.table, self.game))

    def show(self, pieces: Iterable[Piece]) -> None:
        """These were like this all along: it was the app that was wrong."""
        now = position(self.table, self.game)
        self.pieces = +Counter(dict(self.pieces) | {piece: now[piece] for piece in pieces})
