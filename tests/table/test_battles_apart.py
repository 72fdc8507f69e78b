"""What belongs to one battle is never shown as another's."""

import pytest

from referee.engine.blocks import Text
from referee.engine.narration import Say
from referee.engine.world import GM
from referee.games.ayla.rules.movement import March
from referee.games.ayla.rules.roster import AUTHORS
from referee.games.ayla.rules.turn import NewTurn, give_home
from referee.games.concurrent.rules.fighting import Fighting
from referee.games.concurrent.rules.rounds import NewRound
from referee.games.concurrent.world import Column
from referee.history.report import Report
from referee.phones.regions import regions
from referee.table import seats, taps
from tests.support.positions import NAMES, arrange, play_until, start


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


def fought_on_the_table(table):
    """Red's attack on Ashkar is parked with its field chosen, and red's moves go on."""

    def position(world):
        give_home(world, "red", "Ito", Say())
        give_home(world, "blue", "Ayla", Say())
        world.turn, world.roads = 1, ["Ashkar|Ito"]
        world.replace("Ito", AUTHORS.read("1 MI"))
        world.replace("Ashkar", AUTHORS.read("1 MI"))
        return [March(seat="red"), NewTurn()]

    game = start(table, "ayla", 3)
    arrange(table, game, position)
    tap(table, game, "red", "@Ito", "@Ashkar", "/Fight it on the table", "Attack")
    for seat in ("red", "blue"):
        discarding = table.screen(game, seat).in_hand
        tap(table, game, seat, "/Discard card 4")
        assert discarding.form.roomy and table.screen(game, seat).in_hand.page != discarding.page
        tap(table, game, seat, "Lock in")
    tap(table, game, "red", "/Column A", "Lock in")
    tap(table, game, "blue", "/Row X", "Lock in")
    return game


def test_an_attacker_whose_turn_goes_on_sees_the_field(table):
    game = fought_on_the_table(table)
    for seat in ("red", "blue"):
        page = "".join(regions(table.screen(game, seat), "/seat/key").values())
        assert page.count("Battle in Ashkar<") == 1 and "The battlefield:" in page
    assert table.screen(game, "red").in_hand


def test_a_small_battle_with_miniatures_is_still_one_of_the_great(table):
    game = fought_on_the_table(table)
    taps.take_up(table, game, GM, table.screen(game, GM).offers[0].id)
    tap(table, game, GM, f"Winner/{NAMES[0]}", "1/All", "Preview", "Apply")
    play_until(table, game, lambda sitting: sitting.world.turn == 6)
    row = table.row(game)
    battles = Report(table, row, range(1, row.entries + 1), "").battles
    greatest = max(battles, key=lambda battle: battle.line.size)
    assert len(battles) > 1 and (greatest.place, greatest.line.turn) == ("Ashkar", 1)
    assert "dice" not in greatest.account
