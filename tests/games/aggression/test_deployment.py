from random import Random

import pytest

from referee.engine.blocks import Meter, walk
from referee.engine.errors import Refusal, RuleError
from referee.engine.events import Placed
from referee.games.aggression.game import GAME
from referee.kit.match import usual_setup
from tests.games.aggression.helpers import board_of, deploying, mover, opening, place


def refused(trial, move):
    with pytest.raises(RuleError) as caught:
        place(trial, move)
    return caught.value.rule


@pytest.mark.parametrize("players", [1, 3])
def test_1_the_game_is_for_two(players):
    with pytest.raises(Refusal, match="is for 2 players"):
        GAME.begin(usual_setup(GAME, Random(0), players))


def test_2_the_usual_map_has_twenty_regions_and_any_other_with_a_border_will_do():
    assert len(usual_setup(GAME, Random(0)).board.territories) == 20
    assert GAME.begin(usual_setup(GAME, Random(0), board=board_of("AB C")))
    with pytest.raises(Refusal, match="two regions that border"):
        GAME.begin(usual_setup(GAME, Random(0), board=board_of("A B")))


def test_3_g10_reserves_count_down_from_100_in_full_view():
    trial = deploying()
    place(trial, "A30", "B1")
    for seat in ("red", "blue", None):
        meters = [b for b in walk(GAME.view(trial.world, seat, {}).panels) if isinstance(b, Meter)]
        assert [(m.label, m.value, m.goal) for m in meters] == [("Ann", 70, 100), ("Ben", 99, 100)]
    assert refused(trial, "C71") == "3"


def test_4_players_take_turns_at_empty_regions():
    trial = deploying()
    place(trial, "A5")
    assert refused(trial, "A6") == refused(trial, "Z1") == "4"
    place(trial, "B6", "C7")
    assert [held.owner for held in trial.world.holdings.values()] == ["red", "blue", "red"]


def test_5_6_one_player_carries_on_alone_and_regions_may_stay_empty():
    trial = deploying()
    place(trial, "A100", "B50", "C25")
    assert mover(trial) == "blue" and trial.said().count("Ann has no troops left") == 1
    place(trial, "D25")
    assert trial.world.phase == "attack" and trial.world.empty == ["E", "F"]


def test_g1_a_full_map_ends_deployment_and_the_rest_are_lost():
    trial = deploying("ABC")
    place(trial, "A5", "B4", "C1")
    assert trial.world.phase == "attack"
    assert "Ann loses 94 unplaced troops" in trial.said() and trial.world.troops("red") == 6


def test_g2_no_zero_no_fraction_and_no_topping_up():
    trial = deploying()
    place(trial, "A5", "B5")
    assert refused(trial, "C0") == refused(trial, "C-3") == refused(trial, "A1") == "G2"
    with pytest.raises(Refusal):
        trial.answer("red", {"region": "C", "troops": 1.5})


def test_g3_borders_can_be_checked_before_the_first_placement():
    trial = opening("ABC")
    assert GAME.view(trial.world, None, {}).scene.spots["B"].notes == ["Borders A and C"]
    trial.tap("blue", "Go first")
    assert "Ben accepts the map" in trial.said()


@pytest.mark.parametrize(("choice", "first"), [("Go first", "blue"), ("Go second", "red")])
def test_g9_the_second_named_player_chooses_the_order(choice, first):
    trial = opening()
    trial.tap("blue", choice)
    assert mover(trial) == first


def test_any_placement_takes_three_taps_at_most():
    for troops in range(1, 101):
        trial = deploying()
        page = [f"Range/{(troops - 1) // 20 * 20 + 1}+"] if troops > 20 else []
        trial.tap("red", "@C", *page, f"Troops/{troops}")
        assert trial.world.holdings["C"].troops == troops


def test_the_keypad_reaches_the_largest_reserve():
    trial = deploying(troops=999)
    trial.tap("red", "@A", *(f"Range/{start}+" for start in range(21, 999, 40)), "Troops/998")
    assert trial.world.reserves["red"] == 1


@pytest.mark.parametrize("draft", [{"region": "A"}, {"region": 3}, {"region": "C", "page": 9}, {"page": "x"}])
def test_a_stale_draft_still_offers_only_legal_moves(draft):
    trial = deploying()
    place(trial, "A95", "B5")
    trial.drafts["red"] = draft
    form = trial.form("red")
    assert list(form.places) == list("CDEF")
    assert all(1 <= button.answer.troops <= 5 for button in form.buttons() if button.answer)


def test_a_placement_is_told_as_an_event():
    trial = deploying()
    seat = trial.world.mover
    place(trial, "A5")
    assert Placed(owner=seat, place="A", count=5) in [line.event for line in trial.play.say.lines]
