"""What a newcomer is told: the game's primer, and a line of advice for the form in hand."""

from dataclasses import dataclass

from referee.engine.asks import Draw, Roll
from referee.engine.play import Question
from referee.engine.settled import shared
from referee.engine.world import GM
from referee.kit.primer import Primer
from referee.sitting.position import Position

_DICE = "Throw real dice and enter what they show, or let Referee roll for you."
_CARDS = "Draw at the table and enter what came up, or let Referee draw for you."
_REVEAL = "With no GM needed, you take this step yourself."


@dataclass(frozen=True, slots=True)
class Advice:
    kind: str
    """A device shows each kind only the first time."""
    text: str


def primer_of(position: Position) -> Primer | None:
    return shared(position.game.primer, position.world) if position.game.primer else None


def advice_for(position: Position, question: Question) -> Advice | None:
    ask = question.ask
    if isinstance(ask, Roll | Draw):
        return Advice("dice", _DICE) if isinstance(ask, Roll) else Advice("cards", _CARDS)
    if ask.last and ask.seat == GM:
        return Advice("reveal", _REVEAL)
    primer = primer_of(position)
    text = primer.advice.get(type(question.step)) if primer else None
    return Advice(question.step.saved_as, text) if text else None


def matches(sought: str, text: str) -> bool:
    """A search finds whatever has every word of it, in any order.

    >>> matches("CAVALRY raid", "Raids: cavalry alone may ride"), matches("raid ship", "Raids")
    (True, False)
    """
    return all(word in text.casefold() for word in sought.casefold().split())
