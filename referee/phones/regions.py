"""The parts of a seat's page, or the room's, that are replaced when the game changes."""

import hashlib
from dataclasses import dataclass
from functools import cache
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

    def __init__(self, screen: Screen, base: str) -> None:
        self._screen = screen
        self._base = base
        self.values_read: dict[str, object] = {}
        self.base_read: str | None = None

    @property
    def base(self) -> str:
        """The link's own address."""
        self.base_read = self._base
        return self._base

    def __getattr__(self, name: str) -> Any:
        value = getattr(self._screen, name)
        if isinstance(value, MethodType):
            # What the method reads is noted too.
            return MethodType(value.__func__, self)
        # From now on it is found without a call.
        self.values_read[name] = self.__dict__[name] = value
        return value


@dataclass(frozen=True, slots=True)
class Part:
    html: str
    values_read: dict[str, object]
    base_read: str | None

    def fits(self, screen: Screen, base: str) -> bool:
        if self.base_read not in (None, base):
            return False
        for name, read in self.values_read.items():
            value = getattr(screen, name)
            if value is not read and value != read:
                return False
        return True


class Regions:
    """One link's regions. Each is drawn again only when something that it read has changed.

    A game's links have their `latest` parts in common. One is taken over only if it read nothing but what
    this link's own screen holds, so it can't bring another's secret with it.
    """

    def __init__(self, base: str, latest: dict[str, Part] | None = None) -> None:
        self._base = base
        self._own: dict[str, Part] = {}
        self._latest = {} if latest is None else latest

    def of(self, screen: Screen) -> dict[str, str]:
        names = (*_ALWAYS, *_WITH_A_MAP) if screen.board and screen.scene else _ALWAYS
        return {
            name: "".join([self._part(part, screen) for part in _PARTS.get(name, [name])]) for name in names
        }

    def _part(self, name: str, screen: Screen) -> str:
        part = self._own.get(name)
        if part and part.fits(screen, self._base):
            return part.html
        other = self._latest.get(name)
        if not other or other is part or not other.fits(screen, self._base):
            recorder = _Recorder(screen, self._base)
            html = _draw(name, cast(Screen, recorder))
            other = self._latest[name] = Part(html, recorder.values_read, recorder.base_read)
        self._own[name] = other
        return other.html


def regions(screen: Screen, base: str) -> dict[str, str]:
    return Regions(base).of(screen)


@cache
def _macros() -> object:
    return templates.get_template("regions.html").module


def _draw(name: str, screen: Screen) -> str:
    if name not in ("position", "marks"):
        return markup_in_order(str(getattr(_macros(), name)(screen)))
    board, scene = screen.board, screen.scene
    assert board is not None and scene is not None
    if name == "position":
        return position_layer(board, scene)
    box = " ".join(f"{number:.0f}" for number in focus(screen, board, scene))
    return f'<g data-focus="{box}">{marks_layer(screen, board, scene)}</g>'


def fingerprint(drawn: dict[str, str]) -> str:
    return hashlib.sha256("\0".join(drawn.values()).encode(errors="replace")).hexdigest()[:16]
