"""The layers of a map that never change: its shapes, and the sea and land beneath the pieces."""

import colorsys
import math
import re
from collections import Counter
from itertools import combinations

from referee.boards.geometry import Line, Point, along, chained, dashed, edges, heading, length, step, thinned
from referee.boards.model import Board
from referee.drawing import ornaments
from referee.drawing.frontiers import Frontier, frontiers
from referee.drawing.icons import ART
from referee.drawing.layout import BAND, Layout, layout, per_board
from referee.drawing.palette import LAND, MAP_INK, PAPER, SEA, SEA_INK, mix
from referee.drawing.pictures import photo_href
from referee.drawing.svg import line, pen, trace

_TINTS = ["#d9b85c", "#8fb070", "#cf7f5c", "#7f9fc4", "#b088b4", "#c2975c", "#6fb0a0", "#d08c9c", "#a9a878"]
_BROWN = "#6b5234"
_SHORTEST_WALL = 25
_USE, _CLIP = re.compile(r'href="#([^"]+)'), re.compile(r"url\(#([^)]+)")


def traced(lines: list[Line]) -> str:
    return "".join(map(trace, lines))


@per_board
def tints(board: Board) -> dict[str, str]:
    """Each continent's colour, toned down where a map file gives a garish one."""
    found = {}
    for n, continent in enumerate(board.continents):
        given = continent.colour or _TINTS[n % len(_TINTS)]
        hue, light, strength = colorsys.rgb_to_hls(*(part / 255 for part in bytes.fromhex(given[1:])))
        toned = colorsys.hls_to_rgb(
            hue, max(0.55, min(light, 0.75)), min(strength, 0.55 if light > 0.55 else 0.42)
        )
        found[continent.id] = "#" + bytes(round(part * 255) for part in toned).hex()
    return found


@per_board
def _shapes(board: Board) -> dict[str, str]:
    """By id."""
    plan, shapes = layout(board), dict[str, str]()

    def add(key: str, element: str, rest: str) -> None:
        shapes[key] = f'<{element} id="{key}"{rest}'

    for name in filter(None, ART):
        add(f"icon-{name}", "g", f">{ART[name]}</g>")
    for site in plan.sites.values():
        if site.rings:
            add(site.key, "path", f' d="{site.outline}"/>')
    for n, (_, path) in enumerate(() if board.picture else _patches(board)):
        add(f"{plan.key}-patch{n}", "path", f' d="{path}" stroke-linejoin="round" stroke-linecap="round"/>')
    if coast := "".join(trace(ring, closed=True) for ring in frontiers(board).coasts):
        add(f"{plan.key}-coast", "path", f' d="{coast}"/>')
        # Wide strokes are slow to paint round many corners, and would not show them anyway.
        rough = "".join(trace(thinned(ring, 11), closed=True) for ring in frontiers(board).coasts)
        if board.bands or not board.picture:
            add(f"{plan.key}-shallows", "path", f' d="{rough}"/>')
        if board.bands:
            add(f"{plan.key}-land", "clipPath", f'><path d="{coast}" clip-rule="evenodd"/></clipPath>')
        add(f"{plan.key}-borders", "g", f">{_borders(board)}</g>")
    return shapes


@per_board
def map_shapes(board: Board) -> str:
    """The `<defs>` that the ground and the position use."""
    return f"<defs>{''.join(_shapes(board).values())}</defs>"


def with_shapes(board: Board, layer: str) -> str:
    """A layer that can be painted by itself, with only those of the shapes that it uses."""
    shapes, used, to_read = _shapes(board), set[str](), [layer]
    for svg in to_read:
        found = (shapes.keys() & {*_USE.findall(svg), *_CLIP.findall(svg)}) - used
        used |= found
        to_read += [shapes[key] for key in found if not shapes[key].startswith("<path")]
    return f"<defs>{''.join([svg for key, svg in shapes.items() if key in used])}</defs>{layer}"


@per_board
def map_ground(board: Board) -> str:
    """The sea or the board's photo, the land in its continents' tints, and the lanes and links."""
    plan = layout(board)
    size = f'width="{plan.frame.width:.1f}" height="{plan.frame.height:.1f}"'
    if board.picture:
        photo = f'<image href="{photo_href(board.picture)}" x="0" y="0" {size} preserveAspectRatio="none"/>'
        veil = f'<rect {size} fill="{PAPER}" fill-opacity="0.2"/>'
        return plan.scaled(f'<rect {size} fill="{LAND}"/>{photo}{veil}{_over_picture(board)}')
    sea = f'<rect {size} fill="{SEA}"/>{ornaments.graticule(plan)}'
    return plan.scaled(
        sea
        + _islands(board)
        + _land(board)
        + _ornaments(board).at_sea
        + _links(board)
        + ornaments.neatline(plan)
    )


@per_board
def _ornaments(board: Board) -> ornaments.Ornaments:
    return ornaments.placed(board, tints(board))


def _over_picture(board: Board) -> str:
    """Each continent's colour along its shores and lightly over its land, then its name, and the links."""
    plan, found = layout(board), frontiers(board)
    body = []
    for continent, tint in tints(board).items():
        sites = [plan.sites[member] for member in board.members[continent] if plan.sites[member].rings]
        sides = Counter(
            (min(side), max(side)) for site in sites for ring in site.rings for side in edges(ring)
        )
        rim = [
            thinned(run, 6) + run[-1:] for run in chained(side for side, times in sides.items() if times == 1)
        ]
        uses = "".join(f'<use href="#{site.key}"/>' for site in sites)
        body.append(
            f'<g fill="{tint}" fill-opacity="0.25">{uses}</g>{line(traced(rim), tint, 10, opacity=0.85)}'
        )
    return ("".join(body) if found.coasts else "") + _links(board) + _ornaments(board).at_sea


def _land(board: Board) -> str:
    plan = layout(board)
    if not frontiers(board).coasts:
        return ""
    # Engravers drew shallow water as lines that follow the shore.
    ripples = [(44, SEA_INK, 0.1), (41.5, SEA, 0), (29, SEA_INK, 0.2), (26.5, PAPER, 0.1)]
    ripples += [(16, SEA_INK, 0.28), (13.5, PAPER, 0.25)]
    body = [
        f'<use href="#{plan.key}-shallows" {pen(mix(SEA, tone, share), width)}/>'
        for width, tone, share in ripples
    ]
    lands = [
        (plan.sites[t.id], tints(board).get(t.continent)) for t in board.territories if plan.sites[t.id].rings
    ]
    if not board.bands:
        # Owners' colours will cover the land, so each continent keeps its own along its shore.
        body += [f'<use href="#{site.key}" {pen(tint, 11)}/>' for site, tint in lands if tint]
    for n, (site, tint) in enumerate(lands):
        if tint:
            fill = mix(LAND, tint, 0.22) if board.bands else mix(PAPER, tint, 0.42)
        else:
            fill = mix(LAND, _TINTS[n % 6], 0.1)
        body.append(f'<use href="#{site.key}" fill="{fill}"/>')
    return "".join(body)


@per_board
def _patches(board: Board) -> list[tuple[str | None, str]]:
    """Land for bare centre points to stand on: a patch round each, run together along their shorter links.

    Each continent has a path, and so does the land between them.
    """
    sites = layout(board).sites
    patches: dict[str | None, list[str]] = {}
    for land in board.territories:
        here = sites[land.id].centre
        if not sites[land.id].is_point:
            continue
        near = [
            board.at[other]
            for other in board.touching[land.id]
            if other > land.id and not board.is_lane(land.id, other)
            if math.dist(here, sites[other].centre)
            < (260 if board.at[other].continent == land.continent else 150)
        ][:12]
        groups = [[], *([other] for other in near)]
        groups += [[a, b] for a, b in combinations(near, 2) if b.id in board.touching[a.id]]
        for group in groups:
            corners = [here, *(sites[other.id].centre for other in group)]
            corners = [(round(x), round(y)) for x, y in corners]
            # All turn the same way, so that where they overlap they don't cancel.
            middle = tuple(sum(axis) / len(corners) for axis in zip(*corners, strict=True))
            corners.sort(key=lambda p: math.atan2(p[1] - middle[1], p[0] - middle[0]))
            home = land.continent if all(other.continent == land.continent for other in group) else None
            patches.setdefault(home, []).append(trace(corners, closed=True) if group else _dot(corners[0]))
    return [(home, "".join(paths)) for home, paths in patches.items()]


def _islands(board: Board) -> str:
    def spread(n: int, colour: str, width: float) -> str:
        brush = f'fill="{colour}" stroke="{colour}" stroke-width="{width}"'
        return f'<use href="#{layout(board).key}-patch{n}" {brush}/>'

    homes = [home for home, _ in _patches(board)]
    shore = [(mix(SEA, PAPER, 0.22), 126), (mix(SEA, SEA_INK, 0.6), 104), (LAND, 101)]
    body = [spread(n, colour, width) for colour, width in shore for n in range(len(homes))]
    for width, dark, share in [(72, 0.2, 0.7), (68, 0, 0.42)]:
        body += [
            spread(n, mix(mix(LAND, tints(board)[home], share), MAP_INK, dark), width)
            for n, home in enumerate(homes)
            if home
        ]
    return "".join(body)


def _dot(point: Point) -> str:
    """A line so short that a round pen draws it as a disc."""
    return trace([point, (point[0] + 0.2, point[1])])


def _links(board: Board) -> str:
    plan = layout(board)
    lanes: list[Line] = []
    links: list[Line] = []
    heads = []
    for join in frontiers(board).joins.values():
        if not join.shared:
            (lanes if board.is_lane(*join.ends) else links).extend(join.lines)
            heads.append(_one_way(board, plan, join))
    casing = line(traced(links + lanes), PAPER, 5.5, opacity=0.65)
    return casing + line(traced(links), _BROWN, 2.2) + line(_dashes(lanes, 4, 6), SEA_INK, 3) + "".join(heads)


def _dashes(lines: list[Line], on: float, off: float) -> str:
    return traced([dash for whole in lines for dash in dashed(whole, on, off)])


def _one_way(board: Board, plan: Layout, join: Frontier) -> str:
    """An arrowhead on a link that goes only one way."""
    a, b = join.ends
    forward, back = b in board.neighbours[a], a in board.neighbours[b]
    if forward and back:
        return ""
    if join.shared:
        at, way = join.point(), heading(plan.sites[a].centre, plan.sites[b].centre)
    else:
        path = max(join.lines, key=length)
        share = 0.56 if forward else 0.44
        at, way = along(path, share), heading(along(path, share - 0.02), along(path, share + 0.02))
    sign = 1 if forward else -1
    barbs: list[Point] = [(9, 0), (-7, 7.5), (-3, 0), (-7, -7.5)]
    head = trace((step(at, way, ahead * sign, aside) for ahead, aside in barbs), closed=True)
    return f'<path d="{head}" fill="{MAP_INK}" stroke="{PAPER}" stroke-width="1.5" stroke-linejoin="round"/>'


def _borders(board: Board) -> str:
    """The linework that goes over the owners' colours."""
    plan, found = layout(board), frontiers(board)
    inner: list[Line] = []
    outer: list[Line] = []
    ports, heads = [], []
    for join in found.joins.values():
        a, b = join.ends
        if join.shared:
            (inner if board.at[a].continent == board.at[b].continent else outer).extend(join.lines)
            heads.append(_one_way(board, plan, join))
        else:
            ends = [(a, join.lines[0][0]), (b, join.lines[-1][-1])]
            ports += [_dot(point) for place, point in ends if plan.sites[place].rings]
    minor, major = traced(inner), traced(outer)
    if board.bands:
        bands = "".join(
            f'<use href="#{plan.key}-shallows" {pen(_BROWN, w, opacity=0.09)}/>' for w in (26, 16, 8)
        )
        bands += line(minor, mix(_BROWN, LAND, 0.35), BAND) + line(minor, PAPER, BAND - 2)
        bands += line(minor, _BROWN, 1.3, "0.1 5") + line(major, mix(_BROWN, MAP_INK, 0.5), BAND + 2)
        bands += line(major, "#dcc48e", BAND - 2) + line(major, "#8a2a22", 1.6, "7 4.5 0.1 4.5")
        body = f'{ornaments.ashore(board)}<g clip-path="url(#{plan.key}-land)">{bands}</g>'
    else:
        body = line(minor, PAPER, 4.4, opacity=0.6) + line(minor, MAP_INK, 1.7)
        body += line(major, PAPER, 7, opacity=0.8) + line(major, MAP_INK, 3.4)
    # Traced territories that meet at a corner touch for a moment, which is no wall.
    walls = [wall for wall in found.walls if length(wall) > _SHORTEST_WALL or not board.picture]
    body += line(_dashes(walls, 1, 8), MAP_INK, 6)
    body += f'<use href="#{plan.key}-coast" {pen(MAP_INK, 1.9 if board.bands else 1.5)}/>'
    body += line("".join(ports), PAPER, 9) + line("".join(ports), SEA_INK, 6) + "".join(heads)
    return body + _ornaments(board).inland
