"""The shipped boards, against the facts that the rules need and against their own drawings."""

import json
from collections import Counter
from itertools import combinations
from pathlib import Path

import pytest
from shapely import LineString, MultiPolygon, Point, Polygon, box

from referee.boards.shipped import SHIPPED, shipped_board
from referee.drawing.frontiers import frontiers
from referee.drawing.layout import layout
from referee.engine.errors import Refusal
from referee.engine.scene import border_id

FACTS = json.loads((Path(__file__).parents[1] / "data" / "world.json").read_text(encoding="utf-8"))
WORLD, AYLA = shipped_board("world"), shipped_board("ayla")


def shapes(board):
    return {land.id: MultiPolygon([Polygon(ring) for ring in land.outline]) for land in board.territories}


def reached(board, start, within):
    found = [start]
    for place in found:
        found += [other for other in board.neighbours[place] if other in within and other not in found]
    return set(found)


def test_the_world_has_the_countries_continents_borders_and_lanes_of_the_game():
    assert {c.id: {"bonus": c.bonus, "territories": WORLD.members[c.id]} for c in WORLD.continents} == FACTS[
        "continents"
    ]
    assert sorted(map(list, WORLD.borders)) == FACTS["borders"]
    assert sorted(map(list, WORLD.sea_lanes)) == FACTS["sea_lanes"]
    assert (len(WORLD.territories), len(WORLD.borders), len(WORLD.sea_lanes)) == (42, 83, 25)


def test_the_world_has_six_arctic_territories():
    arctic = {land.id for land in WORLD.territories if land.arctic}
    assert arctic == {"Alaska", "Northwest Territory", "Greenland", "Siberia", "Yakutsk", "Kamchatka"}


def test_oceans_touch_each_other_both_ways_and_lie_in_open_water():
    touches = {ocean.id: ocean.touches for ocean in WORLD.oceans}
    assert [len(ocean.coasts) for ocean in WORLD.oceans] == [11, 11, 5, 6, 8, 15]
    assert all(ocean in touches[other] for ocean in touches for other in touches[ocean])
    for ocean in WORLD.oceans:
        assert not any(shape.contains(Point(ocean.x, ocean.y)) for shape in shapes(WORLD).values())


@pytest.mark.parametrize("name", SHIPPED)
def test_land_neighbours_share_a_visible_edge_and_no_others_touch(name):
    board = shipped_board(name)
    drawn = shapes(board)
    for a, b in combinations(drawn, 2):
        if b in board.neighbours[a] and not board.is_lane(a, b):
            common = drawn[a] & drawn[b]
            assert common.area < 0.1, (a, b)
            assert common.length > (34 if board.bands else 18), (a, b)
            assert frontiers(board).joins[border_id(a, b)].shared
        else:
            assert drawn[a].distance(drawn[b]) > 7, (a, b)


@pytest.mark.parametrize("name", SHIPPED)
def test_every_territory_is_sound_on_the_board_and_holds_its_own_pieces(name):
    board = shipped_board(name)
    for place, shape in shapes(board).items():
        land = board.at[place]
        assert land.name == place
        assert shape.is_valid, place
        assert box(8, 8, board.width - 8, board.height - 8).contains(shape), place
        assert shape.contains(Point(land.x, land.y)), place
        assert all(place in board.neighbours[other] for other in land.neighbours)
    assert reached(board, board.territories[0].id, board.at) == set(board.at)


def test_each_lane_joins_its_two_coasts_and_crosses_no_third_country():
    drawn, unit = shapes(WORLD), layout(WORLD).unit
    for a, b in WORLD.sea_lanes:
        route = frontiers(WORLD).joins[border_id(a, b)].route(a)
        lines = [LineString([(x * unit, y * unit) for x, y in line]) for line in route]
        assert drawn[a].distance(Point(lines[0].coords[0])) < 3, (a, b)
        assert drawn[b].distance(Point(lines[-1].coords[-1])) < 3, (a, b)
        crossed = {place for place, shape in drawn.items() for line in lines if shape.intersects(line)}
        assert crossed <= {a, b}, (a, b)


def test_only_alaska_to_kamchatka_goes_round_the_back():
    wrapped = {key: join for key, join in frontiers(WORLD).joins.items() if join.wrapped}
    assert list(wrapped) == ["Alaska|Kamchatka"]
    out, back = wrapped["Alaska|Kamchatka"].route("Alaska")
    assert (out[-1], back[0]) == ((0, out[-1][1]), (layout(WORLD).frame.right, out[-1][1]))


def test_ayla_has_eighteen_connected_kingdoms_each_with_one_capital():
    assert Counter(map(len, AYLA.members.values())) == {1: 1, 2: 7, 3: 7, 4: 3}
    assert AYLA.bands
    for kingdom, provinces in AYLA.members.items():
        assert [province for province in provinces if AYLA.at[province].capital] == [kingdom]
        assert reached(AYLA, kingdom, provinces) == set(provinces)
        assert {province[0] for province in provinces} == {kingdom[0]}
    assert len({kingdom[0] for kingdom in AYLA.members}) == 18


def test_one_province_lies_between_ito_and_the_capital_of_ayla():
    assert AYLA.members["Ito"] == ["Ito"]
    assert "Ayla" not in AYLA.neighbours["Ito"]
    assert set(AYLA.neighbours["Ito"]) & set(AYLA.neighbours["Ayla"]) == {"Ashkar"}


def test_no_kingdom_is_tucked_away_or_beset_and_no_province_is_a_dead_end():
    for kingdom, provinces in AYLA.members.items():
        beside = {AYLA.at[other].continent for province in provinces for other in AYLA.neighbours[province]}
        assert 3 <= len(beside - {kingdom}) <= 6, kingdom
    assert min(map(len, AYLA.neighbours.values())) >= 2


def test_an_unknown_board_is_refused_with_the_names_of_those_that_there_are():
    with pytest.raises(Refusal, match="world and ayla"):
        shipped_board("../mars")
