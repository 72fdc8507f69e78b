"""“Since you last looked”, on a phone and on the console."""

import pytest

from referee.engine.events import Captured
from referee.engine.world import GM
from referee.table import seats
from tests.browser.test_seat_pages import serious
from tests.support.devices import PHONE, SMALL
from tests.support.positions import play_until, start

BOXES = "all => all.map(one => Math.round(one.getBoundingClientRect().y))"


def ben_takes(table, game, count):
    """Anna's capital, and then others of her provinces. Gives the capital's name."""
    with table.sitting(game) as sitting:
        move, world = table.begin(sitting), sitting.world
        held = sorted(world.held("red"), key=lambda place: not world.is_capital_of("red", place))
        for place in held[:count]:
            move.world.provinces[place].owner = "blue"
            taken = Captured(place=place, winner="blue", loser="red", capital=place == held[0])
            move.say("Ben takes it.", event=taken)
        table.commit(sitting, move, "blue", "errand", "", {})
        return world.called(held[0])


def in_view(device, selector):
    box = device.page.locator(selector).first.bounding_box()
    return box["y"] >= 0 and box["y"] + box["height"] <= device.page.viewport_size["height"]


@pytest.mark.parametrize("size", [PHONE, SMALL])
def test_a07_a_fallen_capital_heads_the_phone_until_dismissed_and_moves_no_button(host, phone, size):
    with host.table() as table:
        game = start(table, "ayla", 3)
        seats.rename(table, game, "blue", "<b>Ben</b>")
        play_until(table, game, lambda sitting: sitting.world.turn == 1)
        capital, link = ben_takes(table, game, 2), f"/seat/{seats.claim(table, game, 'red')}"
    host.start()
    anna = phone(size).open(host.origin + link)
    assert f"You lost your capital, {capital}, to <b>Ben</b>." in anna.page.inner_text(".news .item")
    assert in_view(anna, ".news .item") and in_view(anna, "[data-in-hand] .prompt")
    assert "1 more" in anna.page.inner_text(".news").lower() and serious(anna.page) == []
    before = anna.page.eval_on_selector_all(".side button", BOXES)
    map_before = anna.page.locator("#map").bounding_box()

    anna.page.click(".news [data-open]")
    anna.sees("you keep your rank")
    anna.until(lambda: anna.page.locator("#sheet-body .item").count() == 2, "the whole list")
    anna.tap("Close")
    other = phone(size).open(host.origin + link)
    tick = other.page.get_by_role("button", name="Dismiss the news").bounding_box()

    for gap in (100, 1000):
        other.page.mouse.click(tick["x"] + 24, tick["y"] + 24)
        other.page.evaluate(f"gap = {gap}")
        other.settle()
    anna.until(lambda: not anna.page.locator(".news").count(), "the news gone from her first phone")
    assert before and anna.page.eval_on_selector_all(".side button", BOXES) == before
    assert anna.page.locator("#map").bounding_box() == map_before
    assert not other.page.locator("dialog[open], .place").count()


def test_a07_news_leaves_both_sides_of_a_real_dice_form_in_view(host, phone):
    with host.table() as table:
        game = start(table, "ayla", 3, table_dice=True)

        def annas_melee(sitting):
            ask = sitting.questions()[0].ask
            return (ask.seat, ask.what) == ("red", "hit dice")

        play_until(table, game, annas_melee)
        ben_takes(table, game, 1)
        link = f"/seat/{seats.claim(table, game, 'red')}"
    host.start()
    anna = phone().open(host.origin + link)
    assert in_view(anna, ".news .item b") and "You lost your capital" in anna.page.inner_text(".news")
    news, form, foot = (anna.page.locator(s).bounding_box() for s in (".news", "[data-in-hand]", ".foot"))
    assert news["y"] + news["height"] <= form["y"]
    keys = anna.page.eval_on_selector_all("[data-in-hand] [role=group] button:visible", BOXES)
    assert keys and max(keys) + 48 <= foot["y"]


@pytest.mark.long
def test_the_console_tells_the_whole_tables_news_and_keeps_its_mark(host, console):
    with host.table() as table:
        game = start(table, "ayla", 3)
        play_until(table, game, lambda sitting: sitting.world.turn == 1)
        capital = ben_takes(table, game, 2)
    host.start()
    gm = console(PHONE).open(f"/game/{game}")
    gm.sees(f"Ben took Anna's capital, {capital}.")
    map_before = gm.find("map").bounding_box()
    gm.tap("News")
    gm.sees("from Anna.")
    assert "Until you retake it" not in gm.text()
    gm.tap("Got it")
    gm.until(lambda: not gm.find("News").count(), "the news gone")
    assert gm.find("map").bounding_box() == map_before
    with host.table() as table:
        assert table.screen(game, GM).news is None and table.screen(game, "red").news
