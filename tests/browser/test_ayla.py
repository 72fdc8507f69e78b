"""AYLA from the console and two phones, against the real server."""

import pytest

from referee.boards.shipped import shipped_board
from referee.engine.narration import Say
from referee.games.ayla.rules.movement import ToMove
from referee.games.ayla.rules.roster import AUTHORS
from referee.games.ayla.rules.turn import NewTurn, give_home, new_world
from referee.games.ayla.settings import AylaSettings
from referee.games.ayla.world import kingdoms
from referee.kit.game import Setup
from tests.games.ayla.helpers import at
from tests.support.battles import Battle
from tests.support.devices import PHONE
from tests.support.positions import arrange, start

BOARD = shipped_board("ayla")


def card(kingdom):
    return f"card/{list(kingdoms(BOARD)).index(kingdom)}"


def world_of(host, game):
    with host.table() as table, table.sitting(game) as sitting:
        return sitting.world


@pytest.mark.long
def test_a_turn_with_outlaws_desertion_a_failed_crossing_and_an_ambush_outlives_a_killed_server(
    host, console, phone
):
    with host.table() as table:
        game = start(table, "ayla", settings=AylaSettings(unrest_starts=2), table_dice=True)
    host.start()
    gm = console().open(f"/lobby/{game}")
    link = gm.scan()
    anna, ben = phone().join("Anna", link), phone().join("Ben", link)
    gm.open(f"/game/{game}")

    gm.tap(card("Ayla"), card("Ito"))
    anna.sees("Raise troops in Ayla")
    with anna.budget(1 + 3):
        anna.tap_place(BOARD, "Ayla")
        anna.tap("Heavy cavalry/+", "Heavy infantry/All")
    anna.tap("Lock in")
    ben.tap("Heavy infantry/All", "Lock in")

    anna.tap("Anna/90 gold")
    ben.tap("/Each die", "Tens/00", "Units/00")
    anna.sees("110 gold")
    ben.sees("105 gold")
    assert not any(gold in gm.text() for gold in ("110", "105")) and "110" not in ben.text()
    anna.tap("Medium infantry/+", "Lock in")
    ben.tap("/Intrigue", "Outlaws/+", "Lock in")

    gm.tap(card("Ayla"), "Face/20")
    anna.sees("Outlaws attack Ayla")
    assert "Ben's pay" not in anna.text() + gm.text()
    with anna.budget(2):
        anna.tap("Outlaws: hits/0", "Anna: hits/4")
    gm.sees("Anna beats the outlaws in Ayla")

    gm.tap("Unrest/Rises to 3")
    gm.tap("Anna/One deserts", "Ben/Nobody deserts")
    gm.sees("Ayla: 2 heavy infantry, 1 medium infantry and a marker")

    anna.sees("Tap a force")
    with anna.budget(3):
        anna.tap_place(BOARD, "Ayla", "Ashkar")
        anna.tap("Across")
    with anna.budget(1):
        anna.tap("Hung/Ito")
    ben.sees("Anna is hung on the Ashkar–Ito border")
    anna.tap("End moves")

    gm.sees("Ben moves")
    with gm.budget(3):
        gm.tap_place(BOARD, "Ito", "Ashkar|Ito")
        gm.tap("Ambush")
    with gm.budget(2):
        gm.tap("Ben: hits/2", "Anna: hits/1")
    ben.sees("fight on, or retreat?")

    host.restart()
    ben.settle()
    with ben.budget(1):
        ben.tap("Fight on")
    anna.sees("stand, or retreat?")
    anna.tap_place(BOARD, "Ashkar")
    gm.sees("Anna retreats to Ashkar")
    with gm.budget(3):
        gm.tap("Correct")
        gm.tap_place(BOARD, "Ayla")
        gm.tap("Pikes/+")
    ben.tap("End moves")
    anna.sees("Turn 2")

    host.kill()
    world = world_of(host, game)
    assert [at(world, place) for place in ("Ayla", "Ashkar", "Ito")] == [
        "red 1 P",
        "red 1 HI, 1 MI",
        "blue 2 HI, 1 MI",
    ]
    assert (world.unrest, world.hung, world.realms["blue"].victories, world.realms["blue"].gold) == (
        3,
        {},
        1,
        85,
    )


def test_with_the_apps_dice_a_player_fights_and_ends_a_phase_within_the_budgets(host, phone):
    def position(world):
        world.provinces = new_world(Setup(world.players, world.settings, BOARD)).provinces
        give_home(world, "red", "Ayla", Say())
        give_home(world, "blue", "Ito", Say())
        world.turn, world.roads = 1, ["Ashkar|Ito"]
        world.put("Ashkar", AUTHORS.read("5 HC"))
        world.put("Ito", AUTHORS.read("5 HI"))
        return [ToMove(seat="red"), NewTurn()]

    with host.table() as table:
        # Dice that hit only on a 1 all but rule out a fight that ends in two rounds.
        game = start(table, "ayla", settings=AylaSettings(hits_on=1, ito_bonus=0))
        arrange(table, game, position)
    host.start()
    anna = phone().join("Anna")

    with anna.budget(3):
        anna.tap_place(BOARD, "Ashkar", "Ito")
        anna.sees("Nobody retreats")
        anna.tap("Attack")
    anna.sees("Round 1:")
    with anna.budget(1):
        anna.tap("Fight on")
    anna.sees("Round 2:")
    anna.tap("Retreat")
    with anna.budget(1):
        anna.tap("End moves")
    anna.sees("Turn 2 · Spending")
    anna.tap("/Roads")
    anna.tap_place(BOARD, "Ashkar|Ayla")
    anna.tap("Lock in")
    anna.sees("Kept in the treasury")


def test_between_two_players_the_next_exchange_is_one_tap_on_the_console(host, console):
    with host.table() as table:
        game = Battle(table, "melee").game
    host.start()
    gm = console(PHONE).open(f"/game/{game}")
    gm.sees("Anna: fight on, or retreat?")
    with gm.budget(1):
        gm.tap("Both fight on")
    gm.sees("Anna: hits")
