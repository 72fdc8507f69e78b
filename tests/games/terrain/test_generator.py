"""Generated decks against the rules and the cupboard. Shapely judges the geometry."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from shapely import LineString, Point, affinity, box

from referee.boards.geometry import traced
from referee.engine.errors import RuleError
from referee.games.terrain.rules.balance import is_symmetrical, lean
from referee.games.terrain.rules.cards import Card
from referee.games.terrain.rules.cupboard import Cupboard, Shelf
from referee.games.terrain.rules.generator import generate_deck
from tests.games.terrain.helpers import card, piece

LOOKS = ["hill", "knoll", "light wood", "heavy wood", "town", "fenced field", "marsh", "rough ground", "pond"]


@st.composite
def cupboards(draw):
    width, depth = draw(st.sampled_from([(96, 48), (72, 48), (48, 48), (120, 60), (48, 72), (70.9, 47.2)]))
    shelves = [
        Shelf(
            kind=draw(st.sampled_from([look, f"old {look}"])),
            look=look,
            length=draw(st.integers(7, 13)),
            breadth=draw(st.integers(4, 7)),
            count=draw(st.integers(2, 3)),
        )
        for look in draw(st.lists(st.sampled_from(LOOKS), min_size=4, max_size=7, unique=True))
    ]
    for look, counts in (("road", (8, 20)), ("river", (0, 10)), ("bridge", (0, 2))):
        shelves.append(Shelf(kind=look, look=look, length=12, breadth=2, count=draw(st.integers(*counts))))
    shelves.append(Shelf(kind="volcano", look="hill", length=9, breadth=9, count=3, brought=False))
    least = draw(st.integers(1, 5))
    return Cupboard(
        width=width, depth=depth, least=least, most=least + draw(st.integers(0, 2)), shelves=shelves
    )


def outline(thing):
    if thing.points:
        return LineString(traced(thing.points, 0.5)).buffer(thing.breadth / 2)
    unit = box(-1, -1, 1, 1) if thing.look in ("town", "fenced field") else Point(0, 0).buffer(1)
    shape = affinity.rotate(affinity.scale(unit, thing.length / 2, thing.breadth / 2), thing.angle)
    return affinity.translate(shape, thing.x, thing.y)


def assert_playable(layout, cupboard):
    Card.model_validate(layout.model_dump())
    table = box(0, 0, cupboard.width, cupboard.depth)
    roads = [LineString(traced(road.own, 0.5)) for road in layout.roads]
    assert roads
    for line in (*layout.roads, *layout.rivers):
        assert all(table.exterior.distance(Point(end)) < 0.01 for end in (line.points[0], line.points[-1]))
    for road in layout.roads:
        assert not road.joins or roads[0].distance(Point(road.own[-1])) < 0.01
    for one, other in combinations(layout.pieces, 2):
        assert not outline(one).intersects(outline(other))
    for thing in (p for p in layout.pieces if not p.points):
        assert table.contains(outline(thing))
        gap = min(
            road.distance(Point(thing.centre) if thing.look == "town" else outline(thing)) for road in roads
        )
        assert gap < 0.5 if thing.look == "town" else gap > 1
    for river in layout.rivers:
        met = [
            m
            for road in roads
            if not (m := road.intersection(LineString(traced(river.points, 0.5)))).is_empty
        ]
        assert len(met) == len(layout.bridges) and (met or not cupboard.bridges)
        assert all(min(at.distance(Point(b.x, b.y)) for b in layout.bridges) < 0.5 for at in met)
    used = Counter((p.kind, p.length, p.breadth) for p in layout.pieces if not p.points)
    assert used <= Counter({(s.kind, s.length, s.breadth): s.count for s in cupboard.shelves if s.brought})
    assert sum(road.length for road in roads) <= cupboard.run_of("road") + 0.5
    assert layout.river_length <= cupboard.run_of("river") and len(layout.bridges) <= cupboard.bridges


def assert_paired(deck, cupboard, players):
    wanted = {
        (count, fair): players for count in range(cupboard.least, cupboard.most + 1) for fair in (True, False)
    }
    assert Counter((len(layout.pieces), layout.favours is None) for layout in deck) == wanted
    for layout in deck:
        if layout.favours:
            assert lean(layout) * (1 if layout.favours == "north" else -1) >= 0.4
        else:
            assert abs(lean(layout)) <= 0.12 and not is_symmetrical(layout)


@settings(derandomize=True, max_examples=40, deadline=None, database=None)
@given(cupboards(), st.integers(0, 10**6))
def test_4_5_6_t10_any_cupboard_gives_playable_cards_in_pairs(cupboard, seed):
    deck = generate_deck(cupboard, 1, Random(seed))
    assert_paired(deck, cupboard, 1)
    for layout in deck:
        assert_playable(layout, cupboard)


@pytest.mark.parametrize(("players", "cards"), [(2, 24), (3, 36), (4, 48)])
def test_4_8_the_usual_cupboard_gives_twelve_cards_a_player(players, cards):
    deck = generate_deck(Cupboard(), players, Random(players))
    assert len({layout.model_dump_json() for layout in deck}) == cards
    assert_paired(deck, Cupboard(), players)
    for layout in deck:
        assert_playable(layout, Cupboard())


def test_a_crowded_table_still_fits():
    cupboard = Cupboard(least=13, most=14)
    for layout in generate_deck(cupboard, 1, Random(1)):
        assert_playable(layout, cupboard)


def test_t15_a_lean_weighs_each_piece_by_its_worth_and_its_side():
    assert lean(card(pieces=[piece("hill", y=12), piece("heavy wood", y=40)])) == (3 - 1) / 4
    assert lean(card(pieces=[piece("town", y=30), piece("light wood", y=24)])) == -1.5 / 4.5


@pytest.mark.parametrize(
    ("twin", "mirrored"), [((20, 38), True), ((76, 38), True), ((76, 10), True), ((50, 38), False)]
)
def test_6_a_mirror_image_is_not_what_fair_means(twin, mirrored):
    assert is_symmetrical(card(pieces=[piece("hill", 20, 10), piece("hill", *twin)])) == mirrored


@pytest.mark.parametrize(
    ("shelves", "reason"),
    [
        ([("road", 12, 20), ("hill", 10, 2)], "only 2 to hand"),
        ([("road", 12, 1), ("hill", 10, 9)], "won't reach across"),
        ([("road", 12, 20), ("hill", 60, 9)], "No layout of 3 pieces fits"),
    ],
)
def test_1_a_cupboard_that_cannot_do_it_says_why(shelves, reason):
    stock = [Shelf(kind=look, look=look, length=size, breadth=size, count=n) for look, size, n in shelves]
    with pytest.raises(RuleError, match=reason):
        generate_deck(Cupboard(shelves=stock), 1, Random(1))
