import pytest
from pydantic import ValidationError

from referee.games.ayla.rules.stands import HC
from referee.games.ayla.settings import PRESETS, AylaSettings


@pytest.mark.parametrize(
    "wrong",
    [
        {"prices": {HC: 30}},
        {"rank_gold": [1]},
        {"income_bands": [9, 8, 7, 6]},
        {"unrest_falls": 60},
        {"hits_on": 0},
    ],
)
def test_settings_that_cannot_be_played_are_refused(wrong):
    with pytest.raises(ValidationError):
        AylaSettings(**wrong)


TUNED = PRESETS["tuned"].settings


def test_tuned_is_plain_with_its_three_house_rules_on():
    assert TUNED.road_tolls and TUNED.guided_outlaws and TUNED.gifts_calm_troops
    assert (TUNED.road_price, TUNED.band_price, TUNED.prices) == (30, 20, AylaSettings().prices)
