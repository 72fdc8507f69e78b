"""Counters, and how a handful of them is packed into a space."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from referee.boards.geometry import Box, Point
from referee.drawing.icons import icon as draw_icon
from referee.drawing.layout import TOKEN
from referee.drawing.owners import badge, symbol
from referee.drawing.palette import GOLD, MAP_INK, PAPER, livery, mix
from referee.drawing.svg import Drawing, ems, moved, shortened, text
from referee.engine.scene import Icon, Token

_GAP = 2.5
_FIGURES = 22
_MOST_PIPS = 5


@dataclass(frozen=True, slots=True)
class Pile:
    """Tokens in rows, round the origin."""

    tokens: Sequence[Token]
    places: tuple[Point, ...]
    width: float
    height: float
    scale: float

    def box(self, centre: Point) -> Box:
        return Box.around(centre, self.width * self.scale, self.height * self.scale)

    def draw(self, centre: Point, known: str | None = None) -> str:
        """`known` is an owner whom the land already shows. Any other's first token wears its symbol."""
        drawn, shown = [], {known}
        for token, (x, y) in zip(self.tokens, self.places, strict=True):
            art = _counter(
                token.owner, token.text, token.icon, token.pips, token.faint, token.owner not in shown
            )
            shown.add(token.owner)
            drawn.append(moved(art, centre[0] + x * self.scale, centre[1] + y * self.scale, self.scale))
        # Last to first, so that a badge on a corner is not under the next token.
        return "".join(reversed(drawn))


def pile(tokens: Sequence[Token], width: float, height: float, largest: float = 1) -> Pile:
    """Tokens as large as will fit a space, in order."""
    return Pile(tokens, *_packed(tuple(_width(t.text, t.icon) for t in tokens), width, height, largest))


def use_icon(name: Icon, colour: str, x: float, y: float, size: float) -> str:
    """One of the icons in the map's shapes, centred on a point."""
    art = f'<use href="#icon-{name}" fill="{colour}" stroke="{colour}"/>'
    return moved(art, x - size / 2, y - size / 2, size / 24)


def draw_token(token: Token) -> Drawing:
    """One counter by itself, as in a key. It needs none of a map's shapes."""

    def whole_icon(name: Icon, colour: str, x: float, y: float, size: float) -> str:
        return moved(draw_icon(name, colour).body, x - size / 2, y - size / 2, size / 24)

    width = _width(token.text, token.icon) + 4
    art = _counter(token.owner, token.text, token.icon, token.pips, token.faint, False, whole_icon)
    return Drawing(width, 36, moved(art, width / 2, 16))


@lru_cache(maxsize=4096)
def _packed(
    widths: tuple[float, ...], width: float, height: float, largest: float
) -> tuple[tuple[Point, ...], float, float, float]:
    if not widths:
        return (), 0, 0, largest
    choices = []
    for count in range(1, min(len(widths), 2 + math.isqrt(len(widths))) + 1):
        rows = _rows(widths, count)
        wide, high = max(map(_span, rows)), len(rows) * (TOKEN + _GAP) - _GAP
        # A further row has to earn its place by making the tokens clearly larger.
        scale = max(0.05, min(largest, width / wide, height / high))
        choices.append((scale * 0.94 ** len(rows), scale, wide, high, rows))
    _, scale, wide, high, rows = max(choices)
    places = []
    for n, row in enumerate(rows):
        x = -_span(row) / 2
        for each in row:
            places.append((x + each / 2, n * (TOKEN + _GAP) + (TOKEN - high) / 2))
            x += each + _GAP
    return tuple(places), wide, high, scale


def _span(row: Sequence[float]) -> float:
    return sum(row) + _GAP * (len(row) - 1)


def _rows(widths: Sequence[float], count: int) -> list[list[float]]:
    rows: list[list[float]] = [[]]
    left = sum(widths)
    for width in widths:
        if rows[-1] and len(rows) < count and sum(rows[-1]) + width * 0.45 > left / (count - len(rows) + 1):
            left -= sum(rows[-1])
            rows.append([])
        rows[-1].append(width)
    return rows


def _width(words: str, icon: Icon) -> float:
    return (31 if icon else 26) + ems(shortened(words, 4)) * _FIGURES if words else TOKEN


@lru_cache(maxsize=4096)
def _counter(
    owner: str,
    words: str,
    icon: Icon,
    pips: int,
    faint: bool,
    badged: bool,
    put_icon: Callable[[Icon, str, float, float, float], str] = use_icon,
) -> str:
    worn, half = livery(owner), _width(words, icon) / 2
    fill, ink = (PAPER, mix(worn.colour, MAP_INK, 0.45)) if faint else (worn.colour, worn.ink)
    shape = f'x="{1 - half:.1f}" width="{2 * half - 2:.1f}" height="28" rx="{6 if icon else 14}"'
    if faint:
        art = f'<rect {shape} y="-14" fill="{fill}" stroke="{ink}" stroke-width="2" stroke-dasharray="4 3"/>'
    else:
        rim = mix(worn.colour, MAP_INK, 0.75)
        art = f'<rect {shape} y="-13" fill="{rim}" stroke="{rim}" stroke-width="3.4"/>'
        art += f'<rect {shape} y="-14" fill="{fill}" stroke="{PAPER}" stroke-width="1.4"/>'
    if icon:
        art += put_icon(icon, ink, 15 - half, -1.5 if pips else 0, 21 if pips else 23)
    else:
        art += moved(symbol(owner, ink), 12 - half, 0, 0.85) if words else symbol(owner, ink)
    if words:
        art += text(shortened(words, 4), 11.5 if icon else 6.5, 0, _FIGURES, ink, bold=True)
    if pips > _MOST_PIPS:
        art += f'<rect x="-11" y="7" width="22" height="12" rx="6" fill="{GOLD}" stroke="{MAP_INK}"/>'
        art += text(str(pips), 0, 13, 11, MAP_INK, bold=True)
    elif pips > 0:
        apart = min(8, 24 / pips)
        chips = "".join(
            f'<circle cx="{(n - (pips - 1) / 2) * apart:g}" cy="13" r="3.7"/>' for n in range(pips)
        )
        art += f'<g fill="{GOLD}" stroke="{MAP_INK}" stroke-width="1.2">{chips}</g>'
    if icon and badged:
        art += moved(badge(owner).body, -half - 4, -20, 0.55)
    return art
