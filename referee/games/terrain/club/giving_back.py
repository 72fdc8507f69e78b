"""What an undo means for the club's kit, which other games share."""

from collections.abc import Mapping
from typing import Any

from referee.engine.errors import Refusal
from referee.engine.words import listed
from referee.engine.world import World
from referee.games.terrain.rules.claims import claims_in
from referee.screens.titles import title_of
from referee.store.club import Club
from referee.store.journal import Journal


def _cards(claims: Mapping[str, Any], *, over: bool) -> set[str]:
    """The cards that a game keeps from all others."""
    claimed = claims_in(claims)
    held = [] if over else [card for cards in claimed.held.values() for card in cards]
    return {*held, *(fought.card for fought in claimed.fought)}


def check_cards_are_free(club: Club, journal: Journal, game: str, now: World, earlier: World) -> None:
    """Refuse an undo that would take cards up again, if another game has been dealt them meanwhile."""
    wanted = _cards(earlier.claims, over=earlier.winners is not None)
    wanted -= _cards(now.claims, over=now.winners is not None)
    if not wanted:
        return
    over, began = club.finished(), journal.entry(game, 1).at
    holders = [
        f"“{title_of(journal.game(other))}”"
        for other, claims in club.claims().items()
        # A what-if game has its original's first entry, and rightly the same cards.
        if wanted & _cards(claims, over=other in over) and journal.entry(other, 1).at != began
    ]
    if holders:
        raise Refusal(
            f"Undoing that would take back terrain cards that have since gone to {listed(holders)}. "
            "Finish that selection or call it off. If its card has retired, undo the result there."
        )
