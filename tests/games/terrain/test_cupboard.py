import pytest
from pydantic import ValidationError

from referee.engine.errors import Refusal, RuleError
from referee.games.terrain.rules.cards import Bridge, Card, Piece, Road
from referee.games.terrain.rules.cupboard import Cupboard, Shelf, read_length
from referee.games.terrain.rules.layout import measurements
from tests.games.terrain.helpers import card, piece

RIVER = Piece(kind="river", look="river", x=48, y=30, breadth=3, points=[(0, 30), (96, 30)])


def shelf(look, length=12, count=1, **more):
    return Shelf(kind=look, look=look, length=length, breadth=2, count=count, **more)


def owning(*shelves):
    return Cupboard(shelves=[shelf("road", 12, 8), *shelves])


@pytest.mark.parametrize(("count", "allowed"), [(2, False), (3, True), (8, True), (9, False)])
def test_2_a_card_has_the_agreed_number_of_pieces(count, allowed):
    layout = card(pieces=[piece("hill")] * count)
    if allowed:
        Cupboard().check(layout)
    else:
        with pytest.raises(RuleError, match=f"has {count} pieces, and the club agreed on 3 to 8"):
            Cupboard().check(layout)


def test_2_the_least_is_not_above_the_most():
    with pytest.raises(ValidationError, match="above the most"):
        Cupboard(least=5, most=4)


@pytest.mark.parametrize("typed", ["", "wide", "0", "1", "31", "-8", "nan", "1e3", "8 cm", "9" * 500])
def test_a_table_of_no_size_is_refused_with_the_limits(typed):
    with pytest.raises(Refusal, match=r"from 1\.5 to 30 ft"):
        read_length(typed, "The width", "feet", table=True)


def test_3_a_card_takes_the_shape_of_the_table():
    smaller = card(
        pieces=[piece("hill", 48, 24, 16), RIVER], bridges=[Bridge(x=40, y=30, angle=90)]
    ).stretched(72, 48)
    assert (smaller.width, smaller.pieces[0].centre, smaller.pieces[0].length) == (72, (36, 24), 12)
    assert smaller.roads[0].points == [(30, 0), (30, 48)] and smaller.bridges == [
        Bridge(x=30, y=30, angle=90)
    ]
    Card.model_validate(smaller.model_dump())


def test_5_a_card_needs_a_road():
    with pytest.raises(RuleError, match="no road"):
        Cupboard().check(card(roads=[]))


def test_7_the_authors_example_is_six_pieces():
    looks = ["hill", "hill", "knoll", "light wood", "light wood", "town"]
    layout = card(pieces=[piece(look) for look in looks], roads=[Road(points=[(0, 9), (96, 9)])] * 2)
    Cupboard(least=6, most=6).check(layout)
    assert layout.contents == "2 hills, 1 knoll, 2 light woods and 1 town"


def test_t9_a_river_a_town_and_a_field_are_one_each_and_a_bridge_is_none():
    layout = card(
        pieces=[RIVER, piece("town"), piece("fenced field")], bridges=[Bridge(x=40, y=30, angle=90)]
    )
    Cupboard(least=3, most=3).check(layout)
    assert layout.fords() == []


@pytest.mark.parametrize(
    ("shelves", "lengths", "lacks"),
    [
        ([shelf("hill", 12, 2)], [12, 12], []),
        ([shelf("hill", 12)], [12, 12], ["1 more hill"]),
        ([shelf("hill", 12, 2, brought=False)], [12, 12], ["2 hills"]),
        ([shelf("knoll", 12, 2)], [12], ["1 hill"]),
        ([shelf("hill", 18), shelf("hill", 8)], [12, 12], []),
        ([shelf("hill", 19), shelf("hill", 7)], [12], ["1 hill about 12 in long"]),
        ([shelf("hill", 14), shelf("hill", 9)], [20, 12], []),
    ],
)
def test_1_t11_a_card_needs_scenery_of_its_kinds_and_of_like_size(shelves, lengths, lacks):
    assert owning(*shelves).lacks(card(pieces=[piece("hill", length=n) for n in lengths])) == lacks


def test_t11_roads_rivers_and_bridges_run_out_too():
    layout = card(pieces=[RIVER], bridges=[Bridge(x=40, y=30, angle=90)])
    short = Cupboard(shelves=[shelf("road", 12, 3), shelf("river", 12, 7)], measure="centimetres")
    assert short.lacks(layout) == ["244 cm of river", "122 cm of road", "1 bridge"]
    assert owning(shelf("river", 12, 9), shelf("bridge")).lacks(layout) == []


def test_t14_the_table_is_set_by_measuring_from_its_nearest_edges():
    layout = card(pieces=[piece("hill", 80, 10), RIVER])
    assert [(line.what, line.where) for line in measurements(layout, "feet")] == [
        ("River", "From the west edge, 18 in from the south; to the east edge, 18 in from the south."),
        ("Road", "From the north edge, 40 in from the west; to the south edge, 40 in from the west."),
        ("Ford", "At 40 in from the west, 18 in from the south."),
        ("Hill, 12 × 8 in", "Centre 16 in from the east, 10 in from the north; lying east to west."),
    ]
    turned = measurements(layout.turned(180), "centimetres")[-1]
    assert turned.where.startswith("Centre 41 cm from the west, 25 cm from the south")


def test_c09_size_is_given_as_the_reason_where_the_club_has_the_kind():
    layout = card(pieces=[piece("hill", length=n) for n in (6, 7, 24)])
    assert owning(shelf("hill", 24, 3)).lacks(layout) == ["2 hills about 6 in and 7 in long"]
    assert owning(shelf("hill", 24, 1)).lacks(layout) == ["2 more hills"]
