"""The seven switches, every number, and the rulings that a club may change."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from referee.engine.world import Settings, setting
from referee.kit.game import Preset

_Troops = Annotated[int, Field(ge=1, le=200)]


class RiskSettings(Settings):
    forces: bool = setting(True, "Cavalry and cannon", "2 33", upfront=True)
    arctic: bool = setting(True, "The Arctic", "41", upfront=True)
    cities: bool = setting(True, "Cities", "51", upfront=True)
    generals: bool = setting(True, "Generals", "56", upfront=True)
    headquarters: bool = setting(True, "Headquarters and couriers", "63", upfront=True)
    intelligence: bool = setting(True, "Intelligence cards", "74", upfront=True)
    sea: bool = setting(True, "Navies and ships", "79 86", upfront=True)

    round_limit: int = setting(100, "Last round (0 for no limit)", "V2", ge=0, le=999)
    deals: bool = setting(False, "Players may deal in territories", "V99")
    starting_troops: list[_Troops] = setting(
        [40, 35, 30, 25, 20], "Starting troops for 2 to 6 players", "V1", min_length=5, max_length=5
    )
    land_per_point: int = setting(3, "Territories for each point of income", "V1", ge=1, le=20)
    least_income: int = setting(3, "Least income from territories", "V1", ge=1, le=20)
    attack_dice: int = setting(3, "Attacker's base dice", "V1 V37", ge=1, le=5)
    defence_dice: int = setting(2, "Defender's base dice", "V1 V37", ge=1, le=5)
    owner_picks_losses: bool = setting(True, "Owners may choose who takes a hit", "V8")
    trading_up: bool = setting(False, "Infantry may be traded up for cavalry or cannon", "V5")

    cavalry_strength: int = setting(5, "Strength and price of cavalry", "2 V4", ge=2, le=9)
    raid_bars_all_attacks: bool = setting(True, "A raid bars every attack that turn", "V16")
    retreat_needs_a_loss: bool = setting(True, "A lone defender is forced out only after a loss", "V25")
    riders_answer_once: bool = setting(True, "Riders answer one battle a turn", "V34")

    cannon_strength: int = setting(10, "Strength and price of a cannon", "33 40 V4", ge=2, le=20)
    cannon_dice: int = setting(1, "Dice for each cannon", "34", ge=0, le=3)
    cannon_dice_on_raiders: int = setting(2, "Dice for each cannon against raiders", "35", ge=0, le=4)
    extra_dice_kill: bool = setting(False, "Cannon dice add pairs to compare", "V37")
    long_shot_opposed: bool = setting(True, "The target rolls against a long shot", "V40")
    long_shot_hits_on: int = setting(4, "An unopposed long shot hits on", "V40", ge=1, le=6)
    cannon_advance: bool = setting(False, "Cannon may advance after a conquest", "V42")

    attrition: int = setting(1, "Strength lost to the cold in each territory", "42", ge=0, le=5)
    cold_strikes: Literal["after battle", "before income"] = setting(
        "after battle", "The cold strikes", "V47"
    )
    arctic_battles: Literal["into", "out of", "into or out of"] = setting(
        "into", "An Arctic battle is an attack", "V50"
    )
    arctic_dice: int = setting(2, "Attacker's base dice in the Arctic", "50", ge=1, le=5)
    arctic_losses: int = setting(2, "Attacker's losses in the Arctic are multiplied by", "49", ge=1, le=4)

    city_price: int = setting(15, "Price of a city", "51", ge=1, le=99)
    city_income: int = setting(5, "Income from a city", "54", ge=0, le=20)
    most_cities: int = setting(5, "Cities that may be built", "52", ge=0, le=30)
    city_limit_for: Literal["each player", "everybody"] = setting(
        "each player", "The city limit is for", "V55"
    )

    general_bonus: int = setting(1, "A general's bonus", "57", ge=0, le=3)
    general_range: int = setting(5, "A general's range", "59", ge=1, le=20)
    general_price: int = setting(5, "Price of a new general", "61", ge=0, le=50)

    hq_garrison: int = setting(10, "Strength needed to rebuild an HQ", "73", ge=1, le=99)
    report_every_conquest: bool = setting(False, "Every conquest earns a report", "V61")

    reports_per_trade: int = setting(3, "Reports for one trade", "74 V68", ge=1, le=9)
    trade_points: int = setting(5, "Points from a trade", "74 75 78", ge=1, le=30)
    trade_removes: int = setting(5, "Enemy strength that a trade removes", "75", ge=0, le=30)
    set_values: list[_Troops] = setting(
        [4, 6, 8, 10, 12, 15], "Worth of the first classic sets", "V91", min_length=1, max_length=20
    )
    set_increase: int = setting(5, "Each later set is worth more by", "V91", ge=0, le=20)
    pictured_bonus: int = setting(2, "Infantry for a pictured territory", "V91", ge=0, le=10)

    oceans: bool = setting(True, "Ships sail the board's oceans (off: sea lanes only)", "V77")

    headings: ClassVar[Mapping[str, str]] = {
        "Troops and income": "starting_troops land_per_point least_income trading_up",
        "Combat": "attack_dice defence_dice owner_picks_losses",
        "Cavalry": "cavalry_strength raid_bars_all_attacks retreat_needs_a_loss riders_answer_once",
        "Cannon": "cannon_strength cannon_dice cannon_dice_on_raiders extra_dice_kill long_shot_opposed "
        "long_shot_hits_on cannon_advance",
        "The cold": "attrition cold_strikes arctic_battles arctic_dice arctic_losses",
        "Building cities": "city_price city_income most_cities city_limit_for",
        "Command": "general_bonus general_range general_price hq_garrison report_every_conquest",
        "Cards": "reports_per_trade trade_points trade_removes set_values set_increase pictured_bonus",
    }

    @property
    def ships(self) -> bool:
        return self.sea and self.oceans

    @property
    def mounted(self) -> bool:
        """Whether any piece can ride."""
        return self.forces or self.generals

    def strength_of(self, kind: str) -> int:
        """That of a whole piece, which is also the price of a troop (V4)."""
        return {"cavalry": self.cavalry_strength, "cannon": self.cannon_strength}.get(kind, 1)


ASPECTS = ("forces", "arctic", "cities", "generals", "headquarters", "intelligence", "sea")

PRESETS = {
    "wargame": Preset("The wargame", "All seven aspects, to the last player standing.", RiskSettings()),
    "classic": Preset(
        "Classic Risk",
        "Every aspect off: infantry, dice and sets of cards.",
        RiskSettings.model_validate(dict.fromkeys(ASPECTS, False)),
    ),
    "club-night": Preset(
        "Club night", "All seven aspects. Most land after eight rounds wins.", RiskSettings(round_limit=8)
    ),
}
