"""Which of the console's taps count. A tap counts once, for the screen that the finger saw.

A button ignores taps for a moment after it has come into its place, and after its own last tap has shown
its result. Steppers and keypads, which are counters, take every tap once they have been there that long.

The moment starts when the client's receipt for a paint arrives. Receipts travel on the same socket as
taps, so the two keep their order and their distance however slow the link is.
"""

import math
import time
from collections import Counter, deque
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, fields
from functools import cache
from typing import Any, Literal

import flet as ft

PAUSE = 0.6
"""In seconds."""
clock = time.monotonic

_COVERED = "covered"
_EVENTS = ("on_click", "on_tap", "on_tap_up", "on_change", "on_submit")
_LEAVES = (ft.Text, ft.Icon, ft.Image)

Way = tuple[int | str, ...]
Verdict = Literal["counts", "again", "unseen"]


@dataclass(slots=True, eq=False)
class Target:
    """What a tap on one control does."""

    action: Callable[..., object]
    counter: str = ""
    """Names a stepper's or a keypad's button, which stays the same button wherever it moves to."""
    place: Hashable = None
    """Filled in when it is painted. What is never painted, such as a file chooser, has none."""
    keys: tuple[str, ...] = ()
    """Those on the way down to it, which say what it is and not where."""


_Found = tuple[Way, tuple[str, ...], Target]
"""With the way down to it, and the keys on that way."""


class Layout(int):
    """As a control's `data`: when it changes, all inside has moved, as when the foot below it goes."""


class Guard:
    def __init__(self) -> None:
        self.paints = 0
        self._offered: dict[Hashable, Target] = {}
        self._came: dict[Hashable, int] = {}
        self._answered: dict[Hashable, float] = {}
        """The paint that shows the result of the last tap on each place."""
        self._receipts: deque[tuple[int, float]] = deque()
        self._walk = _Walk()
        self._rested = 1
        """The newest paint that has been in view for the pause. The first takes nothing's place."""

    def painted(self, layers: Iterable[Any], covered: Iterable[Any]) -> bool:
        """Note which controls a finger can now reach. Returns whether this paint needs a receipt."""
        self.paints += 1
        walk = self._walk = _Walk(self._walk)
        for layer in covered:
            for *_, target in walk.targets(layer):
                target.place = _COVERED
        self._offered, alike, came = {}, Counter[str](), dict[Hashable, int]()
        for layer in layers:
            for way, keys, target in walk.targets(layer):
                alike[target.counter] += 1
                target.place = (target.counter, alike[target.counter]) if target.counter else way
                target.keys = keys
                self._offered[target.place] = target
                # A key may stop being a counter where it stands, as the last of a result's picks does.
                since = min(self._came.get(place, self.paints) for place in (way, target.place))
                came[way] = came[target.place] = since
        self._came = came
        self._answered = {place: paint for place, paint in self._answered.items() if place in self._came}
        if not PAUSE:
            self._rested = self.paints
        news = self.paints in self._came.values() or self.paints in self._answered.values()
        return news and self.paints > self._rested

    def received(self, paint: int) -> None:
        self._receipts.append((paint, clock()))
        self._rest()

    def judge(self, target: Target) -> Verdict:
        """Call this as the tap arrives."""
        if target.place is None:
            return "counts"
        self._rest()
        if self._came.get(target.place, math.inf) > self._rested:
            return "unseen"
        return "again" if self._answered.get(target.place, 0) > self._rested else "counts"

    def began(self, target: Target) -> None:
        self._answered[target.place] = math.inf

    def ended(self, target: Target) -> None:
        self._answered[target.place] = self.paints + 1

    def latest(self, target: Target) -> Target | None:
        """For a tap that had to wait: a counter as it is now, or any other button unless it has gone."""
        now = self._offered.get(target.place)
        if target.counter and now and now.keys == target.keys:
            return now
        stays = (
            target.place is None or target.counter or target.keys in (t.keys for t in self._offered.values())
        )
        return target if stays else None

    def _rest(self) -> None:
        now = clock()
        while self._receipts and self._receipts[0][1] + PAUSE < now:
            self._rested = max(self._rested, self._receipts.popleft()[0])


class _Walk:
    """Finds one paint's targets. A painted control never changes, so one that is kept is not walked again."""

    def __init__(self, last: "_Walk | None" = None) -> None:
        self._before = last._seen if last else {}
        self._seen: dict[int, tuple[object, list[_Found]]] = {}
        """By `id`, with the control itself, so that no other can get that id meanwhile."""

    def targets(self, control: Any) -> list[_Found]:
        if (seen := self._before.get(id(control))) is None:
            seen = control, []
            self._search(control, (), (), seen[1])
        self._seen[id(control)] = seen
        return seen[1]

    def _search(self, control: Any, way: Way, keys: tuple[str, ...], found: list[_Found]) -> None:
        """The host knows no pixels, so a place is the way down to a control: each position, and each key."""
        events, holds_one, holds_many = _parts_of(control.__class__)
        if name := str(control.key or getattr(control, "identifier", None) or ""):
            way, keys = (*way, name), (*keys, name)
        if isinstance(control.data, Layout):
            way = *way, control.data
        for event in events:
            if target := getattr(getattr(control, event), "target", None):
                found.append((way, keys, target))
        inside = [(way, control.content)] if holds_one else []
        if holds_many:
            inside += [((*way, number), one) for number, one in enumerate(control.controls)]
        for below, one in inside:
            if not isinstance(one, ft.BaseControl) or isinstance(one, _LEAVES):
                continue
            if one.key:
                found += [(below + on, keys + more, target) for on, more, target in self.targets(one)]
            else:
                self._search(one, below, keys, found)


@cache
def _parts_of(kind: Any) -> tuple[list[str], bool, bool]:
    """A kind of control's events, and whether it has a `content` and `controls`."""
    names = {field.name for field in fields(kind)}
    return [event for event in _EVENTS if event in names], "content" in names, "controls" in names


def within_reach(framed: ft.Control) -> tuple[list[ft.Control], list[ft.Control]]:
    """The layers that a finger can touch, and those that a sheet covers."""
    reachable, covered = framed.data
    return reachable, covered
