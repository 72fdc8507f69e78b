"""Small charts in a theme's colours."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from referee.drawing.owners import badge
from referee.drawing.palette import Theme, is_inky, livery
from referee.drawing.svg import Drawing, ems, line, moved, shortened, text, trace
from referee.engine.odds import Odds

WIDTH = 480
_SIZE = 13
_FAINTEST = 0.0005


@dataclass(frozen=True, slots=True)
class Series:
    owner: str
    label: str
    points: Sequence[tuple[float, float]]
    """Pairs of turn and value."""


@dataclass(frozen=True, slots=True)
class Bar:
    label: str
    value: float
    owner: str = ""
    interval: tuple[float, float] | None = None


def odds_chart(odds: Odds, attacker: str, defender: str, theme: Theme) -> Drawing:
    """The chance of each number of survivors, from the attacker's best result to the defender's."""
    sides = [
        (attacker, _binned(odds.attacker_left, 9)[::-1]),
        (defender, _binned(odds.defender_left, 9)),
    ]
    columns = [(owner, label, chance) for owner, bins in sides for label, chance in bins]
    if odds.neither >= 0.005:
        columns.insert(len(sides[0][1]), ("neutral", "0", odds.neither))
    if not columns:
        columns = [(attacker, "wins", odds.attacker), (defender, "holds", odds.defender)]
    step = min(44, 272 / len(columns))
    left = 160 - step * len(columns) / 2
    tallest = max(chance for _, _, chance in columns) or 1
    every = math.ceil((max(ems(label) for _, label, _ in columns) * 11 + 3) / step)
    body = [moved(badge(owner).body, x, 35, 0.75) for owner, x in [(attacker, 2), (defender, 300)]]
    for n, (owner, label, chance) in enumerate(columns):
        x, height = left + n * step, 40 * chance / tallest
        body.append(_block(x + 1, 54 - height, step - 2, height, owner, theme))
        if n % every == 0:
            body.append(text(label, x + step / 2, 63, 11, theme.muted))
        if chance >= 0.005 and (step >= 25 or chance == tallest):
            body.append(text(f"{chance:.0%}", x + step / 2, 47 - height, 11, theme.ink))
    return Drawing(320, 70, "".join(body) + line("M2 54.5H318", theme.line, 1))


def line_chart(
    series: Sequence[Series], theme: Theme, *, across: str = "Turn", gaps: bool = False
) -> Drawing:
    """A line for each owner, marked with its symbol, over a key. `gaps` dashes it over turns left out."""
    points = [point for one in series for point in one.points] or [(0, 0)]
    first, last = min(x for x, _ in points), max(x for x, _ in points)
    ticks = _ticks(min(y for _, y in points), max(y for _, y in points))
    left, right, foot = _margin(ticks), WIDTH - 14, 200

    def at(x: float, y: float) -> tuple[float, float]:
        along = (x - first) / (last - first) if last > first else 0.5
        return left + 8 + along * (right - left - 8), _height(y, ticks, foot)

    runs = [_unbroken(one.points) if gaps else [one.points] for one in series]
    if any(len(own) > 1 for own in runs):
        across += " (dashed where no figures were kept)"
    body = [_rules(ticks, left, foot, theme), text(across, (left + right) / 2, foot + 32, _SIZE, theme.muted)]
    stride = max(1, round(_stride((last - first) / 10)))
    for turn in range(math.ceil(first / stride) * stride, math.floor(last) + 1, stride):
        body.append(text(str(turn), at(turn, 0)[0], foot + 15, _SIZE, theme.muted))
    x, y = 8.0, foot + 54
    for n, one in enumerate(series):
        path = [at(*point) for point in one.points]
        colour, parts = _visible(one.owner, theme), [[at(*point) for point in run] for run in runs[n]]
        body += [line(trace(part), colour, 2.5) for part in parts]
        body += [line(trace([a[-1], b[0]]), colour, 1.5, "3 4") for a, b in pairwise(parts)]
        every = math.ceil(len(path) / 8) or 1
        # Staggered, so that lines which run together don't hide each other's symbols.
        for px, py in [*path[n % every : -1 : every], *path[-1:]]:
            body.append(moved(badge(one.owner).body, px - 7.2, py - 7.2, 0.6))
        label = shortened(one.label, 14)
        width = 36 + ems(label) * _SIZE
        if x + width > WIDTH:
            x, y = 8, y + 22
        body += [
            moved(badge(one.owner).body, x, y - 9, 0.75),
            text(label, x + 23, y, _SIZE, theme.ink, anchor="start"),
        ]
        x += width
    return Drawing(WIDTH, y + 14, "".join(body))


def _unbroken(points: Sequence[tuple[float, float]]) -> list[Sequence[tuple[float, float]]]:
    """The runs of points in which no turn is missing."""
    breaks = [n for n in range(1, len(points)) if points[n][0] - points[n - 1][0] > 1]
    return [points[start:end] for start, end in pairwise([0, *breaks, len(points)])]


def bar_chart(
    bars: Sequence[Bar],
    theme: Theme,
    *,
    reference: float | None = None,
    reference_label: str = "",
    form: str = "g",
) -> Drawing:
    """Labelled bars, lying down. `form` is the format of their values, such as ".0%"."""
    values = [0, reference or 0, *(value for bar in bars for value in (bar.value, *(bar.interval or ())))]
    low, high = min(values), max(values)
    labels = [shortened(bar.label, 13) for bar in bars]
    left = max(map(ems, labels), default=0) * _SIZE + (34 if any(bar.owner for bar in bars) else 12)
    right = WIDTH - 14 - max((ems(format(bar.value, form)) for bar in bars), default=0) * _SIZE

    def at(value: float) -> float:
        return left + (value - low) / (high - low or 1) * (right - left)

    foot = 4 + 28 * len(bars)
    body = [line(f"M{at(0):.1f} 2V{foot}", theme.line, 1)]
    for n, (bar, label) in enumerate(zip(bars, labels, strict=True)):
        y = 18 + 28 * n
        start, end = sorted((at(0), at(bar.value)))
        body.append(_block(start, y - 9, end - start, 18, bar.owner, theme))
        if bar.owner:
            body.append(moved(badge(bar.owner).body, left - 24, y - 9, 0.75))
        body.append(text(label, left - (29 if bar.owner else 7), y, _SIZE, theme.ink, anchor="end"))
        body.append(text(format(bar.value, form), WIDTH - 2, y, _SIZE, theme.ink, bold=True, anchor="end"))
        if bar.interval:
            a, b = map(at, bar.interval)
            whisker = f"M{a:.1f} {y - 4}v8m0-4H{b:.1f}m0-4v8"
            body += [line(whisker, theme.card, 3.5), line(whisker, theme.ink, 1.5)]
    if reference is not None:
        caption = shortened(f"{reference_label} {format(reference, form)}".strip(), 30)
        half = ems(caption) * _SIZE / 2
        body.append(line(f"M{at(reference):.1f} 2V{foot + 3}", theme.ink, 1.2, "3 4"))
        body.append(text(caption, max(half, min(at(reference), WIDTH - half)), foot + 13, _SIZE, theme.muted))
    return Drawing(WIDTH, foot + (4 if reference is None else 24), "".join(body))


def histogram(
    counts: Mapping[int, float],
    theme: Theme,
    *,
    owner: str = "",
    across: str = "",
    expected: float | None = None,
) -> Drawing:
    """How often each whole number came up. `expected` draws a line at the count that each should have."""
    bins = _binned(counts, 24, trim=False) or [("", 0)]
    if expected is not None and counts:
        expected *= math.ceil((max(counts) - min(counts) + 1) / 24)
    ticks = _ticks(0, max(expected or 0, *(count for _, count in bins)))
    left, foot = _margin(ticks), 150
    step = (WIDTH - 8 - left) / len(bins)
    every = math.ceil((max(ems(label) for label, _ in bins) * _SIZE + 6) / step)
    body = [_rules(ticks, left, foot, theme)]
    for n, (label, count) in enumerate(bins):
        middle, top, width = left + (n + 0.5) * step, _height(count, ticks, foot), min(step - 3, 56)
        body.append(_block(middle - width / 2, top, width, foot - top, owner, theme))
        if n % every == 0:
            body.append(text(label, middle, foot + 13, _SIZE, theme.muted))
    if expected is not None:
        body.append(
            line(f"M{left:.1f} {_height(expected, ticks, foot):.1f}H{WIDTH - 8}", theme.ink, 1.2, "3 4")
        )
    if across:
        body.append(text(shortened(across, 32), (left + WIDTH) / 2, foot + 32, _SIZE, theme.muted))
    return Drawing(WIDTH, foot + (44 if across else 24), "".join(body))


def _binned(weights: Mapping[int, float], most: int, *, trim: bool = True) -> list[tuple[str, float]]:
    """Runs of equal length with their totals. Trimming drops no survivors and tails too thin to see."""
    kept = [n for n, weight in weights.items() if not trim or (n > 0 and weight >= _FAINTEST)]
    if not kept or (trim and sum(weights[n] for n in kept) < 0.005):
        return []
    low, high = min(kept), max(kept)
    run = math.ceil((high - low + 1) / most)
    totals = dict.fromkeys(range(low, high + 1, run), 0.0)
    for n in kept:
        totals[n - (n - low) % run] += weights[n]
    return [
        (str(n) if run == 1 or n == high else f"{n}–{min(n + run - 1, high)}", total)
        for n, total in totals.items()
    ]


def _stride(least: float) -> float:
    power = 10.0 ** math.floor(math.log10(least or 1))
    return next(power * times for times in (1, 2, 5, 10) if power * times >= least)


def _ticks(low: float, high: float) -> list[float]:
    """Round values that span a range and zero."""
    low, high = min(low, 0), max(high, 0)
    stride = _stride((high - low) / 5)
    if high == int(high):
        stride = max(stride, 1)
    first = math.floor(low / stride)
    return [n * stride for n in range(first, max(math.ceil(high / stride), first + 1) + 1)]


def _margin(ticks: list[float]) -> float:
    return 10 + max(ems(f"{tick:,.10g}") for tick in ticks) * _SIZE


def _height(value: float, ticks: list[float], foot: float) -> float:
    return foot - (value - ticks[0]) / (ticks[-1] - ticks[0]) * (foot - 12)


def _rules(ticks: list[float], left: float, foot: float, theme: Theme) -> str:
    return "".join(
        line(f"M{left:.1f} {_height(tick, ticks, foot):.1f}H{WIDTH - 8}", theme.line, 1)
        + text(f"{tick:,.10g}", left - 6, _height(tick, ticks, foot), _SIZE, theme.muted, anchor="end")
        for tick in ticks
    )


def _visible(owner: str, theme: Theme) -> str:
    """An owner's colour. Those that would be lost on a light or a dark card take the theme's inks."""
    if owner in ("neutral", "gm"):
        return theme.muted
    colour = livery(owner).colour
    return theme.ink if is_inky(colour) else colour


def _block(x: float, y: float, width: float, height: float, owner: str, theme: Theme) -> str:
    fill = _visible(owner, theme) if owner else theme.accent
    return f'<rect x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}" rx="1.5" fill="{fill}"/>'
