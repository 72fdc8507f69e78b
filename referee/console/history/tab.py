"""What the tabs of a game's history have in common."""

import flet as ft

from referee.console.shell import Console
from referee.history.campaigns import Campaign
from referee.store.tables import GameRow

WIDEST = 1040


class Tab:
    def __init__(self, console: Console, game: str) -> None:
        self.console, self.game = console, game
        self.table, self.ui = console.venue.table, console.ui
        self.open()

    def open(self) -> None:
        """Set what the tab remembers. Read nothing yet: it may never be shown."""

    def build(self, campaign: Campaign) -> ft.Control:
        raise NotImplementedError

    def row_in(self, campaign: Campaign) -> GameRow:
        return next(game for game in campaign.games if game.id == self.game)
