"""Outlines from a picture of shapes, and traced from a picture of the map."""

from functools import cache
from random import Random

import pytest
from PIL import Image, ImageDraw
from shapely import Point, Polygon

from referee.boards.geometry import inside
from referee.boards.model import Board, Territory
from referee.boards.suggest import suggested_links
from referee.boards.tracing.mending import mend
from referee.boards.tracing.patches import patches
from referee.boards.tracing.shapes import from_shapes
from referee.boards.tracing.trace import trace, tracing
from referee.club.board_files import read_import
from referee.drawing.frontiers import frontiers
from referee.drawing.hit import place_at
from referee.drawing.map import draw_map
from referee.engine.errors import Refusal
from referee.engine.scene import Scene
from tests.boards.helpers import pictured_maps
from tests.support import drawn_maps as maps


def points(*spots, size=(300, 200)):
    lands = [Territory(id=str(n), name=f"Land {n}", x=x, y=y) for n, (x, y) in enumerate(spots, 1)]
    return Board(name="Test", width=size[0], height=size[1], territories=lands)


def holder(board, x, y):
    found = [land.id for land in board.territories if any(inside((x, y), ring) for ring in land.outline)]
    assert len(found) <= 1
    return "".join(found)


@cache
def photo(style):
    return maps.photographed(maps.drawn(maps.island(16, 3, 560), style))


def test_shapes_give_outlines_that_hold_their_land_and_share_their_borders():
    truth = maps.numbered(maps.island(20, 2, 600))
    board = from_shapes(maps.drawn(truth).points, maps.shapes_of(truth))
    land, sea = maps.accuracy(board, maps.labels(truth))
    assert land >= 0.99 and sea >= 0.95
    assert all(join.shared for join in frontiers(board).joins.values())
    assert all(Polygon(ring).is_valid for land in board.territories for ring in land.outline)
    assert all(Polygon(land.outline[0]).contains(Point(land.x, land.y)) for land in board.territories)


@pytest.mark.parametrize("file", pictured_maps())
def test_a_real_maps_shapes_put_99_percent_of_its_land_in_the_right_territory(file):
    board = read_import(file.name, file.read_bytes()).reading.board
    assert maps.accuracy(board, maps.right_labels(file, board))[0] >= 0.99


def test_a_thick_coast_is_traced_past_its_middle():
    picture = Image.new("RGB", (300, 200), "white")
    for box in ((50, 50, 151, 150), (148, 50, 250, 150)):
        ImageDraw.Draw(picture).rectangle(box, outline="black", width=4)
    board = trace(points((100, 100), (200, 100)), picture)
    spots = [(100, 51.5), (51.5, 100), (200, 149.5), (249.5, 100), (100, 47), (254, 100)]
    assert [holder(board, *spot) for spot in spots] == ["1", "1", "2", "2", "", ""]


def test_an_enclave_a_lake_and_an_island_are_each_what_they_are():
    shapes = Image.new("L", (300, 200), 255)
    for box, level in [
        ((20, 20, 220, 180), 1),
        ((50, 50, 90, 90), 2),
        ((130, 100, 180, 150), 255),
        ((250, 50, 280, 80), 2),
    ]:
        ImageDraw.Draw(shapes).rectangle(box, level)
    board = from_shapes(points((110, 40), (70, 70)), shapes).changed(picture="ab")
    spots = [(30, 170), (70, 70), (155, 125), (265, 65), (240, 150)]
    assert [holder(board, *spot) for spot in spots] == ["1", "2", "", "2", ""]
    assert suggested_links(board) == [("1", "2")]
    assert len(frontiers(board).walls) == 1
    assert place_at(board, Scene(), 55, 85) == "2"


@pytest.mark.parametrize("seed", range(8))
def test_any_scatter_of_pixels_gives_outlines_that_can_be_drawn(seed):
    rng = Random(seed)
    blocks = Image.frombytes("L", (12, 8), bytes(rng.choice([1, 2, 3, 255]) for _ in range(96)))
    shapes = blocks.resize((12 * (seed + 1), 8 * (seed + 1)), Image.NEAREST)
    board = from_shapes(points((1, 1), (5, 5), (9, 3), size=shapes.size), shapes)
    assert all(land.outline for land in board.territories)
    assert "<path" in draw_map(board, Scene()).svg
    if seed > 2:
        assert maps.accuracy(board, [level % 255 for level in shapes.tobytes()])[0] > 0.9


@pytest.mark.parametrize(
    ("shapes", "cause"),
    [
        (Image.new("L", (300, 200), 255), "only 0 of the territories"),
        (Image.frombytes("L", (300, 200), bytes(n % 3 for n in Random(1).randbytes(60_000))), "speckled"),
    ],
    ids=["blank", "noise"],
)
def test_a_picture_that_is_no_shapes_is_refused(shapes, cause):
    with pytest.raises(Refusal, match=cause):
        from_shapes(points((50, 50), (200, 50)), shapes)


@pytest.mark.parametrize("style", ["print", "pen", "pencil"])
def test_a_skewed_shadowed_and_grainy_photo_is_traced_from_one_tap_a_territory(style):
    taken = photo(style)
    unlinked = [land.model_copy(update={"neighbours": []}) for land in taken.points.territories]
    board = trace(taken.points.changed(territories=unlinked), taken.picture)
    land, sea = maps.accuracy(board, maps.labels(taken.truth))
    assert land >= 0.95 and sea >= 0.95
    assert sorted(suggested_links(board)) == sorted(taken.truth.borders)


def test_tracing_says_how_far_it_has_got():
    shares = list(tracing(photo("pen").points, photo("pen").picture, []))
    assert len(shares) > 10 and shares == sorted(shares) and shares[-1] <= 1


@pytest.mark.parametrize("kind", ["blank", "shaded", "grainy", "one pixel"])
def test_a_picture_with_no_borders_is_refused(kind):
    picture = {
        "blank": Image.new("RGB", (300, 200), "tan"),
        "shaded": Image.linear_gradient("L").resize((300, 200)),
        "grainy": Image.frombytes("L", (300, 200), bytes(180 + n // 8 for n in Random(1).randbytes(60_000))),
        "one pixel": Image.new("RGB", (1, 1)),
    }[kind]
    with pytest.raises(Refusal, match="no borders to follow"):
        trace(points((50, 50), (200, 60), (120, 150)), picture)


def rooms():
    """Two rooms and a cupboard between them, with a pond in the first, and a shed outside."""
    picture = Image.new("RGB", (300, 200), "white")
    for box in [
        (20, 20, 130, 180),
        (130, 20, 160, 180),
        (160, 20, 240, 180),
        (40, 120, 90, 160),
        (260, 80, 285, 110),
    ]:
        ImageDraw.Draw(picture).rectangle(box, outline="black", width=2)
    return points((90, 70), (200, 100)), picture


def test_a_tap_on_a_lake_leaves_it_out():
    board, picture = rooms()
    assert holder(trace(board, picture), 65, 140) == "1"
    traced = trace(board, picture, [(60, 135)])
    assert [holder(traced, *spot) for spot in [(80, 150), (30, 170), (8, 8)]] == ["", "1", ""]


def test_a_tap_mends_up_to_the_lines_and_a_stroke_only_where_it_goes():
    board, picture = rooms()
    board = trace(board, picture)
    other = "1" if holder(board, 145, 100) == "2" else "2"
    for place, stroke in [
        (other, [(145, 100)]),
        ("2", [(270, 95)]),
        ("", [(65, 140)]),
        ("2", [(125, 40), (60, 40)]),
    ]:
        board = mend(board, picture, place, stroke)
    spots = [(145, 30), (145, 170), (280, 105), (85, 155), (70, 42), (70, 80), (230, 30), (250, 150)]
    assert [holder(board, *spot) for spot in spots] == [other, other, "2", "", "2", "1", "2", ""]
    with pytest.raises(Refusal, match="already part of Land 2"):
        mend(board, picture, "2", [(200, 150)])


@pytest.mark.parametrize("gap", [3, 7, 12])
@pytest.mark.parametrize(
    ("place", "tap", "wall", "inside_it", "beyond"),
    [
        ("2", (145, 100), (130, 100), [(145, 30), (145, 170)], [(120, 100), (110, 110)]),
        ("2", (272, 95), (285, 95), [(264, 84), (280, 105)], [(293, 95), (272, 125)]),
        ("", (65, 140), (65, 120), [(45, 155), (85, 125)], [(65, 110), (30, 140)]),
    ],
    ids=["into a neighbour", "into the sea", "out of a lake"],
)
def test_a_fill_does_not_leak_through_a_break_in_a_line(place, tap, wall, inside_it, beyond, gap):
    board, picture = rooms()
    board = trace(board, picture)
    if holder(board, *tap) == place:
        board = mend(board, picture, "1", [tap])
    ImageDraw.Draw(picture).circle(wall, gap / 2 + 0.5, "white")
    mended = mend(board, picture, place, [tap])
    assert [holder(mended, *spot) for spot in inside_it] == [place, place]
    assert [holder(mended, *spot) for spot in beyond] == [holder(board, *spot) for spot in beyond]


def test_mending_one_place_again_and_again_leaves_the_rest_where_it_was():
    taken = photo("pen")
    board = trace(taken.points, taken.picture)
    for n in range(5):
        board = mend(board, taken.picture, "", [(5, 5 + n), (9, 5)])
    assert maps.accuracy(board, maps.labels(taken.truth))[0] > 0.97


def test_patches_are_those_that_a_flood_fill_finds():
    mask = Image.frombytes("L", (31, 23), bytes(255 * (n > 110) for n in Random(4).randbytes(31 * 23)))
    for patch in patches(mask.copy()):
        before = mask.tobytes()
        ImageDraw.floodfill(mask, (patch.runs[0][0] % 31, patch.runs[0][0] // 31), 0)
        assert sorted(patch) == [n for n, level in enumerate(mask.tobytes()) if level != before[n]]
    assert not mask.getbbox()
