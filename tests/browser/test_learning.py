"""A newcomer alone with a phone: the card, the advice, the rules, the play sheet, and the next game."""

import re

from playwright.sync_api import expect

from referee.games.ayla.rules.own_troops import MOST_OWN_KINDS, OwnTroop
from referee.games.ayla.settings import AylaSettings
from referee.games.registry import GAMES
from referee.history.game_sheets import game_sheets
from referee.table import seats
from tests.browser.test_seat_pages import serious
from tests.support.positions import start


def test_a_newcomer_is_taught_once_and_plays_on_alone(host, phone):
    troops = [
        OwnTroop(
            name=f"{letter} guard elephants", short=f"E{letter}", price=40, dice=4, becomes="medium infantry"
        )
        for letter in "abcdefghijklmnop"[:MOST_OWN_KINDS]
    ]
    with host.table() as table:
        games = [start(table, rules) for rules in GAMES]
        games.append(start(table, "ayla", settings=AylaSettings(own_troops=troops)))
        sheets = [game_sheets(table, game)["A play sheet"]() for game in games]
        link = f"/seat/{seats.claim(table, start(table, 'concurrent', 2, ['phone', 'computer']), 'red')}"
    host.start()
    anna = phone(newcomer=True).open(host.origin + link)
    card, advice = anna.page.locator("#primer"), anna.page.locator(".advice")
    expect(card).to_contain_text("26 countries")
    expect(advice).to_be_visible()
    assert serious(anna.page) == []

    # The card blocks nothing, and makes way once a step has been taken.
    anna.page.locator("#actions .primary").click()
    expect(advice).to_contain_text("big armies")
    expect(card).to_be_hidden()
    anna.tap("More", "How to play")
    expect(anna.page.locator("#sheet")).to_contain_text("26 countries")
    assert serious(anna.page) == []
    anna.tap("A summary, and every rule")
    anna.fill("Find a rule", "LAPSES surge")
    expect(anna.page.locator(".rule:visible").first).to_contain_text("Rule C15")
    anna.fill("Find a rule", "zeppelin")
    anna.sees("Nothing in the rules")
    anna.tap("Close", "More", "End the game now", "End the game", "Play again")
    anna.page.wait_for_url(lambda url: link not in url)
    anna.settle()
    anna.sees("Deal the countries")
    expect(card).to_be_hidden()
    expect(advice).to_be_hidden()

    anna.tap("More", "How to play", "Show the tips again")
    expect(advice).to_be_visible()
    anna.tap("Got it")
    anna.open(anna.page.url)
    expect(card).to_be_hidden()
    expect(advice).to_be_visible()

    for sheet in sheets:
        anna.page.set_content(sheet)
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type\s*/Page\b", anna.page.pdf(format=paper))) == 1, anna.page.title()
    assert serious(anna.page) == []
