"""The layers of a map that never change: its shapes, and the sea and land beneath the pieces."""

import math

from referee.boards.model import Board
from referee.drawing import ornaments
from referee.drawing.frontiers import Frontier, frontiers
from referee.drawing.geometry import Line, Point, along, heading, length, step
from referee.drawing.icons import ART
from referee.drawing.layout import Layout, Site, layout, per_board
from referee.drawing.owners import patterns
from referee.drawing.palette import LAND, MAP_INK, PAPER, SEA, SEA_INK, mix
from referee.drawing.pictures import photo_href
from referee.drawing.svg import line, pen, trace

BAND = 13
_TINTS = ["#d9b85c", "#8fb070", "#cf7f5c", "#7f9fc4", "#b088b4", "#c2975c", "#6fb0a0", "#d08c9c", "#a9a878"]
_BROWN = "#6b5234"


def outline(site: Site) -> str:
    return "".join(trace(ring, closed=True) for ring in site.rings)


def traced(lines: list[Line]) -> str:
    return "".join(map(trace, lines))


@per_board
def tints(board: Board) -> dict[str, str]:
    """Each continent's colour."""
    return {c.id: c.colour or _TINTS[n % len(_TINTS)] for n, c in enumerate(board.continents)}


@per_board
def map_shapes(board: Board) -> str:
    """The `<defs>` that the ground and the position use."""
    plan = layout(board)
    shapes = [f'<g id="icon-{name}">{art}</g>' for name, art in ART.items() if name]
    shapes += [f'<path id="{site.key}" d="{outline(site)}"/>' for site in plan.sites.values() if site.rings]
    if coast := "".join(trace(ring, closed=True) for ring in frontiers(board).coasts):
        shapes.append(f'<path id="{plan.key}-coast" d="{coast}"/>')
        if board.bands:
            shapes.append(
                f'<clipPath id="{plan.key}-land"><path d="{coast}" clip-rule="evenodd"/></clipPath>'
            )
        shapes.append(f'<g id="{plan.key}-borders">{_borders(board)}</g>')
    return f"<defs>{patterns()}{''.join(shapes)}</defs>"


@per_board
def map_ground(board: Board) -> str:
    """The sea or the board's photo, the land in its continents' tints, and the lanes and links."""
    plan = layout(board)
    size = f'width="{plan.frame.width:.1f}" height="{plan.frame.height:.1f}"'
    if board.picture:
        photo = f'<image href="{photo_href(board.picture)}" {size} preserveAspectRatio="none"/>'
        veil = f'<rect {size} fill="{PAPER}" fill-opacity="0.2"/>'
        return plan.scaled(f'<rect {size} fill="{LAND}"/>{photo}{veil}{_links(board)}')
    sea = f'<rect {size} fill="{SEA}"/>{ornaments.graticule(plan)}'
    return plan.scaled(
        sea
        + _islands(board)
        + _land(board)
        + ornaments.at_sea(board, tints(board))
        + _links(board)
        + ornaments.neatline(plan)
    )


def _land(board: Board) -> str:
    plan = layout(board)
    if not frontiers(board).coasts:
        return ""
    # Engravers drew shallow water as lines that follow the shore.
    ripples = [(44, 0.1), (41.5, 0), (29, 0.2), (26.5, -0.1), (16, 0.28), (13.5, -0.25)]
    body = [
        f'<use href="#{plan.key}-coast" {pen(mix(SEA, SEA_INK if dark > 0 else PAPER, abs(dark)), width)}/>'
        for width, dark in ripples
    ]
    lands = [
        (plan.sites[t.id], tints(board).get(t.continent)) for t in board.territories if plan.sites[t.id].rings
    ]
    if not board.bands:
        # Owners' colours will cover the land, so each continent keeps its own along its shore.
        body += [f'<use href="#{site.key}" {pen(tint, 11)}/>' for site, tint in lands if tint]
    for n, (site, tint) in enumerate(lands):
        fill = mix(LAND, tint, 0.26 if board.bands else 0.3) if tint else mix(LAND, _TINTS[n % 6], 0.13)
        body.append(f'<use href="#{site.key}" fill="{fill}"/>')
    return "".join(body)


def _islands(board: Board) -> str:
    """Land for bare centre points to stand on: a patch round each, run together within a continent."""
    plan = layout(board)
    patches: dict[str, list[str]] = {}
    for land in board.territories:
        site = plan.sites[land.id]
        if not site.is_point:
            continue
        near = [
            plan.sites[other].centre
            for other in board.touching[land.id]
            if board.at[other].continent == land.continent
            and not board.is_lane(land.id, other)
            and math.dist(site.centre, plan.sites[other].centre) < 190
        ]
        spokes = [trace([site.centre, other]) for other in near if other > site.centre]
        patches.setdefault(land.continent, []).extend([trace([site.centre]) + "h.1", *spokes])
    everything = "".join(path for paths in patches.values() for path in paths)
    shore = [(mix(SEA, PAPER, 0.22), 128), (mix(SEA, SEA_INK, 0.5), 107), (LAND, 104)]
    body = [line(everything, colour, width) for colour, width in shore]
    for width, share in [(84, 0.3), (62, 0.46)]:
        body += [
            line("".join(paths), mix(LAND, tints(board)[continent], share), width)
            for continent, paths in patches.items()
            if continent
        ]
    return "".join(body)


def _links(board: Board) -> str:
    plan = layout(board)
    lanes, links, heads = [], [], []
    for join in frontiers(board).joins.values():
        if not join.shared:
            (lanes if board.is_lane(*join.ends) else links).extend(join.lines)
            heads.append(_one_way(board, plan, join))
    casing = line(traced(links + lanes), PAPER, 5.5, opacity=0.65)
    return casing + line(traced(links), _BROWN, 2.2) + line(traced(lanes), SEA_INK, 3, "4 6") + "".join(heads)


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
            ports += [trace([point]) + "h.1" for place, point in ends if plan.sites[place].rings]
    minor, major = traced(inner), traced(outer)
    if board.bands:
        bands = line(minor, mix(_BROWN, LAND, 0.35), BAND) + line(minor, PAPER, BAND - 2)
        bands += line(minor, _BROWN, 1.3, "0.1 5") + line(major, mix(_BROWN, MAP_INK, 0.5), BAND + 2)
        bands += line(major, "#dcc48e", BAND - 2) + line(major, "#8a2a22", 1.6, "7 4.5 0.1 4.5")
        body = f'{ornaments.ashore(board)}<g clip-path="url(#{plan.key}-land)">{bands}</g>'
    else:
        body = line(minor, PAPER, 3.6, opacity=0.5) + line(minor, MAP_INK, 1.3)
        body += line(major, PAPER, 7, opacity=0.8) + line(major, MAP_INK, 3.4)
    body += line(traced(found.walls), MAP_INK, 6, "1 8")
    body += f'<use href="#{plan.key}-coast" {pen(MAP_INK, 1.9 if board.bands else 1.5)}/>'
    return body + line("".join(ports), PAPER, 9) + line("".join(ports), SEA_INK, 6) + "".join(heads)
