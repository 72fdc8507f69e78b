"""The odds on the screen against the real steps, with every face of every die played through them."""

from collections import Counter
from copy import deepcopy
from itertools import product
from math import prod

import pytest

from referee.boards.shipped import shipped_board
from referee.engine.asks import Roll
from referee.engine.blocks import Forecast, walk
from referee.engine.events import BattleEnded
from referee.engine.world import GM
from referee.games.concurrent.game import GAME
from referee.games.concurrent.settings import DEFAULTS, RISK2
from referee.games.concurrent.umpire.tray_battle import DrawUp, TrayWorld
from tests.games.concurrent.helpers import fighting, ordering, reveal, roll, sheet, win
from tests.support.trial import Trial


def shown(blocks):
    (forecast,) = [block for block in walk(blocks) if isinstance(block, Forecast)]
    return forecast.attacker, forecast.work_out()


def played_out(trial):
    """The chance of each winning side of the battle in hand, by its owners and the units that it keeps."""
    board, known = shipped_board("world"), {}

    def again(position):
        # The last step only stops the agenda from running dry.
        world, battle = deepcopy(position, {id(board): board})
        return Trial(trial.game, world, battle, DrawUp())

    def standing(trial):
        return trial.world, trial.waiting()[0].step

    def armies(position):
        world, battle = position
        return tuple((force.owner, force.units) for force in battle.line_up(world).forces)

    def onward(position):
        if (here := armies(position)) in known:
            return known[here]
        first = again(position)
        first.answer(GM, "roll")
        dice, ends = [Counter(pool.die.faces) for pool in first.question(Roll).ask.pools], Counter()
        for faces in product(*dice):
            after = again(position)
            roll(after, faces)
            ways = prod(die[face] for die, face in zip(dice, faces, strict=True))
            if ended := [line.event for line in after.play.say.lines if isinstance(line.event, BattleEnded)]:
                (end,) = ended
                ends[end.winner == here[-1][0], end.strength - sum(end.losses.values())] += ways
            elif armies(standing(after)) != here:
                ends.update({end: ways * chance for end, chance in onward(standing(after)).items()})
        known[here] = {end: ways / ends.total() for end, ways in ends.items()}
        return known[here]

    return onward(standing(trial))


def agree(odds, ends):
    for last_won, left in ((False, odds.attacker_left), (True, odds.defender_left)):
        assert left == pytest.approx({units: p for (won, units), p in ends.items() if won == last_won})
    return odds.attacker == pytest.approx(sum(p for (won, _), p in ends.items() if not won))


def invasion(settings):
    return fighting("Ural red 6, China blue 4", settings, red=sheet(("Ural", "China", 5)))


def clash(settings):
    sheets = {"red": sheet(("Ural", "China", 4)), "blue": sheet(("China", "Ural", 4))}
    return fighting("Ural red 5, China blue 5", settings, **sheets)


def mass_invasion(settings):
    sheets = {"red": sheet(("Ural", "China", 2)), "green": sheet(("Siam", "China", 1))}
    return fighting("Ural red 3, Siam green 2, China blue 2", settings, **sheets)


def spoils(settings):
    sheets = {"red": sheet(("Ural", "China", 4)), "green": sheet(("Siam", "China", 3))}
    trial = fighting("Ural red 5, Siam green 4, China blue 1", settings, **sheets)
    win(trial)
    return trial


def surge(settings):
    orders = sheet(("Ural", "China", 4), surge=("China", "Siam"))
    trial = fighting("Ural red 5, China blue 1, Siam blue 4", settings, red=orders)
    win(trial)
    return trial


@pytest.mark.parametrize("settings", [DEFAULTS, RISK2], ids=["concurrent", "risk2"])
@pytest.mark.parametrize("kind", [invasion, clash, mass_invasion, spoils, surge])
def test_the_odds_on_a_battles_card_are_those_of_its_steps(kind, settings):
    trial = kind(dict(settings))
    battle = trial.waiting()[0].step
    attacker, odds = shown(battle.shows(trial.world))
    assert attacker == battle.opening[0][0]
    assert agree(odds, played_out(trial))


def test_the_odds_on_an_order_sheet_are_those_of_the_battle_that_it_brings():
    trial = ordering("Ural red 1, China blue 4, Peru blue 1")
    trial.tap("red", "Each tap places/All", "@Ural", "@Ural", "@China")
    _, odds = shown(trial.form("red").blocks)
    written = trial.form("red").press("Lock").answer
    reveal(trial, red=written, blue=sheet(deploy={"Peru": 3}))
    assert agree(odds, played_out(trial))


@pytest.mark.parametrize("kind", ["/Invasion", "/Clash"])
def test_the_odds_in_the_tray_are_those_of_the_battle_that_it_fights(kind):
    trial = Trial(GAME.tools[1], TrayWorld(players=[], settings=DEFAULTS), DrawUp())
    trial.tap(GM, kind, "Rules/Risk II", "Attacker 1/−1", "Attacker 1/−1", "Defender/−1")
    _, odds = shown(trial.form(GM).blocks)
    trial.tap(GM, "Fight")
    assert agree(odds, played_out(trial))
