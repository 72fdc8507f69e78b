"""The club's cupboard and its pool of terrain cards, which last from one evening to the next.

Games never write here. The pool is the club's cards less what the games claim, so an undo gives a card back.
"""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from pydantic import ValidationError

from referee.engine.dice import RandomSource
from referee.engine.errors import Refusal, StaleError, first_fault
from referee.games.terrain.rules.cards import Card
from referee.games.terrain.rules.claims import Claims, Fought, claims_in
from referee.games.terrain.rules.cupboard import MOST_ALIKE, Cupboard, Shelf
from referee.games.terrain.rules.field import Laid
from referee.games.terrain.rules.generator import generate_deck
from referee.store.club import Club

CARD, CUPBOARD, SKETCH = "card", "cupboard", "sketch"
MOST_CARDS = 600
_FIRST_PLAYERS = 2


@dataclass(slots=True)
class Entry:
    """One named field in the gazetteer."""

    name: str
    place_name: str
    laid: Laid
    battles: list[Fought] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Census:
    """The pool in figures. Which cards are held is a secret, so they count as part of it."""

    cards: list[Card]
    free: int
    held: int
    left_out: int
    retired: int
    selecting: bool
    """Whether any selection is under way."""


class CardPool:
    def __init__(self, club: Club, rng: RandomSource | None = None) -> None:
        self._club = club
        self._rng: RandomSource = rng or secrets.SystemRandom()

    @property
    def cupboard(self) -> Cupboard:
        return Cupboard.model_validate(self._club.get(CUPBOARD, "club") or {})

    def change_cupboard(self, **changes: Any) -> Cupboard:
        with self._club.lock:
            # The first cards are made before the first change, which might leave too little to make them of.
            self._documents()
            try:
                cupboard = Cupboard.model_validate({**dict(self.cupboard), **changes})
            except ValidationError as error:
                raise Refusal(f"The cupboard can't be kept like that ({first_fault(error)}).") from None
            self._club.put(CUPBOARD, {"club": cupboard.model_dump(mode="json")})
        return cupboard

    def put_shelf(self, instead: Shelf | None, line: int | None = None, **shelf: Any) -> None:
        """Add a shelf to the cupboard, or change one. With nothing to put there, it is taken out.

        `line` is the old shelf's index, which tells two that are alike apart.
        """
        with self._club.lock:
            known = self.cupboard.shelves
            shelves: list[Shelf | dict[str, Any]] = list(known)
            if instead is None:
                shelves.append(shelf)
            else:
                at = _line_of(instead, known, line)
                shelves[at : at + 1] = [dict(known[at]) | shelf] if shelf else []
            self.change_cupboard(shelves=shelves)

    def add_scenery(self, shelf: Shelf) -> Shelf:
        """Scenery of a kind and size that is here already joins that line. Returns the line as it now is."""
        with self._club.lock:
            for line, known in enumerate(self.cupboard.shelves):
                if known.is_like(shelf) and known.brought:
                    self.count_shelf(known, line, shelf.count)
                    return self.cupboard.shelves[line]
            self.put_shelf(None, **dict(shelf))
            return self.cupboard.shelves[-1]

    def count_shelf(self, shelf: Shelf, line: int, by: int) -> None:
        """Counted from what is stored, so that quick taps all count."""
        with self._club.lock:
            known = self.cupboard.shelves[line : line + 1]
            now = known[0] if known and known[0].is_like(shelf) else shelf
            self.put_shelf(now, line, count=min(MOST_ALIKE, max(0, now.count + by)))

    def cards(self, claims: Sequence[Claims] | None = None, author: str | None = None) -> list[Card]:
        """Every card that is neither retired nor torn up, fitted to the club's table, by number."""
        claims = self.claims() if claims is None else claims
        retired, table = {fought.card for claim in claims for fought in claim.fought}, self.cupboard
        kept = [doc for name, doc in self._documents().items() if name not in retired and not doc.get("torn")]
        if author is not None:
            kept = [doc for doc in kept if doc["card"].get("author", "").casefold() == author.casefold()]
        cards = [Card.model_validate(doc["card"]).stretched(table.width, table.depth) for doc in kept]
        return sorted(cards, key=lambda card: card.number)

    def card(self, card_id: str) -> Card | None:
        """Any card that the club has ever had."""
        document, table = self._club.get(CARD, card_id), self.cupboard
        return Card.model_validate(document["card"]).stretched(table.width, table.depth) if document else None

    def claims(self, instead: Mapping[str, Mapping[str, Any]] = {}) -> list[Claims]:
        """Every game's claims, the oldest game first; `instead` gives those that aren't stored yet."""
        over, found = self._club.finished(), []
        for game, stored in {**self._club.claims(), **instead}.items():
            claims = claims_in(stored)
            found.append(
                claims.model_copy(update={"held": {}}) if game in over and game not in instead else claims
            )
        return found

    def unheld(self, claims: Sequence[Claims]) -> tuple[list[Card], int]:
        """The cards that can be dealt, and how many more need scenery that nobody brought (T3, T11)."""
        held = {card for claim in claims for cards in claim.held.values() for card in cards}
        cupboard, cards = self.cupboard, [card for card in self.cards(claims) if card.id not in held]
        free = [card for card in cards if not cupboard.lacks(card)]
        return free, len(cards) - len(free)

    def census(self) -> Census:
        claims, cupboard = self.claims(), self.cupboard
        cards = self.cards(claims)
        # Counted without regard to which are held, or changing the cupboard would give the hands away.
        left_out = sum(bool(cupboard.lacks(card)) for card in cards)
        held = sum(len(cards) for claim in claims for cards in claim.held.values())
        retired = len({fought.card for claim in claims for fought in claim.fought})
        selecting = any(len(cards) > 1 for claim in claims for cards in claim.held.values())
        return Census(cards, max(0, len(cards) - left_out - held), held, left_out, retired, selecting)

    def add(self, cards: Sequence[Card]) -> list[Card]:
        """Number some cards and put them in the pool, all or none."""
        cupboard = self.cupboard
        for card in cards:
            cupboard.check(card)
        with self._club.lock:
            if len(self.cards()) + len(cards) > MOST_CARDS:
                raise Refusal(f"The pool holds {MOST_CARDS} cards at most. Tear some up first.")
            # An import may have left gaps in the numbers.
            numbers = [kept["card"].get("number", 0) for kept in self._documents().values()]
            return self._store(cards, max(numbers))

    def generate(self, players: int = 1) -> list[Card]:
        """Add a fair and a lopsided card of every count, for so many players."""
        return self.add(self._shuffled(players))

    def tear_up(self, card_id: str, *, torn: bool = True) -> None:
        """Take a card out of the pool, or put it back. A battle that holds it still has it."""
        with self._club.lock:
            if (document := self._club.get(CARD, card_id)) is None:
                raise Refusal("That card is not in the pool.")
            self._club.put(CARD, {card_id: {**document, "torn": torn}})

    def is_torn(self, card_id: str) -> bool:
        return bool((self._club.get(CARD, card_id) or {}).get("torn"))

    def authors(self) -> list[str]:
        return list(dict.fromkeys(card.author for card in self.cards() if card.author))

    def drawn_by(self, author: str) -> list[Card]:
        return self.cards(author=author)

    def to_draw(self, author: str) -> list[tuple[int, bool]]:
        """The cards that a player has yet to draw: each one's count, and whether it is the fair one."""
        drawn = {(len(card.pieces), card.favours is None) for card in self.drawn_by(author)}
        return [(n, fair) for n in self.cupboard.counts for fair in (True, False) if (n, fair) not in drawn]

    def gazetteer(self, claims: Sequence[Claims] | None = None, place: str | None = None) -> list[Entry]:
        """The named fields, of one place or of all, in the order of their places' names."""
        entries: dict[str, Entry] = {}
        for claim in self.claims() if claims is None else claims:
            for n, fought in enumerate(claim.fought):
                if place not in (None, fought.place):
                    continue
                if fought.card not in entries and (card := self.card(fought.card)):
                    turn = fought.turn if fought.turn in card.turns else 0
                    entries[fought.card] = Entry(fought.name, fought.place_name, Laid(card=card, turn=turn))
                # A branch of a game repeats the battles before it, and they were fought only once.
                entry = entries.get(fought.card)
                if entry and entry.battles.count(fought) < claim.fought[: n + 1].count(fought):
                    entry.battles.append(fought)
        return sorted(entries.values(), key=lambda entry: (not entry.place_name, entry.place_name.casefold()))

    def _documents(self) -> dict[str, dict[str, Any]]:
        with self._club.lock:
            if not (documents := self._club.all(CARD)):
                self._store(self._shuffled(_FIRST_PLAYERS), 0)
                documents = self._club.all(CARD)
        return documents

    def _shuffled(self, players: int) -> list[Card]:
        """Shuffled before they are numbered, or a card's number would tell whether it is fair (T12)."""
        deck = generate_deck(self.cupboard, players, self._rng)
        self._rng.shuffle(deck)
        return deck

    def _store(self, cards: Sequence[Card], before: int) -> list[Card]:
        numbered = [
            card.model_copy(
                update={"id": f"{before + n}-{self._rng.randint(0, 16**8 - 1):08x}", "number": before + n}
            )
            for n, card in enumerate(cards, 1)
        ]
        self._club.put(
            CARD, {c.id: {"card": c.model_dump(mode="json", exclude_defaults=True)} for c in numbered}
        )
        return numbered


def _line_of(shelf: Shelf, shelves: list[Shelf], line: int | None) -> int:
    found = [n for n, known in enumerate(shelves) if known == shelf and line in (None, n)]
    if not found:
        raise StaleError("The cupboard had changed since, so that was left out.")
    return found[0]
