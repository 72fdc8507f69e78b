from itertools import permutations

import pytest

from referee.engine.asks import Decision, Draw, Roll
from referee.engine.battles import BattleResult
from referee.engine.errors import RuleError
from referee.engine.world import GM
from referee.games.ayla.budget import Budget
from referee.games.ayla.income import Income, Promotion, home_gold
from referee.games.ayla.outlaws import Land, Outlaws, Strike
from referee.games.ayla.settings import PRESETS, AylaSettings
from referee.games.ayla.spending import Spend
from referee.games.ayla.stands import HC, HI, MC, MI, PIKES
from referee.games.ayla.turn import NewTurn
from referee.games.ayla.unrest import Desert, Desertion, Gifts, deserters
from tests.games.ayla.helpers import at, hang, position, score, trial

TUNED = PRESETS["tuned"].settings


def income(world, face=50):
    game = trial(world, Income())
    while game.waiting():
        game.roll(*[face] * len(game.question(Roll).ask.pools))
    return world.realms["red"].income


def spending(world, gold=200):
    world.realms["red"].gold = gold
    return trial(world, Spend(seats=["red"]))


def refused(world, gold=200, **budget):
    with pytest.raises(RuleError) as caught:
        spending(world, gold).answer("red", Budget(**budget))
    return caught.value.rule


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


def promoted(world, victories, gold, rank=0):
    realm = world.realms["red"]
    realm.victories, realm.gold, realm.rank = victories, gold, rank
    trial(world, Promotion())
    return realm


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


def test_30_y29_gold_buys_troops_at_their_prices():
    for kind, price in {HC: 30, HI: 25, MC: 20, PIKES: 20, MI: 10}.items():
        game = spending(position(), price)
        game.answer("red", Budget(recruits={"Ash": [kind]}))
        assert (game.world.stands_at("Ash"), game.world.realms["red"].gold) == ([kind], 0)
        assert refused(position(), price - 1, recruits={"Ash": [kind]}) == "30"


def test_y13_recruits_appear_at_home_or_in_conquered_capitals():
    places = {"Ito": "red", "Cor": "red", "Cam": "red", "Alder": "outlaws 1 MI", "Ash": "blue"}
    for place in ("Cor", "Cam", "Alder", "Ash", "Bay", "Nowhere"):
        assert refused(position(**places), recruits={place: [MI]}) == "Y13"
    game = spending(position(**places))
    game.answer("red", Budget(recruits={"Ito": [MI], "Ayla": [MI]}))
    assert at(game, "Ito") == at(game, "Ayla") == "red 1 MI"


def test_y13_with_nowhere_else_a_player_recruits_in_any_one_province():
    places = {"Ayla": "blue", "Ash": "blue", "Alder": "blue", "Cam": "red", "Cole": "red"}
    assert refused(position(**places), recruits={"Cam": [MI], "Cole": [MI]}) == "Y13"
    game = spending(position(**places))
    game.answer("red", Budget(recruits={"Cole": [MI]}))
    assert at(game, "Cole") == "red 1 MI"


def test_17_y13_no_purchase_exceeds_five_but_disbanding_makes_room_for_no_refund():
    assert refused(position(Ayla="red 5 P"), recruits={"Ayla": [HC]}) == "17"
    assert refused(position(Ayla="red 5 P"), disband={"Ayla": [HC]}) == "Y13"
    assert refused(position(Bor="blue 1 HC"), disband={"Bor": [HC]}) == "Y13"
    game = spending(position(Ayla="red 5 P"))
    game.tap("red", "/Disband", "Pikes/+", "/Troops", "@Ayla", "Heavy cavalry/+", "Lock in")
    assert (at(game, "Ayla"), game.world.realms["red"].gold) == ("red 1 HC, 4 P", 170)


def test_28_y8_a_road_costs_30_and_needs_both_ends():
    for road in ("Ash|Bay", "Ayla|Ito", "Ayla|Ash", "Ash"):
        assert refused(position(Ito="red"), roads=[road]) == "Y8"
    assert refused(position(), roads=["Ash|Ayla"] * 2) == "Y8"
    game = spending(position())
    game.tap("red", "/Roads", "@Ash|Ayla", "Lock in")
    assert (game.world.roads, game.world.realms["red"].gold) == (["Ash|Ayla"], 170)
    assert refused(game.world, roads=["Ash|Ayla"]) == "Y8"


def test_the_all_chip_buys_what_gold_and_room_allow():
    game = spending(position(), 95)
    game.tap("red", "Heavy cavalry/All", "Heavy cavalry/−", "Medium infantry/All", "Lock in")
    assert at(game, "Ayla") == "red 2 HC, 3 MI"


def test_y35_up_to_three_roads_pay_while_both_ends_are_held():
    world = position(Ito="red", settings={"road_tolls": True})
    world.roads = ["Ash|Ayla", "Ash|Bay"]
    assert income(world) == 75 + 15
    world.roads += ["Alder|Ash", "Alder|Ayla", "Ash|Ito"]
    assert income(world) == 75 + 45
    world.settings = AylaSettings()
    assert income(world) == 75


def test_23_y34_a_band_costs_20_and_each_player_may_raise_one():
    assert refused(position(), bands=2) == "Y34"
    game = spending(position())
    game.tap("red", "/Intrigue", "Outlaws/+", "Lock in")
    assert (game.world.realms["red"].gold, game.world.realms["red"].bands) == (180, 1)


@pytest.mark.parametrize(
    ("kingdom", "bands"),
    [
        ("Bor", {"Bay": (1, 10), "Bor": (11, 20)}),
        ("Ayla", {"Ash": (1, 7), "Alder": (8, 14), "Ayla": (15, 20)}),
        ("Cor", {"Cam": (1, 5), "Cole": (6, 10), "Cray": (11, 15), "Cor": (16, 20)}),
    ],
)
def test_y34_the_d20_is_shared_among_the_provinces_with_the_capital_last(kingdom, bands):
    for place, faces in bands.items():
        for face in faces:
            game = trial(position(**{place: "blue"}), Strike(sponsor="red", kingdom=kingdom))
            game.roll(face)
            assert at(game, place) == "outlaws 1 MC, 2 MI"


def test_24_y21_every_card_is_in_the_deck_each_time_and_a_band_can_land_on_its_sponsor():
    world = position(Ayla="red 1 HI")
    world.realms["red"].bands = world.realms["blue"].bands = 1
    game = trial(world, Outlaws())
    assert len(game.question(Draw).ask.deck) == 6
    game.draw("Ayla")
    game.roll(20)
    game.tap("red", "Roll")
    score(game, 0, 3)
    game.tap("red", "Stand")
    score(game, 0, 1)
    assert (at(game, "Ayla"), world.realms["red"].victories) == ("red 1 HI", 0)
    assert len(game.question(Draw).ask.deck) == 6


def test_y22_outlaws_who_win_break_the_kingdom_but_leave_the_province_its_owners_in_name():
    world = position(Ito="red 1 MI")
    game = trial(world, Land(sponsor="blue", place="Ito"))
    game.tap("red", "Roll")
    score(game, 1, 1)
    assert (at(game, "Ito"), world.provinces["Ito"].owner, world.conquests("red")) == (
        "outlaws 3 MI",
        "red",
        [],
    )


@pytest.mark.parametrize(
    ("there", "after"),
    [
        ("neutral 1 MI, 1 P", "neutral 1 MC, 3 MI, 1 P"),
        ("neutral 4 MI", "neutral 1 MC, 4 MI"),
        ("outlaws 1 MC, 2 MI", "outlaws 2 MC, 3 MI"),
        ("blue", "outlaws 1 MC, 2 MI"),
    ],
)
def test_y22_outlaws_join_neutrals_and_bands_up_to_five_and_seize_empty_land(there, after):
    game = trial(position(Bay=there), Land(sponsor="red", place="Bay"))
    assert at(game, "Bay") == after and not game.waiting()


@pytest.mark.parametrize(("winner", "end"), [(0, "outlaws 1 MC, 2 MI"), (1, "blue 1 P"), (None, "blue 1 P")])
def test_a_fight_with_outlaws_can_be_typed_in(winner, end):
    game = trial(position(Bay="blue 1 P"), Land(sponsor="red", place="Bay"))
    game.tap("blue", "/Type in the result")
    game.answer(GM, BattleResult(winner=winner, losses=[{}, {}]))
    assert (at(game, "Bay"), game.world.realms["blue"].victories) == (end, 0)


def test_y36_everybody_picks_but_only_the_sponsor_guides_the_band_and_shares_its_loot():
    world = position(settings={"guided_outlaws": True})
    world.realms["red"].bands = 1
    game = trial(world, Outlaws())
    game.draw("Ito", "Bor", "Ayla")
    assert [(q.ask.seat, q.ask.sealed) for q in game.waiting()] == [("red", True), ("blue", True)]
    with pytest.raises(RuleError):
        game.answer("red", "Cor")
    game.tap("blue", "/Ayla")
    game.tap("red", "/Bor")
    game.roll(1)
    assert at(game, "Bay") == "outlaws 1 MC, 2 MI"
    assert (income(world), world.realms["blue"].income) == (90, 60)
    world.provinces["Bay"].owner = "red"
    assert income(world) == 70


def test_y23_rivals_see_purchases_and_the_total_of_gifts_but_not_who_paid():
    def heard(payer, seat):
        world = position(homes=("Ayla", "Bor", "Ito"))
        for realm in world.realms.values():
            realm.gold = 90
        game = trial(world, Spend(seats=world.seats), Outlaws(), Gifts())
        assert all(question.ask.sealed for question in game.waiting())
        for player in world.seats:
            extras = {"gift": 15, "bands": 1} if player == payer else {}
            game.answer(player, Budget(recruits={"Ayla": [HC]} if player == "red" else {}, **extras))
        game.let_the_app_roll()
        assert all(line.readable_by(None, over=True) for line in game.play.say.lines)
        return game.said(seat)

    assert heard("red", "green") == heard("blue", "green")
    assert "Red raises 1 heavy cavalry" in heard("red", None) and "Gifts come to 15" in heard("red", None)
    assert "Red gives 15" in heard("red", "red")
    assert (
        not trial(position(settings={"secrets": False}), Spend(seats=["red"])).question(Decision).ask.sealed
    )


@pytest.mark.parametrize(
    ("level", "gifts", "face", "after"),
    [
        (1, 0, 51, 2),
        (2, 0, 50, 2),
        (2, 0, 11, 2),
        (2, 0, 10, 1),
        (1, 0, 1, 1),
        (3, 15, 80, 3),
        (3, 15, 81, 4),
        (3, 15, 40, 2),
    ],
)
def test_25_27_y32_all_the_gifts_are_taken_off_the_unrest_roll(level, gifts, face, after):
    world = position()
    assert world.unrest == 1
    world.unrest = level
    world.realms["red"].gift = world.realms["blue"].gift = gifts
    trial(world, Gifts()).roll(face)
    assert world.unrest == after


def test_y32_after_a_turn_at_six_unrest_drops_to_four_with_no_roll():
    world = position()
    world.unrest = 6
    assert not trial(world, Gifts()).waiting() and world.unrest == 4


def test_25_26_y33_desertion_starts_at_three_and_grows():
    means = [sum(deserters(AylaSettings(), level, face) for face in range(1, 11)) for level in range(1, 7)]
    assert means == [0, 0, 3, 6, 9, 12]
    world = position(Ayla="red 1 HC, 1 HI, 1 MI", Bor="blue 1 HC, 1 MI")
    world.unrest = 2
    assert not trial(world, Desertion()).waiting()
    world.unrest = 4
    trial(world, Desertion()).roll(1, 1)
    assert (at(world, "Ayla"), at(world, "Bor")) == ("red 1 MI", "blue 1 MI")


def test_y33_the_dearest_goes_by_lot_among_equals_even_from_a_border():
    world = hang(position(Ayla="red 2 P, 1 MI"), "red", "Ash", "Bay", "1 MC")
    game = trial(world, Desert(owner="red"))
    deck = game.question(Draw).ask.deck
    assert list(deck.values()) == ["Ayla: pikes (1)", "Ayla: pikes (2)", "Ash–Bay: medium cavalry"]
    game.draw(list(deck)[2])
    assert not world.hung and at(game, "Ayla") == "red 1 MI, 2 P"


def test_y15_the_club_may_have_neutral_kingdoms_desert():
    world = position(settings={"neutrals_desert": True})
    world.unrest = 3
    trial(world, Desertion()).roll(10, 10, 10, 1, 1, 10)
    assert [at(world, place) for place in ("Ito", "Cor", "Dun")] == [
        "neutral 1 MI, 1 P",
        *["neutral 1 MI"] * 2,
    ]


def test_y37_a_gift_lowers_the_givers_own_level_and_rivals_never_learn_it():
    world = position(Ayla="red 3 MI", Bor="blue 3 MI", settings={"gifts_calm_troops": True})
    world.unrest, world.realms["red"].gift, world.realms["blue"].gift = 5, 10, 9
    game = trial(world, Desertion())
    assert all(question.ask.secret for question in game.waiting())
    game.roll(4)
    game.roll(4)
    assert (at(world, "Ayla"), at(world, "Bor")) == ("red 3 MI", "blue 2 MI")
    assert not any(line.dice or "level" in line.why for line in game.play.say.lines if line.to is None)


def test_tuned_is_plain_with_its_three_house_rules_on():
    assert TUNED.road_tolls and TUNED.guided_outlaws and TUNED.gifts_calm_troops
    assert (TUNED.road_price, TUNED.band_price, TUNED.prices) == (30, 20, AylaSettings().prices)


def test_y23_the_order_in_which_bands_land_does_not_follow_the_seats():
    def order(gold):
        world = position(homes=("Ayla", "Bor", "Ito"))
        for realm in world.realms.values():
            realm.gold, realm.bands = gold, 1
        return tuple(step.sponsor for step in trial(world, Outlaws()).play.state.agendas[0].steps)

    assert {order(gold) for gold in range(0, 300, 5)} == set(permutations(["red", "blue", "green"]))


@pytest.mark.parametrize(
    ("places", "freed"),
    [
        ({"Bor": "outlaws 2 MI", "Bay": "outlaws 1 MI"}, ["Bor"]),
        ({"Bor": "red", "Bay": "outlaws 1 MI"}, ["Bay"]),
        ({"Bor": "outlaws 2 MI", "Bay": "blue"}, ["Bay"]),
    ],
)
def test_y42_a_player_with_no_stands_always_has_somewhere_to_recruit(places, freed):
    game = trial(position(**places), NewTurn())
    game.let_the_app_roll()
    assert game.world.held("blue") == freed
    game.answer("blue", Budget(recruits={freed[0]: [MI]}))


def test_y42_outlaws_stay_while_a_hung_force_can_still_fight_them():
    world = hang(position(homes=("Ayla", "Ito"), Ito="outlaws 2 MI"), "blue", "Bay", "Ito", "1 HC")
    assert at(trial(world, NewTurn()), "Ito") == "outlaws 2 MI"
