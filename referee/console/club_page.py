"""A page that shows the club's kit, which phones and other consoles change too."""

from referee.console.page import Page
from referee.console.shell import Console
from referee.engine.world import CLUB, GM


class ClubPage(Page):
    """It is built again whenever a card, a board or a game's claim on the pool changes."""

    def __init__(self, console: Console, *parts: str) -> None:
        super().__init__(console, *parts)
        self._watcher = self.table.watchers.add(CLUB, GM, console.wake)

    def leave(self) -> None:
        self.table.watchers.remove(self._watcher)
