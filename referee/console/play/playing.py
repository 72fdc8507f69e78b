"""Whose screen the play page shows, and what its cards and sheets may do to the game."""

import asyncio

from referee.console.map_view import MapView
from referee.console.page import Page
from referee.drawing.hit import centre
from referee.engine.world import GM
from referee.screens.screen import Screen
from referee.table import taps
from referee.table.covers import is_done_with, next_cover


class Playing(Page):
    """Shows the public view. Behind a cover, it shows one seat's own screen instead."""

    game: str
    screen: Screen
    """As last built."""

    def open(self, game: str = "", *_: str) -> None:
        self.game = game
        self.viewer = GM
        self.covered = False
        self.private = False
        self.map = MapView(self.console)
        self.typed: dict[str, dict[str, str]] = {}

    def hand_to(self, seat: str) -> None:
        self.console.close()
        self.viewer, self.covered, self.private = seat, True, False

    def hand_back(self) -> None:
        self.viewer, self.covered, self.private = GM, False, False
        self.typed.clear()

    def take_up(self, form: str, secret: bool = False) -> None:
        """An errand that shows secrets opens on this device alone, and leaves with them."""
        hand = self.screen.in_hand
        taps.take_up(self.table, self.game, self.viewer, form)
        if secret:
            self.private = True
        elif hand and hand.errand and hand.private:
            self.hand_back()

    def press(self, form: str, key: str) -> None:
        before, entries = self.screen.in_hand, self.table.row(self.game).entries
        taps.tap(self.table, self.game, self.viewer, form, key, self.typed.get(form, {}))
        self.typed.pop(form, None)
        if self.private and before and self.table.row(self.game).entries > entries:
            after = self.table.screen(self.game, self.viewer, uncovered=True).in_hand
            if is_done_with(before, after):
                self.hand_back()
                if seat := next_cover(self.table, self.game, before, entries):
                    self.hand_to(seat)

    async def find_on_map(self, place: str) -> None:
        await asyncio.to_thread(taps.look_at, self.table, self.game, self.viewer, place)
        if board := self.screen.board:
            await self.map.show(*centre(board, place), max(2.0, len(board.territories) ** 0.5 / 4))
