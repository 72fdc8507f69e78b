"""The top layer of a map: what a form has lit, what has been chosen, and the form's own arrows."""

import zlib
from collections.abc import Collection, Iterable

from referee.boards.model import Board
from referee.drawing.arrangement import Arrangement
from referee.drawing.arrows import draw_arrows
from referee.drawing.frontiers import frontiers
from referee.drawing.geometry import Box
from referee.drawing.ground import outline, traced
from referee.drawing.palette import MAP_INK
from referee.drawing.svg import line, trace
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
    arrows = list(arrows)
    if not lit and not chosen and not arrows:
        return ""
    laid = Arrangement(board, scene)
    # The scene's own arrows are laid out first, so that their labels are known and kept clear of.
    draw_arrows(laid, scene.arrows)
    pieces = [camp.pieces.grown(1, 1) for camp in laid.camps.values() if camp.pile.tokens] + laid.claimed
    shafts, labels = draw_arrows(laid, arrows, scene.arrows)
    body = _glow(laid, [place for place in lit if place not in chosen], _LIT, 4) + _glow(
        laid, chosen, _CHOSEN, 6
    )
    names = [camp.name for camp in laid.camps.values()]
    return laid.layout.scaled(_around(_around(body, names, laid) + shafts, pieces, laid) + labels)


def _around(body: str, holes: list[Box], laid: Arrangement) -> str:
    """Elements that are drawn everywhere but in some boxes."""
    if not body or not holes:
        return body
    path = trace(laid.layout.frame.corners[::-1], closed=True)
    path += "".join(trace(box.corners, closed=True) for box in holes)
    key = f"clear-{zlib.crc32(path.encode()):x}"
    return f'<clipPath id="{key}"><path d="{path}"/></clipPath><g clip-path="url(#{key})">{body}</g>'


def _glow(laid: Arrangement, places: Iterable[str], colour: str, width: float) -> str:
    paths = []
    for place in places:
        if camp := laid.camps.get(place):
            if camp.site.rings:
                paths.append(outline(camp.site))
            else:
                core = (
                    Box.around(camp.site.centre, *[2 * camp.site.radius] * 2)
                    if camp.site.is_point
                    else camp.name
                )
                paths.append(_loop(Box.holding(core.corners + camp.pieces.corners).grown(5, 4)))
        elif posts := [post for post in laid.posts if post.border == place]:
            paths += [_loop(post.pieces.grown(3, 3)) for post in posts]
        elif join := frontiers(laid.board).joins.get(place):
            paths.append(traced(join.lines) + _loop(Box.around(join.point(), 18, 18)))
    path = "".join(paths)
    return (
        line(path, colour, width + 12, opacity=0.4)
        + line(path, MAP_INK, width + 3.5)
        + line(path, colour, width)
    )


def _loop(box: Box) -> str:
    """A box with well-rounded corners."""
    r = min(box.width, box.height, 44) / 2
    across, down = box.width - 2 * r, box.height - 2 * r
    turn = f"a{r:.1f} {r:.1f} 0 0 1"
    return (
        f"M{box.left + r:.1f} {box.top:.1f}h{across:.1f}{turn} {r:.1f} {r:.1f}v{down:.1f}{turn} {-r:.1f} {r:.1f}"
        f"h{-across:.1f}{turn} {-r:.1f} {-r:.1f}v{-down:.1f}{turn} {r:.1f} {-r:.1f}z"
    )
