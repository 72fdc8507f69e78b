"""A model of the real table, which changes only as the to-do list says."""

from collections import Counter

from referee.engine.world import GM
from referee.table import ticks


def position(table, game):
    with table.sitting(game) as sitting:
        return sitting.game.pieces.on_the_table(sitting.world)


def lines(table, game, viewer=GM):
    todo = table.screen(game, viewer).todo
    return [chore for one in todo.lists for chore, done in one.lines if not done] if todo else []


def told(table, game, viewer=GM):
    return [f"{c.owner}: {c.name}: {c.holding}. {c.way}" for c in lines(table, game, viewer)]


def left_to_do(table, game):
    """As plain JSON, with no wording."""
    return sorted([*piece, change] for chore in lines(table, game) for piece, change in chore.changes)


def tick_all(table, game):
    if left := lines(table, game):
        ticks.tick(table, game, GM, [chore.id for chore in left])


class WoodenBoard:
    def __init__(self, table, game):
        self.table, self.game, self.pieces = table, game, Counter()

    def carry_out(self, chores, sign=1):
        for piece, change in (change for chore in chores for change in chore.changes):
            self.pieces[piece] += sign * change
        assert min(self.pieces.values(), default=0) >= 0, "The list moved a piece that isn't there"
        self.pieces = +self.pieces

    def do(self, chores, viewer=GM):
        """All are done as they were read, and only then ticked: the first three singly."""
        self.carry_out(chores)
        ids = [chore.id for chore in chores]
        for some in filter(None, [ids[:1], ids[1:2], ids[2:3], ids[3:]]):
            ticks.tick(self.table, self.game, viewer, some)

    def catch_up(self):
        self.do(lines(self.table, self.game))

    def show(self, pieces):
        """These were like this all along: it was the app that was wrong."""
        now = position(self.table, self.game)
        self.pieces = +Counter(dict(self.pieces) | {piece: now[piece] for piece in pieces})
