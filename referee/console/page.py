"""A page of the console. It is built afresh for every change, and Flet sends only what differs."""

import flet as ft

from referee.console.shell import Console


class Page:
    """Keep what the GM has chosen in attributes, or in the store if it must outlive a reload.

    Every method runs in a worker thread, one at a time, so all of them may read the table.
    A `Refusal` from any of them is shown to the GM.
    """

    title = ""
    subtitle = ""
    back: str | None = "/"
    game: str | None = None
    """The page is built again whenever this game changes."""

    def __init__(self, console: Console, *parts: str) -> None:
        self.console = console
        self.table = console.venue.table
        self.ui = console.ui
        self.open(*parts)

    def open(self, *parts: str) -> None:
        """Start on a route: /game/abc gives the parts ("abc",)."""

    def build(self) -> ft.Control:
        """Everything under the top bar. Put only what the GM may see in it: hidden is not secret."""
        raise NotImplementedError

    def actions(self) -> list[ft.Control]:
        """Buttons for the top bar. Called after `build`."""
        return []

    def leave(self) -> None:
        """Stop whatever the page started."""
