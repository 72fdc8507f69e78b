import pytest

from referee.engine.asks import Roll
from referee.engine.blocks import Forecast, walk
from referee.engine.errors import RuleError
from referee.engine.events import Moved
from referee.games.ayla.rules.movement import ToMove
from referee.games.ayla.rules.orders import END
from tests.games.ayla.helpers import (
    BOARD,
    at,
    events,
    hang,
    is_moving,
    moving,
    order,
    position,
    score,
)


def refused(game, *details, **more):
    before = game.play.state.dump()
    with pytest.raises(RuleError) as caught:
        order(game, *details, **more)
    assert game.play.state.dump() == before
    return caught.value.rule


@pytest.mark.parametrize("face", range(1, 11))
def test_3_4_a_first_crossing_needs_seven_or_less_and_a_failure_hangs(face):
    game = moving(position(Ayla="red 2 HC"))
    order(game, "Ayla", "Ash")
    game.roll(face)
    assert at(game, "Ash" if face <= 7 else "Ash|Ayla") == "red 2 HC"
    assert at(game, "Ayla") == "red"
    assert events(game, Moved) == [
        Moved(owner="red", origin="Ayla", target="Ash" if face <= 7 else "Ash|Ayla", count=2)
    ]


def test_4_a_hung_force_waits_for_next_turn():
    game = moving(position(Ayla="red 1 HC"), ToMove(seat="red"))
    order(game, "Ayla", "Ash")
    game.roll(8)
    assert refused(game, "Ash|Ayla", "Ash", "1 HC") == "6"
    game.answer("red", END)
    order(game, "Ash|Ayla", "Ash")
    game.roll(7)
    assert at(game, "Ash") == "red 1 HC" and not game.world.hung


@pytest.mark.parametrize(("face", "end"), [(5, "Alder"), (6, "Alder|Ash")])
def test_6_y5_a_second_crossing_is_optional_at_even_chances_and_the_last(face, end):
    game = moving(position(Ayla="red 1 HC"))
    order(game, "Ayla", "Ash")
    game.roll(1)
    assert is_moving(game)
    order(game, "Ash", "Alder", "1 HC", do="go on")
    game.roll(face)
    assert at(game, end) == "red 1 HC"
    assert refused(game, end, "Ayla", "1 HC", do="go on") == "6"


def test_6_only_those_who_crossed_go_on_and_only_at_once():
    game = moving(position(Ayla="red 1 HC", Ash="red 1 MI", Alder="red 1 HI"))
    order(game, "Ayla", "Ash")
    game.roll(1)
    assert refused(game, "Ash", "Alder", "1 HC, 1 MI", do="go on") == "6"
    assert refused(game, "Ash", "Alder", "1 HC") == "6"
    order(game, "Alder", "Ayla")
    game.roll(1)
    assert refused(game, "Ash", "Alder", "1 HC", do="go on") == "6"


def test_a_stand_that_stayed_put_can_still_move_after_its_twin_passes_through():
    game = moving(position(Ayla="red 1 HC", Ash="red 1 HC"))
    order(game, "Ayla", "Ash")
    game.roll(1)
    order(game, "Ash", "Alder", "1 HC", do="go on")
    game.roll(1)
    assert game.world.ready("Ash") == ["heavy cavalry"] and game.world.ready("Alder") == []


def test_y3_a_group_shares_one_roll_unless_each_stand_rolls():
    game = moving(position(Ayla="red 2 HC, 1 MI"))
    order(game, "Ayla", "Ash")
    assert [pool.count for pool in game.question(Roll).ask.pools] == [1]

    game = moving(position(Ayla="red 2 HC, 1 MI", settings={"crossing_rolls": "each stand"}))
    order(game, "Ayla", "Ash")
    game.roll([3, 9], [7])
    assert (at(game, "Ash"), at(game, "Ash|Ayla")) == ("red 1 HC, 1 MI", "red 1 HC")


def test_y4_a_retry_is_a_first_crossing_and_may_go_on():
    game = moving(hang(position(), "red", "Ayla", "Ash", "1 HC"))
    order(game, "Ash|Ayla", "Ash")
    game.roll(7)
    order(game, "Ash", "Alder", "1 HC", do="go on")
    game.roll(5)
    assert at(game, "Alder") == "red 1 HC"


def test_y4_stepping_back_takes_no_roll_and_ends_the_move():
    game = moving(hang(position(), "red", "Ayla", "Ash", "1 HC"))
    assert refused(game, "Ash|Ayla", "Ash", do="step back") == "Y4"
    order(game, "Ash|Ayla", "Ayla", do="step back")
    assert at(game, "Ayla") == "red 1 HC" and is_moving(game)
    assert refused(game, "Ayla", "Alder", "1 HC") == refused(game, "Ayla", "Alder", "1 HC", do="go on") == "6"


@pytest.mark.parametrize("behind", ["blue", "red 5 P", "outlaws 1 MI"])
def test_y4_stepping_back_needs_a_friendly_end_with_room(behind):
    game = moving(hang(position(Ayla=behind), "red", "Ayla", "Ash", "1 HC"))
    assert refused(game, "Ash|Ayla", "Ayla", do="step back") == "Y4"


@pytest.mark.parametrize("side", ["Ash", "Bay"])
def test_5_y6_y30_an_ambush_comes_from_either_end_with_a_bonus_in_its_first_round(side):
    game = moving(hang(position(**{side: "red 1 HI, 1 P"}), "blue", "Bay", "Ash", "2 MI"))
    assert refused(game, side, "Ash|Bay", "1 HI, 1 P", do="ambush") == "Y6"
    order(game, side, "Ash|Bay", do="ambush")
    assert [pool.scores for pool in game.question(Roll).ask.pools] == [5, 3]
    game.roll([5, 6, 6], [4, 4])
    game.tap("red", "To the end")
    if side == "Ash":
        game.tap("blue", "To the end")
    else:
        assert game.question(Roll)
    assert [pool.scores for pool in game.question(Roll).ask.pools] == [3, 3]
    score(game, 1, 0)
    assert at(game, side) == "red 1 HI, 1 P" and not game.world.hung
    assert game.world.ready(side) == [] and game.world.realms["red"].victories == 1


def test_y6_nobody_ambushes_from_afar_or_ambushes_a_friend():
    world = hang(position(Ayla="red 1 HI", Ash="red 1 HI"), "blue", "Bay", "Ash", "1 MI")
    game = moving(hang(world, "red", "Ayla", "Alder", "1 MI"))
    assert refused(game, "Ayla", "Ash|Bay", do="ambush") == "Y6"
    assert refused(game, "Ayla", "Alder|Ayla", do="ambush") == "5"


def test_y7_a_hung_force_bars_its_border_but_defends_neither_end():
    game = moving(hang(position(Ash="red 1 HI", Ito="red 1 HI"), "blue", "Bay", "Ash", "5 HC"))
    assert refused(game, "Ash", "Bay") == "Y7"
    order(game, "Ito", "Bay")
    game.roll(1)
    assert (at(game, "Bay"), at(game, "Ash|Bay")) == ("red 1 HI", "blue 5 HC")


def test_y7_five_stands_fit_on_a_border():
    game = moving(hang(position(Ayla="red 3 MI"), "red", "Ayla", "Ash", "3 HC"))
    assert refused(game, "Ayla", "Ash") == "Y7"
    order(game, "Ayla", "Ash", "2 MI")
    game.roll(10)
    assert at(game, "Ash|Ayla") == "red 3 HC, 2 MI"
    assert game.world.ready("Ash|Ayla") == ["heavy cavalry"] * 3


def test_y7_an_ambushed_force_retreats_to_a_friendly_end():
    game = moving(hang(position(Ash="red 1 HI"), "blue", "Bay", "Ash", "2 MI"))
    order(game, "Ash", "Ash|Bay", do="ambush")
    score(game, 0, 0)
    game.tap("red", "Fight on")
    assert list(game.form("blue").places) == ["Bay"]
    game.tap("blue", "@Bay")
    assert (at(game, "Bay"), at(game, "Ash"), game.world.hung) == ("blue 2 MI", "red 1 HI", {})


def test_y39_nobody_crosses_against_their_own_hung_force():
    game = moving(hang(position(Ash="red 1 MI"), "red", "Ayla", "Ash", "1 HC"))
    assert refused(game, "Ash", "Ayla") == "Y39"


def test_28_y8_a_road_takes_no_roll_but_two_provinces_is_still_the_limit():
    world = position(Ayla="red 1 HC")
    world.roads = ["Ash|Ayla", "Alder|Ash", "Alder|Ayla"]
    game = moving(world)
    order(game, "Ayla", "Ash")
    order(game, "Ash", "Alder", "1 HC", do="go on")
    assert at(game, "Alder") == "red 1 HC"
    assert refused(game, "Alder", "Ayla", "1 HC", do="go on") == "6"


def test_y8_a_second_step_off_the_road_is_at_even_chances_and_a_road_serves_anybody_even_when_hung():
    world = hang(position(Ito="red 1 HC"), "red", "Bay", "Bor", "1 MI")
    world.roads = ["Bay|Ito", "Bay|Bor"]
    game = moving(world)
    order(game, "Ito", "Bay")
    order(game, "Bay", "Ash", "1 HC", do="go on")
    assert game.question(Roll).ask.pools[0].scores == 5
    game.roll(5)
    world.provinces["Eye"].owner = "blue"
    order(game, "Bay|Bor", "Bor")
    assert at(game, "Bor") == "red 1 MI"


def test_16_pikes_never_move():
    game = moving(position(Ayla="red 1 P, 1 MI"))
    assert refused(game, "Ayla", "Ash", "1 P") == "16"


def test_17_y13_no_force_enters_or_passes_through_a_province_without_room():
    game = moving(position(Ayla="red 2 HC", Ash="red 4 P"))
    assert refused(game, "Ayla", "Ash") == "17"
    game.tap("red", "@Ayla", "@Ash", "Cross")
    game.roll(1)
    assert at(game, "Ash") == "red 1 HC, 4 P"


def test_y14_a_force_fights_on_entry_and_that_ends_its_move():
    game = moving(position(Ash="red 2 HC", Bay="blue 1 MI"))
    order(game, "Ash", "Bay")
    game.roll(1)
    score(game, 1, 0)
    assert at(game, "Bay") == "red 2 HC"
    assert refused(game, "Bay", "Bor", "2 HC", do="go on") == refused(game, "Bay", "Bor", "2 HC") == "6"


def test_y16_a_vacated_province_is_kept_and_a_kingdom_counts_only_while_whole():
    game = moving(position(Ash="red 1 HC", Eye="blue"))
    order(game, "Ash", "Bay")
    game.roll(1)
    assert at(game, "Ash") == "red" and game.world.conquests("red") == []
    order(game, "Bay", "Bor", "1 HC", do="go on")
    game.roll(1)
    assert game.world.conquests("red") == ["Bor"]
    game.world.provinces["Bay"].owner = "blue"
    assert game.world.conquests("red") == []


@pytest.mark.parametrize(
    "wrong", [("Ayla", "Bay"), ("Bor", "Bay"), ("Nowhere", "Ash"), ("Ayla", "Nowhere"), ("Ash|Ayla", "Ash")]
)
def test_an_order_that_names_the_wrong_places_is_refused(wrong):
    assert refused(moving(position(Ayla="red 1 HC", Bor="blue 1 HC")), *wrong, "1 HC")


def test_a_one_way_link_is_crossed_one_way_but_the_attacker_can_come_back():
    territories = [
        t.model_copy(update={"neighbours": [n for n in t.neighbours if (t.id, n) != ("Bay", "Ash")]})
        for t in BOARD.territories
    ]
    board = BOARD.changed(territories=territories)
    assert refused(moving(position(board=board, Bay="red 1 HC")), "Bay", "Ash") == "3"
    game = moving(position(board=board, Ash="red 1 HC", Bay="blue 1 MI"))
    order(game, "Ash", "Bay")
    game.roll(1)
    score(game, 0, 0)
    game.tap("red", "Retreat")
    assert at(game, "Ash") == "red 1 HC"


def test_crossing_takes_three_taps_and_a_second_crossing_one():
    game = moving(position(Ayla="red 1 HC, 1 MI"))
    game.tap("red", "@Ayla", "@Ash", "Cross")
    game.roll(1)
    game.tap("red", "@Alder")
    game.roll(1)
    assert at(game, "Alder") == "red 1 HC, 1 MI"


def test_a_tap_on_a_stand_leaves_it_behind():
    game = moving(position(Ayla="red 1 HC, 1 MI"))
    game.tap("red", "@Ayla", "stand 2", "@Ash", "Cross")
    game.roll(1)
    assert (at(game, "Ash"), at(game, "Ayla")) == ("red 1 HC", "red 1 MI")


def test_c05_an_attack_leads_with_the_chance_of_taking_it_this_turn_and_gives_both_parts():
    game = moving(position(Ash="red 5 HC", Bay="blue 5 HI"))
    game.tap("red", "@Ash", "@Bay")
    blocks = game.form("red").blocks
    (forecast,) = [block for block in walk(blocks) if isinstance(block, Forecast)]
    odds = forecast.work_out()
    assert (odds.attacker, forecast.aim) == (pytest.approx(0.7 * 0.870692967), "to take it this turn")
    assert odds.parts == "70% to cross, then 87% to win the fight." and blocks[1] is forecast


def test_c05_the_log_gives_a_crossings_chance_for_the_crossing_and_not_for_the_attack():
    game = moving(position(Ash="red 5 HC", Bay="blue 5 HI"))
    order(game, "Ash", "Bay")
    game.roll(7)
    assert [(line.text, line.chance) for line in game.play.say.lines] == [
        ("Red gets across the Ash–Bay border.", pytest.approx(0.7)),
        ("Red attacks Bay from Ash, with 5 heavy cavalry.", None),
    ]
