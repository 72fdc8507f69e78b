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

Photos = Callable[[str], bytes]
"""Gives a stored photo's JPEG by its id."""


def printed(template: str, title: str, **context: object) -> str:
    """Fill in a file of `templates/`, which extends `sheet.html`. Every value is escaped."""
    return _templates().get_template(template).render(title=title, **context)


def inline(drawing: Drawing) -> Markup:
    """A drawing as part of a page. `referee.drawing` has already escaped the words in it."""
    return Markup(drawing.svg)


def inline_with_photos(drawing: Drawing, photos: Photos) -> Markup:
    return Markup(with_photos(drawing.svg, photos))


def photo_uri(jpeg: bytes) -> str:
    return f"data:image/jpeg;base64,{b64encode(jpeg).decode()}"


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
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
