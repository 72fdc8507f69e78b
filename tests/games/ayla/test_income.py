import pytest

from referee.engine.world import GM
from referee.games.ayla.game import GAME
from referee.games.ayla.rules.income import Income, Promotion, home_gold
from referee.games.ayla.settings import PRESETS, AylaSettings
from tests.games.ayla.helpers import income, position, trial


def promoted(world, victories, gold, rank=0):
    realm = world.realms["red"]
    realm.victories, realm.gold, realm.rank = victories, gold, rank
    trial(world, Promotion())
    return realm


def test_8_29_y2_income_is_50_to_90_and_grows_with_the_home():
    tables = [[home_gold(AylaSettings(), size, face) for face in range(1, 101)] for size in (1, 2, 3, 4)]
    assert [sum(table) / 100 for table in tables] == [59, 66, 74, 81]
    assert {gold for table in tables for gold in table} == {50, 60, 70, 80, 90}
    assert [income(position(), face) for face in (10, 11, 70, 71)] == [50, 60, 80, 90]


def test_29_y22_each_captured_province_pays_unless_outlaws_hold_it():
    world = position(Ito="red", Cam="red", Cole="red 1 MI")
    assert income(world) == 70 + 15
    world.provinces["Cole"].outlaws = True
    assert income(world) == 70 + 10
    assert world.realms["red"].gold == 20 + 85 + 80


def test_y19_y22_income_drops_to_30_while_a_rival_but_not_a_band_holds_the_capital():
    assert income(position(Ayla="blue", Ito="red"), 100) == 35
    assert income(position(Ayla="outlaws 1 MI"), 100) == 90


@pytest.mark.parametrize(
    ("settings", "rollers"),
    [({}, ["red", "blue"]), ({"open_income": True}, [GM]), ({"secrets": False}, [GM])],
)
def test_y27_income_is_rolled_in_secret_unless_the_club_says_otherwise(settings, rollers):
    game = trial(position(settings=settings), Income())
    assert [(q.ask.seat, q.ask.secret) for q in game.waiting()] == [(seat, seat != GM) for seat in rollers]
    game.let_the_app_roll()
    assert ("Red's home kingdom pays" in game.said("blue")) == bool(settings)
    assert ("Red collects" in game.said("blue")) == ("secrets" in settings)


@pytest.mark.parametrize(
    ("victories", "gold", "ito", "rank"),
    [(2, 30, "red", 1), (1, 30, "red", 0), (2, 29, "red", 0), (2, 30, "blue", 0)],
)
def test_22_promotion_takes_victories_gold_and_kingdoms_together(victories, gold, ito, rank):
    assert promoted(position(Ito=ito), victories, gold).rank == rank


def test_y18_gold_is_shown_and_one_rank_is_gained_a_turn_and_never_lost():
    realm = promoted(position(Ito="red", Dun="red", Eye="red"), 99, 500)
    assert (realm.rank, realm.gold) == (1, 500)
    assert promoted(position(), 0, 0, rank=3).rank == 3


@pytest.mark.parametrize(
    ("preset", "ladder"),
    [
        ("plain", [(2, 30, 1), (5, 60, 2), (8, 90, 3), (12, 120, 4)]),
        ("short", [(1, 20, 0), (3, 40, 1), (5, 60, 2), (8, 80, 3)]),
    ],
)
def test_20_y31_the_fifth_rank_is_king_and_wins(preset, ladder):
    kingdoms = [["Ito"], ["Dun"], ["Eye"], ["Cor", "Cam", "Cole", "Cray"]]
    for rank, (victories, gold, held) in enumerate(ladder):
        places = {place: "red" for kingdom in kingdoms[:held] for place in kingdom}
        world = position(settings=PRESETS[preset].settings.model_dump(), **places)
        assert promoted(world, victories - 1, gold, rank).rank == rank
        assert promoted(world, victories, gold - 1, rank).rank == rank
        assert promoted(world, victories, gold, rank).rank == rank + 1
        assert world.winners == (["red"] if rank == 3 else None)


@pytest.mark.parametrize(
    ("dun", "victories", "gold", "winners"),
    [
        ("red", 20, 500, ["red"]),
        ("neutral", 13, 120, ["blue"]),
        ("neutral", 12, 201, ["blue"]),
        ("neutral", 12, 200, ["red", "blue"]),
    ],
)
def test_y25_rival_kings_are_parted_by_kingdoms_then_victories_then_gold(dun, victories, gold, winners):
    world = position(Ito="red", Eye="blue", Dun=dun, settings={"rank_kingdoms": [1, 1, 1, 1]})
    blue = world.realms["blue"]
    blue.rank, blue.victories, blue.gold = 3, victories, gold
    promoted(world, 12, 200, 3)
    assert world.winners == winners


def test_y35_up_to_three_roads_pay_while_both_ends_are_held():
    world = position(Ito="red", settings={"road_tolls": True})
    world.roads = ["Ash|Ayla", "Ash|Bay"]
    assert income(world) == 75 + 15
    world.roads += ["Alder|Ash", "Alder|Ayla", "Ash|Ito"]
    assert income(world) == 75 + 45
    world.settings = AylaSettings()
    assert income(world) == 75


@pytest.mark.parametrize(
    ("seized", "like"), [(["Cam"], "Ayla"), (["Cor", "Cam"], "Bor"), (["Cor", "Cam", "Cole", "Cray"], "Dun")]
)
def test_c07_y22_a_home_counts_as_a_province_smaller_for_each_that_outlaws_hold(seized, like):
    world = position(homes=("Cor", "Eye"), **dict.fromkeys(seized, "outlaws 1 MI"))
    for face in (1, 35, 50, 100):
        assert income(world, face) == income(position(homes=(like, "Eye")), face)
    size = len(world.board.members[like])
    assert f"counts as {size} province" in " ".join(GAME.view(world, None, {}).scene.spots["Cam"].notes)
