"""The pieces of SVG that every drawing needs.

The console draws SVG with Flutter, which knows no CSS, filters or markers: use plain attributes.
"""

import re
from dataclasses import dataclass
from html import escape

from referee.drawing.palette import FONT

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True, slots=True)
class Drawing:
    width: float
    height: float
    body: str

    @property
    def svg(self) -> str:
        box = f"0 0 {self.width:g} {self.height:g}"
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}" font-family="{FONT}">{self.body}</svg>'
        )


def plain(words: str) -> str:
    """Anybody's words, safe inside an element or a quoted attribute."""
    return escape(_NOT_XML.sub("", words))


def text(
    words: str, x: float, y: float, size: float, fill: str, *, bold: bool = False, anchor: str = "middle"
) -> str:
    """Words centred vertically on `y`."""
    weight = ' font-weight="700"' if bold else ""
    at = f'x="{x:.1f}" y="{y + size * 0.35:.1f}" font-size="{size:.1f}"'
    return f'<text {at} fill="{fill}" text-anchor="{anchor}"{weight}>{plain(words)}</text>'
