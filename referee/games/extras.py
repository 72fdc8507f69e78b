"""What the games add to Referee besides play. Each part is named as "module:name", and imported when wanted.

This imports nothing of Referee's, so that the commands start quickly.
"""

from typing import NamedTuple


class ClubPage(NamedTuple):
    """A page of the console, with a button on the home page."""

    title: str
    blurb: str
    icon: str
    page: str
    phones: str
    """The module whose `routes(table)` gives the same to the phones."""


PAGES = {
    "workshop": ClubPage(
        title="Terrain workshop",
        blurb="The cupboard and its cards",
        icon="hill",
        page="referee.games.terrain.console.page:WorkshopPage",
        phones="referee.games.terrain.phones.workshop",
    ),
}
"""By the first word of the console's route."""

COMMANDS = {"terrain": "referee.games.terrain.cli.terrain:terrain"}
