import json
from functools import cache
from math import sqrt
from pathlib import Path

import icepool
import pytest

from referee.engine.errors import Refusal
from referee.engine.state import Agenda, State
from referee.games.ayla.game import GAME
from referee.games.ayla.rules.melee import Exchange, join_battle
from referee.games.ayla.rules.odds import asked_odds
from referee.games.ayla.settings import AylaSettings
from referee.kit.match import Match
from tests.games.ayla.helpers import OWN_TROOPS, hang, position

ANSWERS = (Path(__file__).parents[2] / "data" / "odds.jsonl").read_text(encoding="utf-8")
ROWS = [row for row in map(json.loads, ANSWERS.splitlines()) if row["args"][0] == "ayla"]


@pytest.mark.parametrize("row", ROWS, ids=lambda row: " ".join(row["args"][1:]))
def test_the_odds_match_a_separate_implementation(row):
    after = dict(zip(row["args"], row["args"][1:], strict=False))
    odds = asked_odds(
        after["--attack"], after["--defend"], ambush="--ambush" in row["args"], ito=after.get("--ito")
    )
    for side in ("attacker", "defender", "neither"):
        assert getattr(odds, side) == pytest.approx(row[side], abs=1e-8)
    assert odds.exact


# The oracle spells a force in letters that sort in the standing order: the club's elephants, light
# cavalry and engines as capitals, and then HC, MC, MI, HI and pikes.
DICE = {"A": 5, "B": 1, "C": 5, "a": 3, "b": 2, "c": 1, "d": 3, "e": 4}
AFTER = {"A": "d", "B": "c", "C": "", "a": "b", "b": "c", "c": "", "d": "c", "e": ""}


def hit(force, hits, repeats):
    if not repeats:
        return "".join(sorted([AFTER[stand] for stand in force[:hits]] + list(force[hits:])))
    return hit(hit(force, 1, False), hits - 1, True) if hits and force else force


def by_icepool(ours, theirs, first, later, repeats):
    @cache
    def hits(force, number):
        return sum(DICE[stand] for stand in force) @ (icepool.d10 <= number).map({True: 1, False: 0})

    @cache
    def exchange(a, d, numbers):
        if not a or not d:
            return a, d
        return icepool.map(
            lambda x, y: (hit(a, y, repeats), hit(d, x, repeats)), hits(a, numbers[0]), hits(d, numbers[1])
        )

    return exchange(ours, theirs, first).map(lambda a, d: exchange(a, d, later), star=True, repeat=50)


@pytest.mark.parametrize("repeats", [True, False])
@pytest.mark.parametrize(
    ("attack", "defend", "terms", "oracle"),
    [
        ("1 HC, 1 HI", "1 MC, 1 P", {}, ("ad", "be", (3, 3), (3, 3))),
        ("2 MI, 1 MC", "1 HC", {"ambush": True, "ito": "defender"}, ("bcc", "a", (5, 4), (3, 4))),
        ("1 EL, 1 LC", "1 EN, 1 MC", {}, ("AB", "Cb", (3, 3), (3, 3))),
        ("1 elephant", "1 light cavalry, 1 EL", {"ambush": True}, ("A", "AB", (5, 3), (3, 3))),
    ],
)
def test_icepool_agrees_on_every_number_of_survivors(attack, defend, terms, oracle, repeats):
    odds = asked_odds(
        attack, defend, **terms, settings=AylaSettings(repeat_hits=repeats, own_troops=OWN_TROOPS)
    )
    ends = by_icepool(*oracle, repeats)
    for index, left in enumerate((odds.attacker_left, odds.defender_left)):
        sizes = ends.marginals[index].map(len)
        assert left == pytest.approx(
            {n: float(sizes.probability(n)) for n in sizes.outcomes() if n}, abs=1e-9
        )
    assert odds.neither == pytest.approx(float(ends.probability(("", ""))), abs=1e-9)


@pytest.mark.parametrize(
    ("attack", "defend", "ambush", "changes"),
    [
        ("1 HC, 1 MI", "1 HI, 1 P", False, {}),
        ("2 MC", "1 HC, 1 MI", True, {"hits_placed_by": "enemy", "repeat_hits": False}),
    ],
)
def test_battles_played_through_the_engine_come_out_as_often_as_the_odds_say(attack, defend, ambush, changes):
    settings, fights, won = AylaSettings(**changes), 1500, 0
    for seed in range(fights):
        world = position(settings=changes, Ash=f"red {attack}", Bay=f"blue {defend}")
        place, stands = "Ash|Bay" if ambush else "Bay", world.stands_at("Ash")
        hang(world, "blue", "Bay", "Ash", defend)
        world.take("Ash", stands)
        join_battle(world, "red", "Ash", place, stands)
        battle = world.battles[place]
        battle.fights_down_to, battle.stands_fast = 0, True
        match = Match(GAME, State(world, [Agenda([Exchange(place=place)])]), seed=seed)
        while questions := match.waiting():
            match.play.roll(questions[0], match.chance)
        won += bool(battle.stands)
    chance = asked_odds(attack, defend, ambush=ambush, settings=settings).attacker
    assert abs(won / fights - chance) < 3.5 * sqrt(chance * (1 - chance) / fights)


@pytest.mark.parametrize(
    "written",
    [
        "2 HC, 1 MI",
        "2hc,1mi",
        " 2  Heavy Cavalry and 1 medium infantry ",
        "MI + 2 HCs",
        "2 x heavy-cavalry; MI,",
        "2 HC 1 MI",
    ],
)
def test_case_spacing_plurals_and_full_names_make_no_difference(written):
    assert asked_odds(written, "2 pikes") == asked_odds("2 HC, 1 MI", "2 P")


@pytest.mark.parametrize(
    ("attack", "cause"),
    [
        ("", "at least one"),
        ("0 HC", "at least one"),
        ("6 HC", "at most 5"),
        ("2 dragons", "dragons"),
        ("-1 HC", "-1"),
        ("3", "“3”"),
        ("1 P", "Pikes"),
        ("1.5 HC", "1.5"),
    ],
)
def test_a_force_that_cannot_be_is_refused_with_the_cause(attack, cause):
    with pytest.raises(Refusal, match=cause):
        asked_odds(attack, "1 MI")
