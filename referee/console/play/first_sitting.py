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

    def cards(self, screen: Screen, seat: str, *, on_cover: bool = False) -> list[ft.Control]:
        if not self._pupil(screen, seat) or not (primer := primer_of(self._table.position(screen.game))):
            return []
        ui = self._console.ui
        head: list[ft.Control] = [ft.Container(ui.label(f"How to play, {screen.name(seat)}"), expand=True)]
        if not on_cover:
            head.append(ui.button("Got it", partial(self.end, screen, seat), icon="tick", tone="quiet"))
        return [ui.card(ft.Row(head), primer_card(self._console, primer, seat), spacing=4, key="primer")]

    def end(self, screen: Screen, seat: str) -> None:
        if pupil := self._pupil(screen, seat):
            self._table.club.put(_TAUGHT, {pupil: {}})

    def _pupil(self, screen: Screen, seat: str) -> str:
        """Their name in the club's documents, if they have yet to be taught."""
        if not (screen.has_primer and any((one.seat, one.mode) == (seat, "tablet") for one in screen.seats)):
            return ""
        pupil = f"{screen.rules} {screen.name(seat).casefold()}"
        if pupil not in self._taught and self._table.club.get(_TAUGHT, pupil) is not None:
            self._taught.add(pupil)
        return "" if pupil in self._taught else pupil
