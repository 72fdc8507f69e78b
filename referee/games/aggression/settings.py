"""Aggression's numbers and switches."""

from typing import Literal

from referee.boards.generator import FEWEST_REGIONS, MOST_REGIONS
from referee.engine.world import Settings, setting
from referee.kit.game import Preset

MOST_TROOPS = 999


class AggressionSettings(Settings):
    regions: int = setting(20, "Regions on a new map", "2", upfront=True, ge=FEWEST_REGIONS, le=MOST_REGIONS)
    troops: int = setting(100, "Troops a side", "3 5", ge=1, le=MOST_TROOPS)
    match: bool = setting(True, "Two games, with the order swapped", "G9", upfront=True)
    combined: bool = setting(False, "Neighbours add up in an attack", "G5")
    tie: Literal["draw", "most troops"] = setting("draw", "A level score", "G8")
    first_attack: Literal["first player", "first to finish"] = setting(
        "first player", "Who attacks first", "7 G11"
    )
    play_forced: bool = setting(False, "Make a player's only attack for them", "G6")
    deals: bool = setting(False, "Players may deal in regions", "G16")
    paper: bool = setting(False, "List what to write on a paper map", "1", upfront=True)


PRESETS = {
    "classic": Preset(
        "Classic", "The author's rules, as a match of two games on one map.", AggressionSettings()
    ),
    "quick": Preset("Quick", "One game on a map of 12 regions.", AggressionSettings(regions=12, match=False)),
    "combined": Preset(
        "Combined attacks",
        "All your regions beside a target add their troops together.",
        AggressionSettings(combined=True),
    ),
    "tournament": Preset(
        "Tournament",
        "A level score goes to whoever has more troops left.",
        AggressionSettings(tie="most troops"),
    ),
}
