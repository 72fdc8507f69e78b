import pytest

from referee.drawing.dice import draw_die
from referee.drawing.palette import LIVERIES
from referee.engine.dice import D6, D10, D20, D100, Die
from tests.drawing.helpers import found


@pytest.mark.parametrize("face", range(7))
def test_a_d6_shows_as_many_pips_as_its_face(face):
    assert len({(pip.get("cx"), pip.get("cy")) for pip in found(draw_die(D6, face, "red"), "circle")}) == face


@pytest.mark.parametrize(
    ("die", "face", "shown"),
    [
        (D10, 10, ["10"]),
        (D10, 0, []),
        (D20, 17, ["17"]),
        (Die(12, "black", (1, 2, 3, 4, 4, 5, 5, 5, 6, 6, 6, 6)), 5, ["5"]),
        (D100, 47, ["40", "7"]),
        (D100, 7, ["00", "7"]),
        (D100, 100, ["00", "0"]),
        (D100, 0, []),
        (Die(7), 7, ["7"]),
    ],
)
def test_other_dice_show_their_number_as_real_ones_do(die, face, shown):
    assert [number.text for number in found(draw_die(die, face, "blue"), "text")] == shown


def test_a_custom_die_keeps_its_colour_and_a_plain_one_takes_its_owners():
    for colour in ["white", "yellow", "black"]:
        assert draw_die(Die(12, colour), 3, "red") == draw_die(Die(12, colour), 3, "blue")
    assert LIVERIES["red"].colour in draw_die(D10, 3, "red").body


def test_a_hit_is_ticked_and_a_miss_is_dimmed():
    hit, miss = draw_die(D10, 3, "red", lit=True), draw_die(D10, 3, "red", lit=False)
    assert (len(found(hit, "circle")), len(found(miss, "circle"))) == (1, 0)
    assert LIVERIES["red"].colour not in miss.body
