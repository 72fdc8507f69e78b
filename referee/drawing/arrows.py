"""Arrows of march and attack. Each keeps to its right, so that an opposed pair lie side by side."""

import math
from collections import Counter
from collections.abc import Iterable

from referee.drawing.arrangement import Arrangement, Camp
from referee.drawing.geometry import Box, Line, Point, along, bowed, heading, length, step
from referee.drawing.owners import symbol
from referee.drawing.palette import MAP_INK, PAPER, livery, mix
from referee.drawing.svg import ems, line, moved, shortened, text, trace
from referee.engine.scene import Arrow

_SHORTEST = 46


def draw_arrows(laid: Arrangement, arrows: Iterable[Arrow], earlier: Iterable[Arrow] = ()) -> tuple[str, str]:
    """The shafts and the labels. `earlier` arrows are already drawn, and these keep clear of them."""
    arrows = [a for a in arrows if a.origin != a.target and a.origin in laid.camps and a.target in laid.camps]
    abreast = Counter((arrow.origin, arrow.target) for arrow in earlier)
    routes = {(arrow.origin, arrow.target) for arrow in arrows} | set(abreast)
    shafts, labels = [], []
    for arrow in arrows:
        origin, target = laid.camps[arrow.origin], laid.camps[arrow.target]
        scale = max(0.6, min(origin.site.scale, target.site.scale))
        aside = (
            12 * ((arrow.target, arrow.origin) in routes) + 20 * abreast[arrow.origin, arrow.target]
        ) * scale
        abreast[arrow.origin, arrow.target] += 1
        shift = 0.0
        apart = target.site.centre[0] - origin.site.centre[0]
        if laid.board.wraps and abs(apart) > laid.layout.frame.width / 2:
            shift = -math.copysign(laid.layout.frame.width, apart)
        course = _course(_mark(origin, 0), _mark(target, shift), aside, scale)
        for back in {0.0, shift}:
            path = [(x - back, y) for x, y in course]
            shafts.append(_shaft(path, arrow, scale))
            labels.append(_label(laid, path, arrow, scale))
    return "".join(shafts), "".join(labels)


def _mark(camp: Camp, shift: float) -> list[Box]:
    """What an arrow should start or stop short of: the pieces, and then the name too if there is room."""
    site = camp.site
    if site.is_point:
        boxes = [
            Box.holding(camp.pieces.corners + Box.around(site.centre, *[1.7 * site.radius] * 2).corners)
        ] * 2
    else:
        whole = Box.holding(camp.pieces.corners + camp.name.corners)
        boxes = [whole, camp.pieces if camp.pile.tokens else camp.name]
    return [Box(box.left + shift, box.top, box.right + shift, box.bottom) for box in boxes]


def reach(box: Box, way: Point) -> float:
    """How far it is from the middle of a box to its edge."""
    return min(box.width / 2 / (abs(way[0]) or 1e-9), box.height / 2 / (abs(way[1]) or 1e-9))


def _course(origins: list[Box], targets: list[Box], aside: float, scale: float) -> Line:
    for origin, target in zip(origins, targets, strict=True):
        way, far = heading(origin.centre, target.centre), math.dist(origin.centre, target.centre)
        start, end = reach(origin, way) + 1, far - reach(target, way) - 3
        if end - start >= _SHORTEST * scale:
            break
    lack = max(0, _SHORTEST * scale - (end - start))
    # With no room between the two, it goes round the side.
    aside += min(lack, 22)
    a, b = step(origin.centre, way, start - lack / 2, aside), step(origin.centre, way, end + lack / 2, aside)
    return bowed(a, b, min(30, math.dist(a, b) * 0.09), 10)


def _shaft(path: Line, arrow: Arrow, scale: float) -> str:
    colour, tip = livery(arrow.owner).colour, path[-1]
    neck = 1 - 17 * scale / length(path)
    spine = [along(path, neck * n / 5) for n in range(6)]
    way = heading(spine[-1], tip)
    head = [
        step(spine[-1], way, -2 * scale, 11.5 * scale),
        tip,
        step(spine[-1], way, -2 * scale, -11.5 * scale),
    ]
    if arrow.dashed:
        body = line(trace(spine), PAPER, 10 * scale)
        body += line(trace(spine), mix(colour, MAP_INK, 0.15), 6 * scale, f"{3 * scale:.1f} {9 * scale:.1f}")
        outline = trace(head, closed=True)
    else:
        ways = [heading(a, b) for a, b in zip(spine, [*spine[1:], tip], strict=True)]
        right, left = (
            [step(spine[n], ways[n], 0, side * scale * (2.6 + n * 0.5)) for n in range(6)] for side in (1, -1)
        )
        body, outline = "", trace(right + head + left[::-1], closed=True)
    rim = f'stroke="{mix(colour, MAP_INK, 0.75)}" stroke-width="{1.3 * scale:.1f}" stroke-linejoin="round"'
    return f'{body}{line(outline, PAPER, 4.5 * scale)}<path d="{outline}" fill="{colour}" {rim}/>'


def _label(laid: Arrangement, path: Line, arrow: Arrow, scale: float) -> str:
    if not arrow.text:
        return ""
    worn, words = livery(arrow.owner), shortened(arrow.text, 6)
    width = ems(words) * 17 + 18
    clear = max(0.05, 1 - (19 + width / 2) * scale / length(path))
    choices = [
        (cost, Box.around(along(path, clear * share), width * scale, 21 * scale))
        for cost, share in [(0, 0.6), (15, 0.3), (15, 0.95), (30, 0)]
    ]
    box = choices[laid.claim(choices)][1].kept_in(laid.layout.frame)
    rim = f'stroke="{mix(worn.colour, MAP_INK, 0.3)}" stroke-width="2"'
    art = f'<rect x="{-width / 2:.1f}" y="-10" width="{width:.1f}" height="20" rx="10" fill="#ffffff" {rim}/>'
    art += moved(symbol(arrow.owner, mix(worn.colour, MAP_INK, 0.2)), 8 - width / 2, 0, 0.6)
    return moved(art + text(words, 4, 0, 17, MAP_INK, bold=True), *box.centre, scale)
