"""The pieces of SVG that every drawing needs.

The console draws SVG with Flutter, which knows no CSS, filters or markers: use plain attributes.
It also gets patterns wrong, so hatch with clipped lines; and it resizes no text under a plain `scale()`,
so use `moved`. Nor does it scale dashes: cut those that carry meaning with `geometry.dashed`.
"""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from html import escape
from itertools import pairwise

from referee.drawing.direction import in_order
from referee.drawing.palette import FONT

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")

# Widths in ems, near enough for bold Roboto and the fonts that stand in for it.
_EMS = {
    letter: ems
    for letters, ems in [("iIjl.,:;'’!| ", 0.28), ("frt-()/", 0.37), ("mwMW%", 0.86), ("0123456789", 0.58)]
    for letter in letters
}


@dataclass(frozen=True, slots=True)
class Drawing:
    width: float
    height: float
    body: str

    @property
    def svg(self) -> str:
        frame = f'viewBox="0 0 {self.width:g} {self.height:g}" font-family="{FONT}"'
        return f'<svg xmlns="http://www.w3.org/2000/svg" {frame}>{self.body}</svg>'


def plain(words: str) -> str:
    """Anybody's words, safe inside an element or a quoted attribute."""
    return escape(_NOT_XML.sub("", words))


def text(
    words: str, x: float, y: float, size: float, fill: str, *, bold: bool = False, anchor: str = "middle"
) -> str:
    """Words centred vertically on `y`."""
    weight = ' font-weight="700"' if bold else ""
    at = f'x="{x:.1f}" y="{y + size * 0.35:.1f}" font-size="{size:.1f}"'
    return f'<text {at} fill="{fill}" text-anchor="{anchor}"{weight}>{plain(in_order(words))}</text>'


@lru_cache(maxsize=8192)
def ems(words: str) -> float:
    """About how wide some words are, at a size of 1."""
    return sum(
        _EMS.get(c) or (1 if unicodedata.east_asian_width(c) == "W" else 0.66 if c.isupper() else 0.555)
        for c in words
    )


def shortened(words: str, most: float) -> str:
    """Words cut to a width in ems.

    >>> shortened("Wolverhampton", 4), shortened("Ito", 4)
    ('Wolver…', 'Ito')
    """
    if ems(words) <= most:
        return words
    kept = words[: int(most * 4)]
    while kept and ems(kept + "…") > most:
        kept = kept[:-1]
    return kept.rstrip() + "…"


def haloed(words: str, x: float, y: float, size: float, fill: str, halo: str) -> str:
    """Bold words with a rim that lifts them off whatever lies behind."""
    rim = f'stroke="{halo}" stroke-width="{size / 5:.1f}" stroke-linejoin="round"'
    return (
        f"<g {rim}>{text(words, x, y, size, halo, bold=True)}</g>{text(words, x, y, size, fill, bold=True)}"
    )


def trace(points: Iterable[tuple[float, float]], *, closed: bool = False) -> str:
    """Path data through some points, in short relative steps.

    >>> trace([(10, 10), (12.5, 9), (12.5, 20)], closed=True)
    'M10 10l2.5-1 0 11z'
    """
    tenths = [(round(x * 10), round(y * 10)) for x, y in points]
    if not tenths:
        return ""
    steps = " ".join(f"{(x - a) / 10:g} {(y - b) / 10:g}" for (a, b), (x, y) in pairwise(tenths))
    start = f"M{tenths[0][0] / 10:g} {tenths[0][1] / 10:g}"
    return f"{start}l{steps.replace(' -', '-') or '0 0'}{'z' if closed else ''}"


def pen(colour: str, width: float, dashes: str = "", *, opacity: float = 1, cap: str = "round") -> str:
    """The attributes of an unfilled line."""
    extra = f' stroke-dasharray="{dashes}"' if dashes else ""
    extra += f' stroke-opacity="{opacity:g}"' if opacity < 1 else ""
    ends = f'stroke-linecap="{cap}" stroke-linejoin="round"'
    return f'fill="none" stroke="{colour}" stroke-width="{width:.3g}" {ends}{extra}'


def line(path: str, colour: str, width: float, dashes: str = "", *, opacity: float = 1) -> str:
    return f'<path d="{path}" {pen(colour, width, dashes, opacity=opacity)}/>' if path else ""


def moved(body: str, x: float, y: float, scale: float = 1) -> str:
    """Elements with their origin put at a point."""
    if scale == 1:
        return f'<g transform="translate({x:.1f} {y:.1f})">{body}</g>'
    return f'<g transform="matrix({scale:.3g} 0 0 {scale:.3g} {x:.1f} {y:.1f})">{body}</g>'
