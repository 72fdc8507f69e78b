"""Self-contained pages for paper: one HTML file, with its styles and pictures inside and no script."""

from base64 import b64encode
from collections.abc import Callable
from dataclasses import asdict
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from referee.drawing import palette
from referee.drawing.dice import draw_die
from referee.drawing.owners import badge
from referee.drawing.pictures import with_photos
from referee.drawing.svg import Drawing
from referee.drawing.templates import InOrder
from referee.engine.words import counted, listed, percent

_TEMPLATES = Path(__file__).with_name("templates")

Photos = Callable[[str], bytes]
"""Gives a stored photo's JPEG by its id."""


def printed(template: str | Path, title: str, **context: object) -> str:
    """Fill in a template that extends `sheet.html`. Every value is escaped.

    A bare name is a file of `templates/`. A game gives the whole path of its own.
    """
    path = _TEMPLATES / template
    return _templates(path.parent).get_template(path.name).render(title=title, **context)


def inline(drawing: Drawing) -> Markup:
    """A drawing as part of a page. `referee.drawing` has already escaped the words in it."""
    return Markup(drawing.svg)


def inline_with_photos(drawing: Drawing, photos: Photos) -> Markup:
    return Markup(with_photos(drawing.svg, photos))


def photo_uri(jpeg: bytes) -> str:
    return f"data:image/jpeg;base64,{b64encode(jpeg).decode()}"


@cache
def _templates(folder: Path) -> Environment:
    templates = Environment(
        loader=FileSystemLoader([folder, _TEMPLATES]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.template_class = InOrder
    templates.filters.update(inline=inline, counted=counted, listed=listed, percent=percent)
    templates.globals.update(colours=asdict(palette.LIGHT), font=Markup(palette.FONT), livery=palette.livery)
    templates.globals.update(badge=badge, die=draw_die)
    return templates
