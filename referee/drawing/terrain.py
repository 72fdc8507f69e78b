"""Woods, hills and towns on the places that a scene says have them."""

from referee.drawing.arrangement import Arrangement, Camp
from referee.drawing.palette import MAP_INK, PAPER, mix
from referee.drawing.svg import moved, pen

# Each kind's tint, its outline, and its shaded part.
_LOOKS = {
    "woods": ("#7fa35a", "M-5 8V5M-10 5L-5-9L0 5zM5 8V6M1 6L5-5L9 6z", "M-10 5L-5-9L0 5zM1 6L5-5L9 6z"),
    "hills": (
        "#cfa55f",
        "M-13 4Q-6-9 2 4M0 0Q6-8 13 4",
        "M-5-2.5Q-1-2 2 4H-3Q-2 0-5-2.5zM6-3Q10-2 13 4H8Q9 0 6-3z",
    ),
    "mountains": ("#9a8c7c", "M-13 6L-4-9L1-1L5-6L13 6", "M-4-9L-2-2L-4 1L-1 6H4zM5-6L6 0L5 2L8 6H13z"),
    "marsh": ("#79aaa2", "M-11 4H11M-6 7.5H6M0 4V-7M-3 4L-6-4M3 4L6-4", "M-1-8h2v5h-2z"),
    "town": (
        "#e3c9a0",
        "M-11 7V0L-7-4L-3 0V7M-3 2V-4L0-10L3-4V7M3 1H8L11 3V7H-11",
        "M-11 0L-7-4L-3 0zM-3-4L0-10L3-4z",
    ),
}


def terrain_tints(laid: Arrangement) -> str:
    """They go under the owners' colours."""
    groups = []
    for kind, (tint, _, _) in _LOOKS.items():
        sites = [camp.site for camp in laid.camps.values() if camp.spot.terrain == kind and camp.site.rings]
        if uses := "".join(f'<use href="#{site.key}"/>' for site in sites):
            groups.append(f'<g fill="{tint}" fill-opacity="{0.25 if laid.board.picture else 0.6}">{uses}</g>')
    return "".join(groups)


def terrain_sketches(laid: Arrangement) -> str:
    camps = [camp for camp in laid.camps.values() if camp.spot.terrain]
    if not camps or laid.board.picture:
        return ""
    kinds = "".join(_sketch(kind) for kind in _LOOKS if any(camp.spot.terrain == kind for camp in camps))
    return f"<defs>{kinds}</defs>{''.join(map(_placed, camps))}"


def _sketch(kind: str) -> str:
    tint, outline, shade = _LOOKS[kind]
    ink = mix(tint, MAP_INK, 0.62)
    shaded = f'<path d="{shade}" fill="{mix(tint, MAP_INK, 0.35)}"/>'
    halo = f'<path d="{outline}" {pen(PAPER, 3.4, opacity=0.45)}/>'
    return f'<g id="terrain-{kind}">{halo}{shaded}<path d="{outline}" {pen(ink, 1.3)}/></g>'


def _placed(camp: Camp) -> str:
    """Above the name in a place with an outline, and on either side of a bare point."""
    art, site = f'<use href="#terrain-{camp.spot.terrain}"/>', camp.site
    if site.rings:
        top = min(camp.name.top, camp.pieces.top) if camp.pieces.height else camp.name.top
        room = top - site.extent.top
        size = max(0.5, min(1.7, room / 24))
        return moved(art, site.centre[0], top - min(room / 2, 13 * size), size)
    if camp.spot.terrain == "town":
        return ""
    (x, y), apart = site.centre, site.radius + 16 * site.scale
    return "".join(moved(art, x + side * apart, y - 12 * site.scale, 1.2 * site.scale) for side in (-1, 1))


def veil(laid: Arrangement) -> str:
    """A shadow over what is out of sight. A bare point has a halo while it is in sight instead."""
    hidden = [camp.site for camp in laid.camps.values() if camp.spot.veiled]
    if not hidden:
        return ""
    uses = "".join(f'<use href="#{site.key}"/>' for site in hidden if site.rings)
    points = [camp.site for camp in laid.camps.values() if camp.site.is_point and not camp.spot.veiled]
    if not uses:
        uses = f'<rect width="{laid.layout.frame.width:.0f}" height="{laid.layout.frame.height:.0f}"/>'
    halos = "".join(
        f'<circle cx="{site.centre[0]:.0f}" cy="{site.centre[1]:.0f}" r="{site.radius * reach:.0f}"/>'
        for site in points
        for reach in (3, 2.5, 2)
    )
    return (
        f'<g fill="#1b2530" fill-opacity="0.27">{uses}</g><g fill="#fffbe8" fill-opacity="0.24">{halos}</g>'
    )
