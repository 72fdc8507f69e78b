import json
from collections import Counter
from itertools import pairwise
from math import sqrt
from pathlib import Path

import icepool
import pytest

from referee.engine.errors import Refusal
from referee.engine.state import Agenda, State
from referee.games.concurrent.game import GAME
from referee.games.concurrent.rules.odds import IN_A_FORM, ON_REQUEST, asked_odds, battle_odds, estimated_odds
from referee.games.concurrent.rules.orders import March
from referee.games.concurrent.rules.rounds import battles
from referee.games.concurrent.settings import DEFAULTS, PRESETS, RISK2, Bands, ConcurrentSettings
from referee.kit.match import Match
from tests.games.concurrent.helpers import sheet, world_of

KNOWN = map(json.loads, (Path(__file__).parents[2] / "data" / "odds.jsonl").read_text().splitlines())
HARSH = ConcurrentSettings(losses=[3, 1, 9, 2, 2], army_bands=Bands(yellow=2, orange=0, red=5, black=6))
FACES = ["111122233456", "112222334456", "122333444556", "123344555566", "123445556666"]


@pytest.mark.parametrize("row", [row for row in KNOWN if row["args"][0] == "concurrent"], ids=str)
def test_the_known_answers(row):
    args = row["args"]
    values = {flag: [v for f, v in pairwise(args) if f == flag] for flag in args}
    settings = PRESETS[values.get("--preset", ["concurrent"])[0]].settings
    attacks, (defend,) = map(int, values["--attack"]), values["--defend"]
    odds = asked_odds(list(attacks), int(defend), clash="--clash" in args, settings=settings)
    assert odds.exact
    assert (odds.attacker, odds.defender, odds.neither) == pytest.approx(
        (row["attacker"], row["defender"], row["neither"]), abs=1e-8
    )


def oracle(columns, garrison, clash, settings):
    """The rules written again for icepool, sharing nothing with ours but the settings."""
    dice = [icepool.Die([int(face) for face in faces]) for faces in FACES]

    def rank(units, bands):
        return max([0] + [n for n, least in enumerate(dict(bands).values(), 1) if 0 < least <= units])

    def step(state):
        *sizes, left = state
        if not left or not any(sizes):
            return state
        alive = [n for n in sizes if n]
        theirs = rank(
            left, settings.garrison_bands if settings.garrison_dice and not clash else settings.army_bands
        )
        ours = [rank(n, settings.army_bands) for n in alive]
        loss = settings.losses[min(*ours, theirs)]

        def fall(against, *faces):
            if clash and faces[0] == against:
                return icepool.Reroll
            won = [face > against or (face == against and settings.attacker_wins_ties) for face in faces]
            after = [n if wins else max(0, n - loss) for n, wins in zip(alive, won, strict=True)]
            return (*after, *[0] * (len(sizes) - len(alive)), max(0, left - loss * sum(won)))

        return icepool.map(fall, dice[theirs], *(dice[n] for n in ours))

    end = icepool.map(step, icepool.Die([(*columns, garrison)]), repeat=sum(columns) + garrison, star=False)
    left = Counter()
    for (*sizes, held), ways in end.items():
        left[sum(sizes) - held] += ways / end.denominator()
    return left


@pytest.mark.parametrize("settings", [DEFAULTS, RISK2, HARSH], ids=["concurrent", "risk2", "edited"])
@pytest.mark.parametrize(
    ("columns", "garrison", "clash"),
    [([21], 22, False), ([14], 9, True), ([8, 4], 8, False), ([4, 1, 2], 4, False)],
)
def test_every_number_of_survivors_agrees_with_icepool(columns, garrison, clash, settings):
    odds = asked_odds(columns, garrison, clash=clash, settings=settings)
    ours = odds.attacker_left | {-left: chance for left, chance in odds.defender_left.items()}
    assert ours == pytest.approx(dict(oracle(columns, garrison, clash, settings)), abs=1e-12)


@pytest.mark.parametrize("settings", [DEFAULTS, RISK2], ids=["concurrent", "risk2"])
def test_battles_played_through_the_engine_come_out_as_often_as_the_odds_say(settings):
    fights, taken = 600, 0
    for seed in range(fights):
        world = world_of("Ural red 10, China red 6, Siberia blue 13", **dict(settings))
        march = March(sheets={"red": sheet(("Ural", "Siberia", 9), ("China", "Siberia", 5))})
        Match(GAME, State(world, [Agenda([march, *battles()])]), seed=seed).play_out()
        taken += world.owner["Siberia"] == "red"
    expected = asked_odds([9, 5], 13, settings=settings).attacker
    assert taken / fights == pytest.approx(expected, abs=3 * sqrt(expected * (1 - expected) / fights))


@pytest.mark.parametrize(
    ("columns", "garrison", "clash", "settings"),
    [
        ([60], 75, False, DEFAULTS),
        ([60], 57, True, DEFAULTS),
        ([25, 20], 30, False, RISK2),
        ([1] * 7, 4, False, DEFAULTS),
        ([12, 7], 20, False, HARSH),
    ],
)
def test_an_estimate_is_as_near_as_it_says(columns, garrison, clash, settings):
    exact = asked_odds(columns, garrison, clash=clash, settings=settings)
    estimate = estimated_odds(settings, columns, garrison, clash=clash, work=ON_REQUEST // 4)
    assert exact.exact
    assert 0 < estimate.error < 0.02
    assert estimate.attacker == pytest.approx(exact.attacker, abs=1.5 * estimate.error)


def test_what_is_too_big_is_a_labelled_estimate_and_what_is_promised_is_exact():
    assert battle_odds(DEFAULTS, [100], 100, work=IN_A_FORM).exact
    assert asked_odds([30, 20, 10], 40).exact
    for columns, garrison in [([9999], 9999), ([9999] * 50, 9999), ([1] * 50, 30)]:
        odds = battle_odds(DEFAULTS, columns, garrison)
        assert not odds.exact
        assert odds.attacker + odds.defender == pytest.approx(1)


@pytest.mark.parametrize(
    ("attacks", "defend", "clash"),
    [
        ([], 1, False),
        ([0], 1, False),
        ([1], -1, False),
        ([10_000], 1, False),
        ([1] * 51, 1, False),
        ([2, 2], 1, True),
    ],
)
def test_an_impossible_battle_is_refused(attacks, defend, clash):
    with pytest.raises(Refusal):
        asked_odds(attacks, defend, clash=clash)
