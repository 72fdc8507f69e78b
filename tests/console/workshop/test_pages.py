"""The console's workshop, over Flet's protocol against the real server."""

from io import BytesIO

import pytest
from PIL import Image

from referee.games.terrain.club.easel import Easel
from referee.games.terrain.club.pool import CardPool
from referee.table.opening import delete_game
from tests.support.positions import start
from tests.support.wire import controls_in


def test_cards_are_generated_torn_up_and_put_back(at, reader):
    before, gm = CardPool(reader.club).cards(), at("/workshop/cards", size=(390, 844))
    gm.tap("Generate")
    newest = CardPool(reader.club).cards()[-1].number
    gm.tap(f"Card {newest}", "Tear it up")
    assert len(CardPool(reader.club).cards()) == len(before) + 11
    gm.tap(f"Put card {newest} back", "Show more", "Print")
    gm.sees("5 × 8 in cards")
    assert len(CardPool(reader.club).cards()) == len(before) + 12


def test_t12_authors_and_leanings_are_shown_on_request_but_never_during_a_selection(at, reader):
    gm = at("/workshop/cards")
    gm.tap("Authors and leanings")
    gm.sees("Fair · generated")
    game = start(reader, "terrain")
    gm.tap("Cards")
    gm.sees("11 out for battles")
    assert "generated" not in gm.text() and not gm.find("Authors and leanings")
    delete_game(reader, game)


def test_the_cupboard_takes_a_table_in_centimetres_and_a_kind_of_the_clubs_own(at, reader):
    gm = at("/workshop/cupboard")
    gm.tap("Centimetres", "Most: +", "Another size")
    gm.fill("Width in cm", "wide")
    gm.tap("Use this table")
    gm.sees("The width is a number from 45.8 to 914 cm, not “wide”")
    gm.fill("Width in cm", "200")
    gm.tap("Use this table", "Add scenery", "Light wood")
    gm.fill("A name of your own, such as orchard", "orchard")
    gm.tap("Keep it", "orchard, 30 × 20 cm: +")
    cupboard = CardPool(reader.club).cupboard
    assert (cupboard.table, cupboard.most) == ("200 × 122 cm", 9)
    assert (cupboard.shelves[-1].look, cupboard.shelves[-1].count) == ("light wood", 2)
    gm.tap("orchard, 30 × 20 cm", "Take it out", "Feet", "8 × 4 ft", "Most: −")
    assert CardPool(reader.club).cupboard == type(cupboard)()


@pytest.mark.parametrize("size", [(1024, 768), (390, 844)])
def test_a_players_photo_is_described_and_added(at, reader, size):
    photo, author = BytesIO(), f"Cleo {size[0]}"
    Image.radial_gradient("L").save(photo, "JPEG")
    Easel(reader.club, author).photograph(photo.getvalue())
    gm = at("/workshop/draw", size=size)
    gm.tap("Author")
    gm.fill("Somebody else", author)
    gm.tap("Use this name", "Hill: +", "Hill: +", "Town: +", "Favours south", "Add to the pool")
    gm.sees("Every card needs a road")
    # In place of a detector with nothing to detect, Flutter paints an error.
    detectors = [control for control in controls_in(gm.page) if control["_c"] == "GestureDetector"]
    assert all(any(name.startswith("on_") for name in detector) for detector in detectors)
    gm.tap("It has a road", "Add to the pool")
    (card,) = CardPool(reader.club).drawn_by(author)
    assert (card.contents, card.favours) == ("2 hills and 1 town", "south")


def test_e06_plus_changes_the_line_that_it_is_on(at, reader):
    pool = CardPool(reader.club)
    before = pool.cupboard.shelves
    for _ in range(2):
        pool.put_shelf(None, kind="pond", look="pond", length=12, breadth=8, count=1)
    gm = at("/workshop/cupboard")
    gm.tap("pond, 12 × 8 in (2): +")
    assert [shelf.count for shelf in pool.cupboard.shelves[-2:]] == [1, 2]
    gm.tap("Add scenery", "Pond", "Keep it")
    gm.sees("The cupboard now has 2 ponds of that size.")
    assert len(pool.cupboard.shelves) == len(before) + 2
    pool.change_cupboard(shelves=before)
