"""The totals as a turn began, for turns that the computer went on to play in the same entry.

An entry's snapshot is only its last position, so the charts would have no figure for those turns.
"""

from typing import Any, NamedTuple

from referee.engine.world import World
from referee.kit.game import Game
from referee.store.tables import EntryRow

Totals = dict[str, dict[str, int]]

_KEY = "turn_totals"
"""In an entry's input, which is as secret as its snapshot."""


class TurnTotals(NamedTuple):
    public: Totals
    hidden: Totals


def totals_of(game: Game[Any], world: World) -> TurnTotals:
    return TurnTotals(game.totals(world), game.hidden_totals(world))


def with_turn_totals(sent: dict[str, Any], totals: dict[int, TurnTotals]) -> dict[str, Any]:
    return sent | {_KEY: {turn: one._asdict() for turn, one in totals.items()}} if totals else sent


def turn_totals_in(entry: EntryRow) -> dict[int, TurnTotals]:
    return {int(turn): TurnTotals(**one) for turn, one in entry.input.get(_KEY, {}).items()}
