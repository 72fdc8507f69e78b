"""Arrows of march and attack. Between neighbours they are short, and cross the frontier where it is clear."""

import math
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from referee.boards.geometry import Box, Line, Point, along, bowed, dashed, heading, length, step
from referee.boards.model import Board
from referee.drawing.arrangement import Arrangement, Camp
from referee.drawing.frontiers import Frontier, fords, frontiers
from referee.drawing.palette import MAP_INK, PAPER, livery, mix
from referee.drawing.svg import ems, line, moved, shortened, text, trace
from referee.engine.scene import Arrow, Scene, border_id

_SHORTEST = 46


class Drawn(NamedTuple):
    shafts: str
    labels: str
    covered: list[Box]
    """Where the labels and the heads are."""


def lay_out(board: Board, scene: Scene, before: Arrangement | None = None) -> tuple[Arrangement, Drawn]:
    """A scene's pieces and then its arrows, which a form's own arrows keep clear of."""
    laid = Arrangement(board, scene, before)
    return laid, draw_arrows(laid, scene.arrows)


def draw_arrows(laid: Arrangement, arrows: Iterable[Arrow], earlier: Iterable[Arrow] = ()) -> Drawn:
    """`earlier` arrows are already drawn, and these keep clear of them."""
    arrows = [a for a in arrows if a.origin != a.target and a.origin in laid.camps and a.target in laid.camps]
    abreast = Counter((arrow.origin, arrow.target) for arrow in earlier)
    routes = {(arrow.origin, arrow.target) for arrow in arrows} | set(abreast)
    shafts, labels, covered = [], [], []

    def draw(arrow: Arrow, path: Line, label: Point | None, scale: float) -> None:
        shafts.append(_shaft(path, arrow, scale))
        covered.append(Box.around(along(path, 1 - 9 * scale / length(path)), 16 * scale, 16 * scale))
        if label and arrow.text:
            labels.append(_label(arrow, label, scale))
            covered.append(_roundel(arrow, label, scale))

    for arrow in arrows:
        origin, target = laid.camps[arrow.origin], laid.camps[arrow.target]
        scale = max(0.6, min(origin.site.scale, target.site.scale))
        join = frontiers(laid.board).joins.get(border_id(arrow.origin, arrow.target))
        if join and not join.wrapped and origin.site.rings and target.site.rings:
            path = _across(laid, arrow, join, scale)
            draw(arrow, path, path[0], scale)
            continue
        # Each keeps to its right, so that an opposed pair lie side by side.
        aside = 12 * ((arrow.target, arrow.origin) in routes) + 20 * abreast[arrow.origin, arrow.target]
        abreast[arrow.origin, arrow.target] += 1
        if (
            laid.board.wraps
            and abs(target.site.centre[0] - origin.site.centre[0]) > laid.layout.frame.width / 2
        ):
            for path in _round_the_back(origin, target, laid.layout.frame, aside):
                draw(arrow, path, path[0], scale)
            continue
        course = _course(_mark(origin), _mark(target), aside * scale, scale)
        clear = max(0.05, 1 - 34 * scale / length(course))
        spots = [along(course, clear * share) for share in (0.5, 0.25, 0.9, 0)]
        choices = [(n * 12, [_roundel(arrow, spot, scale)]) for n, spot in enumerate(spots)]
        draw(arrow, course, spots[laid.claim(choices)], scale)
    return Drawn("".join(shafts), "".join(labels), covered)


def _round_the_back(origin: Camp, target: Camp, frame: Box, aside: float) -> list[Line]:
    """One arrow out to the edge of the world and another in from the far edge. Each keeps to its right."""
    west = origin.site.centre[0] < target.site.centre[0]
    paths = []
    for camp, outward in [(origin, True), (target, False)]:
        box = _mark(camp)[0]
        y = box.top - 4 - max(aside, 12) if west else box.bottom + 4 + max(aside, 12)
        y, margin = min(max(y, 16), frame.bottom - 16), 8 if outward else 22
        if west == outward:
            path = [(max(box.centre[0], margin + 54), y), (margin, y)]
        else:
            path = [(min(box.centre[0], frame.right - margin - 54), y), (frame.right - margin, y)]
        paths.append(path if outward else path[::-1])
    return paths


def _across(laid: Arrangement, arrow: Arrow, join: Frontier, scale: float) -> Line:
    """The course over a border or a lane that hides least."""
    half = (23 if join.shared else max(23, length(join.lines[0]) / 2 + 4)) * scale
    places = fords(laid.board, arrow.origin, arrow.target)[: None if join.shared else 1]
    shifts = [(0, 0, 0), (90, -8, 0), (90, 8, 0), (170, 0, 14), (190, 0, -14), (380, 0, 28), (400, 0, -28)]
    courses = sorted(
        (ford.cost + extra, ford.way, step(ford.point, ford.way, ahead, right))
        for extra, ahead, right in shifts
        for ford in (places[:3] if right else places)
    )
    tail = _roundel(arrow, (0, 0), scale)

    def covers(middle: Point, way: Point) -> list[Box]:
        head = Box.around(step(middle, way, half - 6 * scale), 21 * scale, 21 * scale)
        return [Box.around(step(middle, way, -half), tail.width, tail.height), head]

    _, way, middle = courses[laid.claim((cost, covers(middle, way)) for cost, way, middle in courses)]
    return bowed(step(middle, way, -half), step(middle, way, half + 6 * scale), half / 12, 5)


def _mark(camp: Camp) -> list[Box]:
    """What an arrow should start or stop short of: the pieces, and then the name too if there is room."""
    site = camp.site
    if site.is_point:
        boxes = [
            Box.holding(camp.pieces.corners + Box.around(site.centre, *[1.7 * site.radius] * 2).corners)
        ] * 2
    else:
        whole = Box.holding(camp.pieces.corners + camp.name.corners)
        boxes = [whole, camp.pieces if camp.pile.tokens else camp.name]
    return boxes


def _course(origins: list[Box], targets: list[Box], aside: float, scale: float) -> Line:
    for origin, target in zip(origins, targets, strict=True):
        way, far = heading(origin.centre, target.centre), math.dist(origin.centre, target.centre)
        start, end = origin.reach(way) + 1, far - target.reach(way) - 3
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
        dashes = "".join(map(trace, dashed(spine, 3 * scale, 9 * scale)))
        body += line(dashes, mix(colour, MAP_INK, 0.15), 6 * scale)
        outline = trace(head, closed=True)
    else:
        ways = [heading(a, b) for a, b in zip(spine, [*spine[1:], tip], strict=True)]
        right, left = (
            [step(spine[n], ways[n], 0, side * scale * (3.6 + n * 0.35)) for n in range(6)]
            for side in (1, -1)
        )
        body, outline = "", trace(right + head + left[::-1], closed=True)
    rim = f'stroke="{mix(colour, MAP_INK, 0.75)}" stroke-width="{1.3 * scale:.1f}" stroke-linejoin="round"'
    return f'{body}{line(outline, PAPER, 4.5 * scale)}<path d="{outline}" fill="{colour}" {rim}/>'


def _roundel(arrow: Arrow, at: Point, scale: float) -> Box:
    width = max(25, ems(shortened(arrow.text, 6)) * 18 + 9) if arrow.text else 10
    return Box.around(at, width * scale, min(width, 25) * scale)


def _label(arrow: Arrow, at: Point, scale: float) -> str:
    """An arrow's number is on white, so that it is never taken for an army."""
    if not arrow.text:
        return ""
    width = _roundel(arrow, at, 1).width - 2
    shape = f'<rect x="{-width / 2:.1f}" y="-11.5" width="{width:.1f}" height="23" rx="11.5"'
    art = f'{shape} fill="none" stroke="{MAP_INK}" stroke-width="5"/>'
    art += f'{shape} fill="#ffffff" stroke="{livery(arrow.owner).colour}" stroke-width="3"/>'
    return moved(art + text(shortened(arrow.text, 6), 0, 0, 18, MAP_INK, bold=True), *at, scale)
