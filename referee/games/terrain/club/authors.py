"""Terrain cards are signed with a name, so they have to follow a player who is renamed."""

from collections.abc import Collection

from referee.games.terrain.club.pool import CARD, SKETCH
from referee.store.club import Club


def signed_by(club: Club, author: str) -> list[str]:
    """The ids of an author's cards, retired and torn ones included."""
    cards = club.all(CARD).items()
    return [key for key, kept in cards if kept["card"].get("author", "").casefold() == author.casefold()]


def sign_over(club: Club, was: str, now: str, but: Collection[str] = ()) -> None:
    """Put one name's cards under another. A card in the making follows, unless it would displace one."""
    with club.lock:
        cards = club.all(CARD)
        moved = [key for key in signed_by(club, was) if key not in but]
        club.put(CARD, {key: cards[key] | {"card": cards[key]["card"] | {"author": now}} for key in moved})
        old, new = was.casefold(), now.casefold()
        sketch, other = club.get(SKETCH, old), club.get(SKETCH, new) or {}
        if sketch and old != new and not other.get("sketches"):
            club.put(SKETCH, {new: sketch})
            club.remove(SKETCH, [old])
