"""Concurrent at a real table: three phones, the GM's console and the public screen."""

import re

import pytest

from referee.boards.shipped import shipped_board
from referee.games.concurrent.rules.fighting import Fighting
from referee.games.concurrent.rules.rounds import NewRound
from referee.games.concurrent.world import Column
from tests.support.positions import arrange, start
from tests.support.wooden import tick_all

WORLD = shipped_board("world")
ARMIES = {"China": ("red", 60), "Ukraine": ("blue", 60), "Brazil": ("green", 6)}
WEAK = {"Siberia": "blue", "Yakutsk": "green", "Ural": "green", "Afghanistan": "red", "North Africa": "red"}


def dealt(world):
    for n, place in enumerate(WORLD.at):
        world.put(place, *ARMIES.get(place, (WEAK.get(place, world.seats[n % 3]), 1)))
    return [NewRound()]


def deploy(phone, place):
    with phone.budget(2):
        phone.tap("Each tap places/All")
        phone.tap_place(WORLD, place)


def attack(phone, origin, target, units):
    with phone.budget(3):
        phone.tap_place(WORLD, origin, target)
        phone.tap(f"Send {units}")
    phone.sees(f"{origin} to {target}")


def lock(phone):
    with phone.budget(1):
        phone.tap("Lock")
    phone.sees("Your orders are locked")


@pytest.mark.long
def test_two_rounds_from_three_phones_within_the_tap_budgets(host, phone, console):
    with host.table() as table:
        game = start(table, "concurrent", 3)
        arrange(table, game, dealt)
        tick_all(table, game)
    host.start()
    anna, ben, cleo = (phone().join(name) for name in ("Anna", "Ben", "Cleo"))
    room = phone((1280, 720), reduced_motion="reduce").open(host.links["Screen"])
    gm = console().open(f"/game/{game}")

    deploy(anna, "China")
    anna.tap_place(WORLD, "China", "Brazil")
    anna.sees("Brazil is not adjacent to China")
    anna.tap("Back")
    attack(anna, "China", "Siberia", 19)
    with anna.budget(2):
        anna.tap("Surge on")
        anna.tap_place(WORLD, "Yakutsk")
    anna.page.reload()
    anna.settle()
    lock(anna)
    anna.tap("Unlock and change")
    anna.sees("Siberia to Yakutsk")
    lock(anna)
    deploy(ben, "Ukraine")
    attack(ben, "Ukraine", "Ural", 19)
    lock(ben)
    deploy(cleo, "Brazil")
    lock(cleo)
    gm.sees("Every sheet is in")
    assert not [device for device in (ben, cleo, room, gm) if "China to Siberia" in device.text()]

    with gm.budget(2):
        gm.tap("Reveal", "confirm")
    room.sees("Invasion of Siberia")
    with gm.budget(1):
        gm.tap("Fight it out")
    room.sees("Anna beats Ben")
    with gm.budget(1):
        gm.tap("Resolve all")
    anna.sees(re.compile(r"Yakutsk: \d+ units?\n(Put on|Move)"))
    ben.sees(re.compile(r"Ural: \d+ units?\n(Put on|Move)"))
    cleo.sees(re.compile(r"Ural: only Ben's \d+ units\nTake off 1 unit"))

    room.sees("Round 2")
    for player, home, target in ((anna, "China", "Ural"), (ben, "Ukraine", "Afghanistan")):
        deploy(player, home)
        attack(player, home, target, 19)
        lock(player)
    deploy(cleo, "Brazil")
    attack(cleo, "Brazil", "North Africa", 8)
    lock(cleo)
    with gm.budget(3):
        gm.tap("Reveal", "confirm", "Resolve all")
    for device in (anna, ben, cleo, room, gm):
        device.sees("Round 3")

    host.kill()
    with host.table() as table, table.sitting(game) as sitting:
        world = sitting.world
    assert [world.owner[place] for place in ("Siberia", "Yakutsk", "Afghanistan")] == ["red", "red", "blue"]
    assert len(world.hand("blue")) == 2


@pytest.mark.long
def test_c19_a_paper_slip_is_typed_on_the_console_and_trimmed_before_the_room(host, console, phone):
    with host.table() as table:
        game = start(table, "concurrent", 3, modes=["paper", "phone", "computer"])
        arrange(table, game, dealt)
    host.start()
    room, gm = phone().open(host.links["Screen"]), console().open(f"/game/{game}")
    gm.tap("hand red")
    gm.sees("once the others have locked")
    ben = phone().join("Ben")
    deploy(ben, "Ukraine")
    lock(ben)
    gm.sees("Keep the screen to yourself")
    gm.tap("uncover")
    gm.sees("Type")
    gm.tap("Type")
    gm.sees("just as it is written")
    gm.fill("Attacks", "chi sib 99")
    gm.tap("Check")
    gm.sees("China to Siberia is cut from 99")
    gm.tap("Lock")
    gm.sees("Every sheet is in")
    assert "China to Siberia" not in room.text()
    gm.tap("Reveal", "confirm")
    room.sees("Anna's slip: China to Siberia is cut from 99")


def test_a_table_battles_result_is_typed_in_and_shown_to_the_room(host, console, phone):
    def invaded(world):
        dealt(world)
        world.columns = [Column(owner="red", origin="China", target="Siberia", units=9)]
        world.turn = 1
        return [Fighting(), NewRound()]

    with host.table() as table:
        game = start(table, "concurrent", 3)
        arrange(table, game, invaded)
    host.start()
    room, gm = phone().open(host.links["Screen"]), console().open(f"/game/{game}")
    gm.tap("With miniatures, or without the dice", "/Type in the result")
    gm.tap("Winner/Anna from China", "Preview")
    assert "Anna takes Siberia" in gm.text() and "Anna takes Siberia" not in room.text()
    gm.tap("Apply")
    room.sees("Anna beats Ben and moves in with 9")
