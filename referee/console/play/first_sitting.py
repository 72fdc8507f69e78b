"""“How to play”, for a player whose seat is on the GM's tablet."""

from functools import partial

import flet as ft

from referee.console.primer import primer_card
from referee.console.shell import Console
from referee.screens.learning import primer_of
from referee.screens.screen import Screen

_TAUGHT = "taught"
"""The kind of document that says who has met which game on this console. It stays on this host."""


class FirstSitting:
    """Players are known by name, so that an old hand isn't taught again in each new game."""

    def __init__(self, console: Console) -> None:
        self._console, self._table = console, console.venue.table
        self._taught: set[str] = set()

    def cards(self, screen: Screen) -> list[ft.Control]:
        pupil = self._pupil(screen)
        if not pupil or not (primer := primer_of(self._table.position(screen.game))):
            return []
        assert screen.in_hand is not None
        ui, name = self._console.ui, screen.name(screen.in_hand.seat)
        title = ft.Container(ui.label(f"How to play, {name}"), expand=True)
        done = ui.button("Got it", partial(self.end, screen), icon="tick", tone="quiet", id="learnt")
        return [ui.card(ft.Row([title, done]), primer_card(self._console, primer), spacing=4, key="primer")]

    def end(self, screen: Screen) -> None:
        """For the player whose form that screen had."""
        if pupil := self._pupil(screen):
            self._table.club.put(_TAUGHT, {pupil: {}})

    def _pupil(self, screen: Screen) -> str:
        hand = screen.in_hand
        if not (hand and screen.has_primer) or hand.errand or hand.locked:
            return ""
        if not any(seat.seat == hand.seat and seat.mode == "tablet" for seat in screen.seats):
            return ""
        pupil = f"{screen.rules} {screen.name(hand.seat).casefold()}"
        if pupil not in self._taught and self._table.club.get(_TAUGHT, pupil) is not None:
            self._taught.add(pupil)
        return "" if pupil in self._taught else pupil
