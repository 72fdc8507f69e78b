from random import Random

import pytest

from referee.engine.asks import Draw
from referee.engine.errors import RuleError
from referee.games.ayla.game import GAME
from referee.games.ayla.rules.budget import Budget
from referee.games.ayla.rules.orders import END
from referee.games.ayla.rules.stands import HC, HI, MI
from referee.games.ayla.rules.turn import Deal, NewTurn, new_world
from referee.games.ayla.world import capital
from referee.kit.match import usual_setup
from tests.games.ayla.helpers import at, position, trial


def test_7_21_y20_y29_homes_are_dealt_and_unspent_points_become_gold():
    world = new_world(usual_setup(GAME, Random(0), 2))
    game = trial(world, Deal(seats=world.seats))
    assert len(game.question(Draw).ask.deck) == 18
    game.draw("Ayla", "Ito")
    home = capital(world.board, "Ayla")
    for wrong in (Budget(recruits={home: [HC] * 3}), Budget(recruits={"Ito": [MI]}), Budget(gift=5)):
        with pytest.raises(RuleError):
            game.answer("red", wrong)
    game.answer("red", Budget(recruits={home: [HC, HI, HI]}))
    game.tap("blue", "Heavy cavalry/+", "Lock in")
    assert [(realm.gold, realm.ito) for realm in world.realms.values()] == [(20, False), (70, True)]
    assert (at(game, home), at(game, "Ito")) == ("red 1 HC, 2 HI", "blue 1 HC")


def test_y13_y40_a_turn_runs_in_order_recruits_move_at_once_and_the_lead_passes_round():
    world = position(homes=("Ayla", "Bor", "Dun"))
    world.turn, world.unrest = 0, 6
    game, seen = trial(world, NewTurn()), []
    while world.turn < 3:
        question = game.waiting()[0]
        name = type(question.step).__name__
        seen.append(question.ask.seat if name == "March" else name)
        if name == "Spend":
            seat = question.ask.seat
            bands = int(seat == "red" and world.turn == 1)
            game.answer(seat, Budget(recruits={world.realms[seat].home: [MI]}, bands=bands))
        elif name == "Wander":
            game.draw("Eye")
        elif name == "March":
            game.answer(question.ask.seat, END)
        else:
            game.roll(*[10] * len(question.ask.pools))
    logistics = ["Income"] * 3 + ["Spend"] * 3
    first = [*logistics, "Wander", "Desertion", "red", "blue", "green"]
    assert seen == [*first, *logistics, "Unrest", "Desertion", "blue", "green", "red"]


def test_y28_at_the_turn_limit_the_highest_rank_wins():
    world = position(Ito="red", settings={"turn_limit": 1})
    world.realms["blue"].rank = 1
    trial(world, NewTurn())
    assert world.winners == ["blue"]
