"""Notes, a loan and a broken treaty, on phones and the console."""

import pytest

from tests.games.ayla.helpers import BOARD
from tests.games.ayla.test_deals import red_to_move
from tests.support.devices import SMALL

MARKUP = "<b>Attack</b> at dawn & tell nobody"


def open_notes(phone):
    phone.page.locator('[data-mail="open"]').click()
    phone.taps += 1
    phone.page.wait_for_selector("#mail h2")


@pytest.mark.long
def test_a_note_a_loan_and_a_broken_treaty(host, console, phone):
    with host.table() as table:
        game = red_to_move(table, deals=True)
        code = table.row(game).join_code
    host.start()
    gm, link = console().open(f"/game/{game}"), f"{host.origin}/join/{code}"
    anna, ben = phone().join("Anna", link), phone(SMALL).join("Ben", link)

    with anna.budget(2):
        open_notes(anna)
        anna.fill("Your note", MARKUP)
        anna.tap("send/blue")
    anna.sees("You to Ben")
    assert anna.page.get_by_label("Your note").input_value() == ""
    ben.page.get_by_role("button", name="Notes: 1 new").wait_for()
    assert "dawn" not in ben.page.content() + gm.text()
    open_notes(ben)
    ben.sees(MARKUP)
    ben.tap("send/gm")
    ben.sees("Write the note first")
    ben.fill("Your note", "Is she lying?")
    ben.tap("send/gm")
    gm.sees("Notes: 1 new")
    gm.tap("Notes: 1 new")
    gm.sees("Is she lying?")
    gm.fill("Your note", "Time will tell")
    gm.tap("send/blue")
    ben.sees("Time will tell")
    gm.tap("Close")

    anna.tap("Or/Offer a deal", "gives/+5", "gives/+5", "asks/place", "place/Ito")
    anna.fill("A few words", "A loan, with Ito as surety")
    anna.tap("send")
    ben.sees("You get 10 gold, and you give Ito")
    ben.tap("Accept")
    anna.sees("Agreed")
    gm.sees("Ben cedes Ito to Anna")
    assert "10 gold" not in gm.text()

    ben.tap("Or/Propose a treaty")
    ben.fill("Further terms", "Bay stays mine")
    ben.tap("send")
    anna.tap("Accept")
    anna.sees("Treaties in force")
    anna.tap("Close")
    anna.page.get_by_role("button", name="Notes", exact=True).wait_for()
    anna.tap_place(BOARD, "Ash", "Bay")
    anna.sees("To attack Ben breaks your treaty")
    anna.page.locator("#actions .primary").click()
    anna.tap("confirm")
    gm.sees("Anna breaks the treaty")

    ben.tap("publish/2", "confirm")
    gm.sees("Ben publishes a note to the GM: “Is she lying?”")
    anna.page.goto(f"{anna.page.url}/gazette")
    anna.sees("Anna breaks the treaty, and attacks Ben")
    assert "dawn" not in anna.text() and "surety" not in anna.text()
