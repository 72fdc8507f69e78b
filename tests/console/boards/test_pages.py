"""The board library and the editor, over Flet's protocol against the real server."""

from referee.boards.edits import blank_board
from referee.boards.shipped import shipped_board
from referee.table import boards
from tests.boards.helpers import isles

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
