"""Setting a game up and filing it, over Flet's protocol against the real server."""

from random import Random

import pytest

from referee.club import boards
from referee.club.branching import branch
from referee.club.filing import usual_campaign
from referee.games.aggression.settings import AggressionSettings
from referee.kit.testing.stored_games import finish
from tests.boards.helpers import isles
from tests.support.positions import start
from tests.support.wire import controls_in


def type_setting(gm, title, words):
    named = gm.until(lambda: [c for c in controls_in(gm.page) if c.get("label") == title], title)
    named[0]["content"]["label"] = f"typing {title}"
    gm.fill(f"typing {title}", words)


def started(gm, reader):
    gm.tap("Start the game")
    gm.sees("Scan to join")
    row = reader.journal.games()[0]
    with reader.sitting(row.id) as sitting:
        return row, sitting.world


def campaign_name(reader, game):
    return next(c.name for c in reader.journal.campaigns() if c.id == reader.journal.game(game).campaign)


def test_e02_a_real_game_is_not_filed_with_the_what_ifs(at, reader):
    game = start(reader, "aggression", campaign="Winter")
    what_if = branch(reader, game, reader.row(game).entries)
    reader.journal.rename_campaign(reader.row(what_if).campaign, "Daydreams")
    row, _ = started(at("/new/aggression"), reader)
    assert campaign_name(reader, row.id) == "Winter"


def test_e02_a_game_is_moved_to_a_known_campaign_or_a_new_one_and_renamed(at, reader):
    start(reader, "aggression", campaign="Spring")
    game = start(reader, "aggression", campaign="Slip of the finger", title="Stray")
    gm = at(f"/history/{game}/campaign")
    gm.tap("Move to another campaign", "Move to Spring")
    gm.sees("Stray is now in Spring. Slip of the finger had no other game, and has ended.")
    assert campaign_name(reader, game) == usual_campaign(reader) == "Spring"
    gm.tap("Move to another campaign", "Begin it")
    gm.sees("A campaign's name can't be empty")
    gm.fill("A new campaign", "Summer")
    gm.tap("Begin it", "Rename this game")
    gm.fill("Name", "Found again")
    gm.tap("Rename")
    gm.sees("It is in Summer")
    assert (campaign_name(reader, game), reader.journal.game(game).title) == ("Summer", "Found again")


def test_e03_a_preset_keeps_what_was_typed_and_tapped_and_says_so(at, reader):
    gm = at("/new/aggression")
    gm.tap("All settings", "List what to write on a paper map")
    type_setting(gm, "Troops a side", "77")
    gm.tap("Quick")
    gm.sees("Your own settings stay: List what to write on a paper map (on) and Troops a side (77).")
    gm.tap("Put back List what to write on a paper map")
    settings = started(gm, reader)[1].settings
    assert (settings.troops, settings.paper, settings.regions, settings.match) == (77, False, 12, False)


def test_e03_a_setting_that_was_put_back_follows_the_next_preset(at, reader):
    gm = at("/new/aggression")
    gm.tap("Regions on a new map: +", "Regions on a new map: −", "Quick")
    assert "Your changes" not in gm.text()
    assert started(gm, reader)[1].settings.regions == 12


def test_e03_a_generated_map_outlives_a_change_of_setting(at):
    gm = at("/new/aggression")

    def drawn():
        return max((control.get("src", "") for control in controls_in(gm.page)), key=len)

    liked = drawn()
    gm.tap("Two games, with the order swapped")
    assert drawn() == liked
    gm.tap("Another map")
    assert drawn() != liked


def test_e03_the_bench_keeps_each_games_settings(at):
    gm = at("/bench")
    gm.tap("Aggression", "Regions on a new map: +", "Quick", "Concurrent", "Aggression")
    gm.sees("21, where the preset has 12")


@pytest.mark.parametrize(("typed", "said"), [("0", "it must be 1 or more"), ("1 2", "takes a whole number")])
def test_g06_a_setting_out_of_bounds_is_refused_in_plain_words(at, typed, said):
    gm = at("/new/aggression")
    gm.tap("All settings")
    type_setting(gm, "Troops a side", typed)
    gm.tap("Start the game")
    gm.sees(said)


def test_g07_a_deleted_boards_link_says_that_the_board_has_gone(at, reader):
    key = boards.save_board(reader.club, isles())
    assert "has been deleted" not in at(f"/new/risk/{key}").text()
    boards.delete_board(reader.club, key)
    gm = at(f"/new/risk/{key}")
    gm.sees("The board in that link has been deleted")
    gm.tap("Other boards", "The usual board")
    assert "has been deleted" not in gm.text()


def test_play_again_keeps_the_seats_the_rules_and_the_clubs_board(at, reader):
    board = boards.find_board(reader.club, boards.save_board(reader.club, isles()))
    settings = AggressionSettings(troops=9, match=False)
    game = start(reader, "aggression", modes=["phone", "paper"], settings=settings, board=board)
    finish(reader, game, Random(1))
    start(reader, "concurrent", 3)
    gm = at(f"/game/{game}", size=(390, 844))
    gm.tap("Play again")
    keys = gm.until(lambda: gm.find("Other boards") and gm.keys(), "the new game")
    assert keys.index("Other boards") < keys.index("Classic")
    row, world = started(gm, reader)
    screen = reader.screen(row.id, None)
    assert row.id != game and (world.settings, screen.board) == (settings, board)
    assert [(seat.name, seat.mode) for seat in screen.seats] == [("Anna", "phone"), ("Ben", "paper")]


def test_the_choice_of_boards_leads_to_making_one(at):
    gm = at("/new/aggression")
    gm.tap("Other boards", "Make a board")
    gm.sees("From a photo")
