from referee.games.concurrent.game import GAME
from referee.games.concurrent.rules.income import income
from tests.games.concurrent.helpers import board_of, world_of

AUSTRALIA = "Indonesia red 1, New Guinea red 1, Western Australia red 1, Eastern Australia red 1"
EMPIRE = f"{AUSTRALIA}, Siam red 1, India red 1, China red 1, Peru red 1, Iceland red 1, Ural blue 1"


def test_5_c4_countries_and_the_largest_empire_with_its_sea_links_and_continents():
    earned = income(world_of(EMPIRE), "red")
    assert earned.total == (9 + 7) // 3 + 2
    assert earned.why == "(9 held + 7 in the largest empire) ÷ 3 = 5; Australia +2."


def test_c4_at_least_three_but_nothing_with_no_country():
    world = world_of(EMPIRE)
    assert (income(world, "blue").total, income(world, "green").total) == (3, 0)


def test_totals_are_by_seat():
    assert GAME.totals(world_of(EMPIRE))["red"] == {"Land": 9, "Strength": 9, "Income": 7}


def test_c4_the_empire_can_be_switched_off():
    assert income(world_of(EMPIRE, empire_counts=False), "red").total == 9 // 3 + 2


def test_c4_a_one_way_link_connects():
    board = board_of({"a": "b", "b": "", "c": "b", "d": "c", "e": "d", "f": "e"})
    assert income(world_of(", ".join(f"{place} red 1" for place in "abcdef"), board), "red").total == 4


def test_c1_risk2_bonuses_are_for_the_world_board_alone():
    world = world_of(AUSTRALIA, risk2_continents=True)
    assert income(world, "red").total == 3 + 4
    renamed = [c.model_copy(update={"name": "Mu"}) if c.name == "Asia" else c for c in world.board.continents]
    world.board = world.board.changed(continents=renamed)
    assert income(world, "red").total == 3 + 2
