"""House rules on the console, over Flet's protocol against the real server."""

import time

import pytest

from referee.club import house_rules
from referee.club.house_rules_file import read_house_rules
from referee.games.registry import game_named
from tests.console.test_new_game import started, type_setting
from tests.support.hosting import PATIENCE
from tests.support.positions import play_until, start


@pytest.fixture(autouse=True)
def empty_library(reader):
    reader.club.remove(house_rules.KIND, list(house_rules.library(reader.club)))


def kept(reader):
    return {rules.name: rules.settings for rules in house_rules.library(reader.club).values()}


def keep_cheap_roads(reader):
    data = b'{"game": "ayla", "name": "Cheap roads", "settings": {"road_price": 20}}'
    house_rules.keep(reader.club, game_named("ayla"), read_house_rules(data))


def test_changes_are_named_in_a_new_game_and_the_next_one_starts_with_them(at, reader):
    gm = at("/new/ayla")
    assert not gm.find("Keep as house rules")
    gm.tap("Short", "All settings", "Prices", "Movement")
    type_setting(gm, "A road costs", "20")
    gm.tap("Stands in a province: +", "Keep as house rules", "Keep them")
    gm.sees("can't be empty")
    gm.fill("Name of these rules", "Roomy")
    gm.tap("Keep them")
    assert kept(reader) == {"Roomy": {"road_price": 20, "stacking": 6}}
    row, world = started(at("/new/ayla"), reader)
    assert (row.preset, world.house_rules, world.settings.stacking) == ("short", "Roomy", 6)

    gm = at("/new/ayla")
    gm.tap("Plain")
    _, world = started(gm, reader)
    assert (world.house_rules, world.settings) == ("", game_named("ayla").preset().settings)


def test_a_setting_is_found_by_its_words_wherever_it_is_folded(at, reader):
    gm = at("/new/ayla")
    gm.tap("All settings")
    for sought, shown in [
        ("PRICES", "The club's own troops"),
        ("turn limit", "“Turn limit” is above."),
        ("dragons", "No setting has those words."),
        ("pikes price", "Prices: pikes"),
    ]:
        gm.fill("Find a setting", sought)
        gm.sees(shown)
    type_setting(gm, "Prices: pikes", "35")
    gm.fill("Find a setting", " ")
    gm.sees("Prices (1 changed)")
    assert started(gm, reader)[1].settings.prices["pikes"] == 35


def test_half_made_rules_outlive_the_session_on_every_page_that_makes_them(at, reader):
    for route, finish in [
        (f"/change-rules/{start(reader, 'ayla')}", "Change the rules"),
        ("/new/ayla", "Start the game"),
        ("/rules/ayla", "Keep them"),
    ]:
        gm = at(route)
        gm.tap("All settings", "The club's own troops", "Add a kind of stand")
        gm.fill("Name", "camels")
        gm.tap("Event table", "Write or paste one", "Delete row 3", "Delete row 2")
        gm.fill("Result 1", "Sandstorm")
        gm.fill("The table's name", "Desert")
        gm.fill("Dice", "d2")
        gm.sees("Every total has its row.")
        gm = at(route)
        gm.tap("Take them up")
        gm.sees("Camels, where the preset has none")
        gm.sees("Sandstorm")
        if route == "/rules/ayla":
            gm.fill("Name of these rules", "Sands")
        gm.tap(finish)
        assert not at(route).find("Take them up")
    assert kept(reader)["Sands"]["event_table"]["name"] == "Desert"


def test_half_made_rules_outlive_the_host_down_to_the_last_key(at, shared_host):
    gm = at("/rules/ayla")
    gm.tap(
        "All settings", "The club's own troops", "Add a kind of stand", "Event table", "Write or paste one"
    )
    for label, words in [("Name of these rules", "Steppes"), ("Result 1", "Blizzard"), ("Name", "yaks")]:
        gm.fill(label, words)
        # None of these builds a page.
        with shared_host.table() as table:
            deadline = time.monotonic() + PATIENCE
            while words not in repr(table.club.all("unfinished rules")):
                assert time.monotonic() < deadline
                time.sleep(0.02)
    shared_host.restart()
    gm = at("/rules/ayla")
    gm.tap("Take them up")
    for words in ("Steppes", "Blizzard", "Yaks"):
        gm.sees(words)


def test_changes_that_nobody_named_are_offered_to_the_next_game(at, reader):
    gm = at("/new/aggression")
    gm.tap("Regions on a new map: +")
    regions = started(gm, reader)[1].settings.regions
    gm = at("/new/aggression")
    gm.tap("As last time")
    assert started(gm, reader)[1].settings.regions == regions == 21


def test_rules_go_to_the_bench_and_back_and_the_page_that_was_left_is_as_it_was(at, reader):
    keep_cheap_roads(reader)
    gm = at("/new/ayla")
    gm.sees("New game · Cheap roads")
    gm.fill("Player 1", "Zoë")
    gm.tap("Try on the bench")
    gm.sees("20, where the preset has 30")
    gm.tap("Fair deal: gold evens out the homes", "Back to the new game with these")
    _, world = started(gm, reader)
    assert (world.players[0].name, world.house_rules) == ("Zoë", "Cheap roads, amended")
    assert (world.settings.road_price, world.settings.fair_deal) == (20, True)
    assert kept(reader) == {"Cheap roads": {"road_price": 20}}


def test_the_library_edits_renames_unsets_the_default_and_deletes(at, reader):
    keep_cheap_roads(reader)
    gm = at("/")
    gm.tap("House rules", "Edit Cheap roads", "Short")
    gm.fill("Name of these rules", "Tuesdays")
    gm.tap("Try on the bench", "Fair deal: gold evens out the homes", "Back to editing with these")
    gm.tap("Keep them", "New games start with Tuesdays")
    gm.sees("Short, with 2 changes")
    assert kept(reader) == {"Tuesdays": {"fair_deal": True, "road_price": 20}}
    assert house_rules.usual(reader.club, "ayla") == ""
    gm.tap("Bench Tuesdays", "Play with these")
    assert started(gm, reader)[1].house_rules == "Tuesdays"
    at("/rules").tap("More for Tuesdays", "Delete", "confirm")
    assert kept(reader) == {}


def test_a_table_with_a_line_of_the_clubs_own_is_edited_and_put_back(at, reader):
    data = b'{"game": "ayla", "name": "Isles", "settings": {"fair_gold": {"Atlantis": 5, "Ito": null}}}'
    key = house_rules.keep(reader.club, game_named("ayla"), read_house_rules(data))
    gm = at(f"/rules/ayla/{key}")
    gm.tap("All settings (1 changed)", "Income (1 changed)", "Gold a turn under the fair deal")
    type_setting(gm, "Gold a turn under the fair deal: Atlantis", "7")
    gm.sees("Atlantis 7")
    gm.tap("Keep them")
    assert kept(reader) == {"Isles": {"fair_gold": {"Atlantis": 7, "Ito": None}}}
    gm.tap("Edit Isles", "Put back Gold a turn under the fair deal", "Keep them")
    gm.sees("Nothing differs from the Plain preset yet.")


def test_a_change_in_mid_game_is_previewed_refused_with_what_was_typed_kept_and_made(at, reader):
    keep_cheap_roads(reader)
    game = start(reader, "ayla")
    play_until(reader, game, lambda sitting: sitting.world.turn == 2)
    gm = at(f"/game/{game}")
    gm.tap("More", "Change the game", "Change the rules", "Cheap roads")
    gm.sees("A road costs: 20 (instead of 30)")
    type_setting(gm, "Turn limit", "1")
    gm.sees("This is turn 2, so the last can't be turn 1.")
    gm.tap("Change the rules")
    gm.tap("Put back Turn limit", "Treasuries, gifts and sponsors are secret", "Change the rules")
    gm.sees("This shows what has been secret so far.")
    gm.tap("confirm", "More", "The rules")
    gm.sees("The club's rules: Cheap roads, amended")
    gm.sees("A road costs: 20 (usually 30); rule 28")
