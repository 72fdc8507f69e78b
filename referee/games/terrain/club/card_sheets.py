"""Terrain on paper: a deck as index cards, a field as a set-up sheet, and the gazetteer."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from referee.engine.blocks import Block, Row, Text, walk
from referee.engine.words import listed
from referee.games.terrain.club.pool import Entry
from referee.games.terrain.drawing.cards import draw_card, draw_plan
from referee.games.terrain.rules.cards import Card
from referee.games.terrain.rules.cupboard import Cupboard
from referee.games.terrain.rules.field import Battlefield
from referee.games.terrain.rules.layout import measurements, tolerance
from referee.history.printing import Photos, inline_with_photos, printed

_TEMPLATES = Path(__file__).with_name("templates")

Stock = Literal["paper", "4x6", "5x8"]
STOCKS: dict[Stock, str] = {
    "paper": "A4 or Letter, to cut out",
    "4x6": "4 × 6 in cards",
    "5x8": "5 × 8 in cards",
}
_INCHES: dict[Stock, tuple[float, float]] = {"paper": (6, 4), "4x6": (6, 4), "5x8": (8, 5)}


def index_cards(
    cards: Sequence[Card],
    photos: Photos,
    stock: Stock = "paper",
    cupboard: Cupboard | None = None,
    *,
    undealt: bool = True,
) -> str:
    """Neither author nor leaning is printed, and nothing says which way is up (T12, rule 8).

    A card that needs more than the `cupboard` has is marked, or with `undealt` off is left out.
    """
    long, short = _INCHES[stock]
    margin = 0 if stock == "paper" else 0.4
    faces, left_out = [], []
    for card in cards:
        lacks = cupboard.lacks(card) if cupboard else []
        if lacks and not undealt:
            left_out.append(str(card.number))
            continue
        face = draw_card(card)
        # Room for one line of small print, and for a printer's margins on real card.
        width = min(
            long - margin, (short - margin - 0.2) * face.width / face.height, 5.6 if not margin else long
        )
        faces.append(
            (card, inline_with_photos(face, photos), round(width, 2), listed(lacks) if lacks else "")
        )
    page = None if stock == "paper" else (long, short)
    return printed(
        _TEMPLATES / "index_cards.html", "Terrain cards", faces=faces, page=page, left_out=left_out
    )


def set_up_sheet(title: str, field: Battlefield, photos: Photos, briefing: Sequence[Block] = ()) -> str:
    blocks = list(walk(briefing))
    return printed(
        _TEMPLATES / "set_up.html",
        title,
        field=field,
        plan=inline_with_photos(draw_plan(field), photos),
        lines=measurements(field.laid.face, field.measure),
        tolerance=tolerance(field),
        armies=[block for block in blocks if isinstance(block, Row)],
        notes=[block.text for block in blocks if isinstance(block, Text)],
    )


def gazetteer(entries: Sequence[Entry], photos: Photos) -> str:
    fields = [(entry, inline_with_photos(draw_card(entry.laid.face), photos)) for entry in entries]
    return printed(_TEMPLATES / "gazetteer.html", "Gazetteer", fields=fields)
