"""The layer of a map that changes as a game is played."""

import math

from referee.boards.model import Board
from referee.drawing.arrangement import Arrangement, Camp, Post
from referee.drawing.arrows import draw_arrows, reach
from referee.drawing.frontiers import frontiers
from referee.drawing.geometry import Box, Point, step
from referee.drawing.ground import tints, traced
from referee.drawing.layout import EMBLEM, LEADING
from referee.drawing.owners import is_patterned, wash
from referee.drawing.palette import GOLD, MAP_INK, PAPER, SEA, SEA_INK, livery, mix
from referee.drawing.svg import ems, haloed, line, moved, pen, plain, shortened, trace
from referee.drawing.tokens import use_icon
from referee.engine.scene import Icon, Scene, border_id

_BLOOD = "#a3170d"
_BURST = trace(
    (
        step((0, 0), (math.cos(n * math.pi / 10), math.sin(n * math.pi / 10)), 19 - n % 2 * 5)
        for n in range(20)
    ),
    closed=True,
)


def map_position(board: Board, scene: Scene) -> str:
    """Owners, borders, roads, names, pieces, arrows and battles. It uses the board's shapes."""
    laid = Arrangement(board, scene)
    camps = laid.camps.values()
    shafts, labels = draw_arrows(laid, scene.arrows)
    fronts, clashes = _battles(laid)
    body = [_holding(laid, camp) for camp in camps if camp.site.rings]
    if frontiers(board).coasts:
        body.append(f'<use href="#{laid.layout.key}-borders"/>')
    body += [_roads(laid), fronts]
    body += [_point(laid, camp) for camp in camps if camp.site.is_point]
    body += [_strike(camp) for camp in camps if camp.spot.struck]
    body += [shafts, _names(laid)]
    body += [
        camp.pile.draw(camp.pieces.centre, camp.spot.owner if camp.site.rings else None) for camp in camps
    ]
    body += [*map(_post, laid.posts), labels, clashes]
    return laid.layout.scaled("".join(body))


def _holding(laid: Arrangement, camp: Camp) -> str:
    shape, owner = f'<use href="#{camp.site.key}"', camp.spot.owner
    sheer = ' fill-opacity="0.6"' if laid.board.picture else ""
    if camp.spot.struck:
        return f'{shape} fill="#a39d90"{sheer}/>'
    if owner and is_patterned(owner):
        art = f'{shape} fill="{wash(owner)}"{sheer}/>{shape} fill="url(#land-{owner})"/>'
    else:
        art = ""
    if laid.scene.arctic and laid.board.at[camp.site.id].arctic:
        art += f'{shape} fill="#ffffff" fill-opacity="0.3" stroke="#ffffff" stroke-width="9" stroke-linejoin="round"/>'
    return art


def _point(laid: Arrangement, camp: Camp) -> str:
    """The disc of a territory that has no outline, ringed in its continent's colour."""
    (x, y), owner = camp.site.centre, camp.spot.owner
    tint = tints(laid.board).get(laid.board.at[camp.site.id].continent, "#a9a08a")
    fill = "#a39d90" if camp.spot.struck else wash(owner) if owner else PAPER
    radius = camp.site.radius * (0.95 if camp.pile.tokens or camp.spot.struck else 0.7)
    rim = f'stroke="{mix(tint, MAP_INK, 0.4)}" stroke-width="{3 * camp.site.scale:.1f}"'
    return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius:.1f}" fill="{fill}" {rim}/>'


def _strike(camp: Camp) -> str:
    (x, y), arm = camp.site.centre, camp.site.radius * (0.6 if camp.site.is_point else 1.5)
    path = trace([(x - arm, y - arm), (x + arm, y + arm)]) + trace([(x + arm, y - arm), (x - arm, y + arm)])
    return line(path, MAP_INK, arm / 4.5, opacity=0.5)


def _roads(laid: Arrangement) -> str:
    paths = []
    for a, b in laid.scene.roads:
        if a not in laid.camps or b not in laid.camps:
            continue
        start, end = laid.camps[a].site.centre, laid.camps[b].site.centre
        join = frontiers(laid.board).joins.get(border_id(a, b))
        if join and not join.shared:
            paths.append(traced(join.lines))
        else:
            # The curve passes through the middle of the border.
            x, y = (2 * via - (p + q) / 2 for via, p, q in zip(laid.crossing(a, b), start, end, strict=True))
            paths.append(f"M{start[0]:.1f} {start[1]:.1f}Q{x:.1f} {y:.1f} {end[0]:.1f} {end[1]:.1f}")
    path = "".join(paths)
    return line(path, MAP_INK, 9.5) + line(path, "#b98a4e", 6.5) + line(path, PAPER, 1.3, "4 5")


def _names(laid: Arrangement) -> str:
    rims: list[str] = []
    lands: list[str] = []
    seas: list[str] = []
    extras = []
    for camp in laid.camps.values():
        (x, _), size, land = camp.name.centre, camp.size, laid.board.at.get(camp.site.id)
        emblem: Icon = (
            "city" if land and land.capital else "snow" if land and land.arctic and laid.scene.arctic else ""
        )
        for n, words in enumerate(camp.site.lines):
            y, indent = camp.name.top + (n + 0.5) * size * LEADING, EMBLEM * size / 2 if emblem else 0
            at = (
                f'x="{x + indent:.1f}" y="{y + size * 0.33:.1f}" font-size="{size:.1f}">{plain(words)}</text>'
            )
            (lands if land else seas).append(f"<text {at}")
            if land:
                rims.append(f'<text stroke-width="{size / 5:.1f}" {at}')
        if emblem:
            left, middle = camp.name.left + size * 0.48, camp.name.centre[1] - size * 0.04
            if emblem == "snow":
                extras.append(
                    f'<circle cx="{left:.1f}" cy="{middle:.1f}" r="{size * 0.54:.1f}" fill="#ffffff"/>'
                )
            extras.append(
                use_icon(emblem, "#7a1f18" if emblem == "city" else "#1f5f94", left, middle, size * 0.95)
            )
        if land and land.capital and land.continent and laid.board.bands:
            kingdom = next(c.name for c in laid.board.continents if c.id == land.continent)
            if kingdom != land.name:
                top = camp.name.top - size * 0.35
                extras.append(
                    haloed(shortened(kingdom, ems("M" * 10)), x, top, size * 0.62, "#7a1f18", PAPER)
                )
    water = "".join(seas)
    return (
        '<g font-weight="700" text-anchor="middle" stroke-linejoin="round">'
        f'<g fill="{PAPER}" stroke="{PAPER}" stroke-opacity="0.85">{"".join(rims)}</g>'
        f'<g fill="{SEA}" stroke="{mix(SEA, PAPER, 0.4)}" stroke-width="3">{water}</g>'
        f'<g fill="{SEA_INK}">{water}</g><g fill="{MAP_INK}">{"".join(lands)}</g></g>{"".join(extras)}'
    )


def _post(post: Post) -> str:
    """Pieces on a border stand on a dark tray, with a point on the side that they face."""
    box, art = post.pieces, ""
    if post.facing:
        edge = step(box.centre, post.facing, reach(box, post.facing))
        point = [
            step(edge, post.facing, -9, 14),
            step(edge, post.facing, 10),
            step(edge, post.facing, -9, -14),
        ]
        colour = livery(post.pile.tokens[0].owner).colour
        art = line(trace(point, closed=True), PAPER, 4.5)
        art += (
            f'<path d="{trace(point, closed=True)}" fill="{colour}" stroke="{MAP_INK}" stroke-width="1.6"/>'
        )
    size = f'x="{box.left:.1f}" y="{box.top:.1f}" width="{box.width:.1f}" height="{box.height:.1f}"'
    art += f'<rect {size} rx="7" fill="{MAP_INK}" stroke="{PAPER}" stroke-width="1.2"/>'
    return art + post.pile.draw(box.centre)


def _battles(laid: Arrangement) -> tuple[str, str]:
    """A red edge round each fight, and crossed swords beside its pieces."""
    fronts, clashes = [], []
    for place in dict.fromkeys(laid.scene.battles):
        join = frontiers(laid.board).joins.get(place)
        if camp := laid.camps.get(place):
            beside, scale = camp.pieces if camp.pile.tokens else camp.name, max(camp.site.scale, 0.6)
            if camp.site.rings:
                fronts.append(f'<use href="#{camp.site.key}" {pen(_BLOOD, 5)}/>')
        elif join:
            posts = [post.pieces for post in laid.posts if post.border == place]
            beside, scale = posts[0] if posts else Box.around(join.point(), 0, 0), 0.9
            fronts.append(line(traced(join.lines), _BLOOD, 7))
        else:
            continue
        ways: list[Point] = [
            (1, 0),
            (-1, 0),
            (0, 1),
            (0.7, 0.7),
            (-0.7, 0.7),
            (0.7, -0.7),
            (-0.7, -0.7),
            (0, -1),
        ]
        points = [
            step(beside.centre, way, reach(beside, way) + 17 * scale * bool(beside.width)) for way in ways
        ]
        choices = [
            (n * 8.0, Box.around(p, 30 * scale, 30 * scale).kept_in(laid.layout.frame))
            for n, p in enumerate(points)
        ]
        burst = (
            f'<path d="{_BURST}" fill="{_BLOOD}" stroke="{GOLD}" stroke-width="1.6" stroke-linejoin="round"/>'
        )
        clashes.append(
            moved(burst + use_icon("swords", PAPER, 0, 0, 19), *choices[laid.claim(choices)][1].centre, scale)
        )
    return "".join(fronts), "".join(clashes)
