"""Finding what a finger meant."""

import math

import pytest

from referee.boards.shipped import shipped_board
from referee.drawing.arrangement import Arrangement
from referee.drawing.hit import bounds, centre, clearer_foot, place_at
from referee.drawing.layout import layout
from referee.engine.scene import OnBorder, Scene, Token, border_id
from tests.drawing.scenes import armies, campaign, crowded_risk, dotted

WORLD, AYLA = shipped_board("world"), shipped_board("ayla")
BOARDS = {"world": WORLD, "ayla": AYLA, "dots": dotted(90), "tiny": dotted(20, 0.001)}


@pytest.mark.parametrize("board", BOARDS.values(), ids=BOARDS)
@pytest.mark.parametrize("tappable", ["nothing", "everything"])
def test_a_tap_on_a_name_or_on_pieces_finds_their_place(board, tappable):
    scene, unit = armies(board), layout(board).unit
    lit = [*board.at, *(border_id(*pair) for pair in board.borders)] if tappable == "everything" else []
    for place, camp in Arrangement(board, scene).camps.items():
        for x, y in [camp.name.centre, camp.pieces.centre]:
            assert place_at(board, scene, x * unit, y * unit, lit) == place


@pytest.mark.parametrize("board", [WORLD, AYLA], ids=["world", "ayla"])
def test_every_border_can_be_tapped_when_a_form_asks_for_it_and_not_otherwise(board):
    scene = armies(board)
    for pair in board.borders:
        border = border_id(*pair)
        assert place_at(board, scene, *centre(board, border), [border]) == border
        assert place_at(board, scene, *centre(board, border)) != border


@pytest.mark.parametrize(
    ("board", "scene"), [(WORLD, crowded_risk(WORLD)), (AYLA, campaign(AYLA))], ids=["risk", "ayla"]
)
def test_pieces_on_a_border_are_found_without_a_form(board, scene):
    laid = Arrangement(board, scene)
    found = [
        place_at(board, scene, *(v * laid.layout.unit for v in post.pieces.centre)) for post in laid.posts
    ]
    assert found == [border_id(force.origin, force.target) for force in scene.on_borders]


def test_forces_facing_each_other_on_any_border_both_show():
    for a, b in AYLA.borders:
        forces = [
            OnBorder(a, b, [Token("red", "2", "pikes")], ""),
            OnBorder(b, a, [Token("blue", "2", "pikes")], ""),
        ]
        one, other = Arrangement(AYLA, Scene(on_borders=forces)).posts
        assert one.pieces.overlap(other.pieces) < one.pieces.width * one.pieces.height / 5, (a, b)


def test_a_near_miss_finds_a_small_island_and_open_water_finds_nothing():
    assert place_at(WORLD, Scene(), 905, 780) == "Madagascar"
    assert place_at(WORLD, Scene(), 1020, 740) is None
    assert place_at(WORLD, Scene(oceans=True), -500, float("nan")) is None


def test_on_a_board_of_bare_points_every_tap_goes_to_the_nearest():
    board = dotted(2)
    for x, y in [(1, 1), (board.width - 1, 1), (board.width - 1, board.height - 1)]:
        nearest = min(board.at, key=lambda place: math.dist(centre(board, place), (x, y)))
        assert place_at(board, Scene(), x, y) == nearest
    assert place_at(board, Scene(), -board.width, 0) is None


def test_buttons_go_in_the_corner_that_is_open_sea():
    assert (clearer_foot(WORLD), clearer_foot(AYLA)) == ("left", "right")


def test_a_tap_just_over_a_border_goes_to_the_place_that_the_form_wants():
    x, y = centre(WORLD, "Ukraine|Ural")
    assert place_at(WORLD, Scene(), x + 4, y) == "Ural"
    assert place_at(WORLD, Scene(), x + 4, y, ["Ukraine"]) == "Ukraine"
    assert place_at(WORLD, Scene(), x + 20, y - 60, ["Ukraine"]) == "Ural"


@pytest.mark.parametrize(
    ("x", "y", "ocean"),
    [
        (1020, 740, "Indian Ocean"),
        (60, 400, "Pacific Ocean"),
        (1300, 460, "Pacific Ocean"),
        (500, 640, "South Atlantic Ocean"),
    ],
)
def test_open_water_is_an_ocean_when_oceans_are_in_play(x, y, ocean):
    assert place_at(WORLD, Scene(oceans=True), x, y) == ocean


@pytest.mark.parametrize("board", BOARDS.values(), ids=BOARDS)
def test_bounds_hold_their_places_and_stay_on_the_board(board):
    assert bounds(board, []) == pytest.approx((0, 0, board.width, board.height))
    for pair in board.borders:
        x, y, width, height = bounds(board, [border_id(*pair)])
        slack = board.width / 1e6
        assert -slack <= x < x + width <= board.width + slack
        assert -slack <= y < y + height <= board.height + slack
        assert all(x < board.at[end].x < x + width and y < board.at[end].y < y + height for end in pair)
