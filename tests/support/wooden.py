"""The to-do list, as tests read it."""

from referee.engine.world import GM
from referee.kit.testing.wooden import WoodenBoard, lines, position
from referee.table import ticks

__all__ = ["WoodenBoard", "left_to_do", "lines", "position", "tick_all", "told"]


def told(table, game, viewer=GM):
    return [f"{c.owner}: {c.name}: {c.holding}. {c.way}" for c in lines(table, game, viewer)]


def left_to_do(table, game):
    """As plain JSON, with no wording."""
    return sorted([*piece, change] for chore in lines(table, game) for piece, change in chore.changes)


def tick_all(table, game):
    if left := lines(table, game):
        ticks.tick(table, game, GM, [chore.id for chore in left])
