"""Advice for the steps that a battle on the table brings into any game."""

from referee.games.miniatures.rules.battle import TakeResult
from referee.games.miniatures.rules.commanders import NameCommanders
from referee.games.terrain.screens.primer import SELECTION_ADVICE

TABLE_BATTLE_ADVICE = SELECTION_ADVICE | {
    NameCommanders: "The commander lays the cards and picks for the whole side. The rest may look on.",
    TakeResult: "Say who won and what each army lost, and the map follows.",
}
