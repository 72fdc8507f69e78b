"""After a move, its dice roll across the map and the places that changed are ringed, for a moment."""

import threading
import time
from functools import partial

import flet as ft

from referee.console.shell import Console
from referee.drawing.dice import draw_die
from referee.engine.narration import Line
from referee.screens.changes import changed_layer
from referee.screens.screen import Screen

SECONDS = 1.8
_MOST_DICE = 24


class Flourish:
    def __init__(self, console: Console) -> None:
        self._console = console
        self._last: Screen | None = None
        self._public: Screen | None = None
        self._whose: tuple[str | None, str] | None = None
        """The viewer and the side of the screen with secrets that is open, if one is."""
        self._timer: threading.Timer | None = None
        self._until = 0.0
        self._roll: Line | None = None
        self.rings = ""
        """A layer for the map."""

    def follow(self, screen: Screen, secret: bool) -> None:
        """Call this at each build. `secret` says that the screen is not for everybody."""
        last, self._last = self._last, screen
        if (whose := (screen.viewer, screen.side) if secret else None) != self._whose:
            # To ring what differs from another's map would show where they see something hidden.
            last, self._whose, self._until = None if secret else self._public, whose, 0.0
        if not secret:
            self._public = screen
        if time.monotonic() >= self._until:
            self.rings, self._roll = "", None
        if not (last and last.scene and screen.board and screen.scene) or last.entries == screen.entries:
            return
        rings, roll = changed_layer(screen.board, last.scene, screen.scene), _last_roll(screen)
        roll = None if roll == _last_roll(last) else roll
        if SECONDS and (rings or roll):
            self.stop()
            self.rings, self._roll, self._until = rings, roll, time.monotonic() + SECONDS
            self._timer = threading.Timer(SECONDS + 0.05, self._console.wake)
            self._timer.daemon = True
            self._timer.start()

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()

    def dice(self, width: float) -> ft.Control:
        """To lay over the top of the map. Taps go through it."""
        return self._console.ui.kept("flourish", (self._roll, width), partial(self._dice, width))

    def _dice(self, width: float) -> ft.Control:
        thrown = [(throw, face) for throw in (self._roll.dice if self._roll else []) for face in throw.faces]
        thrown = thrown if len(thrown) <= _MOST_DICE else []
        size = min(56, width / 7 if len(thrown) <= 6 else width / 13)
        dice: list[ft.Control] = []
        for throw, face in thrown:
            lit = None if throw.scores is None else face <= throw.scores
            dice.append(self._console.ui.drawing(draw_die(throw.die, face, throw.owner, lit=lit), width=size))
            dice[-1].key = f"die {self._until}"
        dice += [ft.Container(width=0, height=0, key="none") for _ in range(_MOST_DICE - len(dice))]
        # A switcher animates only what takes another's place, so there is one for each die all the time.
        turning: list[ft.Control] = [
            ft.AnimatedSwitcher(
                die,
                duration=350 + n * 70 % 250,
                reverse_duration=0,
                switch_in_curve=ft.AnimationCurve.EASE_OUT,
                transition=ft.AnimatedSwitcherTransition.ROTATION,
            )
            for n, die in enumerate(dice)
        ]
        row = ft.Row(turning, spacing=0, run_spacing=0, wrap=True, alignment=ft.MainAxisAlignment.CENTER)
        return ft.Container(row, ignore_interactions=True, left=0, right=0, top=6)


def _last_roll(screen: Screen) -> Line | None:
    return next((line for line in reversed(screen.latest) if line.dice), None)
