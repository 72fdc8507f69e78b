"""Three turns of an open campaign, with two phones and the umpire's console."""

from tests.games.campaign.helpers import BOARD, AtTable, force


def test_a_hidden_march_a_sighting_an_intercepted_letter_and_a_battle_across_a_restart(host, console, phone):
    with host.table() as table:
        game = AtTable(table, Foot=force("red Ash", 12), Host=force("blue Hay", 30)).game
    host.start()
    gm, anna, ben = console().open(f"/game/{game}"), phone().join("Anna"), phone().join("Ben")

    def turn(number):
        for device in (anna, ben):
            device.sees(f"Turn {number} · Orders")

    anna.tap("Words for the umpire")
    anna.fill("Anything else", "No fires at night.")
    anna.tap_place(BOARD, "Ash", "Cot")
    anna.tap("Lock orders")
    with ben.budget(3):
        ben.tap_place(BOARD, "Hay", "Ash")
        ben.sees("From Hay to Fen this turn, Dun in turn 2")
        ben.tap("Lock orders")
    gm.sees("Waiting for the GM")
    assert "Foot" not in gm.text()
    gm.tap("The true map")
    gm.sees("No fires at night.")
    gm.tap("March", "Send the reports")
    turn(2)
    anna.sees("Foot marches from Ash to Bay and then Cot")
    assert "Host" not in anna.page.content() and "25+" not in anna.page.content()

    gm.tap("Read the letters", "New letters/Wait for me")
    anna.tap("Write a letter", "To/Ben")
    anna.fill("Your letter", "A truce?\n<b>Answer soon.</b>")
    anna.tap("Send", "Lock orders")
    ben.tap("Lock orders")
    gm.sees("<b>Answer soon.</b>")
    gm.sees("Held back")
    gm.tap("Back to the game", "One impulse", "March on", "Send the reports")
    turn(3)
    anna.sees("Dun: Ben, strength 25 or more")
    assert "25+" in anna.page.locator("#position").text_content() and "truce" not in ben.page.content()

    for device in (anna, ben):
        device.tap("Lock orders")
    gm.tap("March", "/Fight it on the table")
    anna.sees("Tap the card to discard")
    anna.tap("/Discard card 2", "Lock in")
    ben.tap("/Discard card 4", "Lock in")
    ben.tap("/Column C", "Lock in")
    host.restart()
    anna.tap("/Row Z", "Lock in")
    gm.open(f"/game/{game}").tap("The true map", "Winner/Host (Ben)", "0/50%", "Preview", "Apply")
    ben.fill("Its name", "Cot Common")
    ben.tap("Name the field")
    gm.tap("Read the letters", "2/Let it go on", "Back to the game", "Send the reports")
    turn(4)
    anna.sees("Foot (Anna) loses 6 and falls back to Bay")
    ben.sees("A truce?\n<b>Answer soon.</b>")
