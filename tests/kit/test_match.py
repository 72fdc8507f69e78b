"""What an outside game's tests do with a `Match`."""

import re
from dataclasses import replace
from pathlib import Path

import pytest
from smugglers import GAME, Order

from referee import kit

MANUAL = Path(__file__).parents[2] / "docs/adding-a-game.md"


@pytest.fixture
def match():
    match = kit.Match.new(GAME, 2)
    match.roll()
    return match


def test_the_manuals_example_passes():
    (example,) = re.findall(r"```python\n(.*?)```", MANUAL.read_text("utf-8"), re.S)
    names = {"kit": kit, "GAME": GAME, "Order": Order}
    exec(example, names)
    assert names["match"].world.turn == 2


def test_a_game_that_names_no_usual_number_of_players_gets_its_fewest():
    assert kit.Match.new(replace(GAME, usual_players=0)).world.seats == ["red", "blue"]


def test_an_illegal_answer_raises_its_rule(match):
    with pytest.raises(kit.RuleError) as refused:
        match.decide("red", Order(to="the moon"))
    assert refused.value.rule == "2"


def test_an_answer_that_is_not_awaited_says_what_is(match):
    for give in (match.roll, lambda: match.decide(kit.GM, "reveal")):
        with pytest.raises(kit.Refusal, match="waiting for orders from red and orders from blue"):
            give()


@pytest.mark.parametrize(("faces", "cause"), [((3,), "takes 2 dice, not 1"), ((3, 7), "shows 1 to 6")])
def test_faces_that_do_not_fit_are_refused(match, faces, cause):
    place = match.world.gangs["blue"].at = match.world.gangs["red"].at
    for seat in match.world.seats:
        match.decide(seat, Order(to=place))
    match.decide(kit.GM, "reveal")
    with pytest.raises(kit.Refusal, match=cause):
        match.roll(*faces)
