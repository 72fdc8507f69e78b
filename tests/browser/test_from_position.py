"""Typing in a game that is already on the table, against the real server."""

import pytest

from referee.boards.shipped import shipped_board
from tests.support.devices import PHONE
from tests.support.positions import start

AYLA, WORLD = shipped_board("ayla"), shipped_board("world")


@pytest.mark.long
def test_a_campaign_is_painted_through_a_restart_and_played_on_from_turn_7(host, console, phone):
    host.start()
    gm = console().open()
    gm.tap("AYLA")
    gm.fill("Player 1", "Anna")
    gm.tap("More options", "Start from a position", "Start the game")
    anna = phone().join("Anna", gm.scan())
    anna.sees("The GM is copying the position")
    gm.tap("To the table")

    with gm.budget(1 + 3):
        gm.tap_place(AYLA, "Ayla")
        gm.tap("add heavy cavalry", "add heavy cavalry", "add pikes")
    gm.sees("2 heavy cavalry and 1 pike")
    gm.tap("Brushes", "for blue", "brush 1 medium infantry")
    with gm.budget(3):
        gm.tap_place(AYLA, "Ito", "Ito", "Kyre")
    gm.sees("3 medium infantry")

    host.restart()
    with host.table() as table:
        (game,) = [row.id for row in table.journal.games()]
    gm.open(f"/game/{game}")
    gm.tap("Take back")
    gm.sees("Blue: 1 province")
    gm.tap("next red", "open gold", "1", "3", "5", "next blue", "next game")
    gm.tap("7", "open phase", "phase Movement", "Start play")
    anna.sees("Turn 7 · Anna moves")
    anna.sees("135 gold")
    gm.sees("taken up from the table")
    assert "135" not in gm.text()

    gm.tap("Undo")
    gm.sees("Where has play got to?")
    anna.sees("The GM is copying the position")


def test_on_a_phone_the_map_stays_still_and_the_pad_is_in_view(host, console):
    with host.table() as table:
        game = start(table, "risk", 4, from_position=True)
    host.start()
    gm = console(PHONE).open(f"/game/{game}")
    for place, keys in {"Brazil": ["1", "2"], "China": ["add cannon 10 0 ready", "add hq"]}.items():
        gm.tap_place(WORLD, place)
        gm.sees(f"What is in {place}?")
        foot = gm.find("Take back").bounding_box()["y"]
        for key in keys:
            box = gm.find(key).bounding_box()
            assert box["y"] + box["height"] <= foot
            gm.tap(key)
    gm.sees("1 cannon and 1 HQ")

    gm.tap("Choose from a list", "@Alaska")
    gm.until(lambda: gm.find("7").count() and gm.find("7").bounding_box()["y"] > 350, "the pad again")
    gm.tap("7")
    gm.sees("7 infantry")
