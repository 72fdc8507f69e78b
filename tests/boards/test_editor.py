from contextlib import suppress
from random import Random
from typing import get_args

import pytest

from referee.boards import edits
from referee.boards.editor import MOST_UNDOS, Editor, Tool, Touch
from referee.boards.shipped import shipped_board
from referee.engine.errors import Refusal, StaleError
from tests.boards.helpers import isles


def tap(editor, *places):
    for place in places:
        editor.tap(Touch(0, 0, place))


def triangle(tool="place"):
    editor = Editor(board=edits.blank_board("Ours"))
    for x, y in [(100, 100), (300, 100), (200, 280)]:
        editor.tap(Touch(x, y))
    editor.take(tool)
    return editor


def names(editor):
    return [territory.name for territory in editor.board.territories]


def test_a_tap_places_a_numbered_territory_and_naming_walks_through_them():
    editor = triangle()
    assert names(editor) == ["1", "2", "3"]
    for name in ["  Mercia ", "Kent", "Wessex"]:
        editor.choose_next_unnamed()
        editor.rename(editor.chosen, name)
    editor.choose_next_unnamed()
    assert (names(editor), editor.chosen) == (["Mercia", "Kent", "Wessex"], "")


@pytest.mark.parametrize("typed", ["A, B,C;D , E", "A,\r\nB\n\nC\nD\nE\n"])
def test_a_list_names_what_is_placed_and_then_each_new_tap(typed):
    editor = triangle()
    editor.name_from_list(typed)
    editor.tap(Touch(400, 400))
    editor.undo()
    editor.tap(Touch(500, 500))
    assert (names(editor), editor.names) == (["A", "B", "C", "D"], ["E"])


@pytest.mark.parametrize("name", ["", " \u200b", "x" * 61])
def test_a_bad_name_is_refused_and_changes_nothing(name):
    editor = triangle()
    before = editor.model_dump()
    with pytest.raises(Refusal, match="A name can"):
        editor.rename("t1", name)
    assert editor.model_dump() == before


def test_a_move_stays_on_the_board():
    editor = triangle()
    tap(editor, "t1")
    editor.awaiting = "move"
    editor.tap(Touch(-50, 5000))
    assert (editor.board.at["t1"].x, editor.board.at["t1"].y, editor.awaiting) == (0, 900, "")


def test_a_pair_of_taps_links_and_the_same_pair_unlinks_for_good():
    editor = triangle("link")
    tap(editor, "t1", "t2")
    assert (editor.board.borders, editor.board.one_way) == ([("t1", "t2")], [])
    tap(editor, "t2", "t1")
    editor.accept_suggestions()
    assert sorted(editor.board.borders) == [("t1", "t3"), ("t2", "t3")]
    assert editor.undos[-1].label == "Accept 2 links"


def test_a_tap_on_a_line_gives_it_the_kind_in_hand():
    editor = triangle("link")
    editor.accept_suggestions()
    line = Touch(0, 0, line=("t1", "t2"))
    editor.link_kind = "lane"
    editor.tap(line)
    assert editor.board.is_lane("t2", "t1")
    editor.link_kind = "one-way"
    for way in [("t1", "t2"), ("t2", "t1")]:
        editor.tap(line)
        assert editor.board.one_way == [way]
    tap(editor, "t2", "t1")
    assert (len(editor.board.borders), editor.board.sea_lanes) == (2, [])


def test_painting_starts_a_group_and_a_kingdom_keeps_one_capital():
    editor = triangle("group")
    tap(editor, "t1", "t2", "t3", "t3")
    editor.change_group(name="Mercia", bonus=4)
    assert editor.board.members == {"g1": ["t1", "t2"]}
    editor.take("mark")
    tap(editor, "t1", "t2", "t3")
    assert [t.id for t in editor.board.territories if t.capital] == ["t2", "t3"]
    editor.take("group")
    tap(editor, "t3")
    assert [t.id for t in editor.board.territories if t.capital] == ["t2"]
    editor.remove_group()
    assert (editor.board.continents, len(editor.board.territories)) == ([], 3)


def test_oceans_get_coasts_and_touch_both_ways():
    editor = triangle("seas")
    with pytest.raises(Refusal, match="Choose an ocean first"):
        tap(editor, "t1")
    for x in (20, 500):
        editor.awaiting = "ocean"
        editor.tap(Touch(x, 20))
    tap(editor, "t1", "t2", "t1", "o1")
    assert [(ocean.coasts, ocean.touches) for ocean in editor.board.oceans] == [
        ([], ["o2"]),
        (["t2"], ["o1"]),
    ]


def test_deleting_takes_links_lanes_and_coasts_along_and_undo_brings_them_back():
    editor = Editor(board=shipped_board("world"))
    editor.remove("Brazil")
    assert "Brazil" not in editor.board.model_dump_json()
    editor.undo()
    assert editor.board == shipped_board("world")


def test_a_place_that_another_console_deleted_is_refused():
    editor = triangle("link")
    editor.remove("t1")
    with pytest.raises(StaleError):
        tap(editor, "t1")


def test_a_picture_stretches_the_board_unless_it_is_the_maps_own():
    board = isles()
    holm = edits.lay_picture(board, "ab", board.width * 2, board.height * 3).at["Holm"]
    assert (holm.x, holm.y) == (400, 180)
    assert edits.lay_picture(board, "ab", 800, 600, in_place=True).territories == board.territories
    small = edits.lay_picture(board, "ab", 100, 100, in_place=True)
    assert all(t.x < 100 and t.y < 100 for t in small.territories)


def test_the_letters_of_a_name_undo_as_one():
    editor = triangle()
    for typed in ("K", "Ke", "Kent"):
        editor.rename("t2", typed)
    assert editor.undos[-1].label == "Rename 2"
    editor.undo()
    assert names(editor) == ["1", "2", "3"]


def test_only_so_many_undos_are_kept():
    editor = triangle()
    for number in range(MOST_UNDOS + 5):
        editor.rename(f"t{number % 2 + 1}", f"Name {number}")
    assert len(editor.undos) == MOST_UNDOS


TAPPING_TOOLS = [tool for tool in get_args(Tool) if tool not in ("trace", "grid", "photo")]


def fiddle(editor, rng):
    places = [*edits.places(editor.board), ""]
    touch = Touch(
        rng.uniform(-9, 500),
        rng.uniform(-9, 400),
        rng.choice(places),
        rng.choice([None, *editor.board.borders]),
    )
    backwards = editor.board.changed(territories=editor.board.territories[::-1])
    rng.choice(
        [lambda: editor.tap(touch)] * 12
        + [lambda: editor.take(rng.choice(TAPPING_TOOLS))] * 3
        + [
            lambda: editor.choose(rng.choice(places)),
            lambda: editor.tap(Touch(touch.x, touch.y)),
            lambda: editor.remove(rng.choice(places)),
            lambda: editor.rename(rng.choice(places), rng.choice("AB1")),
            lambda: setattr(editor, "awaiting", rng.choice(["move", "ocean"])),
            lambda: setattr(editor, "link_kind", rng.choice(["border", "lane", "one-way"])),
            lambda: setattr(editor, "mark", rng.choice(["capital", "arctic"])),
            lambda: editor.change_group(bonus=rng.randint(-2, 9)),
            lambda: editor.apply("Reorder", backwards),
            lambda: editor.apply("Picture", edits.lay_picture(editor.board, "ab", 640, 480)),
            editor.accept_suggestions,
            editor.add_group,
            editor.remove_group,
        ]
    )()


@pytest.mark.parametrize("seed", range(8))
def test_any_run_of_taps_can_be_undone_and_redone_across_reloads(seed):
    rng, editor = Random(seed), Editor(board=isles())
    boards = [editor.board]
    for _ in range(150):
        with suppress(Refusal):
            fiddle(editor, rng)
        editor = Editor.model_validate_json(editor.model_dump_json())
        boards[len(editor.undos) :] = [editor.board]
    assert len(boards) > 30
    for step, order in [(editor.undo, boards[-2::-1]), (editor.redo, boards[1:])]:
        for board in order:
            step()
            assert editor.board == board
        with pytest.raises(Refusal, match="nothing to"):
            step()
