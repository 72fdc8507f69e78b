"""Whose screen the play page shows, and what its cards and sheets may do to the game."""

import asyncio
from functools import partial

from referee.console.map_view import MapView
from referee.console.page import Page
from referee.console.play.first_sitting import FirstSitting
from referee.drawing.hit import centre
from referee.engine.world import GM
from referee.screens.screen import Offer, Screen
from referee.table import switches, taps
from referee.table.covers import is_done_with, next_cover


class Playing(Page):
    """Shows the public view. Behind a cover, it shows one seat's own screen instead."""

    game: str
    screen: Screen
    """As last built."""

    def open(self, game: str = "", *_: str) -> None:
        self.game = game
        switches.unpack(self.table, game)
        self.viewer = GM
        self.covered = False
        self.private = False
        self.umpiring = False
        """The cover is off the screen of an umpire who sees everything."""
        self.map = MapView(self.console)
        self.first_sitting = FirstSitting(self.console)
        self.typed: dict[str, dict[str, str]] = {}
        self.picks = 0
        """How many places have been picked from the list, counters aside."""
        self._pressed = False
        """This device has tapped since it last saw a form with no secret open."""

    def read_screen(self) -> Screen:
        viewer = self.viewer if self.private else GM
        screen = self.table.screen(self.game, viewer, uncovered=self.private or self.umpiring)
        self._pressed = self._pressed and screen.in_hand is not None and screen.in_hand.veiled
        return self.table.screen(self.game, viewer, uncovered=True) if self._pressed else screen

    def hand_to(self, seat: str) -> None:
        self.console.close()
        self.umpiring = seat == GM and self.screen.umpiring
        self.viewer, self.covered, self.private = seat, not self.umpiring, False

    def hand_back(self) -> None:
        self.viewer, self.covered, self.private = GM, False, False
        self.umpiring = False
        self.typed.clear()

    def take_up(self, form: str, secret: bool = False) -> None:
        """An errand that shows secrets opens on this device alone, and leaves with them."""
        hand = self.screen.in_hand
        taps.take_up(self.table, self.game, self.viewer, form)
        if self.screen.umpiring:
            self.umpiring = self.umpiring or secret
        elif secret:
            self.private = True
        elif hand and hand.errand and hand.private:
            self.hand_back()

    def open_errand(self, offer: Offer) -> None:
        take = partial(self.take_up, offer.id, offer.announced)
        if offer.announced and not self.screen.umpiring:
            self.console.confirm("This shows secrets, and everybody will be told.", "Look", take)
        else:
            take()

    def press(self, form: str, key: str) -> None:
        before, entries = self.screen.in_hand, self.table.row(self.game).entries
        taps.tap(self.table, self.game, self.viewer, form, key, self.typed.get(form, {}))
        self.typed.pop(form, None)
        self._pressed = True
        if before and any(place.key == key and not place.counter for place in before.form.places.values()):
            self.picks += 1
        if before is None or self.table.row(self.game).entries == entries:
            return
        self.first_sitting.end(self.screen, before.seat)
        if self.private:
            after = self.table.screen(self.game, self.viewer, uncovered=True).in_hand
            # An umpire who plays has announced one look, which lasts while there is work to do.
            working = self.screen.fog and self.viewer == GM and after and after.private and not before.errand
            if not working and is_done_with(before, after):
                self.hand_back()
                if seat := next_cover(self.table, self.game, before, entries):
                    self.hand_to(seat)

    async def find_on_map(self, place: str) -> None:
        await asyncio.to_thread(taps.look_at, self.table, self.game, self.viewer, place)
        if board := self.screen.board:
            await self.map.show(*centre(board, place), max(2.0, len(board.territories) ** 0.5 / 4))
