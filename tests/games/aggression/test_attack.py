import pytest

from referee.engine.errors import RuleError
from tests.games.aggression.helpers import attack, attacking, deploying, mover, place


def refused(trial, target):
    with pytest.raises(RuleError) as caught:
        attack(trial, target)
    return caught.value.rule


def test_7_the_first_player_opens_and_turns_alternate():
    trial = deploying("AB CD EF GH")
    place(trial, "A9", "B1", "C9", "D1", "E1", "F9", "G1", "H9")
    order = []
    for target in "BEDG":
        order.append(mover(trial))
        attack(trial, target)
    assert order == ["red", "blue", "red", "blue"]


def test_8_an_attack_needs_a_weaker_enemy_next_door():
    trial = attacking("BAC AE DF", "A5 E1", "B4 C6 D1")
    assert [refused(trial, target) for target in "CDEZ"] == ["8"] * 4
    attack(trial, "B")
    assert trial.world.holdings["B"].struck


def test_9_10_the_target_leaves_the_game_and_the_attacker_is_whole_for_the_next():
    trial = attacking("CABD", "A5 D1", "B4 C4")
    attack(trial, "BC")
    assert trial.world.holdings["A"].troops == 5
    assert trial.world.results[0].regions == {"red": 2, "blue": 0}


def test_11_g6_a_stuck_player_is_skipped_and_nobody_may_decline():
    trial = attacking("BAC", "A5", "B1 C1", mover="blue")
    assert mover(trial) == "red" and "Ben has no attack, and is skipped" in trial.said()
    assert all(button.answer.target for button in trial.form("red").buttons())
    attack(trial, "B")
    assert mover(trial) == "red"
    attack(trial, "C")
    assert trial.world.winners == ["red"]


def test_g6_an_only_attack_can_be_made_automatically():
    assert attacking("AB", "A5", "B1", play_forced=True).world.winners == ["red"]
    assert attacking("AB", "A5", "B1").world.winners is None
    assert attacking("BAC", "A5", "B1 C1", play_forced=True).world.winners is None


def test_g4_equals_cannot_attack():
    assert refused(attacking("BAC", "A5", "B5 C1"), "B") == "G4"
    assert attacking("AB", "A5", "B5").world.winners == []


def test_g5_neighbours_add_up_only_as_an_option_and_must_exceed_the_target():
    assert refused(attacking("ABC DE", "A3 C3 D2", "B5 E1"), "B") == "G5"
    assert refused(attacking("ABC DE", "A3 C2 D2", "B5 E1", combined=True), "B") == "G4"
    trial = attacking("ABC", "A3 C3", "B5", combined=True)
    attack(trial, "B")
    assert "attacks from A and C" in trial.said()


def test_g7_empty_and_crossed_out_regions_are_walls():
    trial = attacking("EDABC AF", "A9", "B2 C1 E1 F1")
    attack(trial, "B")
    assert [refused(trial, target) for target in "BDCE"] == ["G7", "G7", "8", "8"]


@pytest.mark.parametrize(("first_attack", "opener"), [("first player", "red"), ("first to finish", "blue")])
def test_g11_the_first_attack_may_go_to_whoever_finished_first(first_attack, opener):
    trial = deploying("AB CD", troops=10, first_attack=first_attack)
    place(trial, "A1", "B9", "C8", "D1")
    assert mover(trial) == opener


def test_g11_stays_with_the_first_player_if_nobody_finished():
    trial = deploying("AB CD", first_attack="first to finish")
    place(trial, "A1", "B9", "C8", "D1")
    assert mover(trial) == "red"


def test_g13_attacks_follow_one_way_links():
    trial = attacking("A>B C>A", "A9", "B1 C1")
    assert refused(trial, "C") == "8"
    attack(trial, "B")
    assert trial.world.winners == []


def test_possible_attacks_are_lit_and_the_others_say_why_not():
    form = attacking("BAC D", "A5", "B4 C6 D1").form("red")
    assert {place: bool(button.refusal) for place, button in form.places.items()} == {"B": False, "C": True}
    assert [(arrow.origin, arrow.target) for arrow in form.arrows] == [("A", "B")]


def test_the_rest_can_be_taken_in_one_tap_only_once_the_enemy_is_stuck():
    trial = attacking("BAC AD DE", "A5 E1", "B1 C1 D2")
    assert not trial.form("red").actions
    with pytest.raises(RuleError, match="Ben can still attack"):
        trial.answer("red", {"target": "B", "finish": True})
    attack(trial, "D")
    trial.tap("red", "Take all 2")
    assert trial.world.results[0].regions == {"red": 2, "blue": 0}
