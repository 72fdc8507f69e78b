from referee.boards import edits
from referee.boards.checks import oddities
from referee.boards.shipped import SHIPPED, shipped_board
from tests.boards.helpers import isles


def found(board):
    return {oddity.text: oddity.places for oddity in oddities(board)}


def sound():
    return edits.make_two_way(isles())


def test_sound_boards_have_no_warnings():
    for board in [sound(), edits.blank_board("Empty"), *map(shipped_board, SHIPPED)]:
        assert found(board) == {}


def test_an_island_cannot_be_reached():
    board = edits.link(sound(), [("Far Ness", "Holm"), ("Far Ness", "Île Verte")], "none")
    assert found(board) == {"Far Ness can't be reached from the rest of the board.": ["Far Ness"]}


def test_one_way_links_can_shut_a_territory_out_or_in():
    ways_out = [("Far Ness", "Holm"), ("Far Ness", "Île Verte")]
    assert list(found(edits.link(sound(), ways_out, "one-way"))) == [
        "Far Ness can't be reached from the rest of the board.",
        "One-way links from Far Ness to Holm and Île Verte.",
    ]
    trap = edits.link(sound(), [(b, a) for a, b in ways_out], "one-way")
    assert "There is no way back from Far Ness to the rest of the board." in found(trap)


def test_an_empty_group_a_loose_territory_and_a_lone_ocean_are_pointed_out():
    board = edits.add_ocean(edits.paint(edits.add_group(sound()), "Holm", ""), 1, 1)
    assert list(found(board)) == [
        "Group 1 has no territories.",
        "Holm is in no continent or kingdom.",
        "Ocean 1 has no coast, and touches no other ocean.",
    ]


def test_repeated_names_are_told_apart_even_from_a_name_with_a_number():
    board = edits.rename(sound(), {"Far Ness": "Holm", "Île Verte": "Holm (2)"})
    assert len({board.called(place) for place in board.at}) == 5


def test_a_copy_of_a_board_does_not_keep_the_old_look_ups():
    board = sound()
    assert board.members["Côte Sud"]
    assert board.model_copy(update={"territories": []}).members["Côte Sud"] == []
