from io import BytesIO

import pytest
from PIL import Image

from referee.engine.errors import Refusal, StaleError
from referee.games.terrain.club.easel import Easel
from referee.table.table import Table

ROAD = [(0.5, 0.02), (0.52, 0.98)]


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    table = Table(tmp_path_factory.mktemp("club"))
    yield table.club
    table.close()


@pytest.fixture
def easel(club, request):
    return Easel(club, request.node.name[-50:])


def now(easel):
    return easel.look().revision


def hills(easel, count):
    for n in range(count):
        easel.stroke(now(easel), "draw hill", [(0.1 + n / 5, 0.15)])


def test_a_card_is_refused_until_it_has_a_road_and_enough_pieces(easel):
    hills(easel, 2)
    with pytest.raises(Refusal, match="no road"):
        easel.finish(now(easel))
    easel.stroke(now(easel), "draw road", ROAD)
    with pytest.raises(Refusal, match="has 2 pieces"):
        easel.finish(now(easel))
    easel.stroke(now(easel), "draw town", [(0.5, 0.2)])
    assert easel.look().progress == "12 of 12 still to draw"
    card = easel.finish(now(easel))
    assert (card.favours, card.author, easel.cards()) == ("north", easel.author, [card])
    assert (3, False) not in easel.look().to_draw and not easel.look().sketch.card.pieces
    easel.tear_up(card.id)
    assert len(easel.look().to_draw) == 12


def test_a_stroke_sent_twice_counts_once_and_everything_can_be_undone(easel, club):
    easel.stroke(0, "draw hill", [(0.2, 0.2)])
    with pytest.raises(StaleError):
        easel.stroke(0, "draw hill", [(0.2, 0.2)])
    easel.start_again(1)
    easel.undo(2)
    assert len(Easel(club, easel.author.upper()).look().sketch.card.pieces) == 1
    assert not Easel(club, "Somebody else").look().can_undo


def test_a_card_that_needs_more_than_the_club_owns_is_flagged(easel):
    easel.stroke(0, "draw road", ROAD)
    hills(easel, 5)
    assert easel.look().warnings == ["It won't be dealt until somebody brings 1 more hill."]


@pytest.mark.parametrize("points", [[], [(float("nan"), 0)], [(0, float("inf"))], [(0, 0)] * 2001])
def test_a_stroke_that_is_no_stroke_is_refused(easel, points):
    with pytest.raises(Refusal):
        easel.stroke(0, "draw hill", points)


@pytest.mark.parametrize("size", [(1600, 1200), (900, 1600)])
def test_a_photo_takes_the_tables_shape_and_needs_its_pieces_and_road(easel, club, size):
    photo = BytesIO()
    Image.radial_gradient("L").resize(size).save(photo, "PNG")
    easel.photograph(photo.getvalue())
    trimmed = easel.look().sketch.card.photo
    easel.reframe(now(easel))
    for tool, more in [("hill", True)] * 3 + [("river", True), ("hill", False), ("road", True)]:
        easel.count(now(easel), f"draw {tool}", more=more)
    with pytest.raises(Refusal, match="needs a road"):
        easel.finish(now(easel))
    easel.tick_road(now(easel))
    assert not easel.look().warnings
    card = easel.finish(now(easel))
    assert card.contents == "2 hills and 1 river" and card.photo != trimmed
    assert Image.open(BytesIO(club.photo(card.photo))).size == (1200, 600)


def test_a_file_that_is_no_photo_leaves_the_drawing_alone(easel):
    hills(easel, 1)
    with pytest.raises(Refusal, match="isn't a picture"):
        easel.photograph(b"just words")
    assert len(easel.look().sketch.card.pieces) == 1
