from itertools import combinations
from random import Random

import pytest
from shapely import Point, Polygon, box, unary_union

from referee.boards.generator import HEIGHT, LEAST_ROOM, SHORTEST_BORDER, WIDTH, generate_board
from referee.engine.errors import Refusal


@pytest.mark.parametrize("regions", range(6, 41))
def test_g3_regions_tile_an_island_and_are_neighbours_exactly_where_a_border_can_be_seen(regions):
    board = generate_board(regions, Random(regions))
    shapes = {region.id: Polygon(region.outline[0]) for region in board.territories}
    assert len(shapes) == regions and all(shape.is_valid for shape in shapes.values())
    land = unary_union(list(shapes.values()))
    assert land.geom_type == "Polygon" and land.within(box(0, 0, WIDTH, HEIGHT))
    assert land.area == pytest.approx(sum(shape.area for shape in shapes.values()))
    for a, b in combinations(shapes, 2):
        assert (b in board.neighbours[a]) == (a in board.neighbours[b])
        if b in board.neighbours[a]:
            assert shapes[a].intersection(shapes[b]).length >= SHORTEST_BORDER
        else:
            assert shapes[a].distance(shapes[b]) > 15
    for region in board.territories:
        assert shapes[region.id].contains(Point(region.x, region.y).buffer(0.9 * LEAST_ROOM))


@pytest.mark.parametrize("seed", range(10))
def test_the_usual_map_has_varied_neighbours_sizes_and_shapes(seed):
    board = generate_board(20, Random(seed))
    shapes = [Polygon(region.outline[0]) for region in board.territories]
    assert len({len(around) for around in board.neighbours.values()}) >= 5
    assert max(shape.area for shape in shapes) > 2 * min(shape.area for shape in shapes)
    assert min(shape.area / shape.convex_hull.area for shape in shapes) < 0.8
    assert len({region.name[0] for region in board.territories}) == 20


def test_the_same_seed_gives_the_same_map_and_another_gives_another():
    assert generate_board(12, Random(1)) == generate_board(12, Random(1)) != generate_board(12, Random(2))


@pytest.mark.parametrize("regions", [-1, 5, 41])
def test_a_size_out_of_range_is_refused(regions):
    with pytest.raises(Refusal, match="6 to 40 regions"):
        generate_board(regions, Random(0))
