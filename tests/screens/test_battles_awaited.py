"""What each side is told and offered while a battle waits."""

from contextlib import closing
from random import Random

import pytest

from referee.engine.world import GM
from referee.games.miniatures.steps import TakeResult
from referee.games.terrain.rules.deal import Shuffle
from referee.games.terrain.rules.hands import LayHands
from referee.table import taps
from referee.table.table import Table
from tests.support.battles import BATTLES
from tests.support.positions import arrange, play_to, start


@pytest.fixture
def table(tmp_path):
    with closing(Table(tmp_path, Random(1))) as table:
        yield table


def joined(table, name):
    rules, change = BATTLES[name]
    game = start(table, rules, 3 if rules == "risk" else 2, table_dice=True)
    arrange(table, game, change)
    return game


def tap(table, game, viewer, key):
    taps.tap(table, game, viewer, table.screen(game, viewer).in_hand.id, key)


def waits_at(table, game):
    return {type(question.step) for question in table.position(game).questions}


@pytest.mark.parametrize(("name", "place"), [("melee", "Ashkar"), ("attack", "China")])
def test_a_defender_who_waits_is_told_of_the_attack_and_nobody_else_is(table, name, place):
    game = joined(table, name)
    threats = {viewer: table.screen(game, viewer).threat for viewer in ("red", "blue", GM, None)}
    assert threats.pop("blue") == f"Under attack in {place}, by Anna."
    assert not any(threats.values())


@pytest.mark.parametrize("viewer", [GM, "red"])
@pytest.mark.parametrize("way", [0, 1])
def test_y38_a_battle_can_leave_the_dice_until_they_are_rolled(table, viewer, way):
    game = joined(table, "melee")
    assert not any(errand.upfront for errand in table.screen(game, "blue").errands)
    (offer,) = (errand for errand in table.screen(game, viewer).errands if errand.upfront)
    taps.take_up(table, game, viewer, offer.id)
    tap(table, game, viewer, table.screen(game, viewer).in_hand.form.blocks[0].buttons[way].key)
    assert bool(table.position(game).world.parked) == (way == 0)
    assert not any(errand.upfront for errand in table.screen(game, viewer).errands)
    play_to(table, game, TakeResult)
    assert table.position(game).world.battles["Ashkar"].rounds == 0


def test_with_real_dice_and_no_printed_cards_one_tap_deals_the_terrain(table):
    game = start(table, "terrain", 2, table_dice=True)
    play_to(table, game, Shuffle)
    tap(table, game, GM, "Draw and roll for me")
    assert waits_at(table, game) == {LayHands}
