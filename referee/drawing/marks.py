"""The top layer of a map: what a form has lit, what has been chosen, and the form's own arrows."""

import zlib
from collections.abc import Collection, Iterable
from functools import lru_cache

from referee.boards.geometry import Box
from referee.boards.model import Board
from referee.drawing.arrangement import Arrangement, Camp, dart
from referee.drawing.arrows import Drawn, draw_arrows, lay_out
from referee.drawing.frontiers import frontiers
from referee.drawing.ground import traced
from referee.drawing.palette import MAP_INK
from referee.drawing.svg import line, pen, trace
from referee.engine.scene import Arrow, Scene

_LIT, _CHOSEN = "#ffffff", "#ffd23e"


def map_marks(
    board: Board,
    scene: Scene,
    lit: Collection[str] = (),
    chosen: Collection[str] = (),
    arrows: Iterable[Arrow] = (),
) -> str:
    """Highlights and arrows. They need none of the board's shapes, and leave holes for names and pieces."""
    return draw_marks(*lay_out(board, scene), lit, chosen, list(arrows))


def draw_marks(
    laid: Arrangement, earlier: Drawn, lit: Collection[str], chosen: Collection[str], arrows: list[Arrow]
) -> str:
    if not lit and not chosen and not arrows:
        return ""
    pieces = [camp.pieces.grown(1, 1) for camp in laid.camps.values() if camp.pile.tokens]
    pieces += [post.pieces for post in laid.posts]
    pieces += laid.clashes.values()
    shafts, labels, _ = draw_arrows(laid.copy() if arrows else laid, arrows, laid.scene.arrows)
    others = [place for place in lit if place not in chosen]
    glows = _glow(laid, others, _LIT, 4) + _glow(laid, chosen, _CHOSEN, 5.5)
    names = [camp.name for camp in laid.camps.values()]
    darts = [dart(post.pieces, post.facing) for post in laid.posts if post.facing]
    for holes in (names, darts, pieces, earlier.covered):
        glows = _around(glows, holes, laid)
    # Shadow helps in picking a target, and in finding a few among many. All the time, it would dull the map.
    shade = _shade(laid, [*others, *chosen]) if others and (chosen or len(laid.camps) > 100) else ""
    return laid.layout.scaled(shade + glows + _around(shafts, pieces, laid) + labels)


def _shade(laid: Arrangement, places: list[str]) -> str:
    """A light shadow over all the map but some places."""
    holes = "".join(_edge(laid.camps[place]) for place in dict.fromkeys(places) if place in laid.camps)
    sheet = trace(laid.layout.frame.corners, closed=True)
    return (
        f'<path d="{sheet}{holes}" fill-rule="evenodd" fill="#14202c" fill-opacity="0.16"/>' if holes else ""
    )


def _clipped(body: str, path: str) -> str:
    key = f"mark-{zlib.crc32(path.encode()):x}"
    return f'<clipPath id="{key}"><path d="{path}"/></clipPath><g clip-path="url(#{key})">{body}</g>'


def _around(body: str, holes: list[Box], laid: Arrangement) -> str:
    """Elements that are drawn everywhere but in some boxes."""
    if not body or not holes:
        return body
    sheet = trace(laid.layout.frame.corners[::-1], closed=True)
    return _clipped(body, sheet + "".join(map(_hole, holes)))


@lru_cache(2048)
def _hole(box: Box) -> str:
    return trace(box.corners, closed=True)


def _edge(camp: Camp) -> str:
    if camp.site.rings:
        return camp.site.outline
    core = Box.around(camp.site.centre, *[2 * camp.site.radius] * 2) if camp.site.is_point else camp.name
    return _loop(Box.holding(core.corners + camp.pieces.corners).grown(6, 4))


def _glow(laid: Arrangement, places: Iterable[str], colour: str, width: float) -> str:
    lands: list[str] = []
    loops, knobs = [], []
    for place in places:
        if camp := laid.camps.get(place):
            if laid.board.bands and camp.site.rings:
                loops.append(camp.site.within_bands)
            else:
                (lands if camp.site.rings else loops).append(_edge(camp))
        elif posts := [post for post in laid.posts if post.border == place]:
            loops += [_loop(post.pieces.grown(3, 3)) for post in posts]
        elif join := frontiers(laid.board).joins.get(place):
            loops.append(traced(join.lines))
            knobs.append(_loop(Box.around(join.point(), 20, 20)))
    land, loop = "".join(lands), "".join(loops)
    # Outlines are long, so they are written once.
    key = f"lit-{zlib.crc32(land.encode()):x}"

    def round_land(ink: str, thickness: float, opacity: float = 1) -> str:
        return f'<use href="#{key}" {pen(ink, thickness, opacity=opacity)}/>' if land else ""

    body = ""
    if land:
        # Land glows only inwards, since a bare edge would not say which side of it is meant.
        body = f'<defs><path id="{key}" d="{land}"/></defs>'
        body += f'<clipPath id="{key}-in"><use href="#{key}"/></clipPath>'
        body += (
            f'<g clip-path="url(#{key}-in)">{round_land(colour, 20, 0.28)}{round_land(colour, 12, 0.4)}</g>'
        )
    body += line(loop, colour, width + 9, opacity=0.4)
    for ink, thickness in ((MAP_INK, width + 3), (colour, width)):
        body += round_land(ink, thickness) + line(loop, ink, thickness)
    return body + "".join(
        f'<path d="{knob}" fill="{colour}" stroke="{MAP_INK}" stroke-width="2"/>' for knob in knobs
    )


@lru_cache(2048)
def _loop(box: Box) -> str:
    """A box with well-rounded corners."""
    r = min(box.width, box.height, 44) / 2
    across, down = box.width - 2 * r, box.height - 2 * r
    turn = f"a{r:.1f} {r:.1f} 0 0 1"
    return (
        f"M{box.left + r:.1f} {box.top:.1f}h{across:.1f}{turn} {r:.1f} {r:.1f}"
        f"v{down:.1f}{turn} {-r:.1f} {r:.1f}h{-across:.1f}{turn} {-r:.1f} {-r:.1f}"
        f"v{-down:.1f}{turn} {r:.1f} {-r:.1f}z"
    )
