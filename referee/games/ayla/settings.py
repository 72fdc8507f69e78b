"""Every number in AYLA, each starred ruling, and the three presets."""

from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import Field, field_validator, model_validator

from referee.engine.words import folded
from referee.engine.world import Settings, setting
from referee.games.ayla.rules.event_table import check_event_table
from referee.games.ayla.rules.kingdom_bonuses import FAIR_GOLD, KingdomBonus
from referee.games.ayla.rules.own_troops import MOST_OWN_KINDS, OwnTroop, with_own_troops
from referee.games.ayla.rules.roster import AUTHORS, AUTHORS_TROOPS, Roster
from referee.games.ayla.rules.stands import AUTHORS_KINDS, Kind
from referee.kit.dice_tables import DiceTable
from referee.kit.game import Preset

RANKS = ("Chieftain", "Commander", "Warlord", "Prince", "King")
KING = len(RANKS) - 1
WORST_UNREST = 6

Amount = Annotated[int, Field(ge=0, le=999)]
Modifier = Annotated[int, Field(ge=-100, le=100)]
Price = Annotated[int, Field(ge=1, le=999)]
Handful = Annotated[int, Field(ge=1, le=6)]
Few = Annotated[int, Field(ge=0, le=5)]
Face = Annotated[int, Field(ge=0, le=10)]

_FOUR: dict[str, Any] = {"min_length": 4, "max_length": 4}
_FIVE: dict[str, Any] = {"min_length": 5, "max_length": 5}
_SIX: dict[str, Any] = {"min_length": WORST_UNREST, "max_length": WORST_UNREST}


def _stands(**counts: int) -> dict[str, int]:
    return {kind: counts.get(kind.replace(" ", "_"), 0) for kind in AUTHORS_KINDS}


class AylaSettings(Settings):
    secrets: bool = setting(True, "Treasuries, gifts and sponsors are secret", "Y23", upfront=True)
    open_income: bool = setting(False, "Income is rolled in the open", "Y27")
    turn_limit: int = setting(40, "Turn limit", "Y28", upfront=True, ge=1, le=200)
    fair_deal: bool = setting(False, "Fair deal: gold evens out the homes", "Y45", upfront=True)

    deals: bool = setting(False, "Players may deal in gold and provinces", "Y47")
    own_troops: list[OwnTroop] = setting([], "The club's own troops", "Y43", max_length=MOST_OWN_KINDS)
    kingdom_bonuses: list[KingdomBonus] = setting([], "Kingdoms' bonuses", "Y44", max_length=100)
    event_table: DiceTable | None = setting(None, "Event table", "Y46")
    fair_gold: dict[str, Modifier] = setting(FAIR_GOLD, "Gold a turn under the fair deal", "Y45")

    crossing_rolls: Literal["each group", "each stand"] = setting("each group", "Who rolls to cross", "Y3")
    first_crossing: int = setting(7, "A first crossing succeeds up to", "3 Y4", ge=1, le=10)
    second_crossing: int = setting(5, "A second crossing succeeds up to", "6", ge=1, le=10)
    stacking: int = setting(5, "Stands in a province", "17 Y13", ge=1, le=10)

    prices: dict[str, Price] = setting(AUTHORS.price, "Prices", "21 Y29")
    dice: dict[str, Handful] = setting(AUTHORS.dice, "Hit dice a stand", "12 13 14 15 16")
    hits_on: int = setting(3, "A hit die scores up to", "11", ge=1, le=10)
    ito_bonus: int = setting(1, "Ito adds to its hit number", "Y30", ge=0, le=9)
    ambush_bonus: int = setting(2, "An ambush adds to the first round's hit number", "Y30", ge=0, le=9)
    hits_placed_by: Literal["owner", "enemy"] = setting("owner", "Who places hits", "Y9")
    repeat_hits: bool = setting(True, "A stand can take several hits in a round", "Y9")
    victory_needs_a_loss: bool = setting(False, "A victory needs the loser to have taken a hit", "Y17")

    starting_points: Amount = setting(80, "Starting points", "21")
    starting_gold: Amount = setting(20, "Starting gold", "Y29")
    capital_garrison: dict[str, Few] = setting(_stands(pikes=1, medium_infantry=1), "Neutral capital", "Y15")
    province_garrison: dict[str, Few] = setting(_stands(medium_infantry=1), "Neutral province", "Y15")
    neutrals_desert: bool = setting(False, "Neutral kingdoms suffer desertion", "Y15")
    largest_kingdom: int = setting(4, "Provinces in the largest kingdom", "1", ge=1, le=20)
    late_points: Amount = setting(40, "A latecomer's points for each missed turn", "Y26")
    most_late_points: Amount = setting(240, "A latecomer's points at most", "Y26")

    income_modifiers: list[Modifier] = setting(
        [-30, -10, 10, 30], "Income modifier for a home of 1 to 4 provinces", "Y2", **_FOUR
    )
    income_bands: list[Amount] = setting([20, 40, 60, 80], "Top of each income band", "Y2", **_FOUR)
    income_gold: list[Amount] = setting([50, 60, 70, 80, 90], "Gold for each income band", "29 Y2", **_FIVE)
    captured_income: Amount = setting(5, "Gold for a captured province", "Y2")
    exile_income: Amount = setting(30, "Gold with the home capital lost", "Y19")

    rank_victories: list[Amount] = setting([2, 5, 8, 12], "Victories for each promotion", "Y31", **_FOUR)
    rank_gold: list[Amount] = setting([30, 60, 90, 120], "Gold for each promotion", "Y31", **_FOUR)
    rank_kingdoms: list[Amount] = setting([1, 2, 3, 4], "Kingdoms for each promotion", "Y31", **_FOUR)

    unrest_starts: int = setting(1, "Unrest starts at", "25", ge=1, le=WORST_UNREST)
    unrest_rises: int = setting(51, "Unrest rises from", "Y32", ge=1, le=101)
    unrest_falls: int = setting(10, "Unrest falls up to", "Y32", ge=0, le=100)
    unrest_after_worst: int = setting(4, "After a turn at 6, unrest drops to", "Y32", ge=1, le=WORST_UNREST)
    two_desert: list[Face] = setting([0, 0, 0, 1, 2, 3], "Two desert up to, by level", "Y33", **_SIX)
    one_deserts: list[Face] = setting([0, 0, 3, 5, 7, 9], "One deserts up to, by level", "Y33", **_SIX)

    road_price: Price = setting(30, "A road costs", "28")
    band_price: Price = setting(20, "A band of outlaws costs", "23")
    most_bands: int = setting(1, "Bands a player may raise in a turn", "Y34", ge=0, le=3)
    band: dict[str, Few] = setting(_stands(medium_cavalry=1, medium_infantry=2), "A band", "Y34")

    road_tolls: bool = setting(False, "Roads pay tolls", "Y35")
    toll: Amount = setting(15, "Gold a turn from a road", "Y35")
    most_tolls: int = setting(3, "Roads that pay, at most", "Y35", ge=0, le=20)
    guided_outlaws: bool = setting(False, "Sponsors guide their outlaws and share the loot", "Y36")
    outlaw_cards: int = setting(3, "Cards that a sponsor chooses from", "Y36", ge=1, le=8)
    loot: Amount = setting(20, "Gold a turn from a band in a rival's land", "Y36")
    gifts_calm_troops: bool = setting(False, "A gift calms the giver's own troops", "Y37")
    calming_gift: Price = setting(10, "The least gift that calms", "Y37")
    calming: int = setting(2, "Levels by which a gift calms", "Y37", ge=0, le=5)

    headings: ClassVar[Mapping[str, str]] = {
        "Prices": "prices road_price band_price",
        "Movement": "crossing_rolls first_crossing second_crossing stacking",
        "Melee": "dice hits_on ito_bonus ambush_bonus hits_placed_by repeat_hits victory_needs_a_loss",
        "Setting up": "starting_points starting_gold capital_garrison province_garrison largest_kingdom "
        "late_points most_late_points",
        "Income": "open_income income_modifiers income_bands income_gold captured_income exile_income "
        "road_tolls toll most_tolls fair_gold",
        "Promotion": "rank_victories rank_gold rank_kingdoms",
        "Unrest and desertion": "unrest_starts unrest_rises unrest_falls unrest_after_worst two_desert "
        "one_deserts neutrals_desert gifts_calm_troops calming_gift calming",
        "Outlaws": "most_bands band guided_outlaws outlaw_cards loot",
    }

    @field_validator("own_troops")
    @classmethod
    def _can_be_played_with(cls, own: list[OwnTroop]) -> list[OwnTroop]:
        with_own_troops(AUTHORS_TROOPS, own)
        return own

    @field_validator("kingdom_bonuses")
    @classmethod
    def _one_a_kingdom(cls, bonuses: list[KingdomBonus]) -> list[KingdomBonus]:
        names = [folded(bonus.kingdom) for bonus in bonuses]
        if twice := [bonus.kingdom for bonus in bonuses if names.count(folded(bonus.kingdom)) > 1]:
            raise ValueError(f"{twice[0]} is listed twice")
        return bonuses

    @field_validator("event_table")
    @classmethod
    def _can_be_carried_out(cls, table: DiceTable | None) -> DiceTable | None:
        if table:
            check_event_table(table)
        return table

    @model_validator(mode="after")
    def _holds_together(self) -> Self:
        for table in (self.prices, self.dice, self.capital_garrison, self.province_garrison, self.band):
            if set(table) != set(AUTHORS_KINDS):
                raise ValueError(f"a table of stands needs exactly these: {', '.join(AUTHORS_KINDS)}")
        if not any(self.band.values()):
            raise ValueError("a band of outlaws needs at least one stand")
        if self.income_bands != sorted(self.income_bands):
            raise ValueError("the income bands must rise")
        if self.unrest_falls >= self.unrest_rises:
            raise ValueError("unrest must fall on lower rolls than it rises on")
        return self

    @cached_property
    def roster(self) -> Roster:
        five = [t._replace(price=self.prices[t.name], dice=self.dice[t.name]) for t in AUTHORS_TROOPS]
        return with_own_troops(five, self.own_troops)

    def model_copy(self, *, update: Mapping[str, Any] | None = None, deep: bool = False) -> Self:
        copy = super().model_copy(update=update, deep=deep)
        vars(copy).pop("roster", None)
        return copy

    def force(self, counts: dict[str, int]) -> list[Kind]:
        """A garrison or a band, from its table."""
        stands = [kind for kind in AUTHORS_KINDS for _ in range(counts[kind])]
        return self.roster.best_of(stands, self.stacking)


PRESETS = {
    "plain": Preset("Plain", "The author's rules, with default numbers where he gives none.", AylaSettings()),
    "short": Preset(
        "Short",
        "Easier promotions, for one evening.",
        AylaSettings(rank_victories=[1, 3, 5, 8], rank_gold=[20, 40, 60, 80], rank_kingdoms=[0, 1, 2, 3]),
    ),
    "tuned": Preset(
        "Tuned",
        "Three house rules make roads, outlaws and peacekeeping worth their price.",
        AylaSettings(road_tolls=True, guided_outlaws=True, gifts_calm_troops=True),
    ),
}
