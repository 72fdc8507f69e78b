from random import Random

from referee.boards.model import Board, Territory


def big_board():
    """255 centre points on a ragged grid."""
    rng, wide = Random(1), 17
    territories = [
        Territory(
            id=str(n),
            name=f"Territory {n}",
            x=40 + n % wide * 70 + rng.randint(-15, 15),
            y=40 + n // wide * 60 + rng.randint(-12, 12),
            neighbours=[
                str(m) for m in range(255) if abs(m % wide - n % wide) + abs(m // wide - n // wide) == 1
            ],
        )
        for n in range(255)
    ]
    return Board(name="Big", width=1220, height=940, territories=territories)
