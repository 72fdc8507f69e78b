"""What is written on Aggression's paper: a number in each region, and a cross through those wiped out."""

from referee.engine.pieces import Figure, Piece, Pieces, PieceSet
from referee.games.aggression.world import AggressionWorld


def on_the_paper(world: AggressionWorld) -> Pieces:
    pieces = Pieces()
    if world.settings.paper:
        for place, held in world.holdings.items():
            pieces[Piece(place, held.owner, "troop")] = held.troops
            if held.struck:
                pieces[Piece(place, held.owner, "cross")] = 1
    return pieces


PIECES = PieceSet(
    on_the_paper,
    figures={
        "troop": Figure("troop", written=True),
        "cross": Figure("cross", "crosses", alone="a cross", put_on="cross it out", take_off="rub out {}"),
    },
)
