"""A position from a game between bots is painted by taps, comes out equal, and plays to the end."""

from random import Random

import pytest

from referee.engine.world import GM
from referee.games.aggression.rules.attack import Attack
from referee.games.aggression.rules.deployment import Place
from referee.games.ayla.rules.movement import March
from referee.games.ayla.rules.spending import Spend
from referee.games.concurrent.rules.orders import Orders
from referee.games.registry import game_named
from referee.games.risk.rules.turn import Battles
from referee.kit.match import Match
from tests.kit.painting.helpers import WAYS, Painter, in_progress
from tests.support.positions import bot_move


def ayla_with_everything(world, step):
    about_to_move = isinstance(step, March) and not world.moved and not world.battles and not world.parked
    outlaws = any(province.sponsors for province in world.provinces.values())
    return about_to_move and world.mover != world.first and world.hung and world.roads and outlaws


def risk_before_battle(world, step):
    return isinstance(step, Battles) and world.turn >= 5 and not world.now.attacked and not world.parked


def risk_with_everything(world, step):
    raided = any(land.raiders for land in world.lands.values())
    reports = any(force.reports for _, force in world.forces())
    afloat = world.guns and world.navies and world.ships
    return risk_before_battle(world, step) and raided and reports and afloat


SEEDS = {"risk with everything": 5}
MOMENTS = {
    "ayla": ("ayla", "plain", 4, "", lambda world, step: isinstance(step, Spend) and world.turn == 7),
    "ayla with everything": ("ayla", "tuned", 3, "random", ayla_with_everything),
    "classic risk": ("risk", "classic", 4, "", risk_before_battle),
    "club night": ("risk", "club-night", 3, "", risk_before_battle),
    "risk with everything": ("risk", "wargame", 3, "random", risk_with_everything),
    "concurrent": ("concurrent", "risk2", 4, "", lambda w, step: isinstance(step, Orders) and w.turn == 5),
    "deploying": (
        "aggression",
        "quick",
        2,
        "",
        lambda w, step: isinstance(step, Place) and len(w.holdings) == 5,
    ),
    "attacking": ("aggression", "classic", 2, "random", lambda w, step: isinstance(step, Attack) and w.blows),
}


@pytest.mark.parametrize("moment", MOMENTS)
def test_a_game_in_progress_is_painted_within_the_budget_and_comes_out_equal(moment, table):
    rules, preset, players, habit, wanted = MOMENTS[moment]
    world = in_progress(rules, preset, SEEDS.get(moment, 1), players, wanted, habit)
    copy, state, gist = WAYS[rules]
    gm = Painter(table, rules, players, preset=preset, board=world.board, table_dice=True)

    places_and_pieces = copy(gm, world)
    assert gm.taps <= places_and_pieces + len([*world.seats, "neutral"])
    state(gm, world)
    assert table.row(gm.game).entries == 1
    gm.finish()
    assert table.row(gm.game).entries == 2
    assert gist(gm.world) == gist(world)
    todo = table.screen(gm.game, GM).todo
    assert rules == "aggression" or todo.left == []

    rng = Random(1)
    for _ in range(10):
        bot_move(table, gm.game, rng)
    with table.sitting(gm.game) as sitting:
        state = sitting.load(sitting.head.snapshot)
    assert Match(game_named(rules), state).play_out()
