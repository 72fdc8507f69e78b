"""The kinds of stand in a game: the author's five, and any that the club has added."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple, Self

from referee.engine.errors import Refusal
from referee.engine.scene import Icon
from referee.engine.words import listed
from referee.games.ayla.rules.stands import (
    HC,
    HI,
    MC,
    MI,
    MOST_STANDS,
    PIKES,
    USUAL_ORDER,
    Kind,
    singular,
    tally,
)
from referee.kit.army_lists import read_items


class Troop(NamedTuple):
    name: Kind
    short: str
    price: int
    dice: int
    becomes: Kind | None
    """What a hit turns one into. With None, a hit destroys it."""
    moves: bool
    icon: Icon


AUTHORS_TROOPS = (
    Troop(HC, "HC", 30, 3, MC, True, "heavy-cavalry"),  # 12
    Troop(HI, "HI", 25, 3, MI, True, "heavy-infantry"),  # 14
    Troop(MC, "MC", 20, 2, MI, True, "medium-cavalry"),  # 13
    Troop(MI, "MI", 10, 1, None, True, "medium-infantry"),  # 15
    Troop(PIKES, "P", 20, 4, None, False, "pikes"),  # 16
)


def spelt(name: str) -> str:
    """Without letter case, spaces or hyphens, as an army list is read."""
    return re.sub(r"[\s_-]", "", unicodedata.normalize("NFKC", name).lower())


class Roster:
    """It never changes. `roster_of` gives equal troops the same one, so that odds can be kept by it."""

    def __init__(self, troops: Sequence[Troop]) -> None:
        self.troops = {troop.name: troop for troop in troops}
        self.price = {troop.name: troop.price for troop in troops}
        self.dice = {troop.name: troop.dice for troop in troops}
        self.icon = {troop.name: troop.icon for troop in troops}
        self.becomes = {troop.name: troop.becomes for troop in troops if troop.becomes}
        self.fixed = {troop.name for troop in troops if not troop.moves}
        self.steps = {kind: len(self.decline(kind)) for kind in self.troops}
        """How many hits destroy a stand."""
        self.own = [kind for kind in self.troops if kind not in USUAL_ORDER]

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def decline(self, kind: Kind) -> list[Kind]:
        """What a stand is after no hits, one, and so on until the next destroys it."""
        return [kind, *self.decline(self.becomes[kind])] if kind in self.becomes else [kind]

    def worth(self, stands: Iterable[Kind]) -> int:
        return sum(map(self.price.__getitem__, stands))

    def dice_of(self, stands: Iterable[Kind]) -> int:
        return sum(map(self.dice.__getitem__, stands))

    def steps_in(self, stands: Iterable[Kind]) -> int:
        return sum(map(self.steps.__getitem__, stands))

    def mobile(self, stands: Iterable[Kind]) -> list[Kind]:
        return [kind for kind in stands if kind not in self.fixed]

    def best_of(self, stands: Iterable[Kind], room: int) -> list[Kind]:
        """The dearest that fit."""
        return sorted(sorted(stands, key=lambda kind: -self.price[kind])[: max(room, 0)])

    def hit_order(self, chosen: Sequence[Kind] = USUAL_ORDER) -> tuple[Kind, ...]:
        """A standing order in full: the club's kinds come first, until the player has placed them."""
        if not self.own and len(chosen) == len(USUAL_ORDER):
            return tuple(chosen)
        unplaced = [kind for kind in self.own if kind not in chosen]
        return (*unplaced, *(kind for kind in chosen if kind in self.troops))

    def brief(self, stands: Iterable[Kind]) -> str:
        """
        >>> AUTHORS.brief([MI, HC, MI])
        '1 HC, 2 MI'
        """
        return ", ".join(f"{count} {self.troops[kind].short}" for kind, count in tally(stands))

    def named(self, written: str) -> Kind | None:
        """The kind that a name or a short name stands for, in the singular or the plural."""
        wanted = spelt(written)
        for form in (str, singular):
            for troop in self.troops.values():
                if form(wanted) in (form(spelt(troop.name)), spelt(troop.short)):
                    return troop.name
        return None

    def read(self, text: str, most: int = MOST_STANDS) -> list[Kind]:
        """A force as people write it.

        >>> AUTHORS.read("2 HC, 1pike and medium  Infantry")
        ['heavy cavalry', 'heavy cavalry', 'medium infantry', 'pikes']
        """
        stands: list[Kind] = []
        for count, name, written in read_items(self._shortened(text)):
            if (kind := self.named(name)) is None:
                known = listed((f"{troop.short} ({troop.name})" for troop in self.troops.values()), "or")
                raise Refusal(
                    f"“{written[:40]}” is not a number of stands. Write, say, “2 HC”, with {known}."
                )
            if len(stands) + count > most:
                raise Refusal(f"A force has at most {most} stands, and “{text.strip()[:60]}” is more.")
            stands += [kind] * count
        return sorted(stands)

    def _shortened(self, text: str) -> str:
        """A list can't hold a name such as "bow and spear" or "King's guard", so its short name stands in."""
        for kind in sorted(self.own, key=len, reverse=True):
            if [item.name for item in read_items(kind)] != [spelt(kind)]:
                names = f"{re.escape(kind)}|{re.escape(singular(kind))}"
                text = re.sub(names, self.troops[kind].short, text, flags=re.IGNORECASE)
        return text


roster_of = lru_cache(maxsize=64)(Roster)
AUTHORS = roster_of(AUTHORS_TROOPS)
