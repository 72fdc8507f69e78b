"""What a phone shows when its player has two battles waiting."""

from referee.engine.world import GM
from tests.support.positions import arrange, start
from tests.table.test_battles_apart import tap, two_invasions


def in_view(device, words):
    box = device.page.locator("[data-in-hand]").get_by_text(words, exact=True).first.bounding_box()
    return 0 <= box["y"] < device.page.viewport_size["height"] - box["height"]


def test_g05_each_hand_opens_with_its_battles_name_in_view(host, phone):
    with host.table() as table:
        game = start(table, "concurrent", 3)
        arrange(table, game, two_invasions)
        tap(table, game, GM, "/Fight it on the table", "/Fight it on the table")
    host.start()
    anna = phone().join("Anna")
    assert in_view(anna, "Invasion of Brazil")
    anna.tap("/Discard card 4", "Lock in")
    anna.sees("Tap the card to discard")
    anna.until(lambda: in_view(anna, "Invasion of China"), "the second battle's name")
