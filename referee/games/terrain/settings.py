"""The numbers of a selection. The table's size and the counts of pieces belong to the cupboard."""

from typing import Literal

from referee.engine.world import Settings, setting
from referee.kit.game import Preset


class TerrainSettings(Settings):
    invader: Literal["toss", "choose"] = setting("toss", "Who invades", "T7", upfront=True)
    hand: int = setting(4, "Cards dealt to each commander", "9 T2", ge=3, le=6)
    warn_at: int = setting(14, "Warn when the pool is down to", "T3", ge=0, le=99)
    discards_return: bool = setting(True, "Discards fill the grid when the pool is short", "T3")
    leeway: int = setting(3, "Inches of leeway in setting the table", "T14", ge=0, le=12)

    @property
    def full_deal(self) -> int:
        return 2 * self.hand + 3

    @property
    def least_deal(self) -> int:
        return max(9, 2 * self.hand) if self.discards_return else self.full_deal


PRESETS = {
    "standard": Preset("Standard", "Four cards each, and a toss for who invades.", TerrainSettings()),
    "campaign": Preset(
        "From a campaign", "The GM says who crossed the border.", TerrainSettings(invader="choose")
    ),
}
