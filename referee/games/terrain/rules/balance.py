"""Whom a layout favours, and whether it is merely symmetrical (rule 6, T15)."""

from math import dist

from referee.games.terrain.rules.cards import Card, Edge, Look, Piece

FAIR = 0.12
LOPSIDED = 0.4

_WORTH: dict[Look, float] = {
    "hill": 3,
    "town": 3,
    "river": 3,
    "knoll": 2,
    "light wood": 1.5,
    "fenced field": 1.5,
}


def worth(piece: Piece) -> float:
    """What holding a piece is worth. Ground that only gets in the way is worth least."""
    return _WORTH.get(piece.look, 1)


def lean(card: Card) -> float:
    """From 1, where the north holds everything worth holding, to -1, where the south does.

    A piece is wholly a side's within the quarter of the table nearest to it, and nobody's on the centre line.
    """
    total = sum(worth(piece) for piece in card.pieces)
    shares = (worth(p) * max(-1, min(1, 2 - 4 * p.y / card.depth)) for p in card.pieces)
    return sum(shares) / total if total else 0.0


def seems_to_favour(card: Card) -> Edge | None:
    """A guess for a drawn card, which its author may overrule."""
    tilt = lean(card)
    if abs(tilt) < (FAIR + LOPSIDED) / 2:
        return None
    return "north" if tilt > 0 else "south"


def is_symmetrical(card: Card) -> bool:
    """Whether every piece has a twin in one mirror of the table, or in its half turn."""
    near = min(card.width, card.depth) / 12

    def twinned(piece: Piece, flip_x: bool, flip_y: bool) -> bool:
        image = (card.width - piece.x if flip_x else piece.x, card.depth - piece.y if flip_y else piece.y)
        return any(other.look == piece.look and dist(other.centre, image) < near for other in card.pieces)

    # A lone piece is fair only on the centre line, where it is its own mirror image.
    flips = [(True, False), (True, True)]
    if len(card.pieces) > 1:
        flips.append((False, True))
    return any(all(twinned(piece, *flip) for piece in card.pieces) for flip in flips)
