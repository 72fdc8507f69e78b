import pytest

from referee.engine.asks import Draw
from referee.engine.errors import Refusal
from referee.engine.world import GM
from referee.games.ayla.game import GAME
from referee.games.ayla.rules.budget import Budget
from referee.games.ayla.rules.movement import March
from referee.games.ayla.rules.orders import END
from referee.games.ayla.rules.stands import PIKES
from referee.games.ayla.rules.turn import NewTurn
from referee.games.ayla.umpire.errands import Arrive, EndNow, Leave
from referee.kit.errands import Newcomer
from tests.games.ayla.helpers import at, attacking, hang, is_moving, moving, position


def test_the_gm_can_end_the_game_at_once():
    game = moving(position(Ito="red 1 MI"))
    game.play.run_errand(EndNow(), "end")
    assert game.world.winners == ["red"]


@pytest.mark.parametrize(("turn", "points"), [(1, 120), (3, 200), (9, 240)])
def test_y26_a_latecomer_gets_an_untouched_kingdom_more_points_and_the_lowest_rank(turn, points):
    world = position(Ayla="red 1 MI", Ito="neutral 1 P", Cam="red")
    world.turn, world.realms["red"].rank, world.realms["blue"].rank = turn, 2, 1
    game = moving(world, NewTurn())
    for wrong in (
        Newcomer(seat="red", name="Dana"),
        Newcomer(seat="gm", name="Dana"),
        Newcomer(seat="teal", name="red"),
    ):
        with pytest.raises(Refusal):
            game.play.run_errand(Arrive(), wrong)
    game.play.run_errand(Arrive(), Newcomer(seat="teal", name="Dana"))
    assert list(game.question(Draw).ask.deck) == ["Dun", "Eye"]
    game.draw("Eye")
    game.answer("red", END)
    assert world.turn == turn and world.locked("Eye")
    game.answer("teal", Budget(recruits={"Eye": [PIKES]}))
    realm = world.realms["teal"]
    assert (at(game, "Eye"), realm.rank, realm.gold, world.turn) == ("teal 1 P", 1, points, turn + 1)
    assert "teal" in [question.ask.seat for question in game.waiting()]


def test_y41_a_leavers_land_turns_neutral_even_in_mid_battle():
    world = hang(
        position(homes=("Ayla", "Bor", "Dun"), Ash="red 1 HC", Ayla="red 1 P", Bay="blue 1 MI"),
        "red",
        "Ayla",
        "Alder",
        "1 MI",
    )
    game = attacking(world)
    game.play.run_errand(Leave(), "red")
    assert (at(game, "Ayla"), at(game, "Bay"), world.hung, world.battles) == (
        "neutral 1 P",
        "blue 1 MI",
        {},
        {},
    )
    assert world.in_play() == ["blue", "green"] and not game.waiting()


def test_the_gms_first_errand_is_the_correction_and_a_missing_mover_stands_still():
    game = moving(position(Ayla="red 1 MI"))
    assert GAME.errands(game.world, GM)[0].title == "Correct" and is_moving(game)
    assert March(seat="red").stand_in(game.world, "move") == END
