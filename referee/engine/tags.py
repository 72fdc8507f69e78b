"""Events for lines that have only a tag: those that release 1.0.0 stored, and those of games written for it.

Nothing else reads a tag's meaning. A figure that such a line never held is given as 0.
"""

from collections.abc import Sequence
from typing import Any, get_args

from referee.engine import events
from referee.engine.events import Event
from referee.engine.world import NEUTRAL
from referee.old_names import OLD_KINDS

_NOTED = get_args(events.Noted.model_fields["kind"].annotation)


def event_from_tag(
    tag: str, seats: Sequence[str], places: Sequence[str], size: int, *, headline: bool = False
) -> Event | None:
    """The first seat is whoever did it or won, and the first place is where.

    >>> event_from_tag("conquest", ["red", "blue"], ["ural"], 0)
    Captured(kind='captured', place='ural', winner='red', loser='blue', capital=False, ceded=False)
    """
    first, second, *_ = *seats, None, None
    place = places[0] if places else ""
    kind: Any = OLD_KINDS.get(tag, tag)
    match tag:
        case "turn":
            return events.TurnBegan()
        case "battle":
            return events.BattleEnded(place=place, winner=first, losers=list(seats[1:]), strength=size)
        case "conquest":
            return events.Captured(place=place, winner=first, loser=second, capital=headline)
        case "move" | "hung" if first:
            return events.Moved(owner=first, origin="", target=place, count=0)
        case "desertion":
            return events.Lost(owner=first or NEUTRAL, place=place, count=1)
        case "income" | "trade":
            return events.Paid(payee=first, amount=size, purpose=kind)
        case "spending" | "gift" | "sponsor":
            return events.Paid(payer=first, amount=size, purpose=kind)
        case "promotion" if first:
            return events.Promoted(seat=first, rank=0)
        case "elimination" if first:
            return events.Eliminated(seat=first, by=second)
        case "victory":
            return events.Won(winners=list(seats))
        case "correction":
            return events.Corrected()
    return events.Noted(kind=kind) if kind in _NOTED else None
