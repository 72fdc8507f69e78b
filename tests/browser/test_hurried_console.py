"""A tap on the console counts once, for the screen that the finger saw."""

from contextlib import closing

import pytest

from referee.engine.world import GM
from referee.games.registry import GAMES
from tests.support.hurry import HurriedConsole, HurriedHost, main_button, running
from tests.support.link import Link
from tests.support.positions import play_until, start


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    with running(HurriedHost(tmp_path_factory.mktemp("hurried"))) as host:
        yield host


@pytest.fixture
def reader(host):
    with host.table() as table:
        yield table


@pytest.fixture(scope="module")
def gm(browser, host):
    with closing(Link(host)) as link:
        gm = HurriedConsole(browser, host, link)
        yield gm
        gm.context.close()


@pytest.mark.parametrize("rules", [*GAMES, "tools"])
def test_f21_each_main_button_at_the_foot_of_a_step_acts_once(gm, reader, rules):
    tried = set()
    for row in reader.journal.games():
        if rules != ("tools" if "/" in row.rules else row.rules) or "." not in row.title:
            continue
        covered = reader.screen(row.id, GM).umpiring
        hand = reader.screen(row.id, GM, uncovered=covered).in_hand
        if hand and (button := main_button(hand.form)) in hand.form.actions and button.key not in tried:
            keys = [*["The true map"] * covered, button.key, *["confirm"] * bool(button.confirm)]
            gm.hammer(f"/game/{row.id}", *keys)
            assert reader.journal.game(row.id).entries <= row.entries + 1, row.title
            tried.add(button.key)
    assert len(tried) >= 2


def test_b05_a_game_is_started_once_and_branched_once(gm, reader):
    before = len(reader.journal.games())
    gm.hammer("/new/aggression", "Start the game", "To the table")
    assert len(reader.journal.games()) == before + 1
    gm.hammer(f"/history/{reader.journal.games()[0].id}/replay", "Branch a what-if game from here")
    assert len(reader.journal.games()) == before + 2


def test_b05_a_latecomer_is_dealt_in_once_and_undone_once(gm, reader):
    game = start(reader, "ayla")
    play_until(reader, game, lambda sitting: sitting.world.turn == 1)
    arrival = next(errand for errand in reader.screen(game, GM).errands if "ayla.Arrive" in errand.id)
    entries = reader.row(game).entries
    gm.hammer(f"/game/{game}", "More", "Change the game", arrival.label, "Add them")
    assert len(reader.journal.game(game).summary["players"]) == 3
    gm.hammer(f"/game/{game}", "Undo", "Dice")
    row = reader.journal.game(game)
    assert (len(row.summary["players"]), row.entries, row.table_dice) == (2, entries + 2, True)


PAGES = {
    "/": ["Resume"],
    "/new/risk": ["Add a player", "Table dice"],
    "/boards": ["Copy The world"],
    "/workshop": ["Generate"],
    "/bench": ["Aggression"],
    "/history/{game}": ["Add a note"],
    "/history/{game}/pack": ["Done for tonight"],
    "/history/{game}/resume": ["To the table"],
    "/lobby/{game}": ["Issue a fresh code", "confirm"],
}


def test_f21_the_main_button_of_every_other_page_acts_once(gm, reader):
    game = start(reader, "aggression")
    for route, keys in PAGES.items():
        gm.hammer(route.format(game=game), *keys)


def test_b05_a_backup_is_restored_once(gm):
    gm.hammer("/data", "restore 1", "confirm")
