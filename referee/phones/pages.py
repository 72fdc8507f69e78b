"""Turning screens into HTML. Jinja escapes everything but our own drawings."""

import hashlib
from base64 import b64encode
from collections.abc import Callable
from dataclasses import asdict
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from fastapi.responses import HTMLResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template
from markupsafe import Markup

from referee.drawing import palette
from referee.drawing.charts import odds_chart
from referee.drawing.dice import draw_die
from referee.drawing.hit import clearer_foot
from referee.drawing.icons import icon
from referee.drawing.owners import badge
from referee.drawing.palette import BODY, DISPLAY, LEAD, SMALL, TITLE
from referee.drawing.pictures import picture
from referee.drawing.primers import draw_point
from referee.drawing.svg import Drawing
from referee.drawing.templates import InOrder
from referee.engine.blocks import Forecast, Group, Meter, Row, Text
from referee.engine.dice import SOURCES, Die
from referee.engine.memo import Recent
from referee.engine.narration import Line
from referee.engine.scene import Icon, Token
from referee.engine.words import percent
from referee.kit.primer import Point
from referee.resources import ASSETS

FOLDER = ASSETS / "phones"

_MOST_DRAWN = 32


def inline(drawing: Drawing, kind: str) -> Markup:
    box = f"0 0 {drawing.width:g} {drawing.height:g}"
    return Markup(f'<svg class="{kind}" viewBox="{box}" aria-hidden="true">{drawing.body}</svg>')


@cache
def _icon(name: Icon) -> Markup:
    return inline(icon(name, "currentColor"), "icon") if name else Markup()


@lru_cache(32)
def _badge(owner: str) -> Markup:
    return inline(badge(owner), "badge") if owner else Markup()


@lru_cache(512)
def _die(die: Die, face: int, owner: str, scores: int | None) -> Markup:
    lit = None if scores is None else face <= scores
    return inline(draw_die(die, face, owner, lit=lit), "die")


def _point_picture(point: Point, seat: str | None) -> Markup:
    kind = "counter" if isinstance(point.picture, Token) else "icon"
    return inline(draw_point(point, seat, "currentColor"), kind)


def _odds_chart(forecast: Forecast) -> Markup:
    assert forecast.odds is not None
    # The host doesn't know a phone's theme, so the page's style picks one of the two.
    return Markup().join(
        inline(odds_chart(forecast.odds, forecast.attacker, forecast.defender, theme), f"chart {name}")
        for name, theme in (("light", palette.LIGHT), ("dark", palette.DARK))
    )


@lru_cache(16)
def _drawn_by(macro: Callable[[Any], Markup]) -> Recent[Markup]:
    return Recent(_MOST_DRAWN)


def _drawn_once(macro: Callable[[Any], Markup], thing: Line | Group | Forecast) -> Markup:
    """Lines, odds and standings are the same for all, so are drawn for the first."""
    blocks = thing.blocks if isinstance(thing, Group) else []
    if not all(isinstance(block, Row | Meter | Text) for block in blocks):
        return macro(thing)
    # Two lines are slow to compare, and their words alone nearly always tell them apart.
    key = (thing.text, thing) if isinstance(thing, Line) else thing
    return _drawn_by(macro).get(key, lambda: macro(thing))


def _variables(theme: palette.Theme) -> str:
    return "".join(f"--{name}:{colour};" for name, colour in asdict(theme).items())


@cache
def _style() -> Markup:
    sizes = {"small": SMALL, "body": BODY, "lead": LEAD, "title": TITLE, "display": DISPLAY}
    scale = "".join(f"--{name}:{size / 16}rem;" for name, size in sizes.items())
    return Markup(
        f":root{{{_variables(palette.LIGHT)}{scale}--gold:{palette.GOLD};"
        f"--pin:{palette.PIN};--font:{palette.FONT}}}"
        f"@media(prefers-color-scheme:dark){{:root{{{_variables(palette.DARK)}}}}}"
        + "".join(
            (FOLDER / name).read_text(encoding="utf-8")
            for name in ("page.css", "news.css", "mail.css", "todo.css", "learn.css")
        )
    )


@cache
def _script(*names: str | Path) -> Markup:
    return Markup("".join((FOLDER / name).read_text(encoding="utf-8") for name in names))


templates = Environment(
    loader=FileSystemLoader(FOLDER),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
templates.template_class = InOrder
templates.globals.update(
    icon=_icon,
    drawn_once=_drawn_once,
    clearer_foot=clearer_foot,
    badge=_badge,
    die=_die,
    picture=lambda subject: inline(picture(subject), "picture"),
    point_picture=_point_picture,
    odds_chart=_odds_chart,
    percent=percent,
    livery=palette.livery,
    kind=lambda block: type(block).__name__,
    sources=SOURCES,
    dark=Markup(f":root{{{_variables(palette.DARK)}color-scheme:dark}}"),
)


def page(template: str | Template, *scripts: str | Path, status: int = 200, **values: Any) -> HTMLResponse:
    """A whole page in one response, with its style and the named scripts inside, and no others allowed."""
    script = _script(*scripts)
    allowed = b64encode(hashlib.sha256(script.encode()).digest()).decode()
    policy = (
        f"default-src 'self'; script-src 'sha256-{allowed}'; style-src 'unsafe-inline'; "
        "img-src 'self' data: blob:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    )
    html = templates.get_template(template).render(style=_style(), script=script, **values)
    return HTMLResponse(html, status, {"content-security-policy": policy, "cache-control": "no-store"})
