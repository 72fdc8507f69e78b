"""What the workshop's tabs share."""

from collections.abc import Sequence

import flet as ft

from referee.console.shell import Console
from referee.games.terrain.club.pool import CardPool

WIDEST = 1100


class Tab:
    def __init__(self, console: Console, pool: CardPool) -> None:
        self.console, self.pool = console, pool
        self.ui, self.table = console.ui, console.venue.table
        self.open()

    def open(self) -> None:
        """Set up whatever the tab remembers."""

    def build(self, height: float) -> ft.Control:
        raise NotImplementedError

    def gallery(self, cards: Sequence[ft.Control], narrowest: int) -> ft.Control:
        return self.ui.grid(cards, max(1, int(min(self.console.width - 20, WIDEST) // narrowest)), 8)
