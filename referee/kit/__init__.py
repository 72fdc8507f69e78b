"""All that a game's author needs: `from referee import kit`.

`docs/kit.txt` lists what is promised. Anything else in this package is Referee's own, and may change.
Each name is imported when it is first used. `scripts/generate.py` writes the stub in which mypy finds them.
"""

from importlib import import_module
from typing import Any

_MODULES = ("art", "facts", "painting")
_NAMES = {
    "boards.generator": "generate_board",
    "boards.model": "Board Continent Ocean Territory",
    "boards.paths": "steps_from",
    "boards.shipped": "shipped_board",
    "engine.asks": "Answers Decision Draw Roll",
    "engine.battles": "Army BattleResult Briefing Troops",
    "engine.blocks": "Block Button Choices Dice Draft Field Group Meter Row Text",
    "engine.dice": "D6 Die Outcomes Pool RandomSource Rolled Throw",
    "engine.errors": "Refusal RuleError refusal_of",
    "engine.events": "BattleEnded Captured Eliminated Event Exchange Lost Moved Noted Paid Placed "
    "TurnBegan Won",
    "engine.forms": "Form View",
    "engine.narration": "Say",
    "engine.pieces": "Figure Piece PieceSet Pieces Pose",
    "engine.rulebook": "Rule section",
    "engine.scene": "Arrow OnBorder Scene Spot Token border_ends border_id",
    "engine.step": "AnyStep Errand Park Step",
    "engine.words": "counted listed",
    "engine.world": "COLOURS GM NEUTRAL Model Name Owner Player Settings Units World setting",
    "games.miniatures.screens.advice": "TABLE_BATTLE_ADVICE",
    # To subclass `Engagement` brings in the steps of a table battle, which the game's saves may then hold.
    "games.miniatures.steps": "Engagement fight_on_table type_result",
    "kit.correction": "Correction Statement",
    "kit.dice_tables": "DiceTable TableRow",
    "kit.diplomacy": "Diplomacy",
    "kit.errands": "EndGame PlayerArrives PlayerLeaves",
    "kit.facts_form": "Change",
    "kit.fog": "Fog",
    "kit.game": "BoardNeed BoardWorld Game Habit Preset Setup",
    "kit.gazette": "Gazette",
    "kit.inputs": "number number_pad pick_many pick_one pick_owner pick_place pick_places toggle "
    "without_the_dice",
    "kit.match": "Match",
    "kit.page": "DraftModel Page button",
    "kit.primer": "Point Primer",
    "kit.rule_changes": "must_stay",
    "kit.scenarios": "Paste Scenario Scenarios",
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
