"""A whole terrain selection, from the QR code to the field's name."""

from referee.games.terrain.club.pool import CardPool
from tests.support.positions import start


def spent(device, *keys):
    before = device.taps
    device.tap(*keys)
    return device.taps - before


def test_two_phones_scan_select_survive_a_restart_and_name_the_field(host, console, phone):
    with host.table() as table:
        game = start(table, "terrain", preset="campaign")
    host.start()
    gm = console().open(f"/lobby/{game}")
    link = gm.scan()
    anna, ben = phone().join("Anna", link), phone().join("Ben", link)
    gm.tap("To the table", "/Anna invades")

    anna.sees("Tap the card to discard")
    assert (
        spent(anna, "/Discard card 2", "AX/To CZ", "BY/To AX", "AX/Turn", "BY/Turn", "CZ/Turn", "Lock in")
        <= 8
    )
    anna.sees("Your hand is locked in")
    assert "Discard" not in gm.text()
    ben.tap("/Discard card 4", "Lock in")

    anna.sees("Pick a column")
    assert spent(anna, "/Column C", "Lock in") == 2
    gm.sees("The nine cards")
    host.restart()
    ben.sees("Pick a row")
    anna.sees("You have locked in column C")
    assert "column C" not in ben.text() + gm.text()
    assert spent(ben, "/Row Z", "Lock in") == 2

    gm.sees("They meet on CZ, a card from Anna")
    for device in (anna, ben, gm):
        device.sees("Ben has the north edge and Anna the south")
    gm.tap("/Ben won")
    ben.fill("Its name", "Ben's <Ridge>")
    ben.tap("Name the field")
    anna.sees("Ben names the field “Ben's <Ridge>”")
    gm.sees("Ben wins")
    host.kill()
    with host.table() as table:
        pool = CardPool(table.club)
        assert [entry.name for entry in pool.gazetteer()] == ["Ben's <Ridge>"]
        assert pool.census().free == 23
