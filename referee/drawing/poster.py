"""A front page to post: a headline, the map and the standings."""

from dataclasses import dataclass

from referee.drawing.owners import badge
from referee.drawing.palette import GOLD, LIGHT, MAP_INK, livery
from referee.drawing.svg import Drawing, ems, moved, shortened, text
from referee.engine.words import signed

_WIDTH, _MARGIN = 1080, 48
_INNER = _WIDTH - 2 * _MARGIN
_TALLEST_MAP, _ROW = 820, 58
_SERIF = "Georgia, 'Noto Serif', 'Liberation Serif', 'Times New Roman', serif"
_SERIF_IS_WIDER = 1.12


@dataclass(frozen=True, slots=True)
class Rank:
    seat: str
    name: str
    figure: int
    change: int


@dataclass(frozen=True, slots=True)
class Poster:
    masthead: str
    dateline: str
    headline: str
    gist: str
    picture: Drawing | None
    measure: str
    """What the ranks' figures count."""
    ranks: list[Rank]


def draw_poster(poster: Poster) -> Drawing:
    parts = [_masthead(poster)]
    y = 190.0
    for part in (_headline(poster.headline), _gist(poster.gist), _framed(poster.picture), _standings(poster)):
        if part.body:
            parts.append(moved(part.body, _MARGIN, y))
            y += part.height + 22
    parts.append(text("Kept by Referee", _WIDTH / 2, y + 10, 22, LIGHT.muted))
    height = round(y + 50)
    return Drawing(_WIDTH, height, _bar(0, 0, _WIDTH, height, LIGHT.card) + "".join(parts))


def wrapped(words: str, most: float) -> list[str]:
    """Lines no wider than so many ems. A word that is wider by itself is broken.

    >>> wrapped("The fall of Wolverhampton", 5)
    ['The fall of', 'Wolverha', 'mpton']
    """
    lines = [""]
    for word in words.split():
        if lines[-1] and ems(f"{lines[-1]} {word}") > most:
            lines.append("")
        for letter in f" {word}" if lines[-1] else word:
            if ems(lines[-1] + letter) > most:
                lines.append("")
            lines[-1] += letter
    return lines


def _balanced(words: str, most: float) -> list[str]:
    """As many lines, but of about one length."""
    lines = wrapped(words, most)
    longest_word = max(map(ems, words.split()), default=0)
    even = wrapped(words, min(most, max(longest_word, ems(words) / len(lines) + 3)))
    return even if len(even) == len(lines) else lines


def _bar(x: float, y: float, width: float, height: float, fill: str, corner: int = 0) -> str:
    return f'<rect x="{x:g}" y="{y:g}" width="{width:.1f}" height="{height:g}" rx="{corner}" fill="{fill}"/>'


def _serif(body: str, style: str = "normal") -> str:
    return f'<g font-family="{_SERIF}" font-style="{style}">{body}</g>'


def _masthead(poster: Poster) -> str:
    size = max(30, min(54, _INNER / _SERIF_IS_WIDER / max(1, ems(poster.masthead))))
    name = shortened(poster.masthead, _INNER / _SERIF_IS_WIDER / size + 0.01)
    return (
        _bar(0, 0, _WIDTH, 156, LIGHT.bar)
        + _bar(0, 156, _WIDTH, 8, GOLD)
        + _serif(text(name, _WIDTH / 2, 58, size, LIGHT.on_bar, bold=True))
        + text(shortened(poster.dateline, _INNER / 28), _WIDTH / 2, 118, 28, GOLD, bold=True)
    )


def _paragraph(lines: list[str], size: float, leading: float, fill: str, *, bold: bool) -> Drawing:
    step = size * leading
    set_out = (
        text(line, _INNER / 2, (n + 0.5) * step, size, fill, bold=bold) for n, line in enumerate(lines)
    )
    return Drawing(_INNER, len(lines) * step, _serif("".join(set_out), "normal" if bold else "italic"))


def _headline(words: str) -> Drawing:
    """As large as will go on one line, or else smaller on several."""
    size = max(58, min(88, int(_INNER / _SERIF_IS_WIDER / max(1, ems(words)))))
    return _paragraph(_balanced(words, _INNER / _SERIF_IS_WIDER / size), size, 1.12, LIGHT.ink, bold=True)


def _gist(words: str) -> Drawing:
    return _paragraph(_balanced(words, _INNER / 32), 32, 1.3, LIGHT.muted, bold=False)


def _framed(picture: Drawing | None) -> Drawing:
    if picture is None:
        return Drawing(0, 0, "")
    scale = min(_INNER / picture.width, _TALLEST_MAP / picture.height)
    width, height = picture.width * scale, picture.height * scale
    box = f'x="{(_INNER - width) / 2:.1f}" width="{width:.1f}" height="{height:.1f}"'
    inside = f'<svg {box} viewBox="0 0 {picture.width:g} {picture.height:g}">{picture.body}</svg>'
    return Drawing(_INNER, height, f'{inside}<rect {box} fill="none" stroke="{MAP_INK}" stroke-width="2"/>')


def _standings(poster: Poster) -> Drawing:
    if not poster.ranks:
        return Drawing(0, 0, "")
    left = 80 + 34 * min(10, max(ems(rank.name) for rank in poster.ranks))
    longest, most = _INNER - left - 190, max(1, *(rank.figure for rank in poster.ranks))
    parts = [text(poster.measure.upper(), left, 16, 22, LIGHT.brass, bold=True, anchor="start")]
    for number, rank in enumerate(poster.ranks):
        y, length = 36 + (number + 0.5) * _ROW, max(4, longest * rank.figure / most)
        parts += [
            moved(badge(rank.seat).body, 0, y - 22, 44 / 24),
            text(shortened(rank.name, 10), 58, y, 34, LIGHT.ink, bold=True, anchor="start"),
            _bar(left, y - 18, length, 36, livery(rank.seat).colour, 6),
            text(str(rank.figure), left + length + 14, y, 34, LIGHT.ink, bold=True, anchor="start"),
        ]
        if rank.change:
            ink = LIGHT.good if rank.change > 0 else LIGHT.danger
            parts.append(text(signed(rank.change), _INNER, y, 30, ink, bold=True, anchor="end"))
    return Drawing(_INNER, 36 + len(poster.ranks) * _ROW, "".join(parts))
