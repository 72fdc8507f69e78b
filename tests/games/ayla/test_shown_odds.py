"""The odds on each screen are those of the real steps, with every throw of the dice played out."""

from collections import Counter
from copy import deepcopy
from itertools import product
from math import comb, prod

import pytest

from referee.engine.asks import Roll
from referee.engine.blocks import Forecast, walk
from referee.engine.events import BattleEnded
from referee.engine.world import GM
from referee.games.ayla.rules.melee import FightOn, Hold, InMelee, Press
from referee.games.ayla.rules.movement import Cross
from referee.games.ayla.rules.outlaws import Land
from referee.games.ayla.rules.stands import HI, MC
from referee.games.ayla.umpire.tray_melee import FightMelee, Tray
from tests.games.ayla.helpers import (
    BOARD,
    attacking,
    events,
    give_orders,
    hang,
    moving,
    position,
    score,
    trial,
)


def copy_of(game):
    kept = (BOARD, game.world.settings, game.game, game.rng)
    game.play.say.lines.clear()
    return deepcopy(game, {id(thing): thing for thing in kept})


def throws(pools):
    """Every number of successes for each pool, as faces, with its chance."""
    each = [
        [
            (
                [1] * n + [10] * (p.count - n),
                comb(p.count, n) * p.scores**n * (10 - p.scores) ** (p.count - n) / 10**p.count,
            )
            for n in range(p.count + 1)
        ]
        for p in pools
    ]
    return [([faces for faces, _ in both], prod(chance for _, chance in both)) for both in product(*each)]


def chances(game, known):
    """Of each winner, if nobody retreats. An attack that never arrives is "hung"."""
    while (waiting := game.waiting()) and not events(game, BattleEnded):
        step = waiting[0].step
        if not isinstance(step, InMelee | Cross | FightMelee):
            return Counter(hung=1)
        if isinstance(waiting[0].ask, Roll):
            break
        if isinstance(step, FightMelee):
            game.tap(GM, "Fight on")
        else:
            game.play.decide(waiting[0], Press(do="fight") if isinstance(step, FightOn) else Hold())
    else:
        return Counter({events(game, BattleEnded)[0].winner: 1})
    world = game.world
    if isinstance(step, FightMelee):
        key = step.last.sides(world.settings)
    else:
        key = str([(b.stands, world.stands_at(place), b.rounds > 0) for place, b in world.battles.items()])
    if key in known:
        return known[key]
    known[key], ends = Counter(again=1), Counter()
    for faces, chance in throws(waiting[0].ask.pools):
        later = copy_of(game)
        later.roll(*faces)
        ends.update({winner: chance * share for winner, share in chances(later, known).items()})
    # A round in which nothing happens is fought again.
    again = ends.pop("again", 0)
    known[key] = Counter({winner: share / (1 - again) for winner, share in ends.items()})
    return known[key]


def agree(blocks, game):
    (forecast,) = (block for block in walk(blocks) if isinstance(block, Forecast))
    odds = forecast.work_out()

    def check():
        ends = chances(game, {})
        played = ends[forecast.attacker], ends[forecast.defender] + ends["hung"], ends[None]
        assert (odds.attacker, odds.defender, odds.neither) == pytest.approx(played) and odds.exact

    return check


def ordered(world, *keys, seat="red"):
    """Tap up to the form that shows odds, and then give the order."""
    game = moving(world)
    game.tap(seat, *keys[:-1])
    check = agree(game.form(seat).blocks, game)
    game.tap(seat, keys[-1])
    return check


@pytest.mark.parametrize(
    "settings",
    [{}, {"crossing_rolls": "each stand"}, {"hits_placed_by": "enemy", "repeat_hits": False}],
    ids=["usual", "each stand", "hard hits"],
)
def test_c05_an_attack_across_a_border(settings):
    ordered(position(Ash="red 1 MC, 1 MI", Bay="blue 1 HI", settings=settings), "@Ash", "@Bay", "Attack")()


@pytest.mark.parametrize("defender", ["neutral 1 P, 1 MI", "outlaws 1 MC"])
def test_an_attack_by_road_with_itos_bonus(defender):
    world = position(homes=("Ito", "Dun"), Ito="red 1 MC", Bay=defender)
    world.roads = ["Bay|Ito"]
    ordered(world, "@Ito", "@Bay", "Attack")()


def test_trying_again_from_a_border():
    ordered(hang(position(Bay="blue 2 MI"), "red", "Ash", "Bay", "1 MC"), "@Ash|Bay", "Try again")()


def test_an_ambush():
    world = hang(position(Ash="red 1 MC"), "blue", "Bay", "Ash", "2 MI")
    ordered(world, "@Ash", "@Ash|Bay", "Ambush")()


def test_a_second_crossing():
    world = position(Ayla="red 1 MC", Bay="blue 2 MI", Ito="red")
    world.roads = ["Ash|Ayla"]
    ordered(world, "@Ayla", "@Ash", "Cross", "@Bay")()


def test_between_rounds_with_a_standing_order_of_the_players_own():
    game = attacking(position(Ash="red 1 HI, 1 MI", Bay="blue 1 MC, 1 MI"))
    give_orders(game, "red", *["Heavy infantry/Sooner"] * 3)
    score(game, 1, 0)
    agree(game.waiting()[0].step.shows(game.world), game)()


def test_no_odds_are_shown_while_hits_wait_to_be_placed():
    game = attacking(position(Ash="red 1 HI, 1 MI", Bay="blue 1 MC"))
    give_orders(game, "red", "Hits/Ask me")
    score(game, 0, 1)
    assert not [b for b in walk(game.waiting()[0].step.shows(game.world)) if isinstance(b, Forecast)]


def test_outlaws_falling_on_a_garrison():
    game = trial(position(Bay="blue 1 MC"), Land(sponsor="red", place="Bay"))
    check = agree(game.waiting()[0].step.shows(game.world), game)
    game.tap("blue", "Roll")
    check()


def test_a_melee_in_the_dice_tray():
    game = trial(Tray(players=[]), FightMelee())
    game.tap(GM, f"attackers/{MC}", f"defenders/{HI}", "Bonuses/Ambush", "Bonuses/Ito defends")
    check = agree(game.form(GM).blocks, game)
    game.tap(GM, "Roll")
    check()
