"""Real dice on a small screen: everything that a melee round needs is in view."""

import pytest

from tests.games.ayla.helpers import attacked
from tests.support.battles import Battle
from tests.support.devices import PHONE, SMALL
from tests.support.positions import arrange, start

_IN_VIEW = """one => { const box = one.getBoundingClientRect();
    const top = document.elementFromPoint(box.x + box.width / 2, box.bottom - 6);
    return box.height >= 44 && box.top >= 0 && (one.contains(top) || top === one.parentNode) }"""


@pytest.mark.parametrize("surface", ["phone", "console"])
def test_g03_the_largest_melee_is_one_tap_a_side_with_no_scrolling(surface, host, phone, console):
    with host.table() as table:
        game = start(table, "ayla", table_dice=True)
        arrange(table, game, attacked("5 HC", "5 P"))
    host.start()
    device = phone().join("Anna") if surface == "phone" else console(PHONE).open(f"/game/{game}")

    def in_view(key):
        button = device.find(key) if surface == "console" else device.page.locator(f'[data-key="{key}"]')
        return button.count() and button.evaluate(_IN_VIEW)

    for done in (1, 2):
        device.sees("Anna: hits on 1–3")
        device.sees("Ben: hits on 1–4")
        for key in ("Anna: hits/0", "Anna: hits/15", "Ben: hits/0", "Ben: hits/20"):
            device.until(lambda key=key: in_view(key), f"{key} in view")
        with device.budget(2):
            device.tap("Anna: hits/0", "Ben: hits/0")
        device.sees(f"Round {done} leaves Anna with 5 HC")


def test_f19_a_roll_in_risk_is_one_tap_with_no_scrolling_on_the_smallest_phone(host, phone):
    with host.table() as table:
        Battle(table, "attack")
    host.start()
    anna = phone(SMALL).join("Anna")
    buttons = anna.page.locator('[data-key^="Roll, and tap"], .actions button').all()
    assert len(buttons) == 6 and all(button.evaluate(_IN_VIEW) for button in buttons)
    anna.tap("Ben loses 2")
    anna.sees("Ben loses 2. Press on?")
