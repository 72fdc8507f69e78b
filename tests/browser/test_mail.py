"""Notes, a loan and a broken treaty, on phones and the console."""

import os

from tests.games.ayla.helpers import BOARD
from tests.games.ayla.test_deals import red_to_move

MARKUP = "<b>Attack</b> at dawn & tell nobody"


def shot(device, name):
    if os.environ.get("SHOTS"):
        device.shot(f"/tmp/shots/notes/{name}.png")


def open_notes(phone):
    phone.page.locator('[data-mail="open"]').click()
    phone.taps += 1
    phone.page.wait_for_selector("#mail h2")


def test_a_note_a_loan_and_a_broken_treaty(host, console, phone):
    with host.table() as table:
        game = red_to_move(table, deals=True)
    host.start()
    gm = console().open(f"/lobby/{game}")
    link = gm.scan()
    anna, ben = phone().join("Anna", link), phone(dark=True).join("Ben", link)
    gm.open(f"/game/{game}")

    with anna.budget(2):
        open_notes(anna)
        shot(anna, "1")
        anna.fill("Your note", MARKUP)
        anna.tap("send/blue")
    anna.sees("You to Ben")
    assert anna.page.get_by_label("Your note").input_value() == ""
    ben.page.get_by_role("button", name="Notes: 1 new").wait_for()
    assert "dawn" not in ben.page.content() + gm.text()
    shot(ben, "2")
    open_notes(ben)
    ben.sees(MARKUP)
    ben.tap("send/gm")
    ben.sees("Write the note first")
    shot(ben, "3")
    ben.fill("Your note", "Is she lying?")
    ben.tap("send/gm")
    gm.sees("Notes: 1 new")
    shot(gm, "g1")
    gm.tap("Notes: 1 new")
    gm.sees("Is she lying?")
    gm.fill("Your note", "Time will tell")
    gm.tap("send/blue")
    ben.sees("Time will tell")
    shot(gm, "g2")
    gm.tap("Close")

    anna.tap("Or/Offer a deal", "gives/+5", "gives/+5", "asks/place", "place/Ito")
    anna.fill("A few words", "A loan, with Ito as surety")
    shot(anna, "4")
    anna.tap("send")
    ben.sees("You get 10 gold, and you give Ito")
    shot(ben, "5")
    ben.tap("Accept")
    anna.sees("Agreed")
    gm.sees("Ben cedes Ito to Anna")
    assert "10 gold" not in gm.text()

    ben.tap("Or/Propose a treaty")
    ben.fill("Further terms", "Bay stays mine")
    shot(ben, "6")
    ben.tap("send")
    anna.tap("Accept")
    anna.sees("Treaties in force")
    shot(anna, "7")
    anna.tap("Close")
    anna.page.get_by_role("button", name="Notes", exact=True).wait_for()
    anna.tap_place(BOARD, "Ash", "Bay")
    anna.sees("To attack Ben breaks your treaty")
    shot(anna, "8")
    anna.page.locator("#actions .primary").click()
    shot(anna, "9")
    anna.tap("confirm")
    gm.sees("Anna breaks the treaty")
    shot(gm, "g3")

    host.restart()
    ben.open(ben.page.url)
    open_notes(ben)
    ben.sees(MARKUP)
    anna.page.goto(f"{anna.page.url}/gazette")
    anna.sees("Anna breaks the treaty, and attacks Ben")
    assert "dawn" not in anna.text() and "surety" not in anna.text()
    shot(anna, "10")
