from random import Random

import pytest

from referee.engine.errors import Refusal
from referee.games.risk.game import GAME
from referee.games.risk.umpire.corrections import Correct
from referee.kit.facts_form import Change
from referee.kit.match import usual_setup
from tests.games.risk.helpers import WIN, Table, correct, play
from tests.support.games import short_match

STEPS = {"Reinforcement": "Reinforce", "Battle": "Battles", "Fortification": "Fortify"}


@pytest.mark.parametrize("was", ["reinforcement", "battle", "fortification"])
@pytest.mark.parametrize("seat", ["red", "blue"])
@pytest.mark.parametrize("phase", STEPS)
def test_v98_play_goes_from_any_phase_to_any_players_and_is_logged(was, seat, phase):
    table = correct(play(was), f"Player/{seat.title()}", f"Go to/{phase}")
    assert table.asking == (seat, STEPS[phase])
    assert (table.world.now.seat, table.world.now.phase, table.world.turn) == (seat, phase.lower(), 1)
    assert table.world.now.points == (3 if (seat, phase) == ("blue", "Reinforcement") else 0)
    assert f"Was Red's {was} phase. Now {seat.title()}'s {phase.lower()} phase." in table.said()
    assert "changes nothing" not in table.said()


def test_v98_the_turns_go_on_in_order_from_there():
    table = correct(play(), "Player/Blue", "Go to/Fortification").do("done")
    assert (table.asking, table.world.turn) == (("red", "Reinforce"), 2)


def test_v98_the_cold_strikes_and_cannon_arrive_once_in_a_turn_that_is_set_back():
    table = play(Siberia="red 5", Ural="red 1, 1 cannon", China="red 1").do("done")
    correct(table.move("Ural", "China", "1 cannon"), "Go to/Battle").do("done")
    assert (table["Siberia"], len(table.world.guns)) == ("red 4 infantry", 1)


def test_v98_a_battle_in_hand_is_settled_first_and_the_last_word_counts():
    table = play(Ural="red 9", China="blue 1").attack("Ural", "China")
    correct(table, "Go to/Fortification", "Player/Blue", "Go to/Battle")
    assert "once what is in hand is settled" in table.said()
    table.throw(WIN).say(advance="5")
    assert (table["China"], table.asking) == ("red 5 infantry", ("blue", "Battles"))


def test_v98_a_battle_on_the_table_goes_on_beside_it():
    table = play(Ural="red 9", China="blue 1").attack("Ural", "China", pace="table")
    correct(table, "Player/Blue", "Go to/Battle")
    assert table.asking == ("blue", "Battles") and table.world.parked and table.world.battles


def test_v98_a_position_that_is_typed_in_during_the_set_up_can_be_played_on():
    world, steps = GAME.start(usual_setup(GAME, Random(0), 2))
    table = Table(GAME, world, *steps)
    correct(correct(table, "@Ural", "Owner/Red", "@China", "Owner/Blue"), "Player/Blue", "Go to/Battle")
    assert (table.asking, world.turn, set(world.reserves.values())) == (("blue", "Battles"), 1, {0})


@pytest.mark.parametrize("seat", ["", "neutral", "green"])
def test_v98_only_a_player_with_land_has_a_turn(seat):
    with pytest.raises(Refusal, match="isn't in this game"):
        play().errand(Correct(), Change(at=f"turn/{seat}", fact="turn", value="battle"))


@pytest.mark.parametrize("seed", range(4))
def test_v98_bots_finish_a_game_that_is_handed_over_at_any_moment(seed):
    match, rng = short_match(GAME, seed), Random(seed)
    world, habits = match.world, dict.fromkeys([*match.world.seats, "gm"], "random")
    for _ in range(600):
        if not match.step_bots(habits) or world.winners is not None:
            break
        if world.turn and rng.random() < 0.1:
            seat = rng.choice(world.living)
            turn = Change(at=f"turn/{seat}", fact="turn", value=rng.choice(list(STEPS)).lower())
            match.play.run_errand(Correct(), turn)
    assert match.play_out() and not world.battles
