"""A secret is on the console only while its owner is looking, and only on the device that they asked."""

import re

import httpx
import pytest

from referee.games.ayla.rules.spending import Spend
from tests.kit.painting.helpers import Painter
from tests.support.hosting import Host
from tests.support.positions import arrange, play_to, play_until, start
from tests.support.wire import WireConsole, controls_in

OWN = "own screen"
COVERS = {"tablet": "For {}'s eyes only", "paper": "{}'s paper slip"}


@pytest.mark.parametrize("mode", ["tablet", "paper"])
def test_d02_whoever_locks_last_hands_the_tablet_back_like_the_rest(at, reader, mode):
    game = start(reader, "concurrent", modes=[mode, mode])
    play_until(reader, game, lambda sitting: sitting.world.owner)
    gm = at(f"/game/{game}")
    gm.tap("hand red")
    for name in ("Anna", "Ben"):
        gm.sees(COVERS[mode].format(name))
        gm.tap("uncover", "Spread")
        gm.sees(OWN)
        gm.tap("Lock")
        gm.until(lambda: OWN not in gm.text(), "the secret go")
    gm.sees("Orders: waiting")
    assert "Your cards" not in gm.text()


def test_d02_so_does_whoever_lays_the_last_hand_of_terrain(at, reader):
    game = start(reader, "terrain", modes=["tablet", "tablet"])
    play_until(reader, game, lambda sitting: sitting.questions()[0].ask.what == "hand")
    gm = at(f"/game/{game}")
    gm.tap("hand red")
    for name in ("Anna", "Ben"):
        gm.sees(COVERS["tablet"].format(name))
        gm.tap("uncover", "/Discard card 1", "Lock in")
        gm.until(lambda: OWN not in gm.text(), "the secret go")
    gm.sees("all nine are shown")


def test_the_next_seats_cover_follows_a_lock_and_shows_nothing_until_it_is_lifted(at, reader):
    game = start(reader, "ayla", 4, modes=["tablet", "paper", "phone", "tablet"])
    # Or his cover would name the troops in its public key to the counters.
    reader.club.put("taught", {"ayla dev": {}})
    gm = at(f"/game/{game}")
    gm.tap("hand red", "uncover", "Heavy cavalry/+")
    gm.received.clear()
    gm.tap("Lock in")
    gm.sees(COVERS["tablet"].format("Dev"))
    for secret in (OWN, "Points left", "Heavy cavalry"):
        assert secret not in gm.text()
        assert secret.encode() not in b"".join(gm.received)
    gm.tap("Not now")
    gm.sees("after the others")

    # Ben's slip is too soon, and Cleo has a phone.
    gm.tap("hand yellow", "uncover", "Lock in")
    gm.sees("after the others")
    assert gm.find("uncover") is None


def test_covers_run_on_into_a_new_step_when_the_table_has_nothing_to_hear(at, reader):
    game = start(reader, "ayla", modes=["paper", "paper"], table_dice=True)
    play_to(reader, game, Spend)
    gm = at(f"/game/{game}")
    gm.tap("hand blue", "uncover", "Lock in")
    gm.sees(COVERS["paper"].format("Anna"))
    gm.tap("uncover", "Lock in")
    gm.sees("Income: waiting")

    gm.tap("hand red")
    for name in ("Anna", "Ben"):
        gm.sees(COVERS["paper"].format(name))
        gm.tap("uncover")
        offered = gm.keys()
        gm.tap(next(key for key in offered if key.endswith(" gold")))
    gm.sees(COVERS["paper"].format("Anna"))
    gm.tap("uncover")
    gm.sees("Lock in")


def test_a_second_tap_does_not_lift_the_next_cover(tmp_path):
    # Once this file exists, the guard's pause never ends.
    stop = tmp_path / "stop"
    prelude = f"""import os, referee.console.guard as guard
guard.PAUSE, painted = 0, guard.Guard.painted
def painting(*paint):
    guard.PAUSE = 1e9 * os.path.exists({str(stop)!r})
    return painted(*paint)
guard.Guard.painted = painting"""
    host = Host(tmp_path, prelude=prelude)
    with host.table() as table:
        game = start(table, "ayla", modes=["tablet", "tablet"])
    host.start()
    try:
        gm = WireConsole.at(host, f"/game/{game}")
        gm.tap("hand red", "uncover")
        lock = next(one for one in controls_in(gm.find("Lock in")) if one.get("on_click"))
        stop.touch()
        gm.fire(lock, "click")
        # The second tap falls on whatever has come under the finger.
        gm.tap("uncover")
        assert COVERS["tablet"].format("Ben") in gm.text()
        assert OWN not in gm.text()
        gm.close()
    finally:
        host.kill()
    host.check_for_faults()


@pytest.mark.parametrize(("rules", "preset"), [("concurrent", "concurrent"), ("risk", "classic")])
def test_d03_a_hand_that_is_being_corrected_shows_only_where_it_was_opened(at, reader, rules, preset):
    game = start(reader, rules, preset=preset)
    play_until(reader, game, lambda sitting: sitting.world.turn)
    arrange(reader, game, lambda world: world.hands.update(red=["Madagascar"]))
    gm, other = at(f"/game/{game}"), at(f"/game/{game}")
    gm.tap("More", "Change the game", "Correct a hand of cards", "confirm", "red")
    gm.sees("Give a card")
    other.sees("which shows secrets")
    other.tap("More", "Change the game")
    assert b"Give a card" not in b"".join(other.received)
    gm.tap("Back to the game")
    gm.until(lambda: OWN not in gm.text(), "the public view")


def test_a_secret_that_is_being_painted_shows_only_on_the_console_that_opened_it(at, reader):
    game = Painter(reader, "ayla").tap("@Ayla", "add pikes").game
    gm, beside = at(f"/game/{game}"), at(f"/game/{game}")
    gm.tap("next red", "open gold", *"7319")
    gm.sees("7319")
    late = at(f"/game/{game}")
    for other in (beside, late):
        other.sees("A secret is being entered")
        assert b"\xa47319" not in b"".join(other.received)
    late.tap("hide")
    gm.until(lambda: "7319" not in gm.text(), "the secret go")
    late.tap("open gold")
    late.sees("7319")
    gm.sees("A secret is being entered")


def test_a_link_to_a_secret_printout_goes_on_showing_only_what_was_printed(at, reader, shared_host):
    game = start(reader, "campaign")
    gm = at(f"/game/{game}")

    def link():
        gm.tap("More", "Print")
        path = re.search(r"/print/\w+", repr(gm.find("Anna's report")))[0]
        gm.tap("Close")
        return shared_host.local + path

    gm.tap("The true map")
    first = link()
    printed = httpx.get(first, trust_env=False).text
    gm.tap("More", "Act for a player", "Go on without Anna")
    gm.tap("More", "Act for a player", "Go on without Ben", "March", "Send the reports")
    assert httpx.get(link(), trust_env=False).text != printed
    assert httpx.get(first, trust_env=False).text == printed


@pytest.mark.parametrize(("rules", "opening"), [("terrain", ["hand red"]), ("aggression", [])])
def test_a_seat_on_the_tablet_is_told_how_to_play_once(at, reader, rules, opening):
    reader.club.remove("taught", list(reader.club.all("taught")))
    for first_time in (True, False):
        game = start(reader, rules, modes=["tablet", "tablet"])
        play_until(reader, game, lambda sitting: "red" in [one.ask.seat for one in sitting.questions()])
        gm = at(f"/game/{game}")
        gm.tap(*opening)
        assert ("How to play, Anna" in gm.text()) is first_time
        if first_time:
            gm.tap(*(["uncover", "/Discard card 1", "Lock in"] if opening else ["Got it"]))
            assert "How to play, Anna" not in gm.text()
            assert ("How to play, Ben" in gm.text()) is bool(opening)
