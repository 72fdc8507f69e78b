"""The parts of a seat's page, or the room's, that are replaced when the game changes."""

import hashlib
from dataclasses import dataclass
from types import MethodType
from typing import Any, cast

from referee.drawing.direction import markup_in_order
from referee.phones.pages import templates
from referee.screens.map_layers import focus, marks_layer, position_layer
from referee.screens.screen import Screen

_ALWAYS = ("bar", "news", "seats", "actions", "menu", "stage", "form", "after")
_WITH_A_MAP = ("position", "marks", "count")
_PARTS = {"after": ("to_do_list", "just_now", "panels")}
"""A region whose parts change at different times. Each part is drawn by itself."""


class _Recorder:
    """Stands in for a screen, and notes each value that is read from it."""

    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self.values_read: dict[str, object] = {}

    def __getattr__(self, name: str) -> Any:
        value = getattr(self._screen, name)
        if isinstance(value, MethodType):
            # What the method reads is noted too.
            return MethodType(value.__func__, self)
        # From now on it is found without a call.
        self.values_read[name] = self.__dict__[name] = value
        return value


@dataclass(frozen=True, slots=True)
class _Drawn:
    html: str
    values_read: dict[str, object]

    def fits(self, screen: Screen) -> bool:
        return {name: getattr(screen, name) for name in self.values_read} == self.values_read


class Regions:
    """One link's regions. Each is drawn again only when something that it read has changed."""

    def __init__(self, base: str) -> None:
        self._base = base
        self._drawn: dict[str, _Drawn] = {}

    def of(self, screen: Screen) -> dict[str, str]:
        names = (*_ALWAYS, *_WITH_A_MAP) if screen.board and screen.scene else _ALWAYS
        return {
            name: "".join(self._part(part, screen) for part in _PARTS.get(name, [name])) for name in names
        }

    def _part(self, name: str, screen: Screen) -> str:
        if name not in self._drawn or not self._drawn[name].fits(screen):
            recorder = _Recorder(screen)
            html = _draw(name, cast(Screen, recorder), self._base)
            self._drawn[name] = _Drawn(html, recorder.values_read)
        return self._drawn[name].html


def regions(screen: Screen, base: str) -> dict[str, str]:
    return Regions(base).of(screen)


def _draw(name: str, screen: Screen, base: str) -> str:
    if name not in ("position", "marks"):
        macro = getattr(templates.get_template("regions.html").module, name)
        return markup_in_order(str(macro(screen, base)))
    board, scene = screen.board, screen.scene
    assert board is not None and scene is not None
    if name == "position":
        return position_layer(board, scene)
    box = " ".join(f"{number:.0f}" for number in focus(screen, board, scene))
    return f'<g data-focus="{box}">{marks_layer(screen, board, scene)}</g>'


def fingerprint(drawn: dict[str, str]) -> str:
    return hashlib.sha256("\0".join(drawn.values()).encode(errors="replace")).hexdigest()[:16]
