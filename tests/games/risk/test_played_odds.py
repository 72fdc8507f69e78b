"""The odds on a screen, against every way that the real steps can play that battle out."""

from collections import Counter
from math import sqrt

import pytest

from referee.engine.asks import Decision, Roll
from referee.engine.blocks import Forecast, Row, walk
from referee.engine.events import BattleEnded, Lost
from referee.engine.narration import Say
from referee.engine.play import Play
from referee.engine.words import percent
from referee.engine.world import GM
from referee.games.risk.rules import odds
from referee.games.risk.rules.battle import Press, PressOn
from referee.games.risk.rules.odds import asked_odds, exchange_chances
from referee.games.risk.rules.sides import fighting, ranks_of
from referee.games.risk.umpire.tray import TOOLS
from referee.kit.game import Setup
from tests.games.risk.helpers import INDIAN, LOSE, navy, play
from tests.support.trial import Trial

ATTACK, INSIDE = ("@Ural", "@China"), ("@China", "@China")


def garrison(ours, raiders, **more):
    return {"China": f"red {ours}", "Ural": "red 1", "raiders": {"China": f"blue {raiders}"}, **more}, INSIDE


def raid(ours, theirs, **more):
    return {"China": f"blue {theirs}", "Ural": "red 1", "raiders": {"China": f"red {ours}"}, **more}, INSIDE


def land(ours, theirs, **more):
    return {"Ural": f"red {ours}", "China": f"blue {theirs}", **more}, ATTACK


SMALL_GUNS = {"cannon_strength": 4}
"""Keeps the tree of a battle small."""
BATTLES = {
    "infantry": land("6", "4"),
    "cavalry that leaves its like behind": land("1 cavalry, 1 cavalry of 2", "1 cavalry of 4"),
    "cannon": land("2, 1 cannon", "1 cannon", settings=SMALL_GUNS),
    "cannon whose dice kill": land(
        "1, 1 cannon", "1 cannon", settings=SMALL_GUNS | {"extra_dice_kill": True}
    ),
    "cannon and couriers": land("3, 1 cannon", "2", carriers={"Ural": "1, 1 cannon"}, settings=SMALL_GUNS),
    "generals": land("4, 1 general", "2, 1 general"),
    "a general alone": land("1 general", "2"),
    "the Arctic": ({"Ural": "red 7", "Siberia": "blue 3"}, ("@Ural", "@Siberia")),
    "a landing": ({"India": "blue 3", "ships": {"red": (INDIAN, "2, 1 general")}}, (f"@{INDIAN}", "@India")),
    "a lane": (
        {"navies": [navy("red", "Brazil", "North Africa", 4), navy("blue", "North Africa", "Brazil", 3)]},
        ("Attack at sea/Blue's navy on Brazil–North Africa",),
    ),
    "warships": (
        {"ships": {"red": (INDIAN, "3 cannon"), "blue": (INDIAN, "2 cannon, 1 general")}},
        ("Attack at sea/Blue's warship",),
    ),
    "on raiders": garrison("5", "1 cavalry"),
    "on raiders, with a gun": garrison("2, 1 cannon", "1 cavalry", settings=SMALL_GUNS),
    "on raiders, with a lone gun": garrison("1 cannon", "1 cavalry of 4", settings=SMALL_GUNS),
    "on raiders, with horse": garrison("2, 1 cavalry of 3, 1 cavalry of 2", "1 cavalry of 3, 1 general"),
    "on raiders, from next door": (garrison("1", "1 cavalry")[0] | {"Ural": "red 5"}, ATTACK),
    "by raiders": raid("1 cavalry", "4"),
    "by raiders, on one piece": raid("1 cavalry of 3", "1 cavalry"),
    "by raiders, on one piece that needs no loss": raid(
        "1 cavalry of 3", "1 cavalry", settings={"retreat_needs_a_loss": False}
    ),
    "by raiders, on a gun that needs no loss": raid(
        "1 cavalry", "1 cannon", settings=SMALL_GUNS | {"retreat_needs_a_loss": False}
    ),
    "by raiders, with a way out": raid("1 cavalry", "3, 1 general", India="blue 1"),
    "by a third party": land("5", "3", Peru="green 1", raiders={"China": "green 1 cavalry"}),
}


def shown(table, seat):
    (forecast,) = [block for block in walk(table.form(seat).blocks) if isinstance(block, Forecast)]
    return forecast.work_out()


def to_the_dice(table):
    """Everybody stands and fights on. False once the battle is over."""
    while table.world.battles and isinstance((question := table.waiting()[0]).ask, Decision):
        if isinstance(question.step, PressOn):
            table.play.decide(question, Press(pace="on"))
        else:
            table.play.stand_in(question)
    return bool(table.world.battles)


def restore(table, saved):
    table.play = Play(table.game.load(saved, table.world.board), Say())


def endings(table):
    """The chance of each winner and of the strength that it has left, over every result of every roll."""
    assert to_the_dice(table)
    (battle,), known = table.world.battles.values(), {}
    owners = [post.owner for post in battle.posts]
    before = [fighting(battle, ranks_of(table.world, battle, side)) for side in (0, 1)]
    spent = [sum(n for what, n in fallen.items() if what != "report") for fallen in battle.fallen]

    def onward():
        if not to_the_dice(table):
            (end,) = [line.event for line in table.play.say.lines if isinstance(line.event, BattleEnded)]
            side = owners.index(end.winner)
            return {(side, before[side] + spent[side] - end.losses[end.winner]): 1.0}
        (now,), question = table.world.battles.values(), table.question(Roll)
        if (position := repr([table.world.at(post) for post in now.posts])) not in known:
            saved, found = table.play.state.dump(), Counter()
            (results,) = question.step.outcomes(table.world, question.key)
            throws = list(reversed(results.choices.values()))
            led = tuple(len(table.world.at(post).all_of("general")) for post in now.posts)
            chances = exchange_chances(*(pool.count for pool in question.ask.pools), len(throws) - 1, led)
            for faces, chance in zip(throws, chances, strict=True):
                restore(table, saved)
                table.roll(faces[0], faces[1])
                found.update({end: chance * share for end, share in onward().items()})
            known[position] = found
        return known[position]

    return onward()


def check(forecast, table):
    played = endings(table)
    assert forecast.exact
    for side, left in enumerate((forecast.attacker_left, forecast.defender_left)):
        assert left == pytest.approx({n: chance for (won, n), chance in played.items() if won == side})
    assert forecast.attacker == pytest.approx(sum(forecast.attacker_left.values()))


@pytest.mark.parametrize("name", BATTLES)
def test_c04_the_odds_before_every_kind_of_battle_are_those_of_the_real_steps(name):
    position, taps = BATTLES[name]
    table = play(**position)
    table.tap("red", *taps)
    forecast = shown(table, "red")
    table.tap("red", "Fight on")
    check(forecast, table)


def test_c04_a_garrisons_standing_order_decides_what_its_last_piece_is():
    found = []
    for first in ("infantry", "cavalry"):
        table = play(**raid("1 cavalry", "2, 1 cavalry of 4")[0]).order("blue", losses=first)
        table.tap("red", *INSIDE)
        found.append(shown(table, "red"))
        table.tap("red", "Fight on")
        check(found[-1], table)
    assert found[0].attacker > found[1].attacker + 0.1


@pytest.mark.parametrize("step", ["Retreat", "PressOn", "CallRiders"])
def test_c04_so_are_the_odds_between_exchanges(step):
    position, _ = raid("1 cavalry, 1 cavalry of 2", "5", India="blue 1, 1 cavalry")
    table = play(**position).attack("China", "China").throw(LOSE)
    for asked, seat, key in (("Retreat", "blue", "Stand"), ("PressOn", "red", "Roll again")):
        if step == asked:
            break
        table.tap(seat, key)
    seat, asking = table.asking
    assert asking == step
    forecast = shown(table, seat)
    assert "Riders are not counted." in forecast.footnote
    check(forecast, table)


@pytest.mark.parametrize("kind", ["Land", "Arctic", "Against raiders", "By raiders", "Sea lane", "Warships"])
def test_c04_so_are_the_dice_trays(kind):
    world, steps = TOOLS[0].start(Setup([], None))
    tray = Trial(TOOLS[0], world, *steps)
    tray.drafts[GM] = {"0 cavalry": 3, "1 cavalry": 2} | (
        {"0 cannon": 2, "1 cannon": 1} if kind == "Warships" else {}
    )
    tray.tap(GM, f"Battle/{kind}")
    forecast = shown(tray, GM)
    tray.tap(GM, "Fight on")
    check(forecast, tray)


@pytest.mark.parametrize("name", ["generals", "on raiders, with a gun", "warships"])
def test_battles_fought_with_the_apps_dice_end_as_often_as_the_odds_say(name):
    position, taps = BATTLES[name]
    table, runs, wins = play(**position), 300, 0
    table.tap("red", *taps)
    chance = shown(table, "red").attacker
    table.tap("red", "Fight on")
    saved = table.play.state.dump()
    for _ in range(runs):
        restore(table, saved)
        while to_the_dice(table):
            table.play.roll(table.question(Roll), table.chance)
        wins += table.events(BattleEnded)[0].winner == "red"
    assert abs(wins / runs - chance) < 3 * sqrt(chance * (1 - chance) / runs)


@pytest.mark.parametrize(
    ("position", "taps"),
    [
        ({"ships": {"red": (INDIAN, "1 cannon"), "blue": (INDIAN, "1")}}, ["Give chase"]),
        ({"ships": {"red": (INDIAN, "1 cannon, 1 general"), "blue": (INDIAN, "1")}}, ["Give chase"]),
        ({"ships": {"red": (INDIAN, "1 cannon"), "blue": (INDIAN, "1 general")}}, ["Give chase"]),
        ({"India": "red 1 cannon", "China": "red 1", "Mongolia": "blue 2"}, ["@India", "@Mongolia", "Fire"]),
    ],
)
def test_the_chance_of_a_chase_or_a_long_shot_is_that_of_all_thirty_six_rolls(position, taps):
    table, ends = play(**position), Counter()
    table.tap("red", *(taps[:-1] or ["Attack at sea/Blue's transport"]))
    (row,) = [b for b in table.form("red").blocks if isinstance(b, Row) and b.label.startswith("Chance")]
    table.tap("red", taps[-1])
    saved = table.play.state.dump()
    for roll in range(36):
        restore(table, saved)
        table.roll(roll // 6 + 1, roll % 6 + 1)
        if not table.world.battles:
            ends[bool(table.events(Lost))] += 1
    assert row.value == percent(ends[True] / ends.total())


def test_c04_an_estimate_forces_a_garrison_out_too(monkeypatch):
    for armies, raiders in (
        (("8 cavalry", "30, 1 cannon"), "attacker"),
        (("9, 1 cavalry", "2 cavalry"), "defender"),
    ):
        exact = asked_odds(*armies, raid=raiders)
        with monkeypatch.context() as patch:
            patch.setattr(odds, "_MOST_EXACT_STATES", 0)
            estimate = asked_odds(*armies, raid=raiders)
        assert abs(estimate.attacker - exact.attacker) < 1.5 * estimate.error
        assert abs(asked_odds(*armies).attacker - exact.attacker) > 3 * estimate.error


def test_a_hopeless_defence_is_never_called_certain_to_lose():
    found = asked_odds("60, 1 cannon, 1 general", "2")
    assert (percent(found.attacker), percent(found.defender)) == ("over 99%", "under 1%")
