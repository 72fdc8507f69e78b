import pytest
from pydantic import ValidationError

from referee.boards.shipped import shipped_board
from referee.engine.asks import Draw
from referee.engine.errors import RuleError
from referee.engine.world import GM
from referee.games.concurrent.rules.cards import deck
from referee.games.concurrent.settings import ConcurrentSettings
from referee.games.concurrent.umpire.corrections import Correct
from referee.kit.facts_form import Change
from tests.games.concurrent.helpers import errand, ordering, position, reveal, sheet, win, world_of

COUNTRIES = list(shipped_board("world").at)
CARDS = {"blue": ["Japan", "Siam"]}


def test_a_round_ends_with_the_standings():
    trial = ordering("Ural red 5, Siberia blue 2, Peru blue 1")
    reveal(trial, red=sheet(("Ural", "Siberia", 6), deploy={"Ural": 3}), blue=sheet(deploy={"Peru": 3}))
    win(trial)
    assert position(trial.world) == "Ural red 2, Siberia red 6, Peru blue 4"
    assert "Countries, of 3 to win: Red 2, Blue 1." in trial.said()


def test_c20_cards_go_to_whoever_took_most():
    trial = ordering("Ural red 9, Siberia blue 1, China blue 1, Peru green 9, Brazil blue 1", dict(CARDS))
    reveal(trial, red=sheet(("Ural", "Siberia", 4), ("Ural", "China", 4)), green=sheet(("Peru", "Brazil", 8)))
    for _ in range(3):
        win(trial)
    assert (trial.world.out, trial.world.hand("red")) == (["blue"], CARDS["blue"])
    trial.let_the_app_roll()
    assert [question.ask.seat for question in trial.waiting()] == ["red", "green"]


def test_c20_a_tie_for_the_cards_goes_by_lot():
    trial = ordering("Ural red 9, Siberia blue 1, Peru green 9, Brazil blue 1", dict(CARDS))
    reveal(trial, red=sheet(("Ural", "Siberia", 8)), green=sheet(("Peru", "Brazil", 8)))
    win(trial)
    win(trial)
    assert list(trial.question(Draw, GM).ask.deck) == ["red", "green"]
    trial.draw("green")
    assert trial.world.hand("green") == CARDS["blue"]


def test_c20_c25_a_conqueror_who_falls_to_a_surge_inherits_nothing_and_draws_nothing():
    trial = ordering("Ural red 9, Siberia blue 1, Ukraine green 20, Peru yellow 1", dict(CARDS))
    reveal(
        trial,
        red=sheet(("Ural", "Siberia", 8)),
        green=sheet(("Ukraine", "Ural", 19), surge=("Ural", "Siberia")),
    )
    for _ in range(3):
        win(trial)
    assert (trial.world.out, deck(trial.world)) == (["red", "blue"], COUNTRIES)
    assert [question.ask.seat for question in trial.waiting()] == ["green"]


def holding(count):
    ours = ["Ural", *(place for place in COUNTRIES if place not in ("Ural", "Siberia", "Ukraine"))][:count]
    return ", ".join(f"{place} {'red' if place in ours else 'blue'} 5" for place in COUNTRIES)


@pytest.mark.parametrize(("share", "goal"), [(60, 26), (80, 34)])
def test_18_c21_the_share_is_rounded_up(share, goal):
    for count, winners in ((goal - 1, None), (goal, ["red"])):
        trial = ordering(holding(count), share=share)
        reveal(trial)
        assert trial.world.winners == winners


def test_c21_reaching_the_share_in_mid_round_is_not_enough():
    trial = ordering(holding(25), share=60)
    reveal(trial, red=sheet(("Ural", "Siberia", 4)), blue=sheet(("Ukraine", "Ural", 4)))
    win(trial)
    assert (len(trial.world.held("red")), trial.world.winners) == (26, None)
    win(trial)
    assert trial.world.winners is None


def test_c21_the_share_is_over_half():
    with pytest.raises(ValidationError):
        ConcurrentSettings(share=50)
    assert world_of(holding(1), share=51).goal == 22


@pytest.mark.parametrize(
    ("start", "winners"),
    [
        ("Ural red 1, Siam red 1, Peru blue 9", ["red"]),
        ("Ural red 1, Peru blue 9", ["blue"]),
        ("Ural red 1, Peru blue 1", ["red", "blue"]),
    ],
)
def test_c23_after_the_last_round_countries_and_then_units_decide(start, winners):
    trial = ordering(start, round_limit=1)
    reveal(trial)
    assert trial.world.winners == winners


def test_c23_the_last_player_wins_whatever_the_neutrals_hold():
    trial = ordering("Ural red 9, Siberia blue 1, Peru neutral 1, Brazil neutral 1")
    reveal(trial, red=sheet(("Ural", "Siberia", 8)))
    win(trial)
    assert trial.world.winners == ["red"]


MOVERS = "Ural red 6, Siberia red 1, China red 1, Yakutsk red 1, Ukraine blue 1"


def test_c18_nobody_moves_by_default():
    trial = ordering(MOVERS)
    reveal(trial)
    assert trial.world.turn == 2


def test_c18_with_the_option_one_country_sends_units_to_its_friendly_neighbours():
    trial = ordering(MOVERS, move=True)
    reveal(trial, red=sheet(deploy={"Yakutsk": 3}))
    assert [(question.ask.seat, question.ask.sealed) for question in trial.waiting()] == [("red", True)]
    for to, cause in [
        ({"Yakutsk": 1}, "not adjacent"),
        ({"Ukraine": 1}, "held by"),
        ({"China": 6}, "must stay"),
    ]:
        with pytest.raises(RuleError, match=cause):
            trial.answer("red", {"origin": "Ural", "to": to})
    trial.tap("red", "@Ural", "@China", "China/Half", "China/−", "China/+", "@Siberia", "Lock move")
    assert [trial.world.units[place] for place in ("Ural", "China", "Siberia")] == [1, 4, 3]
    assert "Red moves 3 to China from Ural.\nRed moves 2 to Siberia from Ural." in trial.said()


@pytest.mark.parametrize(
    "missed",
    [
        [("new column", "China"), ("column/Siberia>China", 5)],
        [("new surge/red", "China")],
    ],
)
def test_an_order_added_while_a_lot_waits_is_fought_in_its_own_round(missed):
    trial = ordering("Ural red 9, Siberia blue 1, Peru green 9, Brazil blue 1, China yellow 1", dict(CARDS))
    reveal(trial, red=sheet(("Ural", "Siberia", 8)), green=sheet(("Peru", "Brazil", 8)))
    win(trial)
    win(trial)
    for fact, value in missed:
        errand(trial, Correct, Change(at="Siberia", fact=fact, value=value))
    trial.draw("green")
    win(trial)
    world = trial.world
    assert (world.turn, world.owner["China"], world.out) == (1, "red", ["blue", "yellow"])
    assert not world.columns and not world.surges
