"""The console as Flutter paints it. What needs no pixels is in tests/console."""

import pytest

from referee.boards.shipped import shipped_board
from referee.engine.world import GM
from tests.support.devices import PHONE, TABLET
from tests.support.positions import play_until, start

NAMELESS = """() => [...document.querySelectorAll("[role=button], [role=switch], [role=checkbox], input")]
    .filter(one => !(one.ariaLabel || one.textContent.trim() || one.parentNode.ariaLabel))
    .map(one => one.outerHTML)"""


def test_f14_a_new_gm_starts_a_game_offline_and_the_code_on_screen_seats_a_phone(host, console, phone):
    host.start()
    gm, asked = console(PHONE), []
    gm.page.on("requestfinished", lambda request: asked.append(request.url))
    gm.open()
    assert gm.page.evaluate(NAMELESS) == []
    gm.tap("Aggression")
    gm.fill("Player 1", "Zoë Жанна")
    assert gm.page.evaluate(NAMELESS) == []
    taps = gm.taps
    # No sheet hands the cursor back to a field, which would raise a keyboard.
    for keys in (["Player 2 plays by: Phone", "Tablet"], ["Player 2 plays by: Tablet", "Phone"]):
        gm.tap(*keys)
        gm.page.wait_for_timeout(300)
        assert gm.page.evaluate("document.activeElement.tagName") != "INPUT"
    gm.taps = taps
    gm.tap("Start the game")
    assert gm.taps <= 4
    link = gm.scan()
    assert link.startswith(f"{host.origin}/join/")
    phone().join("Zoë Жанна", link)
    gm.sees("Online")
    assert gm.page.evaluate(NAMELESS) == []
    assert host.key not in gm.page.url
    assert all(url.startswith((host.origin, "blob:", "data:")) for url in asked)


@pytest.mark.parametrize("size", [PHONE, TABLET])
@pytest.mark.long
def test_the_lobby_helps_when_no_phone_arrives_and_draws_a_code_for_the_wifi(host, console, size):
    with host.table() as table:
        game = start(table, "aggression")
    host.start()
    gm = console(size).open(f"/lobby/{game}")

    def shows(code):
        def in_sight():
            gm.page.mouse.wheel(0, 120)
            return code in gm.codes()

        gm.until(in_sight, code)

    gm.tap("No phone arrives?")
    gm.sees("Use a hotspot instead")
    gm.tap("A code for joining the Wi-Fi")
    gm.fill("Network name", "Café; hall")
    shows(r"WIFI:T:nopass;S:Café\; hall;;")
    gm.fill("Password", r'a:b,"c\d')
    shows(r"WIFI:T:WPA;S:Café\; hall;P:a\:b\,\"c\\d;;")


@pytest.mark.long
def test_resuming_correcting_and_undoing_keep_to_their_tap_budgets(host, console):
    with host.table() as reader:
        game = start(reader, "concurrent", 3)
        play_until(reader, game, lambda sitting: sitting.world.turn == 1)

        def units():
            reader.forget(game)
            with reader.sitting(game) as sitting:
                return sitting.world.units["Ural"]

        before = units()
        host.start()
        gm = console().open()
        gm.tap("Resume")
        gm.sees("Round 1")
        gm.tap("Correct")
        gm.tap_place(shipped_board("world"), "Ural")
        reader.forget(game)
        gm.tap(next(b.key for b in reader.screen(game, GM).in_hand.form.buttons() if b.label in ("+", "+1")))
        assert (gm.taps, units()) == (1 + 3, before + 1)
        assert gm.page.evaluate(NAMELESS) == []
        gm.tap("Undo")
        assert (gm.taps, units()) == (1 + 3 + 1, before)
