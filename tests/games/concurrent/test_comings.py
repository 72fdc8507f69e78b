"""Players come and go in every phase, or are told why they can't."""

import pytest

from referee.engine.asks import Draw
from referee.engine.errors import RuleError
from referee.engine.world import COLOURS, GM
from referee.games.concurrent.game import GAME
from referee.games.concurrent.umpire.errands import Arrival, Departure
from referee.kit.errands import Newcomer
from tests.games.concurrent.helpers import errand, new_game, ordering, reveal, sheet, win

PHASES = ("Deal", "Starting armies", "Orders", "Battles", "Surges", "Movement", "Cards")


def at(phase, players=3):
    trial = new_game(players, move=True, round_limit=4)
    while trial.world.phase != phase:
        assert trial.step_bots({})
    return trial


@pytest.mark.parametrize("phase", PHASES)
def test_d07_in_every_phase_a_player_can_come_and_another_go_or_is_told_when(phase):
    trial = at(phase)
    world = trial.world
    assert {Arrival, Departure} <= set(map(type, GAME.errands(world, GM)))
    newcomer = Newcomer(name="Dev", places=world.held("red")[:2])
    if phase in ("Battles", "Surges"):
        for kind, answer in ((Arrival, newcomer), (Departure, "blue")):
            with pytest.raises(RuleError, match="battles first"):
                errand(trial, kind, answer)
        return
    errand(trial, Arrival, newcomer)
    errand(trial, Departure, "blue")
    asked = set()
    while waiting := trial.waiting():
        asked |= {question.ask.seat for question in waiting}
        trial.step_bots({})
    assert asked == {GM, "red", "green", "yellow"}
    assert world.winners is not None and not world.hand("blue")


def test_d07_a_player_who_leaves_while_their_card_is_awaited_holds_nobody_up():
    trial = ordering("Ural red 9, Siberia blue 1, Peru blue 1, Siam green 1")
    reveal(trial, red=sheet(("Ural", "Siberia", 8)))
    win(trial)
    assert trial.question(Draw, "red")
    errand(trial, Departure, "red")
    assert (trial.world.turn, trial.world.hands.get("red")) == (2, None)
    assert "deck is empty" not in trial.said()


def test_d07_a_ninth_player_takes_the_colour_of_one_who_is_out():
    trial = at("Orders", 8)
    assert str(Arrival().hindrance(trial.world)) == "This game has 8 seats at most, and all have been used."
    errand(trial, Departure, "green")
    errand(trial, Arrival, Newcomer(name="Ida", places=trial.world.held("neutral")))
    assert (tuple(trial.world.playing), trial.world.name("green"), trial.world.out) == (COLOURS, "Ida", [])


def test_two_must_be_left_to_deal_to():
    trial = new_game(2)
    with pytest.raises(RuleError, match="takes 2"):
        errand(trial, Departure, "red")
