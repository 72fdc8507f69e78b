"""All that a game's author needs: `from referee import kit`.

Each name is imported when it is first used. `scripts/generate.py` writes the stub in which mypy finds them.
"""

from importlib import import_module
from typing import Any

_MODULES = ("art", "cases", "facts")
_NAMES = {
    "boards.generator": "generate_board",
    "boards.model": "MOST_TERRITORIES Board Continent Ocean Territory",
    "boards.paths": "cheapest_ways parts reversed_links steps_from within_reach",
    "boards.shipped": "shipped_board",
    "boards.text": "read_rows",
    "engine.asks": "Answers Ask Decision Draw Roll",
    "engine.battles": "Army BattleResult Briefing Troops",
    "engine.blocks": "Block Button Choices Dice Draft Field Forecast Group Meter Picture Row Text",
    "engine.dice": "D6 D10 D20 D100 Die Outcomes Pool RandomSource Rolled Throw hit_outcomes",
    "engine.errors": "Refusal RuleError refusal_of",
    "engine.events": "BattleEnded Captured Corrected Eliminated Event Exchange Lost Moved Noted Paid Placed "
    "Promoted TurnBegan Won",
    "engine.forms": "Form View",
    "engine.narration": "Luck Say",
    "engine.odds": "Odds",
    "engine.pieces": "Figure Piece PieceSet Pieces Pose",
    "engine.rulebook": "Rule section",
    "engine.scene": "TERRAINS Arrow Icon OnBorder Scene Spot Terrain Token border_ends border_id",
    "engine.step": "AnyStep Errand Park Step",
    "engine.words": "counted listed percent printable sentence signed",
    "engine.world": "COLOURS GM LONGEST_NAME MOST_UNITS NEUTRAL "
    "Model Name Owner Player Settings Units World setting",
    # To subclass `Engagement` brings in the steps of a table battle, which the game's saves may then hold.
    "games.miniatures.steps": "Engagement fight_on_table type_result",
    "kit.correction": "Correction Statement",
    "kit.dice_chances": "chances",
    "kit.dice_expressions": "Expression parse_dice",
    "kit.dice_tables": "BorrowTables DiceTable TableRow",
    "kit.diplomacy": "Diplomacy",
    "kit.entries": "Entry Option",
    "kit.errands": "EndGame PlayerArrives PlayerLeaves",
    "kit.facts_form": "Change",
    "kit.fog": "Fog",
    "kit.game": "BoardNeed BoardWorld Game Habit Preset Setup trial_copy",
    "kit.gazette": "Gazette SecretPayments",
    "kit.hands": "HandCorrection",
    "kit.inputs": "number number_pad pick_many pick_one pick_owner pick_place pick_places stepper text "
    "toggle without_the_dice",
    "kit.match": "Match usual_setup",
    "kit.page": "DraftModel Page button",
    "kit.painting.canvas": "Canvas Finding",
    "kit.painting.facts": "Number Pick Several",
    "kit.painting.palette": "Kind Layer",
    "kit.painting.position": "Position Stack",
    "kit.painting.step": "Painting offering",
    "kit.primer": "Point Primer",
    "games.miniatures.screens.advice": "TABLE_BATTLE_ADVICE",
    "kit.rule_changes": "must_stay",
    "kit.scenarios": "Paste Scenario Scenarios",
    "kit.standing_orders": "GiveStandingOrders",
    "kit.steps": "Automatic Decide DecideEach DecideErrand DrawCards DrawEach GameStep RollDice RollEach "
    "Sealed Steps",
    "kit.tray": "Tool tray_tool",
}
_HOMES = {name: f"referee.{module}" for module, names in _NAMES.items() for name in names.split()}

__all__ = [*_MODULES, *_HOMES]


def __getattr__(name: str) -> Any:
    if name in _MODULES:
        return import_module(f"{__name__}.{name}")
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    globals()[name] = getattr(import_module(_HOMES[name]), name)
    return globals()[name]


def __dir__() -> list[str]:
    return __all__
