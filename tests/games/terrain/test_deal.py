import pytest

from referee.engine.asks import Draw
from referee.engine.errors import RuleError
from referee.engine.world import CLUB, GM
from referee.games.terrain.rules.deal import Borrow, Loan
from tests.games.terrain.helpers import (
    begun,
    card,
    claims,
    deal,
    dealt,
    grid,
    hand,
    lay,
    offer,
    pictures,
    step,
)


def invaded(**settings):
    trial = begun(**settings)
    trial.draw("red")
    return trial


def test_8_the_whole_pool_is_shuffled_in_secret_and_dice_turn_some_cards_round():
    trial = invaded()
    offer(trial, 36)
    shuffle = trial.question(Draw).ask
    assert (len(shuffle.deck), shuffle.count, shuffle.secret) == (36, 11, True)
    laid = step(lay(dealt(turns=(3, 4, 6)))).grid
    assert [laid[cell].turn for cell in ("CX", "AY", "BZ")] == [0, 180, 180]


@pytest.mark.parametrize("width", [96, 48])
def test_a_turn_typed_as_its_result_is_the_turn_that_the_card_takes(width):
    trial = invaded()
    offer(trial, square=width == 48)
    ways = trial.question(Draw).step.outcomes(trial.world, "turns")[0].choices
    got = [step(dealt(turns=(faces[0][0], 1, 1), width=width)).turns[0] for faces in ways.values()]
    assert got == card(width=width).turns


def test_9_t2_each_commander_gets_four_cards_and_three_wait_in_the_deck():
    laying = step(dealt())
    assert [c.id for c in laying.hands["invader"]] == ["c0", "c1", "c2", "c3"]
    assert [c.id for c in laying.hands["defender"]] == ["c4", "c5", "c6", "c7"]
    assert [c.id for c in laying.deck] == ["c8", "c9", "c10"]


@pytest.mark.parametrize(("pool", "warned"), [(15, False), (14, True), (11, True)])
def test_t3_the_pool_warns_at_fourteen(pool, warned):
    trial = dealt(pool=pool)
    assert (f"down to {pool} cards" in trial.said()) == warned


@pytest.mark.parametrize(("pool", "deck"), [(10, ["c8", "c9", "c3"]), (9, ["c8", "c3", "c7"])])
def test_t3_discards_come_back_when_nine_or_ten_are_left(pool, deck):
    cells = grid(lay(dealt(pool=pool)))
    assert [cells[cell] for cell in ("CX", "AY", "BZ")] == deck


@pytest.mark.parametrize(("pool", "settings"), [(8, {}), (0, {}), (10, {"discards_return": False})])
def test_18_t3_too_small_a_pool_is_topped_up_first(pool, settings):
    trial = invaded(**settings)
    offer(trial, pool)
    trial.tap(GM, "Generate cards")
    assert step(trial).top_up
    assert len(step(deal(trial)).deck) == 3


def test_a_battle_can_go_ahead_when_no_cards_can_be_made():
    trial = invaded()
    offer(trial, 2, trouble="The cupboard is bare.")
    assert trial.form(GM).blocks[0].text == "The cupboard is bare."
    trial.tap(GM, "/Fight without a card", "/Boris won")
    assert trial.world.winners == ["blue"] and not claims(trial).fought


def test_a_card_that_left_the_pool_during_the_shuffle_means_a_new_one():
    trial = invaded()
    offer(trial)
    trial.let_the_app_roll()
    trial.answer(CLUB, Loan(cards=[card(name) for name in step(trial).drawn[1:]]))
    assert isinstance(step(trial), Borrow) and not claims(trial).held


def test_t7_a_toss_or_the_gm_says_who_invades():
    trial = begun()
    trial.draw("blue")
    assert trial.world.teams == {"invader": ["blue"], "defender": ["red"]}
    trial = begun(invader="choose")
    trial.tap(GM, "/Boris invades")
    assert trial.world.teams == {"invader": ["blue"], "defender": ["red"]}


def test_t8_a_commander_locks_in_for_the_team_and_advisers_see_that_hand_alone():
    trial = begun(4)
    trial.tap(GM, "Cleo/Lead", "/Cleo invades")
    laying = step(deal(trial))
    assert [question.ask.seat for question in trial.waiting()] == ["green", "blue"]
    seen = {
        seat: [p.face.id for p in pictures(laying.confides(trial.world, seat))] for seat in trial.world.seats
    }
    assert seen == {
        "red": ["c0", "c1", "c2", "c3"],
        "yellow": ["c4", "c5", "c6", "c7"],
        "green": [],
        "blue": [],
    }


@pytest.mark.parametrize(
    ("first", "second"),
    [(["red"], ["blue"]), (["red", "blue", "green"], []), (["red", "blue"], ["blue", "green"])],
)
def test_t8_every_player_is_on_one_team(first, second):
    with pytest.raises(RuleError):
        begun(3).answer(GM, {"first": first, "second": second})


@pytest.mark.parametrize("size", [3, 6])
def test_a_club_may_deal_more_or_fewer(size):
    trial = deal(invaded(hand=size), count=2 * size + 3)
    trial.tap("red", *(f"/Discard card {n}" for n in range(1, size - 2)), "Lock in")
    trial.answer("blue", hand(0, 1, 2))
    assert grid(trial)["AX"] == f"c{size - 3}"
