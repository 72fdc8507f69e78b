from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest

from referee.engine.dice import Rolled, Throw
from referee.engine.errors import Refusal
from referee.kit.dice_chances import chances, is_countable
from referee.kit.dice_expressions import parse_dice


@pytest.mark.parametrize(
    ("written", "typed", "total"),
    [
        ("2d6+1d4-1", "3 5 2", 9),
        ("2d6 − d4", "352", 6),
        ("-d6+10", "4", 6),
        ("4d6kh3", "1 4 4 6", 14),
        ("4d6 keep 3", "1 4 4 6", 14),
        ("4d6k3+1", "1 4 4 6", 15),
        ("4d6, keep the best 3", "1 4 4 6", 14),
        ("4d6 keep 2 lowest", "1 4 4 6", 5),
        ("4d6 drop lowest", "1 4 4 6", 14),
        ("4d6dl2", "1 4 4 6", 10),
        ("4d6 drop highest + d4", "1 4 4 6 2", 11),
        ("2D20 KL1", "17, 4", 4),
        ("10d6>=4", "1 2 3 4 5 6 6 5 4 3", 6),
        ("8d10≤3", "1 2 3 4 0 10 9 3", 4),
        ("4d6kl2>=3", "6 3 2 5", 1),
        ("d66", "3 5", 35),
        ("d66", "35", 35),
        ("d666", "1 2 6", 126),
        ("2d66kh1", "35 41", 41),
        ("d100", "73", 73),
        ("d%", "70 3", 73),
        ("d%", "7 3", 73),
        ("d00", "00 0", 100),
        ("d100", "00 7", 7),
        ("d100", "10 0", 10),
        ("2d100", "70 3", 73),
        ("2d100+d6", "70 3 00 0 2", 175),
        ("d10", "10", 10),
        ("2dAv", "3 5", 8),
        ("d{0,0,1,2}", "2", 2),
        ("3d{0,0,1,2}", "0 0 1", 1),
        ("4d{-1, 0, +1}", "-1 −1 0 1", -1),
    ],
)
def test_real_dice_come_to_their_total(written, typed, total):
    expression = parse_dice(written)
    assert expression.total(expression.read(typed)) == total
    assert parse_dice(str(expression)) == parse_dice(expression.spoken) == expression


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("", "no dice"),
        ("7", "no dice"),
        ("2d6+", "“+”"),
        ("2d6x2", "2d6x2"),
        ("d6d6", "d6d6"),
        ("0d6", "not 0"),
        ("d1", "2 to 100"),
        ("d101", "2 to 100"),
        ("1001d6", "1,000 dice"),
        ("501d66", "1,002"),
        ("600d6+600d4", "1,200"),
        ("d6" + "+1" * 100, "200 characters"),
        ("2d6kh3", "keep 3 of 2"),
        ("2d6 drop 2", "drop 2 of 2"),
        ("2d6kh0", "keep 0"),
        ("d{3}", "two faces"),
        ("d{1,x}", "“x”"),
        ("d{1,1000}", "1000"),
        ("d6+9999999", "999,999"),
    ],
)
def test_bad_dice_are_refused_with_the_cause(written, cause):
    with pytest.raises(Refusal) as refusal:
        parse_dice(written)
    assert cause in str(refusal.value)


@pytest.mark.parametrize(
    ("written", "typed", "cause"),
    [
        ("2dAv", "1 3", "2 to 5"),
        ("d{0,5,9}", "3", "0, 5 or 9"),
        ("d66", "3 7", "1 to 6"),
        ("d%", "73 3", "tens die"),
        ("3d10", "10 4", "takes 3"),
    ],
)
def test_faces_that_the_dice_lack_are_refused(written, typed, cause):
    with pytest.raises(Refusal, match=cause):
        parse_dice(written).read(typed)


@pytest.mark.parametrize(
    "written",
    ["2d6+d4-1", "4d6kh3", "2d20kl1", "3d4kh3", "4d6>=4-2d4<=1", "4d4kl2>=3", "d666", "2d66kl1", "3dAvkh2"],
)
def test_chances_agree_with_trying_every_throw(written):
    expression = parse_dice(written)
    totals = Counter(map(expression.total, product(*(die.faces for die in expression.dice))))
    assert chances(expression) == {total: Fraction(ways, totals.total()) for total, ways in totals.items()}


@pytest.mark.parametrize(
    ("written", "twin"),
    [
        ("40d6-3", lambda: 40 @ icepool.d6 - 3),
        ("12d10kh5", lambda: icepool.d10.highest(12, 5)),
        ("30d{-1,0,0,4}kl7", lambda: icepool.Die([-1, 0, 0, 4]).lowest(30, 7)),
        ("60d10<=3", lambda: 60 @ icepool.Die([1] * 3 + [0] * 7)),
    ],
)
def test_the_chances_of_large_handfuls_agree_with_icepool(written, twin):
    die = twin()
    assert chances(parse_dice(written)) == {n: Fraction(ways, die.denominator()) for n, ways in die.items()}


def test_a_roll_too_large_to_count_still_has_a_total():
    huge = parse_dice("1000d100kh500")
    assert not is_countable(huge) and huge.total([7] * 1000) == 3500
    with pytest.raises(Refusal, match="too many dice"):
        chances(huge)


def test_dice_are_laid_out_as_successes_failures_and_dropped():
    expression = parse_dice("5d6kh4>=4")
    thrown = Throw(owner="gm", label="", die=expression.dice[0], faces=[6, 1, 3, 4, 2])
    heaps = expression.shown(Rolled(throws=[thrown]))
    assert [(heap.faces, heap.hits) for heap in heaps] == [([6, 4], 2), ([3, 2], 0), ([1], 0)]


@pytest.mark.parametrize(
    "written",
    ["2d6+1", "4d6kh3", "3d20kl1", "30d6>=4", "5d10kh3<=3", "d66", "2dAv-d4", "2d{0,0,-1,5}", "3d6>=7"],
)
def test_every_possible_total_and_no_other_can_be_entered_and_comes_to_itself(written):
    dice = parse_dice(written)
    (question,) = dice.results()
    totals = []
    for label, pools in question.choices.items():
        faces = [face for pool in pools.values() for face in pool]
        assert all(face in die.faces for die, face in zip(dice.dice, faces, strict=True))
        totals.append(dice.total(faces))
        assert totals[-1] == int(label.replace("−", "-")) + dice.plus
    assert totals == sorted(total for total, chance in chances(dice).items() if chance)


@pytest.mark.parametrize("written", ["d20", "d100", "1000d100", "d6+2d666"])
def test_one_die_or_too_many_totals_take_the_faces(written):
    assert parse_dice(written).results() == []
