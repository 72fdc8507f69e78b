"""The console's own pages, over Flet's protocol against the real server."""

import pytest

from referee.club.scenarios import ScenarioLibrary
from referee.console.app import ROUTES
from referee.engine.world import GM
from referee.games.registry import GAMES, all_tools, game_named
from tests.support.clients import request
from tests.support.games import start_short
from tests.support.positions import play_until, start
from tests.support.wire import controls_in


def latest(reader):
    reader.forget()
    return reader.journal.games()[0]


@pytest.mark.parametrize("size", [(1024, 768), (390, 844)])
def test_every_page_opens(at, reader, size):
    game = start(reader, "ayla")
    library = ScenarioLibrary(reader.club, game_named("campaign"))
    scenario = library.save(next(iter(library.declared.shipped().values())))
    parts = {"new": "ayla", "scenarios": f"campaign/{scenario}"}
    parts |= dict.fromkeys(["lobby", "game", "change-rules"], game)
    for route in ROUTES:
        part = parts.get(route, "")
        assert not at(f"/{route}/{part}".rstrip("/") or "/", size=size).find("Back to the start")


@pytest.mark.parametrize("route", ["/nowhere", "/game/gone", "/lobby/gone", "/new/chess", "/game"])
def test_a_dead_route_says_so_and_offers_a_way_back(at, route):
    gm = at(route)
    gm.tap("Back to the start")
    gm.sees("New game")


@pytest.mark.parametrize("rules", GAMES)
def test_every_game_starts_on_its_defaults_within_four_taps(at, reader, rules):
    gm = at("/")
    gm.tap(game_named(rules).title, "Start the game", "To the table")
    assert gm.taps <= 4
    assert latest(reader).rules == rules
    gm.sees(latest(reader).summary["headline"])


@pytest.mark.parametrize("rules", GAMES)
def test_every_setting_of_every_game_is_offered(at, rules):
    gm, settings = at(f"/new/{rules}"), type(game_named(rules).preset().settings)
    if gm.find("All settings"):
        gm.tap("All settings", *settings.headings)
    assert all(field.title in gm.text() for field in settings.model_fields.values())


def test_players_colours_seats_presets_and_settings_reach_the_game(at, reader):
    start(reader, "aggression")
    gm = at("/new/ayla")
    gm.tap("Add a player", "Short", "Player 2 plays by: Phone", "Paper", "Table dice")
    gm.fill("Player 3", "Zoë <b>")
    gm.tap("More options")
    gm.fill("Campaign", "Winter")
    gm.fire(
        next(c for c in controls_in(gm.page) if c["_c"] == "IconButton" and "Player 1's colour" in str(c)),
        "click",
    )
    gm.tap("Teal", "Start the game")
    row = latest(reader)
    seats = [(seat.seat, seat.name, seat.mode) for seat in reader.screen(row.id, GM).seats]
    assert seats == [("teal", "Anna", "phone"), ("blue", "Ben", "paper"), ("green", "Zoë <b>", "phone")]
    assert (row.preset, row.table_dice, reader.journal.campaigns()[0].name) == ("short", True, "Winter")


def test_a_bad_name_is_refused_and_what_was_typed_stays(at, reader):
    start(reader, "aggression")
    gm = at("/new/ayla")
    gm.fill("Player 2", "anna")
    gm.tap("Start the game")
    gm.sees("Two players are called")
    assert "anna" in gm.text().split("\n")


def test_the_lobby_changes_the_address_in_the_code_and_refuses_a_bad_one(at, reader, shared_host):
    row = reader.journal.game(start(reader, "terrain"))
    gm = at(f"/lobby/{row.id}")
    gm.tap("No phone arrives?", "Use another address")
    gm.fill("Another address", "not an address")
    gm.tap("Use this address")
    gm.sees("is not an address")
    gm.tap(shared_host.local)
    gm.sees(f"{shared_host.local}/join/{row.join_code}")
    gm.tap(shared_host.origin, "Issue a fresh code", "confirm")
    assert request(shared_host, "GET", f"/join/{row.join_code}")[0] == 404


def test_a_peek_asks_first_and_is_announced(at, reader):
    game = start(reader, "ayla")
    gm = at(f"/game/{game}")
    gm.tap("hand blue")
    gm.sees("Everybody will be told")
    assert reader.journal.game(game).entries == 1
    gm.tap("uncover", "Hand back")
    gm.sees("The GM looks at Ben's own screen.")


def test_the_rules_of_the_step_in_hand_are_one_tap_away_and_take_a_precedent(at, reader):
    game = start_short(reader, "ayla")
    play_until(reader, game, lambda sitting: not sitting.questions()[0].ask.sealed)
    number = reader.screen(game, GM).in_hand.form.rule.split()[0]
    gm = at(f"/game/{game}")
    gm.fire(
        next(c for c in controls_in(gm.page) if c["_c"] == "IconButton" and "for this step" in str(c)),
        "click",
    )
    gm.tap(f"note {number}")
    gm.fill("Your ruling", "Cocked dice are rolled again.")
    gm.tap("Keep this ruling")
    gm.sees("Precedent: Cocked dice are rolled again.")


def test_a_deletion_asks_first(at, reader):
    game = start(reader, "terrain", title="Doomed")
    gm = at("/")
    gm.tap("Delete Doomed")
    assert reader.journal.find(id=game)
    gm.tap("confirm")
    assert reader.journal.find(id=game) is None


def test_the_tray_rolls_with_every_tool_and_takes_real_dice_as_a_result_in_three_taps(at, reader):
    gm = at("/tray")
    for tool in all_tools():
        gm.tap(tool.name)
        tray = reader.journal.find(rules=tool.name).id
        if tool.name == "ayla/melee":
            gm.tap("attackers/heavy cavalry", "defenders/pikes")
        for _ in range(2 if tool.name == "concurrent/battle" else 1):
            reader.forget()
            buttons = [b for b in reader.screen(tray, GM).in_hand.form.buttons() if b.answer is not None]
            gm.tap(min(buttons, key=lambda button: button.tone != "primary").key)
        assert any(line.dice for logged in reader.log(tray, None) for line in logged.lines), tool.name
    gm.tap("ayla/hits", "Dice")
    before = gm.taps
    gm.tap("Roll 3d10", "3d10: hits/2")
    gm.sees("entered as a result")
    gm.sees("2 hits from 3 dice")
    assert gm.taps - before <= 3


def test_f20_the_menu_goes_on_without_a_missing_player(at, reader):
    gm = at(f"/game/{start(reader, 'ayla')}")
    gm.tap("More", "Act for a player", "Go on without Ben")
    gm.sees("Ben is marked absent")
    gm.tap("More", "Act for a player")
    assert gm.find("Go on without Anna") and not gm.find("Go on without Ben")


def test_the_strip_of_a_long_to_do_list_brings_in_a_line_for_each_tick_and_leads_to_the_rest(at, reader):
    game = start(reader, "concurrent", 4)
    play_until(reader, game, lambda sitting: sitting.world.turn == 1)
    gm = at(f"/game/{game}")

    def open_lines():
        keys = gm.keys()
        return [key for key in keys if key.startswith("tick ")]

    first = open_lines()
    gm.sees(f"And {len(reader.screen(game, GM).todo.left) - len(first)} more")
    gm.tap(first[0])
    assert open_lines()[:-1] == first[1:]
    gm.tap("more to do")
    assert len(set(open_lines())) == len(reader.screen(game, GM).todo.left) - 1
