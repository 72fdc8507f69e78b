"""The layer of a map that changes as a game is played."""

import math
import zlib
from collections import defaultdict
from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from referee.boards.geometry import Box, area, step
from referee.boards.model import Board
from referee.drawing.arrangement import Arrangement, Camp, Post
from referee.drawing.arrows import Drawn, lay_out
from referee.drawing.direction import in_order
from referee.drawing.frontiers import fords, frontiers
from referee.drawing.ground import tints, traced
from referee.drawing.icons import ART, art_of
from referee.drawing.layout import EMBLEM, LEADING, Site
from referee.drawing.owners import hatching, is_hatched, wash
from referee.drawing.palette import GOLD, MAP_INK, PAPER, SEA, SEA_INK, livery, mix
from referee.drawing.svg import line, moved, pen, plain, shortened, trace
from referee.drawing.terrain import terrain_sketches, terrain_tints, veil
from referee.drawing.tokens import use_icon
from referee.engine.scene import Icon, Scene, border_id

_BLOOD, _ASH, _ROYAL = "#a3170d", "#b3ad9f", "#7a1f18"
_SHALLOWS = mix(SEA, PAPER, 0.4)
_BURST = trace(
    (
        step((0, 0), (math.cos(n * math.pi / 10), math.sin(n * math.pi / 10)), 19 - n % 2 * 5)
        for n in range(20)
    ),
    closed=True,
)


class Layers(NamedTuple):
    """From the bottom. Each place has lines of its own, so that a phone need be sent only those."""

    land: str
    """Owners and terrain, which most moves leave alone."""
    borders: str
    """The same in every position."""
    names: str
    """With roads and fronts. A name moves only when the pieces beneath it take more room or less."""
    pieces: str


def map_position(board: Board, scene: Scene) -> str:
    """Owners, borders, roads, names, pieces, arrows and battles. It uses the board's shapes."""
    return "\n".join(draw_position(*lay_out(board, scene)))


def draw_position(laid: Arrangement, arrows: Drawn) -> Layers:
    camps, (shafts, labels, _), scaled = laid.camps.values(), arrows, laid.layout.scaled
    has_land = bool(frontiers(laid.board).coasts)
    fronts, clashes = _battles(laid)
    below = [_roads(laid), fronts]
    below += [_point(laid, camp) for camp in camps if camp.site.is_point]
    below += [_strike(camp) for camp in camps if camp.spot.struck]
    below.append(_emblems(laid))
    # Between bare points an arrow has no room to dodge a name, so it goes beneath.
    above = [_own_icons(laid.scene)]
    (above if has_land else below).append(shafts)
    above += [camp.memo.get(_pile, partial(_pile, camp)) for camp in camps]
    above += [*map(_post, laid.posts), labels, clashes]
    return Layers(
        scaled(_lines([terrain_tints(laid), _holdings(laid), terrain_sketches(laid), veil(laid)])),
        scaled(f'<use href="#{laid.layout.key}-borders"/>' if has_land else ""),
        scaled(_lines(below)) + _names(laid),
        scaled(_lines(above)),
    )


def _lines(parts: Iterable[str]) -> str:
    return "".join([f"{part}\n" for part in parts if part])


def _pile(camp: Camp) -> str:
    return camp.pile.draw(camp.pieces.centre, camp.spot.owner if camp.site.rings else None)


def _own_icons(scene: Scene) -> str:
    """Definitions of the game's own icons. The stock ones are among the board's shapes."""
    tokens = [token for spot in scene.spots.values() for token in spot.tokens]
    tokens += [token for force in scene.on_borders for token in force.tokens]
    names = sorted({token.icon for token in tokens} - ART.keys())
    shapes = "".join(f'<g id="icon-{name}">{art_of(name)}</g>' for name in names)
    return f"<defs>{shapes}</defs>" if shapes else ""


def _holdings(laid: Arrangement) -> str:
    """Each owner's land in its colour and hatching, with struck-out land in grey and the Arctic frosted."""
    held: defaultdict[str, list[Site]] = defaultdict(list)
    struck, frozen = [], []
    for camp in laid.camps.values():
        if not camp.site.rings:
            continue
        if camp.spot.struck:
            struck.append(camp.site)
        elif camp.spot.owner and is_hatched(camp.spot.owner):
            held[camp.spot.owner].append(camp.site)
        if laid.scene.snow and laid.board.at[camp.site.id].arctic:
            frozen.append(camp.site)

    # Any fainter, and red over a picture's yellow country looks the same as yellow over a red one.
    def filled(sites: list[Site], colour: str, opacity: float = 0.85 if laid.board.picture else 1) -> str:
        return f'<g fill="{colour}" fill-opacity="{opacity}">{_uses(sites)}</g>' if sites else ""

    body = [filled(struck, _ASH)]
    for owner, sites in held.items():
        uses = _uses(sites)
        key = f"held-{zlib.crc32(uses.encode()):x}"
        box = Box.holding(corner for site in sites for corner in site.extent.corners)
        body += [
            filled(sites, wash(owner)),
            f'<clipPath id="{key}">{uses}</clipPath>',
            f'<g clip-path="url(#{key})">{hatching(owner, box.within(laid.layout.frame))}</g>',
        ]
    return _lines(body) + filled(frozen, "#f2faff", 0.36)


def _uses(sites: list[Site]) -> str:
    return "".join(f'<use href="#{site.key}"/>' for site in sites)


def _point(laid: Arrangement, camp: Camp) -> str:
    """The disc of a territory that has no outline, ringed in its continent's colour."""
    (x, y), owner = camp.site.centre, camp.spot.owner
    tint = tints(laid.board).get(laid.board.at[camp.site.id].continent, "#a9a08a")
    fill = _ASH if camp.spot.struck else wash(owner) if owner else PAPER
    if camp.pile.tokens and not camp.spot.struck:
        return ""
    radius = camp.site.radius * (0.95 if camp.spot.struck else 0.7)
    rim = f'stroke="{mix(tint, MAP_INK, 0.4)}" stroke-width="{3 * camp.site.scale:.1f}"'
    return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius:.1f}" fill="{fill}" {rim}/>'


def _strike(camp: Camp) -> str:
    (x, y), arm = camp.site.centre, max(camp.site.radius, math.sqrt(sum(map(area, camp.site.rings))) * 0.27)
    path = trace([(x - arm, y - arm), (x + arm, y + arm)]) + trace([(x + arm, y - arm), (x - arm, y + arm)])
    return line(path, MAP_INK, min(arm / 4, 7), opacity=0.55)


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
            middle = fords(laid.board, a, b)[0].point
            x, y = (2 * via - (p + q) / 2 for via, p, q in zip(middle, start, end, strict=True))
            paths.append(f"M{start[0]:.1f} {start[1]:.1f}Q{x:.1f} {y:.1f} {end[0]:.1f} {end[1]:.1f}")
    path = "".join(paths)
    return line(path, PAPER, 11) + line(path, "#6b3414", 7) + line(path, "#c98d4f", 2)


def _emblem(laid: Arrangement, camp: Camp) -> Icon:
    land = laid.board.at.get(camp.site.id)
    if land and land.capital:
        return "city"
    return "snow" if land and land.arctic and laid.scene.snow else ""


def _emblems(laid: Arrangement) -> str:
    """A castle beside each capital's name, and a snowflake beside each in the Arctic."""
    body = []
    for camp in laid.camps.values():
        if camp.site.emblem and (emblem := _emblem(laid, camp)):
            x, y = camp.name.left + camp.size * 0.48, camp.name.centre[1] - camp.size * 0.04
            body.append(f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{camp.size * 0.6:.1f}" fill="{PAPER}"/>')
            body.append(use_icon(emblem, _ROYAL if emblem == "city" else "#1f5f94", x, y, camp.size * 0.92))
    return "".join(body)


def _names(laid: Arrangement) -> str:
    """All the rims go first, so that none covers a neighbour's letters."""
    snow = laid.scene.snow
    names = [camp.memo.get((_name, snow), partial(_name, laid, camp)) for camp in laid.camps.values()]
    body = _lines([rims for rims, _ in names] + [faces for _, faces in names])
    return f'<g text-anchor="middle" stroke-linejoin="round" fill="{PAPER}">\n{body}</g>'


def _name(laid: Arrangement, camp: Camp) -> tuple[str, str]:
    """Its rims and faces, in the board's own coordinates, as Flutter would scale a rim's width twice."""
    unit = laid.layout.unit
    rims, faces = [], []

    def write(words: str, x: float, y: float, size: float, ink: str, rim: str) -> None:
        at = f'x="{x * unit:.5g}" y="{(y + size * 0.33) * unit:.5g}" font-size="{size * unit:.3g}"'
        rest = f'{at} font-weight="700">{plain(in_order(words))}</text>'
        rims.append(f'<text stroke="{rim}" stroke-width="{size * unit / 5:.2g}" {rest}')
        faces.append(f'<text fill="{ink}" {rest}')

    x, size, land = camp.name.centre[0], camp.size, laid.board.at.get(camp.site.id)
    inks = (SEA_INK, _SHALLOWS) if camp.site.ocean else (MAP_INK, PAPER)
    indent = EMBLEM * size / 2 if camp.site.emblem and _emblem(laid, camp) else 0
    for n, words in enumerate(camp.site.lines):
        write(words, x + indent, camp.name.top + (n + 0.5) * size * LEADING, size, *inks)
    if land and land.capital and laid.board.bands:
        kingdom = next((one.name for one in laid.board.continents if one.id == land.continent), land.name)
        if kingdom != land.name:
            write(shortened(kingdom, 10), x, camp.name.top - size * 0.35, size * 0.66, _ROYAL, PAPER)
    return "".join(rims), "".join(faces)


def _post(post: Post) -> str:
    """Pieces on a border stand on a dark tray, with an arrow to the side that they face."""
    box, way = post.pieces, post.facing
    size = f'x="{box.left:.1f}" y="{box.top:.1f}" width="{box.width:.1f}" height="{box.height:.1f}"'
    art = f'<rect {size} rx="7" fill="{MAP_INK}" stroke="{PAPER}" stroke-width="1.2"/>'
    if way:
        edge = step(box.centre, way, box.reach(way))
        barbs = [(-8, 4), (5, 4), (3.5, 10), (19, 0), (3.5, -10), (5, -4), (-8, -4)]
        dart = trace((step(edge, way, *barb) for barb in barbs), closed=True)
        paint = f'fill="{livery(post.pile.tokens[0].owner).colour}" stroke="{MAP_INK}" stroke-width="1.5"'
        art = f'{line(dart, PAPER, 5)}<path d="{dart}" {paint} stroke-linejoin="round"/>{art}'
    return art + post.pile.draw(box.centre)


def _battles(laid: Arrangement) -> tuple[str, str]:
    """A red edge round each fight, and crossed swords beside its pieces."""
    fronts, signs = [], []
    burst = f'<path d="{_BURST}" fill="{_BLOOD}" stroke="{GOLD}" stroke-width="1.6" stroke-linejoin="round"/>'
    for place, box in laid.clashes.items():
        if place not in laid.camps:
            fronts.append(line(traced(frontiers(laid.board).joins[place].lines), _BLOOD, 7))
        elif laid.camps[place].site.rings:
            fronts.append(f'<use href="#{laid.camps[place].site.key}" {pen(_BLOOD, 5)}/>')
        signs.append(moved(burst + use_icon("swords", PAPER, 0, 0, 19), *box.centre, box.width / 31))
    return "".join(fronts), "".join(signs)
