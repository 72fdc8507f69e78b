"""The map's layers: what is in them, and that nothing collides on any board."""

import gc
import gzip
import pickle
import re
import weakref
from copy import deepcopy
from itertools import combinations
from pathlib import Path
from random import Random
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.boards.editor import Editor
from referee.boards.edits import blank_board
from referee.boards.generator import generate_board
from referee.boards.geometry import Box, Crowd
from referee.boards.gridding import change_grid
from referee.boards.model import Board, Continent, Territory
from referee.boards.read import read_board
from referee.boards.shipped import shipped_board
from referee.drawing.arrangement import Arrangement
from referee.drawing.arrows import draw_arrows, lay_out
from referee.drawing.frontiers import fords, frontiers
from referee.drawing.ground import with_shapes
from referee.drawing.hit import place_at
from referee.drawing.layout import layout, per_board
from referee.drawing.map import draw_map, map_ground, map_marks, map_position, map_shapes
from referee.drawing.position import draw_position
from referee.drawing.svg import Drawing
from referee.engine.scene import Arrow, OnBorder, Scene, Spot, Token, border_id
from tests.drawing.scenes import armies, campaign, crowded_risk, dotted

WORLD, AYLA, DOTS = shipped_board("world"), shipped_board("ayla"), dotted(255)
ISLAND = generate_board(20, Random(1))
CASES = {
    "world": (WORLD, armies(WORLD, 30)),
    "risk": (WORLD, crowded_risk(WORLD)),
    "ayla": (AYLA, campaign(AYLA)),
    "dots": (DOTS, armies(DOTS, 30)),
    "generated": (ISLAND, armies(ISLAND, 5)),
}
every_case = pytest.mark.parametrize(("board", "scene"), CASES.values(), ids=CASES)
REAL_MAPS = sorted((Path(__file__).parents[3] / "shared" / "data" / "maps").glob("*.map"))


def parsed(body):
    return ElementTree.fromstring(Drawing(1, 1, body).svg)


def words(body):
    return [element.text for element in parsed(body).iterfind(".//{*}text")]


def collisions(board, scene):
    crowd, found = Crowd(), []
    for place, camp in Arrangement(board, scene).camps.items():
        for box in [camp.name, camp.pieces]:
            if crowd.overlap(box) > 1:
                found.append(place)
            crowd.add(box)
    return found


@every_case
def test_a_map_uses_only_what_flutter_draws_rightly_and_defines_all_that_it_uses(board, scene):
    places = list(board.at)
    arrows = [Arrow(places[0], places[-1], "red", "3")]
    body = draw_map(board, scene, lit=places[:5], chosen=places[5:6], arrows=arrows).body
    elements = list(parsed(body).iter())
    tags = {element.tag.partition("}")[2] for element in elements}
    assert tags <= {"svg", "defs", "g", "path", "rect", "circle", "text", "use", "clipPath"}
    assert not re.search(r"style=|class=|paint-order|scale\(|\bnan\b|\binf\b", body)
    assert set(re.findall(r'(?:href="|url\()#([^")]+)', body)) <= {element.get("id") for element in elements}


@every_case
def test_no_name_or_pile_of_tokens_covers_another(board, scene):
    assert collisions(board, scene) == []


@every_case
def test_the_static_layers_are_light(board, scene):
    assert len(gzip.compress((map_shapes(board) + map_ground(board)).encode())) < 60_000


@pytest.mark.skipif(not REAL_MAPS, reason="Other people's maps are not part of the project")
@pytest.mark.parametrize("path", REAL_MAPS, ids=lambda path: path.stem)
def test_labels_do_not_collide_on_real_maps(path):
    board = read_board(path.read_bytes(), path.name).board
    assert collisions(board, armies(board)) == []


@pytest.mark.parametrize("board", [WORLD, AYLA], ids=["world", "ayla"])
def test_shipped_boards_show_every_name_whole_and_at_nearly_full_size(board):
    shown = " ".join(words(map_position(board, Scene()))).lower()
    assert all(land.name.lower() in shown for land in board.territories)
    assert min(layout(board).sites[place].scale for place in board.at) > 0.9


def test_the_world_names_each_continent_with_its_bonus():
    shown = words(map_ground(WORLD))
    for continent in WORLD.continents:
        assert shown[shown.index(continent.name.upper()) + 1] == f"+{continent.bonus}"


def test_oceans_and_the_arctic_show_only_when_in_play():
    plain, full = map_position(WORLD, Scene()), map_position(WORLD, Scene(oceans=True, snow=True))
    assert ("Pacific" in plain, "Pacific" in full) == (False, True)
    assert (plain.count("#icon-snow"), full.count("#icon-snow")) == (0, 6)


def test_capitals_are_marked_and_a_kingdom_with_another_name_is_named():
    renamed = [c.model_copy(update={"name": "Far Ito"}) if c.id == "Ito" else c for c in AYLA.continents]
    body = map_position(AYLA.model_copy(update={"continents": renamed}), Scene())
    assert body.count("#icon-city") == 18
    assert {"ITO", "Far Ito"} <= set(words(body))


@pytest.mark.parametrize(
    "change",
    [
        {"spots": {"Ito": Spot("red")}},
        {"spots": {"Ito": Spot(struck=True)}},
        {"roads": [("Ito", "Ashkar")]},
        {"battles": ["Ito"]},
        {"battles": ["Ashkar|Ito"]},
        {"arrows": [Arrow("Ito", "Ashkar", "red")]},
        {"on_borders": [OnBorder("Ito", "Ashkar", [Token("red", icon="pikes")], "")]},
    ],
    ids=lambda change: next(iter(change)),
)
def test_each_part_of_a_scene_is_drawn(change):
    assert len(map_position(AYLA, Scene(**change))) > len(map_position(AYLA, Scene()))


def test_tokens_that_differ_in_any_way_look_different():
    tokens = [Token("red", icon="cavalry", pips=pips) for pips in range(9)]
    tokens += [
        Token("red", "3"),
        Token("red", "3", faint=True),
        Token("blue", "3"),
        Token("red", "3", "cannon"),
    ]
    drawn = {map_position(WORLD, Scene({"Peru": Spot("red", [token])})) for token in tokens}
    assert len(drawn) == len(tokens)


def test_places_that_are_not_on_the_board_are_left_out():
    scene = Scene(
        {"Mu": Spot("red", [Token("red", "1")])},
        [OnBorder("Mu", "Peru", [Token("red")], "")],
        [("Mu", "Peru")],
        [Arrow("Peru", "Mu", "red"), Arrow("Peru", "Peru", "red")],
        ["Mu", "Mu|Peru"],
    )
    assert map_position(WORLD, scene) == map_position(WORLD, Scene())
    assert map_marks(WORLD, scene, ["Mu"], ["Mu|Peru"], scene.arrows) == ""


@pytest.mark.parametrize("board", [WORLD, AYLA], ids=["world", "ayla"])
def test_arrows_and_pieces_on_a_border_face_the_place_that_they_are_bound_for(board):
    found = frontiers(board)
    for join in found.joins.values():
        for origin, target in [join.ends, join.ends[::-1]] if join.shared else []:
            ford = fords(board, origin, target)[0]
            (x, y), (dx, dy) = ford.point, ford.way
            assert found.under((x + dx * 12, y + dy * 12)) == target, (origin, target)
            assert found.under((x - dx * 12, y - dy * 12)) == origin, (origin, target)


def test_every_opposed_pair_of_arrows_keeps_both_numbers_readable_and_on_the_board():
    for a, b in WORLD.borders:
        laid = Arrangement(WORLD, armies(WORLD))
        labels = draw_arrows(laid, [Arrow(a, b, "red", "12"), Arrow(b, a, "blue", "7")]).covered[1::2]
        assert len(labels) >= 2
        assert all(one.overlap(other) < 60 for one, other in combinations(labels, 2)), (a, b)
        assert all(label.kept_in(laid.layout.frame) == label for label in labels), (a, b)


def test_a_navy_on_any_lane_leaves_the_names_readable():
    for a, b in WORLD.sea_lanes:
        scene = armies(WORLD)
        scene.on_borders = [OnBorder(a, b, [Token("red", "2", "navy")], "", pointing=False)]
        laid = Arrangement(WORLD, scene)
        for camp in laid.camps.values():
            assert laid.posts[0].pieces.overlap(camp.name) < camp.size**2 / 3, (a, b)


def test_lanes_and_planned_arrows_do_not_rely_on_dashes_that_flutter_would_not_scale():
    planned = map_marks(WORLD, Scene(), arrows=[Arrow("Peru", "Ural", "red", dashed=True)])
    assert "dasharray" not in planned
    lanes = parsed(map_ground(WORLD)).find(".//{*}path[@stroke-width='3']")
    assert lanes.get("stroke-dasharray") is None
    assert lanes.get("d").count("M") > 3 * len(WORLD.sea_lanes)


def test_marks_stand_alone():
    marks = map_marks(WORLD, crowded_risk(WORLD), ["Peru", "Indian Ocean"], [border_id("China", "India")])
    used = {*re.findall(r"url\(#([^)]+)", marks), *re.findall('href="#(.*?)"', marks)}
    assert used == set(re.findall(r'id="([^"]+)', marks)) != set()


def test_a_one_way_link_has_an_arrowhead_at_the_end_that_it_leads_to():
    def ground(east, west):
        lands = [
            Territory(id="a", name="A", x=100, y=100, neighbours=["b"] * east),
            Territory(id="b", name="B", x=750, y=100, neighbours=["a"] * west),
        ]
        heads = parsed(map_ground(Board(name="Two", width=850, height=200, territories=lands)))
        return [float(p.get("d")[1:].split()[0]) for p in heads.iterfind(".//{*}path[@stroke-width='1.5']")]

    assert ground(True, True) == []
    assert ground(True, False)[0] > 425 > ground(False, True)[0]


@pytest.mark.parametrize("scale", [0.001, 200])
def test_a_board_is_laid_out_alike_at_any_scale(scale):
    usual, other = layout(dotted(30)), layout(dotted(30, scale))
    assert other.unit == pytest.approx(usual.unit * scale)
    assert [s.scale for s in other.sites.values()] == pytest.approx([s.scale for s in usual.sites.values()])


def test_a_photo_lies_under_the_links():
    ground = map_ground(dotted(6).model_copy(update={"picture": "abc123"}))
    assert ground.index('href="../photo/abc123"') < ground.index("<path")


def test_two_boards_on_one_page_do_not_share_shapes():
    world, ayla = (set(re.findall(r'id="([^"]+)', map_shapes(board))) for board in (WORLD, AYLA))
    assert all(key.startswith("icon-") for key in world & ayla)


def test_what_is_worked_out_from_a_board_is_kept_by_that_board_alone():
    named = per_board(lambda board: {board.name})
    board = dotted(1)
    assert named(board) is named(board)
    assert board == dotted(1)
    assert named(board.model_copy(update={"name": "Another"})) == {"Another"}
    for copy in (deepcopy(board), pickle.loads(pickle.dumps(board))):
        assert named(copy) is not named(board)
    kept = weakref.ref(named(board))
    del board
    gc.collect()
    assert kept() is None


def test_peoples_words_stay_words():
    name = '<b x="&">'
    board = Board(
        name=name,
        width=900,
        height=600,
        territories=[Territory(id=name, name=name, continent=name, x=450, y=300)],
        continents=[Continent(id=name, name=name)],
    )
    shown = words(draw_map(board, Scene({name: Spot(name, [Token(name, "<&\x00")])})).body)
    assert {name, name.upper(), "<&"} <= set(shown)


@st.composite
def odd_boards(draw):
    spot = st.sampled_from([0, 1, 50, 50.001, 99, -40, 100_000])
    count = draw(st.integers(0, 5))
    lands = [
        Territory(
            id=str(n),
            name=draw(st.sampled_from(["A", "東京", "W" * 60, "- -"])),
            x=draw(spot),
            y=draw(spot),
            neighbours=[str(other) for other in range(count) if other != n and draw(st.booleans())],
            outline=draw(st.lists(st.lists(st.tuples(spot, spot), max_size=4), max_size=2)),
            capital=draw(st.booleans()),
        )
        for n in range(count)
    ]
    size = st.sampled_from([0.01, 100, 100_000])
    flags = {"bands": draw(st.booleans()), "wraps": draw(st.booleans())}
    return Board(name="Odd", width=draw(size), height=draw(size), territories=lands, **flags)


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(odd_boards())
def test_any_valid_board_can_be_drawn_and_tapped(board):
    scene = armies(board, 5)
    scene.roads, scene.battles = board.borders, [*board.at, *(border_id(*pair) for pair in board.borders)]
    scene.on_borders = [OnBorder(a, b, [Token("red", icon="cannon")] * 2, "") for a, b in board.borders]
    body = draw_map(board, scene, lit=scene.battles, chosen=["0"]).body
    assert len(words(body)) >= len(board.territories)
    assert len(body) < 400_000
    assert place_at(board, scene, 50, 50, scene.battles) in [None, *scene.battles]


def test_points_on_top_of_each_other_are_drawn_apart():
    lands = [Territory(id=str(n), name=f"Town {n}", x=400, y=300) for n in range(12)]
    board = Board(name="Heap", width=800, height=600, territories=lands)
    discs = [Box.around(s.centre, 2 * s.radius, 2 * s.radius) for s in layout(board).sites.values()]
    assert not any(a.overlap(b) for a, b in combinations(discs, 2))


@pytest.mark.parametrize("picture", ["", "ab12"], ids=["plain", "over a picture"])
def test_a_board_with_no_open_water_still_shows_its_continents_and_bonuses(picture):
    editor = Editor(board=blank_board("Hexland").changed(picture=picture))
    change_grid(editor, "Lay a grid", kind="squares", columns=8, rows=6)
    lands = [land.model_copy(update={"continent": "all"}) for land in editor.board.territories]
    board = editor.board.changed(territories=lands, continents=[Continent(id="all", name="Moor", bonus=7)])
    svg = draw_map(board, armies(board)).svg
    assert ">MOOR<" in svg and ">+7<" in svg and 'clip-path="url(#held-' in svg


@pytest.mark.parametrize("board", [WORLD, AYLA])
def test_a_layer_brings_every_shape_that_it_uses_and_the_pieces_bring_few(board):
    first, second, *_ = board.at
    scene = Scene({first: Spot("red", [Token("red", "3", "swords")]), second: Spot("blue")}, battles=[second])
    layers = draw_position(*lay_out(board, scene))
    for layer in (map_ground(board), *layers):
        whole = with_shapes(board, layer)
        used = set(re.findall(r'(?:href="|url\()#([^")]+)', whole))
        assert used
        assert used <= set(re.findall(r'id="([^"]+)', whole))
    assert len(with_shapes(board, layers.pieces)) - len(layers.pieces) < len(map_shapes(board)) / 10
