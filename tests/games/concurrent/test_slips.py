import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.engine.errors import Refusal
from referee.games.concurrent.screens.slips import read_attacks, read_deployment, read_surge
from tests.games.concurrent.helpers import board_of, sheet, world_of

WORLD = world_of(
    "Western United States red 5, Western Europe blue 1, Central America blue 1, Ontario blue 1, "
    "Eastern United States blue 1, Venezuela blue 1, Alberta red 1, Alaska red 1"
)
ATTACK = sheet(("Western United States", "Central America", 4)).attacks


@pytest.mark.parametrize(
    "typed",
    [
        "Western United States to Central America 4",
        "wus ca 4",
        "WUS>CA: 4",
        " west -> cén  4 ;",
        "w u s - cent am 4,\n",
        "4 from W. United States to C. America",
        "wus attacks ca with 4 units",
        "wus 4 -> ca",
    ],
)
def test_an_attack_is_read_however_it_is_shortened(typed):
    assert read_attacks(WORLD, "red", typed) == ATTACK


def test_repeated_deployments_add_up_and_a_surge_may_be_capped():
    assert read_deployment(WORLD, "red", "alb 1, west 2; alberta 3") == {
        "Alberta": 4,
        "Western United States": 2,
    }
    assert read_surge(WORLD, ATTACK, "ca ven").units is None
    assert read_surge(WORLD, ATTACK, "ca ven 2").units == 2


@pytest.mark.parametrize("typed", ["3 in Alberta", "+3 alb", "3 units to Alberta", "Alberta: 3 armies"])
def test_a_deployment_is_read_wherever_its_number_stands(typed):
    assert read_deployment(WORLD, "red", typed) == {"Alberta": 3}


def test_a_small_word_is_first_tried_as_the_start_of_a_name():
    assert read_attacks(WORLD, "red", "alb on 2") == sheet(("Alberta", "Ontario", 2)).attacks
    assert read_surge(WORLD, ATTACK, "2 from ca into ven").units == 2


def test_names_that_are_numbers_are_told_from_units():
    board = board_of({"1": "2", "2": "13", "3": "2"})
    board = board.changed(territories=[t.model_copy(update={"name": t.id}) for t in board.territories])
    world = world_of("1 red 5, 2 blue 1, 3 blue 1", board)
    attacks = read_attacks(world, "red", "1 2 3")
    assert attacks == sheet(("1", "2", 3)).attacks
    assert [read_surge(world, attacks, typed).units for typed in ("2 3", "2 3 1")] == [None, 1]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("al 3", "could be"),
        ("mordor 3", "doesn't name a country"),
        ("3 in mordor", "doesn't name a country"),
        ("3 in al", "could be"),
        ("alberta", "number of units"),
        ("alberta 0", "number of units"),
        ("alberta 10000", "number of units"),
        ("alberta 1.5", "doesn't name"),
        ("a " * 99, "too long"),
        ("alb 1," * 999, "at most"),
    ],
)
def test_a_line_that_cannot_be_read_is_refused_with_the_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        read_deployment(WORLD, "red", typed)


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.lists(st.sampled_from(["wus", "ca", "to", "4", "0", "²", "٣", ",", ">", "al", "\x00", "é"])))
def test_any_typing_gives_orders_or_a_refusal(words):
    try:
        orders = [*read_attacks(WORLD, "red", " ".join(words)), read_surge(WORLD, ATTACK, " ".join(words))]
    except Refusal as refusal:
        assert str(refusal)
    else:
        assert all(order.target in WORLD.owner for order in orders if order)
