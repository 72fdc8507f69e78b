"""What a game may say about how the gazette tells it."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class SecretPayments:
    """The `Paid` events of one purpose, which are added up for each player once the game is over."""

    purpose: str
    heading: str
    payer: str
    """What one who pays is called."""
    expected: bool = False
    """Those who never paid are named."""


@dataclass(frozen=True, slots=True)
class Gazette:
    """How the gazette tells a game."""

    chapters: bool = True
    """Whether the board is fought over turn after turn, so that the story falls into chapters."""
    charts: Sequence[str] = ()
    """The totals to chart before any others."""
    payments: Sequence[SecretPayments] = ()
