from referee.games.concurrent.umpire.order_sheets import order_sheets
from tests.games.concurrent.helpers import new_game, ordering

START = "Ural red 5, Siberia blue 2"


def test_each_player_has_a_sheet_even_before_the_deal():
    page = order_sheets(new_game(5).world)
    assert page.count('<section class="sheet">') == 5
    assert "As things stand" not in page


def test_a_sheet_shows_the_public_position_and_no_cards():
    page = order_sheets(ordering(START, {"red": ["Japan"]}).world)
    assert "Ural 5" in page
    assert "3 new units" in page
    assert page == order_sheets(ordering(START, {"red": ["Siam"]}).world)


def test_names_stay_text():
    world = ordering(START).world
    world.players[0].name = "<script>Al & Co"
    assert "<h1>&lt;script&gt;Al &amp; Co</h1>" in order_sheets(world)
