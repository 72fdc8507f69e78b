"""Pictures of whatever a game shows in a form, and the photos inside them."""

import re
from base64 import b64encode
from collections.abc import Callable
from pkgutil import resolve_name

from referee.drawing.dice import draw_die
from referee.drawing.svg import Drawing
from referee.engine.dice import Throw

# Quotes in people's words are escaped, so this matches only an attribute that we wrote.
_PHOTO = re.compile(r'href="\.\./photo/([0-9a-f]+)"')


def picture(subject: object) -> Drawing:
    """Draw a `Picture` block's subject. A game's own subject names its function in `drawn_by`."""
    if isinstance(subject, Drawing):
        return subject
    if isinstance(subject, Throw):
        # Only the first die, so that a button can show it.
        return draw_die(subject.die, subject.faces[0] if subject.faces else 0, subject.owner)
    if not hasattr(subject, "drawn_by"):
        raise TypeError(f"Nothing draws a {type(subject).__name__}")
    draw: Callable[[object], Drawing] = resolve_name(subject.drawn_by)
    return draw(subject)


def photo_href(photo_id: str) -> str:
    """Relative, since a proxy may serve the host under a path."""
    return f"../photo/{photo_id}"


def with_photos(svg: str, load: Callable[[str], bytes]) -> str:
    """The same SVG with its photos inside it, for the console and for pages that stand alone."""
    return _PHOTO.sub(
        lambda found: f'href="data:image/jpeg;base64,{b64encode(load(found[1])).decode()}"', svg
    )
