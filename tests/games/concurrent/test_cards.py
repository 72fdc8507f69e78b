from collections import Counter

import pytest

from referee.boards.shipped import shipped_board
from referee.engine.asks import Draw
from referee.engine.errors import RuleError
from referee.engine.world import GM
from referee.games.concurrent.game import GAME
from referee.games.concurrent.rules.cards import EarnCards, deck, set_value, symbol
from referee.games.concurrent.rules.rounds import Legacy
from tests.games.concurrent.helpers import ordering, reveal, sheet, win, world_of
from tests.support.trial import Trial

CARDS = list(shipped_board("world").at)
MIXED, ALIKE = CARDS[:3], CARDS[3:12:3]
START = "Ural red 9, Siberia blue 1, China blue 1, Peru blue 1"


def test_c5_three_symbols_in_rotation_and_rising_values():
    world = world_of(START)
    assert Counter(symbol(world, card) for card in CARDS) == {"infantry": 14, "cavalry": 14, "cannon": 14}
    values = [set_value(world.model_copy(update={"sets_traded": n})) for n in range(9)]
    assert values == [4, 6, 8, 10, 12, 15, 20, 25, 30]


def test_5_c5_traders_in_one_round_get_the_same_and_the_track_moves_once():
    trial = ordering(START, {"red": MIXED, "blue": ALIKE})
    trial.answer("red", sheet(sets=[MIXED], deploy={"Ural": 7}))
    trial.answer("blue", sheet(sets=[ALIKE], deploy={"Peru": 7}))
    trial.answer(GM, "reveal")
    assert (trial.world.units["Ural"], trial.world.units["Peru"], set_value(trial.world)) == (16, 8, 6)
    assert deck(trial.world) == CARDS


@pytest.mark.parametrize(
    ("cards", "cause"),
    [
        ([CARDS[0], CARDS[1], CARDS[3]], "three cards alike"),
        ([CARDS[0]] * 3, "alike"),
        (ALIKE, "in your hand"),
    ],
)
def test_c5_only_a_true_set_from_your_hand_is_traded(cards, cause):
    with pytest.raises(RuleError, match=cause):
        ordering(START, {"red": CARDS[:4]}).answer("red", sheet(sets=[cards], deploy={"Ural": 7}))


def test_c5_c24_a_big_hand_is_traded_down_below_five():
    trial = ordering(START, {"red": CARDS[:8]})
    with pytest.raises(RuleError, match="must trade"):
        trial.answer("red", sheet(sets=[MIXED], deploy={"Ural": 7}))
    trial.tap("red", "Each tap places/All", "@Ural", "Lock")
    trial.play.stand_in(trial.waiting()[0])
    trial.answer(GM, "reveal")
    assert (trial.world.units["Ural"], len(trial.world.hand("red"))) == (9 + 3 + 4 + 4, 2)


def test_c5_one_card_for_any_number_of_conquests_seen_only_by_its_owner():
    trial = ordering(START)
    reveal(trial, red=sheet(("Ural", "Siberia", 4), ("Ural", "China", 4)))
    win(trial)
    win(trial)
    assert [question.ask.seat for question in trial.waiting()] == ["red"]
    trial.draw("Japan")
    assert (trial.world.hand("red"), trial.world.hand("blue")) == (["Japan"], [])
    assert "Japan" in trial.said("red")
    assert "Japan" not in trial.said("blue") + trial.said() + repr(GAME.view(trial.world, "blue", {}).panels)


def drawing(hands, *seats):
    world = world_of(START)
    world.hands = hands
    return Trial(GAME, world, EarnCards(seats=list(seats)))


def test_c5_the_choices_for_a_real_draw_give_no_other_hand_away():
    one, other = (drawing({"blue": hand}, "red").question(Draw).ask for hand in (MIXED, ALIKE))
    assert one.deck == other.deck


def test_c5_a_real_card_is_taken_on_trust():
    trial = drawing({"blue": ["Japan"]}, "red", "blue")
    for card in ("Japan", "Siam"):
        trial.play.decide(trial.question(Draw), [card])
    assert trial.world.hands == {"blue": ["Japan", "Siam"], "red": ["Japan"]}


@pytest.mark.parametrize("seed", range(8))
def test_c5_the_app_draws_no_card_that_is_held_or_has_just_been_drawn(seed):
    trial = drawing({"blue": CARDS[2:]}, "red", "blue")
    trial.rng.seed(seed)
    trial.let_the_app_roll()
    assert sorted(trial.world.hand("red") + trial.world.hand("blue")) == sorted(CARDS)


def test_c5_two_of_one_card_that_meet_in_a_hand_count_as_one():
    world = world_of(START)
    world.hands = {"red": MIXED, "blue": MIXED[1:]}
    assert Trial(GAME, world, Legacy(seat="blue", heirs=["red"])).world.hands == {"red": MIXED}


def test_c5_an_empty_deck_gives_none():
    trial = drawing({"blue": CARDS[1:]}, "red", "blue")
    trial.let_the_app_roll()
    assert trial.world.hands == {"blue": CARDS[1:], "red": CARDS[:1]}
    assert "Blue gets no card" in trial.said()
