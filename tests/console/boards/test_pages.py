"""The board library and the editor, over Flet's protocol against the real server."""

import pytest

from referee.boards.edits import blank_board
from referee.boards.shipped import shipped_board
from referee.club import boards
from tests.boards.helpers import INPUTS, isles

POINTS = [(200, 200), (550, 160), (900, 220), (250, 560), (600, 600), (930, 570)]


def test_every_tool_changes_the_board_and_a_reload_can_undo_it_all(at, reader):
    blank = blank_board("Shires")
    key = boards.save_board(reader.club, blank)
    gm = at(f"/boards/{key}", size=(390, 844))

    def tap(*points):
        for point in points:
            gm.tap_map(blank, *(POINTS[point] if isinstance(point, int) else point))

    tap(*range(6), (100, 800))
    gm.tap("Delete it", "Name")
    gm.until(lambda: {"focus", "pan"} <= set(gm.calls), "the cursor in the field, and the map on its place")
    gm.fill("Name for number 1", "Mercia")
    gm.tap("Move")
    tap((205, 205))
    gm.tap("Link", "Accept")
    tap((725, 190))
    gm.tap("Sea lane")
    tap(0, 5)
    gm.tap("One-way")
    tap(3, 4)
    gm.tap("Group")
    tap(0, 1)
    gm.fill("Continent or kingdom", "The North")
    gm.tap("Bonus: +", "Colour", "Plum", "Mark")
    tap(0)
    gm.tap("Arctic", "Find a place", "Tap 3", "Oceans", "New ocean")
    tap((80, 400), 3)
    gm.tap("Board", "Round the world")
    gm.fill("The board's name", "Our shires")
    gm.tap("Check")
    gm.sees("One-way link from 4 to 5")
    gm.sees("Name 5 territories")

    board = boards.find_board(reader.club, key)
    mercia, (north,), (ocean,) = board.at["t1"], board.continents, board.oceans
    assert (board.name, board.wraps, len(board.territories)) == ("Our shires", True, 6)
    assert (mercia.name, mercia.x, mercia.capital, board.at["t3"].arctic) == ("Mercia", 205, True, True)
    assert (board.sea_lanes, board.one_way, ocean.coasts) == ([("t1", "t6")], [("t4", "t5")], ["t4"])
    assert "t3" not in board.touching["t2"]
    assert (north.name, north.bonus, north.colour) == ("The North", 1, "#b8709c")
    assert board.members[north.id] == ["t1", "t2"]

    again = at(f"/boards/{key}")
    while "Undo:" in again.text():
        again.tap("Undo")
    assert boards.find_board(reader.club, key) == blank


def test_what_a_game_lacks_is_filled_in_and_the_game_is_offered(at, reader):
    key = boards.save_board(reader.club, shipped_board("world"))
    gm = at(f"/boards/{key}")
    gm.tap("Check", "Fill ayla 0")
    gm.sees("Undo: Fill in for AYLA")
    assert any(land.capital for land in boards.find_board(reader.club, key).territories)
    gm.tap("Play ayla")
    gm.sees("Start the game")
    assert not gm.find("Fill it in")


def test_the_library_copies_and_deletes(at, reader):
    key = boards.save_board(reader.club, isles())
    gm = at("/boards")
    gm.tap("More for Isles", "Make a copy")
    gm.sees("Isles 2")
    gm.tap("Back", "More for Isles", "Delete")
    assert key in boards.library(reader.club)
    gm.tap("confirm")
    assert key not in boards.library(reader.club)
    at(f"/boards/{key}").sees("That board is no longer here")


@pytest.mark.parametrize(
    ("tool", "label", "name_in"),
    [
        ("Place", "Name", lambda board: board.territories[0].name),
        ("Group", "Continent or kingdom", lambda board: board.continents[0].name),
        ("Board", "The board's name", lambda board: board.name),
    ],
)
def test_e08_a_name_that_is_backspaced_away_stays_as_it_was(at, reader, tool, label, name_in):
    key = boards.save_board(reader.club, isles().changed(name=f"Isles of {tool}"))
    board = boards.find_board(reader.club, key)
    gm, name = at(f"/boards/{key}"), name_in(board)
    gm.tap(tool)
    if tool == "Place":
        gm.tap_map(board, board.territories[0].x, board.territories[0].y)
    for length in reversed(range(len(name))):
        gm.fill(label, name[:length])
    gm.tap("Check")
    gm.sees("It stays as it was.")
    editor = boards.open_editor(reader.club, key)
    assert (editor.board, editor.undos) == (board, [])


def test_e08_a_name_that_runs_too_long_is_not_stored_cut_short(at, reader):
    board = isles().changed(name="Twins")
    key, first = boards.save_board(reader.club, board), board.territories[0]
    gm = at(f"/boards/{key}")
    gm.tap_map(board, first.x, first.y)
    gm.fill("Name", "Mended")
    gm.tap("Place")
    gm.tap_map(board, first.x, first.y)
    for length in (59, 60, 61):
        gm.fill("Name", "n" * length)
    gm.tap("Check")
    gm.sees("It stays as it was.")
    assert boards.find_board(reader.club, key).territories[0].name == "Mended"


@pytest.mark.parametrize("start", ["From nothing", "Copy The world"])
def test_e08_a_new_board_is_kept_only_once_something_is_done_to_it(at, reader, start):
    before, gm = set(boards.own_boards(reader.club)), at("/boards")
    gm.tap(start, "Link", "Back")
    gm.sees("New board")
    assert set(boards.own_boards(reader.club)) == before
    gm.tap(start, "Board", "Round the world", "Back")
    gm.sees("New board")
    assert len(boards.own_boards(reader.club)) == len(before) + 1


def test_a_grid_is_laid_sized_and_painted_and_one_past_the_limit_is_refused(at, reader):
    blank = blank_board("Hexland")
    key = boards.save_board(reader.club, blank)
    gm = at(f"/boards/{key}", size=(320, 568))
    gm.tap("Lay a grid instead", "hex columns", "Columns: +", "Type the size")
    gm.fill("Columns and rows", "50 x 50")
    gm.tap("Use it")
    gm.sees("1,000 territories at most")
    gm.fill("Columns and rows", "5 x 4")
    gm.tap("Use it")
    gm.tap_map(blank, 600, 400)
    gm.sees("Undo: Paint 0302 out")
    gm.tap("Board")
    gm.sees("19 territories")


def test_a_misspelt_link_is_mended_in_one_tap(at, reader):
    key = boards.import_board(reader.club, "one_typo.map", (INPUTS / "one_typo.map").read_bytes())
    gm = at(f"/boards/{key}")
    gm.sees("Did you mean Carr?")
    gm.tap("Link it to Carr")
    assert boards.find_board(reader.club, key).one_way == [] and "Did you mean" not in gm.text()


def test_a_generated_island_is_saved_from_the_library_and_from_a_new_game(at, reader):
    before = boards.own_boards(reader.club)
    gm = at("/boards")
    gm.tap("A new island", "12")
    gm.sees("The board suits it")
    gm = at("/new/aggression")
    gm.tap("Save as a board")
    gm.sees("is now in the club's Boards")
    first, second = (board for key, board in boards.own_boards(reader.club).items() if key not in before)
    assert len(first.territories) == 12 and all(land.outline for land in second.territories)
    assert not gm.find("Save as a board")
