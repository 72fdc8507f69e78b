"""Every number and starred ruling of Concurrent, and its two presets."""

from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from referee.engine.world import MOST_UNITS, Settings, setting
from referee.kit.game import Preset

Face = Annotated[int, Field(ge=1, le=6)]
Amount = Annotated[int, Field(ge=0, le=999)]
Loss = Annotated[int, Field(ge=1, le=99)]


def _faces(colour: str, faces: str) -> Any:
    return setting([int(face) for face in faces], f"{colour} die", "10 C1", min_length=12, max_length=12)


def _band(colour: str, least: int) -> Any:
    return setting(least, f"{colour} die from (0 for never)", "10 C1", ge=0, le=MOST_UNITS)


class Faces(Settings):
    white: list[Face] = _faces("White", "111122233456")
    yellow: list[Face] = _faces("Yellow", "112222334456")
    orange: list[Face] = _faces("Orange", "122333444556")
    red: list[Face] = _faces("Red", "123344555566")
    black: list[Face] = _faces("Black", "123445556666")

    @model_validator(mode="after")
    def _can_break_a_tie(self) -> Self:
        for colour, faces in self:
            if len(set(faces)) < 2:
                raise ValueError(f"the {colour} die needs two different faces, or a tie would never end")
        return self


class Bands(Settings):
    """The smallest army that rolls each die above the white."""

    yellow: int = _band("Yellow", 4)
    orange: int = _band("Orange", 8)
    red: int = _band("Red", 13)
    black: int = _band("Black", 19)

    @model_validator(mode="after")
    def _rise(self) -> Self:
        used = [1, *(least for _, least in self if least)]
        if used != sorted(set(used)):
            raise ValueError("each die must start at a bigger army than the one before, and white at 1")
        return self


class ConcurrentSettings(Settings):
    share: int = setting(60, "Share of the countries that wins (%)", "18 C21", upfront=True, ge=51, le=100)
    march_on: bool = setting(True, "The winner of a clash marches on", "C8", upfront=True)
    move: bool = setting(False, "One sealed move after the surges", "C18", upfront=True)
    empire_counts: bool = setting(True, "The largest empire adds to income", "5 C4", upfront=True)
    attacker_wins_ties: bool = setting(True, "Invaders win ties", "14 15 C1", upfront=True)
    garrison_dice: bool = setting(False, "Garrisons need more units for each die", "C1", upfront=True)

    faces: Faces = setting(Faces(), "Faces", "10 C1")
    army_bands: Bands = setting(Bands(), "Army sizes", "10 C1")
    garrison_bands: Bands = setting(
        Bands(yellow=7, orange=13, red=21, black=0), "Garrison sizes, where they differ", "C1"
    )
    losses: list[Loss] = setting(
        [1, 2, 3, 4, 5], "Units lost, by the weakest die (white to black)", "11", min_length=5, max_length=5
    )

    starting_armies: list[Amount] = setting(
        [40, 35, 30, 25, 20, 18, 16], "Starting army for 2 to 8 players", "3 C3", min_length=7, max_length=7
    )
    armies_for_countries: int = setting(42, "Size of board that those armies suit", "C3", ge=1, le=1000)
    short_deal_units: int = setting(1, "Extra units for a smaller deal", "C3", ge=0, le=99)

    income_divisor: int = setting(3, "Countries for each new unit", "C4", ge=1, le=99)
    least_income: int = setting(3, "Least income from countries", "C4", ge=0, le=99)
    risk2_continents: bool = setting(False, "Use Risk II's continents on the world board", "C1")
    world_bonuses: dict[str, Amount] = setting(
        {"Australia": 4, "South America": 4, "Africa": 5, "Europe": 6, "North America": 6, "Asia": 8},
        "Risk II's continent bonuses",
        "C1",
    )

    set_values: list[Amount] = setting(
        [4, 6, 8, 10, 12, 15], "Value of each set of cards in turn", "C5", min_length=1, max_length=50
    )
    set_step: int = setting(5, "Rise in value after those", "C5", ge=0, le=99)
    must_trade_at: int = setting(5, "Cards at which a set must be traded", "C5", ge=5, le=99)

    round_limit: int = setting(100, "Last round (0 for no limit)", "C23", ge=0, le=999)
    deals: bool = setting(False, "Players may deal in countries", "C28")


DEFAULTS = ConcurrentSettings()
RISK2 = ConcurrentSettings(move=True, attacker_wins_ties=False, garrison_dice=True, risk2_continents=True)

PRESETS = {
    "concurrent": Preset("Standard", "As the author plays it: invaders win ties.", DEFAULTS),
    "risk2": Preset(
        "Risk II",
        "As on the PC: garrisons win ties but roll weaker dice, continents pay more, and troops can move.",
        RISK2,
    ),
}
