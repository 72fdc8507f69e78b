"""What it takes to get an earlier board back, kept small enough to store for every tap."""

from typing import Any, Self

from referee.boards.grid import Grid
from referee.boards.model import Board, Territory
from referee.engine.world import Model


class Change(Model):
    label: str
    """What was done, as the undo button names it."""
    fields: dict[str, Any] = {}
    """The earlier values of the board's fields, territories aside."""
    added: list[str] = []
    replaced: dict[int, Territory] = {}
    """Territories as they were, under their place in the list."""
    grid: Grid | None = None
    """The grid that the board had."""

    @classmethod
    def between(cls, before: Board, after: Board, label: str, grid: Grid | None = None) -> Self:
        names = {name for name in Board.model_fields if getattr(before, name) != getattr(after, name)}
        reordered = [p for p in before.at if p in after.at] != [p for p in after.at if p in before.at]
        return cls(
            label=label,
            grid=grid,
            fields=before.model_dump(mode="json", include=names - {"territories"}),
            added=[place for place in after.at if place not in before.at],
            replaced={
                index: territory
                for index, territory in enumerate(before.territories)
                if reordered or after.at.get(territory.id) != territory
            },
        )

    @property
    def bulk(self) -> int:
        """About how many pairs of numbers it takes to store."""
        return sum(8 + sum(map(len, land.outline)) for land in self.replaced.values())

    def undone(self, board: Board) -> Board:
        gone = {*self.added, *(territory.id for territory in self.replaced.values())}
        territories = [territory for territory in board.territories if territory.id not in gone]
        for index, territory in sorted(self.replaced.items()):
            territories.insert(index, territory)
        return board.changed(territories=territories, **self.fields)
