"""The dice tray inside a game, on a console of a phone's size."""

import re

import pytest

from tests.support.devices import PHONE
from tests.support.positions import start


@pytest.mark.long
def test_the_gm_pastes_a_table_rolls_it_in_secret_and_asks_a_phone_to_roll(host, console, phone):
    with host.table() as table:
        game = start(table, "ayla")
    host.start()
    anna, gm = phone().join("Anna"), console(PHONE).open(f"/dice/table/new/for/{game}")
    gm.tap("Paste from a spreadsheet")
    gm.fill("Pasted cells", "d6\tAmbush\n1-4\tA zebra\n5-6\tTwo zebras")
    gm.tap("Read it", "Keep the table", "Back")
    gm.tap("/Tables", "Who rolls/In secret", "Roll")
    gm.sees(re.compile(r"The GM rolls in secret. Ambush, rolled \d: .* zebra"))

    gm.tap("/Dice", "Who rolls/In secret", "Who rolls/Anna", "Die/d6", "Die/d6", "Roll")
    anna.sees("The GM asks for a roll: 2d6.")
    anna.tap("I rolled real dice", "/Each die", "Face/3", "Face/5", "Enter")
    for device in (anna, gm):
        device.sees("Anna rolls. 2d6 comes to 8.")
    anna.tap("Back to the game")
    anna.sees("Raise troops")
    assert "zebra" not in anna.page.content()
