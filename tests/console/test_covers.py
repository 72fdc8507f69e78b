"""A secret is on the console only while its owner is looking, and only on the device that they asked."""

import pytest

from tests.support.positions import arrange, play_until, start

OWN = "own screen"


@pytest.mark.parametrize("mode", ["tablet", "paper"])
def test_d02_whoever_locks_last_hands_the_tablet_back_like_the_rest(at, reader, mode):
    game = start(reader, "concurrent", modes=[mode, mode])
    play_until(reader, game, lambda sitting: sitting.world.owner)
    gm = at(f"/game/{game}")
    for seat in ("red", "blue"):
        gm.tap(f"hand {seat}", "uncover", "Spread")
        gm.sees(OWN)
        gm.tap("Lock")
        gm.until(lambda: OWN not in gm.text(), "the public view")
    gm.sees("Orders: waiting")
    assert "Your cards" not in gm.text()


def test_d02_so_does_whoever_lays_the_last_hand_of_terrain(at, reader):
    game = start(reader, "terrain", modes=["tablet", "tablet"])
    play_until(reader, game, lambda sitting: sitting.questions()[0].ask.what == "hand")
    gm = at(f"/game/{game}")
    for seat in ("red", "blue"):
        gm.tap(f"hand {seat}", "uncover", "/Discard card 1", "Lock in")
        gm.until(lambda: OWN not in gm.text(), "the public view")
    gm.sees("all nine are shown")


@pytest.mark.parametrize(("rules", "preset"), [("concurrent", "concurrent"), ("risk", "classic")])
def test_d03_a_hand_that_is_being_corrected_shows_only_where_it_was_opened(at, reader, rules, preset):
    game = start(reader, rules, preset=preset)
    play_until(reader, game, lambda sitting: sitting.world.turn)
    arrange(reader, game, lambda world: world.hands.update(red=["Madagascar"]))
    gm, other = at(f"/game/{game}"), at(f"/game/{game}")
    gm.tap("More", "Correct a hand of cards", "confirm", "red")
    gm.sees("Give a card")
    other.sees("which shows secrets")
    other.tap("More")
    assert b"Give a card" not in b"".join(other.received)
    gm.tap("Back to the game")
    gm.until(lambda: OWN not in gm.text(), "the public view")
