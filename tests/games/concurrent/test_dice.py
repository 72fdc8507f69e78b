import pytest
from pydantic import ValidationError

from referee.engine.errors import RuleError
from referee.games.concurrent.rules.dice import die_for
from referee.games.concurrent.settings import RISK2, Bands, ConcurrentSettings, Faces


@pytest.mark.parametrize(
    ("least", "most", "colour", "faces"),
    [
        (1, 3, "white", "111122233456"),
        (4, 7, "yellow", "112222334456"),
        (8, 12, "orange", "122333444556"),
        (13, 18, "red", "123344555566"),
        (19, 9999, "black", "123445556666"),
    ],
)
def test_10_c1_each_size_of_army_has_its_die(least, most, colour, faces):
    for units in (least, most):
        die = die_for(units)
        assert (die.sides, die.colour, "".join(map(str, die.faces))) == (12, colour, faces)
        assert die_for(units, garrison=True) == die == die_for(units, RISK2)


def test_c1_a_risk2_garrison_rolls_weaker_dice_and_never_the_black():
    colours = [die_for(units, RISK2, garrison=True).colour for units in (6, 7, 12, 13, 20, 21, 9999)]
    assert colours == ["white", "yellow", "yellow", "orange", "orange", "red", "red"]


def test_c1_faces_and_sizes_can_be_edited():
    settings = ConcurrentSettings(faces=Faces(yellow=[1] + [6] * 11), army_bands=Bands(yellow=2, orange=0))
    assert die_for(2, settings).faces == die_for(12, settings).faces == (1, *[6] * 11)


@pytest.mark.parametrize(
    "edit",
    [
        {"faces": {"red": [3] * 12}},
        {"faces": {"red": [1, 2]}},
        {"faces": {"red": [7] + [1] * 11}},
        {"army_bands": {"orange": 4}},
        {"army_bands": {"yellow": 1}},
        {"losses": [0, 1, 2, 3, 4]},
    ],
)
def test_dice_with_which_a_battle_could_not_be_fought_are_refused(edit):
    with pytest.raises(ValidationError):
        ConcurrentSettings(**edit)


def test_an_army_of_nobody_has_no_die():
    with pytest.raises(RuleError, match="at least 1"):
        die_for(0)
