"""The starred rulings."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from referee import kit

Strength = Annotated[int, Field(ge=2, le=99_999)]


class CampaignSettings(kit.Settings):
    hidden: bool = kit.setting(True, "Hidden movement", "O13", upfront=True)
    umpire_plays: bool = kit.setting(False, "The umpire plays a side", "O7 O20", upfront=True)
    courier: int = kit.setting(
        0, "Borders a courier rides in a turn (0: at once)", "O19", upfront=True, ge=0, le=99
    )
    supply: bool = kit.setting(False, "Forces need supply", "O17", upfront=True)
    exact: bool = kit.setting(False, "Sightings give exact strengths", "O14")
    direct_notes: bool = kit.setting(False, "Players may pass notes without a courier", "O23")
    deals: bool = kit.setting(False, "Players may give each other places", "O23")
    bands: list[Strength] = kit.setting(
        [10, 25, 50], "Strengths at which a size band begins", "O14", min_length=1, max_length=6
    )

    @model_validator(mode="after")
    def _bands_rise(self) -> Self:
        if self.bands != sorted(set(self.bands)):
            raise ValueError("each size band must begin above the one before")
        return self


PRESETS = {
    "umpired": kit.Preset(
        "Umpired", "Hidden movement, with an umpire who sees everything.", CampaignSettings()
    ),
}
