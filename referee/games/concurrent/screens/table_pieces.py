"""What stands on a Concurrent table: garrisons, and columns on the borders that they are crossing."""

from referee.engine.pieces import Figure, Piece, Pieces, PieceSet, Pose
from referee.engine.scene import border_id
from referee.games.concurrent.world import ConcurrentWorld


def on_the_table(world: ConcurrentWorld) -> Pieces:
    pieces = Pieces({Piece(place, owner, "unit"): world.units[place] for place, owner in world.owner.items()})
    for column in world.columns:
        border = border_id(column.origin, column.target)
        pieces[Piece(border, column.owner, "unit", "column", column.target)] += column.units
    return +pieces


PIECES = PieceSet(
    on_the_table,
    figures={"unit": Figure("unit", reach=1)},
    poses={"column": Pose("{} marching on {to}", "turn {} towards {to}")},
)
