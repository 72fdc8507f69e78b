"""Advice for the steps that a battle on the table brings into any game."""

from typing import Any

from referee.engine.step import Step
from referee.games.miniatures.rules.battle import TakeResult
from referee.games.miniatures.rules.commanders import NameCommanders
from referee.games.terrain.screens.primer import SELECTION_ADVICE

TABLE_BATTLE_ADVICE: dict[type[Step[Any]], str] = {
    **SELECTION_ADVICE,
    NameCommanders: "The commander lays the cards and picks for the whole side. The rest may look on.",
    TakeResult: "Say who won and what each army lost, and the map follows.",
}
"""A game with table battles adds this to its `Primer.advice`."""
