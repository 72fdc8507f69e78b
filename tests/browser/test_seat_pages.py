"""Every game's pages are accessible, fit a small phone, work offline, and are safe with any name."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from referee.engine.world import GM
from referee.games.registry import GAMES
from referee.table import seats
from tests.support.boards import big_board
from tests.support.devices import SMALL, TABLET
from tests.support.games import start_short
from tests.support.positions import play_until, start

AWKWARD = ['<img src=x onerror="throw 1">', "Zoë Ωμέγα Жанна & </svg>"]


def in_play(table, rules):
    """A game some way in, and the link of a seat that has a form in hand."""
    game, entries = start_short(table, rules), 1 if rules == "terrain" else 14
    for seat, name in zip(("red", "blue"), AWKWARD, strict=True):
        seats.rename(table, game, seat, name)
    play_until(
        table,
        game,
        lambda s: (
            s.row.entries > entries and s.questions()[0].ask.seat != GM and not s.questions()[0].answered
        ),
    )
    seat = next(seat.seat for seat in table.screen(game, None).seats if seat.state == "waiting")
    return table.journal.game(game), f"/seat/{seats.claim(table, game, seat)}"


def serious(page):
    found = Axe().run(page).response["violations"]
    return [(v["id"], v["nodes"][0]["html"][:200]) for v in found if v["impact"] in ("serious", "critical")]


def test_every_page_passes_axe_asks_nothing_of_the_internet_and_shows_names_as_text(host, phone):
    with host.table() as table:
        games = [in_play(table, rules) for rules in GAMES]
    host.start()
    asked = []
    light, dark, room = phone(), phone(dark=True), phone(TABLET)
    for device in (light, dark, room):
        device.page.on("request", lambda request: asked.append(request.url))
    for row, seat in games:
        for device, path in ((light, seat), (dark, seat), (room, f"/screen/{row.screen_code}")):
            device.open(host.origin + path)
            assert serious(device.page) == [], (row.rules, path)
            assert all(name in device.page.locator("#seats").text_content() for name in AWKWARD)
            assert device.page.locator("img[src=x]").count() == 0
        assert "Your turn" in light.page.get_by_role("heading", level=1).inner_text()
    for sheet in ("The log", "More"):
        light.tap(sheet)
        light.page.locator("#sheet-body > *").first.wait_for()
        assert serious(light.page) == [], sheet
        light.tap("Close")
    for path in (f"/join/{games[0][0].join_code}", "/join/dead"):
        dark.page.goto(host.origin + path)
        assert serious(dark.page) == [], path
    assert all(url.startswith(host.origin) for url in asked)


@pytest.mark.long
def test_f19_the_submit_button_is_in_reach_on_a_small_phone_with_large_text_and_a_huge_board(host, phone):
    with host.table() as table:
        big = start(table, "concurrent", 8, board=big_board())
        play_until(table, big, lambda sitting: sitting.world.turn == 1)
        paths = [f"/seat/{seats.claim(table, big, 'red')}", *(in_play(table, rules)[1] for rules in GAMES)]
    host.start()
    small = phone(SMALL)
    for path in paths:
        small.open(host.origin + path)
        small.page.evaluate("document.documentElement.style.fontSize = '150%'")
        assert small.page.evaluate("document.documentElement.scrollWidth") <= SMALL[0]
        buttons = small.page.locator("main [data-key]:visible")
        assert buttons.count() or small.page.locator("summary").count()
        for button in [*small.page.locator("#actions button").all(), *buttons.all()[:3]]:
            button.click(trial=True)
            assert button.bounding_box()["height"] >= 48
    small.open(host.origin + paths[0])
    small.tap("Choose from a list")
    small.page.get_by_label("Find a place").fill("territory 1")
    assert 0 < small.page.locator("details [data-key^='@']:visible").count() < 32
