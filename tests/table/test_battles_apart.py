"""What belongs to one battle is never shown as another's."""

import pytest

from referee.engine.blocks import Text
from referee.engine.world import GM
from referee.games.concurrent.rules.fighting import Fighting
from referee.games.concurrent.rules.rounds import NewRound
from referee.games.concurrent.world import Column
from referee.phones.regions import regions
from referee.table import seats, taps
from tests.support.positions import arrange, start


def two_invasions(world):
    for origin, target in (("Ural", "China"), ("Peru", "Brazil")):
        world.put(origin, "red", 1)
        world.put(target, "blue", 9)
        world.columns.append(Column(owner="red", origin=origin, target=target, units=9))
    world.put("Siam", "green", 1)
    world.turn, world.phase = 1, "Battles"
    return [Fighting(), NewRound()]


@pytest.fixture
def game(table):
    game = start(table, "concurrent", 3)
    arrange(table, game, two_invasions)
    return game


def tap(table, game, viewer, *keys):
    for key in keys:
        taps.tap(table, game, viewer, table.screen(game, viewer).in_hand.id, key)


def test_c16_a_battles_last_dice_do_not_head_the_next(table, game):
    tap(table, game, GM, "Fight it out")
    for viewer in (None, GM, "red"):
        screen = table.screen(game, viewer)
        assert screen.shows[0].text == "Invasion of China"
        assert any(line.dice for line in screen.latest) and not screen.last_exchange


def test_c16_nor_do_they_head_the_form_of_a_battle_that_is_parked(table, game):
    tap(table, game, GM, "/Fight it on the table", "Roll once")
    assert table.screen(game, "red").in_hand.about == "Invasion of Brazil"
    assert not table.screen(game, "red").last_exchange


def test_g05_each_of_two_hands_has_its_battles_name_above_its_cards(table, game):
    tap(table, game, GM, "/Fight it on the table", "/Fight it on the table")
    headings = [block for block in table.screen(game, "green").shows if isinstance(block, Text)]
    assert [one.text for one in headings if one.tone == "heading"] == [
        "Invasion of Brazil",
        "Invasion of China",
    ]
    for title in ("Invasion of Brazil", "Invasion of China"):
        form = regions(table.screen(game, "red"), "/seat/key")["form"]
        assert form.index(title) < form.index("Discard card 1")
        tap(table, game, "red", "/Discard card 1", "Lock in")


def test_d03_a_hand_left_open_is_not_shown_again_without_a_word(table, game):
    (errand,) = [offer for offer in table.screen(game, GM).errands if offer.announced]
    taps.take_up(table, game, GM, errand.id)
    assert table.screen(game, GM).in_hand.id != errand.id == table.screen(game, GM, uncovered=True).in_hand.id
    seats.take_seat(table, game, GM)
    assert table.screen(game, GM, uncovered=True).in_hand.id != errand.id
