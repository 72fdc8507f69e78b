"""What a first evening needs comes first, and the rest is a tap away."""

import pytest

from referee.engine.world import GM
from referee.games.registry import GAMES, game_named
from referee.history.game_sheets import game_sheets
from tests.support.positions import start

PHONE = (390, 844)
GROUPS = ("Act for a player", "Change the game", "The story so far", "Print", "Settings")


@pytest.mark.parametrize("rules", GAMES)
def test_a_games_menu_is_short_and_all_the_rest_is_one_tap_further(at, reader, rules):
    gm = at(f"/new/{rules}", size=PHONE)
    gm.tap("Start the game", "To the table")
    before = set(gm.keys())
    gm.tap("More")
    first = [key for key in set(gm.keys()) - before if not key.startswith("taps ")]
    assert {"The lobby", "The rules", "Pack up"} <= set(first) and len(first) <= 15
    found = set()
    for group in (group for group in GROUPS if group in first):
        gm.tap(group)
        found |= set(gm.keys())
        gm.tap("The whole menu")
    reader.forget()
    game = reader.journal.games()[0].id
    errands = [errand.label for errand in reader.screen(game, GM).errands]
    assert {"History", "Add a note", "5 min", *errands, *game_sheets(reader, game)} <= found


@pytest.mark.parametrize("rules", [rules for rules in GAMES if not game_named(rules).scenarios])
def test_on_a_phone_the_presets_follow_the_players_and_the_filing_is_folded(at, rules):
    gm = at(f"/new/{rules}", size=PHONE)
    keys = gm.keys()
    after_players = keys[1 + max(n for n, key in enumerate(keys) if "player" in key.lower()[:14])]
    assert after_players == game_named(rules).preset().title
    assert "This game's name" not in gm.text()


def test_the_computer_does_not_take_the_name_of_whoever_sat_there_last_time(at, reader):
    start(reader, "ayla", 3)
    gm = at("/new/concurrent")
    gm.fill("Player 3", "Hal")
    gm.tap("Player 2 plays by: Phone", "Computer", "Player 3 plays by: Phone", "Computer", "Start the game")
    reader.forget()
    assert [p["name"] for p in reader.journal.games()[0].summary["players"]] == ["Anna", "Blue", "Hal"]


def test_on_a_phone_past_games_come_after_the_dice_tray_and_before_the_other_tools(at, reader):
    game = start(reader, "ayla")
    keys = at("/", size=PHONE).keys()
    assert keys.index("AYLA") < keys.index("Dice tray") < keys.index(f"open {game}") < keys.index("Boards")
