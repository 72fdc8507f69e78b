from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.engine.errors import Refusal
from referee.games.terrain.club.strokes import drawn, moved, rubbed_out
from referee.games.terrain.drawing.cards import draw_card
from referee.games.terrain.rules.cards import Card
from referee.games.terrain.rules.cupboard import Cupboard
from referee.games.terrain.rules.layout import measurements

CUPBOARD = Cupboard()
DOWN, ACROSS = [(40, 3), (41, 15), (40.3, 16), (44, 46)], [(2, 30), (50, 28), (94, 33)]


def sketched(*strokes):
    card = Card(width=96, depth=48)
    for kind, points in strokes:
        card = drawn(card, CUPBOARD, kind, points)
    return card


def test_a_shaky_road_is_steadied_and_carried_to_the_edges():
    assert sketched(("road", DOWN)).roads[0].points in ([(40, 0), (44, 48)], [(40, 0), (40.3, 16), (44, 48)])


def test_a_side_road_is_carried_to_the_road_that_it_nearly_meets():
    card = sketched(("road", [(40, 0), (40, 48)]), ("road", [(1, 20), (37, 20)]))
    assert card.roads[1].points == [(0, 20), (40, 20)]


def test_a_drag_picks_the_cupboards_nearest_size_and_its_lie():
    (hill,) = sketched(("hill", [(20, 10), (28, 18), (36, 26)])).pieces
    assert (hill.centre, hill.length, hill.angle) == ((28, 18), 23, 45)


def test_a_piece_stays_on_the_table_and_a_town_settles_on_its_road():
    card = sketched(("road", [(40, 0), (40, 48)]), ("town", [(43, 20)]), ("knoll", [(-5, 99)]))
    assert (card.pieces[0].centre, card.pieces[0].angle) == ((40, 20), 90)
    assert card.pieces[1].centre == (3.5, 45)


@pytest.mark.parametrize("order", [1, -1])
def test_a_crossing_is_bridged_and_a_tap_makes_it_a_ford(order):
    card = sketched(*[("road", DOWN), ("river", ACROSS)][::order])
    assert len(card.bridges) == 1
    forded = drawn(drawn(card, CUPBOARD, "bridge", [(43, 29)]), CUPBOARD, "hill", [(10, 10)])
    assert (len(forded.bridges), len(forded.fords())) == (0, 1)
    assert rubbed_out(card, [(80, 31)]).bridges == []


def test_a_piece_is_moved_by_a_drag_and_turned_by_a_tap():
    card = sketched(("hill", [(20, 20)]))
    assert moved(card, [(21, 21), (61, 26)]).pieces[0].centre == (60, 25)
    assert moved(card, [(21, 21)]).pieces[0].angle == 30
    assert rubbed_out(card, [(90, 40), (21, 21)]).pieces == []


@pytest.mark.parametrize(
    ("kind", "reason"), [("road", "Drag a finger"), ("bridge", "crosses a river"), ("moat", "no longer has")]
)
def test_a_stroke_that_makes_nothing_says_why(kind, reason):
    with pytest.raises(Refusal, match=reason):
        sketched((kind, [(20, 20)]))


TOOLS = ["road", "river", "bridge", "town", "hill", "heavy wood", "fenced field", moved, rubbed_out]
POINTS = st.lists(st.tuples(st.floats(0, 96), st.floats(0, 48)), min_size=1, max_size=6)


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(st.lists(st.tuples(st.sampled_from(TOOLS), POINTS), max_size=7))
def test_any_scribble_leaves_a_card_that_can_be_kept_turned_drawn_and_measured(strokes):
    card = Card(width=96, depth=48)
    for tool, points in strokes:
        with suppress(Refusal):
            card = tool(card, points) if callable(tool) else drawn(card, CUPBOARD, tool, points)
    for face in (card, card.turned(180), card.stretched(48, 48).turned(90)):
        assert Card.model_validate_json(face.model_dump_json()) == face
        assert "nan" not in draw_card(face).svg
        assert len(measurements(face, "feet")) >= len(face.pieces) + len(face.roads)
