import json
from collections import Counter
from functools import cache
from itertools import product
from math import sqrt
from pathlib import Path

import icepool
import pytest

from referee.engine.errors import Refusal
from referee.engine.world import GM
from referee.games.risk.rules import odds
from referee.games.risk.rules.armies import read_army
from referee.games.risk.rules.combat import Ranks, best_first, pairs_won
from referee.games.risk.rules.odds import asked_odds, exchange_chances
from referee.games.risk.settings import RiskSettings
from referee.games.risk.umpire.tray import TOOLS, Fray, Troops
from referee.kit.game import Setup
from referee.kit.match import Match
from tests.games.risk.helpers import play

DATA = Path(__file__).parents[2] / "data"
ROWS = [json.loads(line) for line in (DATA / "odds.jsonl").read_text().splitlines()]


@pytest.mark.parametrize("row", [row for row in ROWS if row["args"][0] == "risk"])
def test_every_reference_row(row):
    found = asked_odds(row["args"][2], row["args"][4], arctic="--arctic" in row["args"])
    assert found.exact
    for side in ("attacker", "defender", "neither"):
        assert getattr(found, side) == pytest.approx(row[side], abs=1e-8)


def test_all_hundred_cells_of_osbornes_table():
    lines = [line for line in (DATA / "osborne-2003.txt").read_text().splitlines() if line[0] != "#"]
    cells = {(a, d): float(cell) for a, line in enumerate(lines, 1) for d, cell in enumerate(line.split(), 1)}
    assert len(cells) == 100
    for (a, d), chance in cells.items():
        assert asked_odds(str(a), str(d)).attacker == pytest.approx(chance, abs=0.0005)


@pytest.mark.parametrize("dice", [(1, 1, 1), (3, 1, 1), (3, 2, 2), (2, 3, 2), (3, 3, 3)])
@pytest.mark.parametrize("bonuses", [(0, 0), (1, 0), (0, 1)])
def test_an_exchange_has_the_chances_of_every_roll_counted_out(dice, bonuses):
    (attack, defence, pairs), hands = dice, []
    for count, bonus in zip((attack, defence), bonuses, strict=True):
        hands.append(Counter(tuple(best_first(roll, bonus)) for roll in product(range(1, 7), repeat=count)))
    counted = [0] * (pairs + 1)
    for (ours, n), (theirs, m) in product(hands[0].items(), hands[1].items()):
        counted[pairs_won(ours, theirs, pairs)] += n * m / 6 ** (attack + defence)
    assert exchange_chances(*dice, bonuses) == pytest.approx(counted)


@pytest.mark.parametrize(("attack_dice", "loss"), [(3, 1), (2, 2)])
def test_icepool_agrees_on_every_survivor_of_a_mixed_battle(attack_dice, loss):
    """4 infantry, a cannon and a general against 2 infantry and a cannon, written out afresh."""

    @cache
    def wins(ours, theirs, pairs):
        def count(a, d):
            return sum(x > y for x, y in zip((a[-1] + 1, *a[-2::-1]), d[::-1], strict=True))

        best = [icepool.d6.pool(n).highest(pairs).expand() for n in (ours, theirs)]
        return icepool.map(count, *best, star=False)

    def step(a, d):
        if not a or not d:
            return a, d
        bases = min(a, attack_dice), min(d, 2)
        won = wins(bases[0] + (a >= 11), bases[1] + (d >= 10), min(bases))
        return won.map(lambda n: (max(0, a - (min(bases) - n) * loss), d - n))

    ends = icepool.Die([(15, 12)]).map(step, star=True, repeat=27)
    found = asked_odds("4 infantry, 1 cannon, 1 general", "2, 1 cannon", arctic=loss == 2)
    assert found.attacker_left == pytest.approx({a: float(ends.probability((a, d))) for a, d in ends if a})
    assert found.defender_left == pytest.approx({d: float(ends.probability((a, d))) for a, d in ends if d})


@pytest.mark.parametrize(
    ("kind", "armies", "words"),
    [
        ("land", (Troops(infantry=4), Troops(infantry=4)), ("4", "4")),
        ("land", (Troops(cavalry=5, general=1), Troops(cannon=1)), ("1 cavalry, 1 general", "1 cannon")),
        ("arctic", (Troops(infantry=2, cannon=1), Troops(cavalry=5)), ("2, 1 cannon", "1 cavalry")),
    ],
)
def test_battles_played_through_the_engine_end_as_often_as_the_odds_say(kind, armies, words):
    match, runs, wins = Match(TOOLS[0], TOOLS[0].begin(Setup([], None)), seed=1), 500, 0
    for _ in range(runs):
        match.play.decide(match.waiting()[0], Fray(kind=kind, armies=armies, pace="on"))
        while match.world.battles:
            assert match.waiting()[0].ask.seat == GM
            match.play.roll(match.waiting()[0], match.chance)
        wins += match.world.lands["home"].strength > 0
    chance = asked_odds(*words, arctic=kind == "arctic").attacker
    assert abs(wins / runs - chance) < 3 * sqrt(chance * (1 - chance) / runs)


@pytest.mark.parametrize(
    "armies", [("200", "230"), ("150, 3 cannon", "160, 2 cannon"), ("6", "4, 1 general")]
)
def test_an_estimate_is_labelled_and_within_its_error_of_the_exact_figure(armies, monkeypatch):
    exact = asked_odds(*armies)
    monkeypatch.setattr(odds, "_MOST_EXACT_STATES", 0)
    estimate = asked_odds(*armies)
    assert exact.exact and not estimate.exact and estimate == asked_odds(*armies)
    assert abs(estimate.attacker - exact.attacker) < 1.5 * estimate.error < 0.06


def test_the_largest_armies_and_the_widest_comparisons_get_an_estimate():
    assert not asked_odds("9999", "9999").exact
    assert not asked_odds("3 cannon", "3 cannon", settings=RiskSettings(extra_dice_kill=True)).exact


def test_v85_gunnery_odds_count_guns():
    sides = tuple(Ranks(read_army(army, RiskSettings())) for army in ("9, 1 cannon", "1 cannon"))
    assert odds.gunnery_odds(sides, 1).attacker_left == pytest.approx({1: 15 / 36})


def test_a_forecast_uses_the_games_own_settings():
    table = play(Ural="red 2", China="blue 1, 1 general", settings={"general_bonus": 0, "defence_dice": 1})
    table.tap("red", "@Ural", "@China")
    (forecast,) = [block for block in table.form("red").blocks if hasattr(block, "work_out")]
    assert forecast.work_out().attacker == pytest.approx((15 / 36) ** 2)


@pytest.mark.parametrize(
    "text",
    [
        "3 infantry, 2 cannon",
        " 3  INFANTRY,2Cannons ",
        "3 + 2 guns",
        "2 cannon and 3 infantrymen",
        "3 inf 2 cannon",
    ],
)
def test_an_army_reads_the_same_however_it_is_typed(text):
    assert asked_odds(text, "9") == asked_odds("3, 2 cannon", "9")


def test_a_comma_in_a_thousand_does_not_split_the_army():
    assert read_army("1,200 infantry, 3", RiskSettings()).infantry == 1203


@pytest.mark.parametrize(
    ("text", "cause"),
    [("", "at least one"), ("0", "at least one"), ("-3", "is not a number"), ("2.5", "is not a number"),
     ("3 tanks", "3 tanks"), ("2 generals", "one general"), ("1000 cannon", "9,999"),
     ("9" * 5000, "is not a number"),
     ("1 cavalry of 6", "5 strong"), ("3 4", "is not a number")],
)  # fmt: skip
def test_a_bad_army_is_refused_with_its_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        asked_odds(text, "1")
