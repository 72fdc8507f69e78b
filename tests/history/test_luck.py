from random import Random, SystemRandom

import pytest

from referee.engine.dice import D6, D10, D20, D100, Pool, Throw
from referee.engine.narration import Line, Luck
from referee.games.concurrent.rules.dice import die_of
from referee.history.campaigns import find_campaign
from referee.history.chronicle import Passage, Search, chronicle
from referee.history.gazette import gazette
from referee.history.luck import Account, Tally, chi_squared_tail, luck_ledger
from referee.store.tables import GameRow
from referee.table.ledger import Ledger

EVERY_DIE = [D6, D10, D20, D100, *(die_of(rank) for rank in range(1, 6))]


def roll(faces, source="app", undone=False, chance=None, **luck):
    throw = Throw(owner="red", label="Attack", die=D6, faces=faces, source=source)
    line = Line(text="A roll", dice=[throw], chance=chance, luck=[Luck(owner="red", **luck)] if luck else [])
    return Passage(None, 1, 0, line, undone)


def tally_of(die, faces):
    tally = Tally(die, "app")
    tally.faces.update(faces)
    return tally


@pytest.mark.parametrize("die", EVERY_DIE, ids=lambda die: die.name)
def test_f13_the_apps_own_dice_are_fair(empty, die):
    ledger = Ledger(empty.journal, GameRow(id="fair"), SystemRandom(), 0)
    faces = ledger.roll("fairness", Pool("red", "", die, 12_000, "fairness"))
    assert set(faces) == set(die.faces)
    # These are the system's own random numbers, so a fair die fails once in ten million runs.
    assert tally_of(die, faces).fairness > 1e-7


@pytest.mark.parametrize("die", EVERY_DIE, ids=lambda die: die.name)
def test_f13_a_loaded_die_is_found_out(die):
    rng = Random(1)
    faces = [max(die.faces) if rng.random() < 0.08 else rng.choice(die.faces) for _ in range(6_000)]
    assert tally_of(die, faces).verdict.startswith("Suspect")


def test_f13_fair_dice_are_doubted_only_as_often_as_the_figure_says():
    rng, die = Random(2), die_of(1)
    chances = [tally_of(die, rng.choices(die.faces, k=120)).fairness for _ in range(2_000)]
    for level in (0.05, 0.5):
        assert sum(chance < level for chance in chances) / 2_000 == pytest.approx(
            level, abs=level / 10 + 0.01
        )


def test_f13_every_die_and_the_chance_of_each_result_are_on_show(finished):
    record = list(chronicle(finished, find_campaign(finished), Search()))
    ledger = luck_ledger(record)
    exchanges = [p.line for p in record if p.line.luck]
    assert exchanges and all(line.dice and 0 < line.chance <= 1 for line in exchanges)
    assert sum(t.rolled for t in ledger.tallies) == sum(len(t.faces) for p in record for t in p.line.dice)
    page = gazette(finished, find_campaign(finished))
    assert all(f">{account.expected:.1f}<" in page for account in ledger.accounts)
    assert f"d10, {next(t for t in ledger.tallies if t.die == D10).rolled} thrown" in page


@pytest.mark.parametrize(
    ("statistic", "freedom", "tail"),
    [(3.841, 1, 0.05), (9.210, 2, 0.01), (11.070, 5, 0.05), (27.877, 9, 0.001), (18.338, 19, 0.5), (0, 4, 1)],
)
def test_the_tail_matches_the_printed_tables(statistic, freedom, tail):
    assert chi_squared_tail(statistic, freedom) == pytest.approx(tail, rel=1e-3)


def test_the_apps_dice_and_the_tables_are_kept_apart_and_undone_rolls_left_out():
    ledger = luck_ledger(
        [
            roll([6, 6], expected=1, actual=2, chance=1 / 36),
            roll([1, 1, 1], undone=True, expected=1, actual=0, chance=1 / 216),
            roll([2], "table", expected=0.5, actual=0, chance=0.5),
            roll([], "result", expected=0.5, actual=1, chance=0.05),
        ]
    )
    assert [(a.hand, a.rolls, a.expected, a.actual) for a in ledger.accounts] == [
        ("app", 1, 1, 2),
        ("table", 2, 1, 1),
    ]
    assert [(t.hand, dict(t.faces)) for t in ledger.tallies] == [("app", {6: 2}), ("table", {2: 1})]
    assert ([line.chance for line in ledger.flukes], ledger.rolls) == ([1 / 36, 0.05], 3)


def test_a_verdict_waits_for_enough_rolls_and_says_how_rare_the_luck_is():
    assert tally_of(D6, [6] * 29).verdict == "Too few rolls to judge."
    assert Account("red", "app", 9, 4.5, 9, 2.25).verdict == "Too few rolls to judge"
    # A hundred tosses of a coin: 60 heads is two standard deviations up.
    assert Account("red", "app", 100, 50, 60, 25).verdict == "Lucky: about 1 in 44"
    assert Account("red", "app", 100, 50, 40, 25).verdict == "Unlucky: about 1 in 44"
    assert Account("red", "app", 100, 50, 53, 25).verdict == "About as expected"
