"""Y44 and Y45: what a club gives to the player whose home a kingdom is."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from referee.boards.model import Board
from referee.boards.shipped import shipped_board
from referee.engine.words import listed, signed
from referee.engine.world import Name, setting
from referee.kit.entries import Entry, Option

FAIR_GOLD = {
    "Ayla": 15,
    "Borsa": -16,
    "Cyrra": -10,
    "Dovra": -5,
    "Eskar": -4,
    "Fenmar": 12,
    "Galdur": -4,
    "Hathra": 5,
    "Ito": 18,
    "Kesh": -2,
    "Lorne": 5,
    "Marak": -5,
    "Nimra": 4,
    "Ossia": -4,
    "Pelor": 10,
    "Sarn": 3,
    "Tyrsa": -10,
    "Vessa": 2,
}
"""Gold a turn that evens out the homes of the shipped board. docs/balance.md says how it was found."""


class KingdomBonus(Entry):
    noun = "a kingdom's bonus"
    blank: ClassVar[Mapping[str, Any]] = {"kingdom": ""}

    kingdom: Name = setting(..., "Kingdom", "Y44")
    hits: int = setting(0, "Hit number", "Y44", description="+1 hits on one more face", ge=-9, le=9)
    income: int = setting(0, "Income", "Y44", description="More gold a turn", ge=-999, le=999)
    crossings: int = setting(0, "Crossings", "Y44", description="+1 crosses on one more face", ge=-9, le=9)

    @classmethod
    def options(cls, field: str, others: Sequence[Mapping[str, Any]], board: Board | None) -> list[Option]:
        if field != "kingdom":
            return []
        taken = [other["kingdom"] for other in others]
        names = sorted({kingdom.name for kingdom in (board or shipped_board("ayla")).continents})
        return [Option(name, name) for name in names if name not in taken]

    @property
    def is_any(self) -> bool:
        return bool(self.hits or self.income or self.crossings)

    def in_words(self) -> str:
        parts = {"to hit": self.hits, "gold a turn": self.income, "to cross": self.crossings}
        return listed(f"{signed(amount)} {what}" for what, amount in parts.items() if amount)


NO_BONUS = KingdomBonus(kingdom="none")
