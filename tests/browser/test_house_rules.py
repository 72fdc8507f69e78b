"""House rules, from their making to another club's host."""

import re

import pytest

from referee.games.ayla.rules.event_table import OMENS
from tests.browser.test_ayla import BOARD, card
from tests.browser.test_mail import open_notes
from tests.support.hosting import Host
from tests.support.positions import start


@pytest.fixture
def other_host(tmp_path):
    made = Host(tmp_path / "other", forked=True)
    yield made
    made.kill()
    made.check_for_faults()


def make_and_bench(gm):
    gm.open("/rules").tap("New house rules", "AYLA")
    gm.fill("Name of these rules", "Elephants")
    gm.tap(
        "All settings",
        "Players may deal in gold and provinces",
        "The club's own troops",
        "Add a kind of stand",
    )
    gm.fill(re.compile("^Name(?! of)"), "elephants")
    gm.fill("Price", "45")
    gm.tap("A hit makes it: Heavy infantry", "Done", "The club's own troops (1)", "Event table", OMENS.name)
    gm.tap("Keep them")
    gm.sees("Plain, with 3 changes")

    gm.tap("Bench Elephants", "Run")
    gm.sees("AYLA · Elephants")
    gm.sees(re.compile(r"[1-9]\d* of 1,000 games"))
    gm.tap("Stop")
    gm.sees("Stopped early")
    gm.tap("Play with these", "Table dice", "Start the game")


def play_a_turn(gm, anna, ben):
    anna.sees("The house rules are “Elephants”")
    gm.tap(card("Ayla"), card("Ito"))
    anna.sees("Raise troops in Ayla")
    anna.tap_place(BOARD, "Ashkar")
    anna.tap("Elephants/+", "Lock in")
    ben.tap("Heavy infantry/All", "Lock in")
    gm.tap("Total/10")
    gm.sees("+15 gold to every income")
    anna.tap("Anna/90 gold")
    ben.tap("Ben/50 gold")

    open_notes(anna)
    anna.fill("Your note", "My elephants are only for show")
    anna.tap("send/blue")
    open_notes(ben)
    ben.sees("only for show")
    anna.tap("Or/Offer a deal", "gives/+20")
    anna.fill("A few words", "A loan until the harvest")
    anna.tap("send")
    ben.sees("You get 20 gold")
    ben.tap("Accept", "Or/Propose a treaty", "send")
    anna.tap("Accept")
    anna.sees("Treaties in force")
    for player in (anna, ben):
        player.tap("Close", "Lock in")

    gm.tap("Unrest/Stays at 1")
    anna.sees("Tap a force")
    anna.tap_place(BOARD, "Ashkar", "Ito")
    anna.sees("To attack Ben breaks your treaty")
    anna.tap("Hung", "confirm")
    gm.sees("Anna breaks the treaty")
    anna.tap("End moves")
    ben.tap("End moves")
    anna.sees("Turn 2")
    anna.page.goto(f"{anna.page.url}/gazette")
    anna.sees("Anna breaks the treaty")
    assert "only for show" not in anna.text()


def test_house_rules_are_made_benched_played_and_loaded_on_another_host(
    host, other_host, console, phone, tmp_path
):
    with host.table() as table:
        # A new game offers the last one's players.
        start(table, "aggression")
    host.start()
    gm = console()
    make_and_bench(gm)
    link = gm.scan()
    anna, ben = phone().join("Anna", link), phone().join("Ben", link)
    with host.table() as table:
        game = table.games()[0].id
    play_a_turn(gm.open(f"/game/{game}"), anna, ben)

    gm.open("/rules").tap("More for Elephants")
    gm.download("Save as a file").save_as(file := tmp_path / "ours.json")
    gm.host = other_host.start()
    gm.open("/rules").upload("Open a rules file", file)
    gm.tap("Play Elephants")
    gm.tap("Start the game")
    gm.sees("Scan to join")

    with host.table() as ours, other_host.table() as theirs:
        here, there = ours.position(game).world, theirs.position(theirs.games()[0].id).world
    assert (there.house_rules, there.settings) == ("Elephants", here.settings)
    assert here.settings.event_table == OMENS
    assert here.hung["Ashkar|Ito"].stands == ["elephants"]
    # Each has what the muster left, an income and the caravans' 15. Then came the loan.
    assert [realm.gold for realm in here.realms.values()] == [55 + 90 + 15 - 20, 25 + 50 + 15 + 20]
