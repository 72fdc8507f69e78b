"""Pictures of whatever a game shows in a form, and the photos inside them."""

import re
from base64 import b64encode
from collections.abc import Callable
from dataclasses import replace
from pkgutil import resolve_name

from referee.drawing.dice import draw_die
from referee.drawing.svg import Drawing, moved
from referee.engine.dice import Throw

# Quotes in people's words are escaped, so this matches only an attribute that we wrote.
_PHOTO = re.compile(r'href="\.\./photo/([0-9a-f]+)"')


def picture(subject: object) -> Drawing:
    """Draw a `Picture` block's subject. A game's own subject names its function in `drawn_by`."""
    if isinstance(subject, Drawing):
        return subject
    if isinstance(subject, Throw):
        return _heap(subject)
    if not hasattr(subject, "drawn_by"):
        raise TypeError(f"Nothing draws a {type(subject).__name__}")
    draw: Callable[[object], Drawing] = resolve_name(subject.drawn_by)
    return draw(subject)


def _heap(throw: Throw) -> Drawing:
    """Its first few dice in the room of one, so that a button can show them."""
    dice = [draw_die(throw.die, face, throw.owner) for face in throw.faces[:3] or [throw.die.blank]]
    if len(dice) == 1:
        return dice[0]
    spots = (
        [(0, 0, 0.6), (19, 19, 0.6)] if len(dice) == 2 else [(11.5, 0, 0.52), (0, 23, 0.52), (23, 23, 0.52)]
    )
    return replace(
        dice[0], body="".join(moved(die.body, *spot) for die, spot in zip(dice, spots, strict=True))
    )


def photo_href(photo_id: str) -> str:
    """Relative, since a proxy may serve the host under a path."""
    return f"../photo/{photo_id}"


def with_photos(svg: str, load: Callable[[str], bytes]) -> str:
    """The same SVG with its photos inside it, for the console and for pages that stand alone."""
    return _PHOTO.sub(
        lambda found: f'href="data:image/jpeg;base64,{b64encode(load(found[1])).decode()}"', svg
    )
