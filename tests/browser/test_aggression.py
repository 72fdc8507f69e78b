"""Aggression on two phones, on one tablet, and against the computer."""

import pytest

from referee.games.aggression.settings import AggressionSettings
from tests.games.aggression.helpers import island
from tests.support.positions import start

BOARD = island(6)
# Anna holds the hub, Ben the three regions that it can take, and one of those threatens her outpost.
HUB = max(BOARD.at, key=lambda place: len(BOARD.neighbours[place]))
OUTPOST = min((place for place in BOARD.at if place != HUB), key=lambda place: len(BOARD.neighbours[place]))
THREAT = next(place for place in BOARD.neighbours[OUTPOST] if place in BOARD.neighbours[HUB])
BAIT = next(
    place for place in BOARD.neighbours[HUB] if place not in (THREAT, OUTPOST, *BOARD.neighbours[OUTPOST])
)


def place(device, region, troops):
    before = device.taps
    device.sees("Tap an empty region")
    device.tap_place(BOARD, region)
    if troops > 20:
        device.tap(f"Range/{(troops - 1) // 20 * 20 + 1}+")
    device.tap(f"Troops/{troops}")
    assert device.taps - before <= 3


def attack(device, region):
    device.sees("Tap a lit region")
    device.tap_place(BOARD, region)


def test_a_match_on_two_phones_with_hints_and_a_post_mortem(host, phone):
    with host.table() as table:
        start(table, "aggression", board=BOARD)
    host.start()
    anna, ben = phone().join("Anna"), phone().join("Ben")
    ben.tap("Go second")
    for device, region, troops in ((anna, HUB, 99), (ben, THREAT, 60), (anna, OUTPOST, 1), (ben, BAIT, 40)):
        place(device, region, troops)

    attack(anna, BAIT)
    attack(ben, OUTPOST)
    attack(anna, THREAT)
    ben.sees("Anna wins 1–0")
    ben.sees(f"Taking {THREAT} meant a win by 2")
    ben.tap("/Best line", "/Next")
    ben.sees(f"{HUB} takes {THREAT}")
    assert "3 of 3" in anna.text()

    for device in (anna, ben):
        device.tap("Ready for game 2")
    ben.sees("Tap an empty region")
    assert "Hint:" not in ben.text()
    ben.tap("More", "Hints", "Ask for hints")
    anna.sees("Ben asks for hints")
    anna.tap("Allow hints")
    ben.sees("Hint: the computer would place")
    place(ben, HUB, 100)
    place(anna, BAIT, 100)
    anna.sees("Anna wins the match")
    anna.tap("/Game 1")
    anna.sees(f"Taking {THREAT} meant a win by 2")


@pytest.mark.long
def test_a_game_against_the_computer_on_the_tablet_alone(host, console):
    with host.table() as table:
        settings = AggressionSettings(match=False)
        game = start(table, "aggression", modes=["computer", "tablet"], board=BOARD, settings=settings)
    host.start()
    gm = console().open(f"/game/{game}")
    gm.tap("Go first")
    place(gm, OUTPOST, 100)
    gm.sees("Anna places")
    gm.until(lambda: "post-mortem" in gm.text().lower() or attack_anything(gm), "the end of the game")
    gm.sees("Perfect play")


def attack_anything(gm):
    if "Tap a lit region" in gm.text():
        keys = gm.keys()
        gm.tap(next(key for key in keys if key.startswith(("Take all", "@"))))
