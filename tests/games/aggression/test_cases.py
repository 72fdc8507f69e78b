import json
from pathlib import Path
from random import Random

import pytest

from referee.engine.errors import Refusal
from referee.lab.cases import adjudicate
from tests.games.aggression.helpers import attack, attacking, lattice, scattered

CASES = sorted((Path(__file__).parents[2] / "data" / "cases" / "aggression").glob("*.json"))
SMALL = {
    "game": "aggression",
    "borders": [["A", "B"]],
    "position": {"A": ["Ann", 5], "B": ["Ben", 4]},
    "first": "Ben",
}


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
def test_a_case_has_its_margin_and_its_line_gives_that_margin_in_live_play(path):
    case = json.loads(path.read_text())
    found = adjudicate(case)
    assert found["margin"] == case["expect"]["margin"] and found["exact"]

    red, blue = (
        " ".join(f"{place}{troops}" for place, (owner, troops) in case["position"].items() if owner == seat)
        for seat in ("red", "blue")
    )
    trial = attacking(
        " ".join(map("".join, case["borders"])), red, blue, case["first"], combined=case["combined"]
    )
    attack(trial, [blow["to"] for blow in found["line"]])
    regions = trial.world.results[0].regions
    assert regions[case["first"]] - regions[trial.world.other(case["first"])] == found["margin"]


def test_owners_may_have_any_names_and_borders_may_repeat():
    found = adjudicate(SMALL | {"borders": [["A", "B"], ["B", "A"], ["B", "C|D"]]})
    assert found == {
        "margin": -1,
        "exact": True,
        "winner": "Ann",
        "line": [{"by": "Ann", "from": ["A"], "to": "B"}],
    }


def test_a_border_names_a_held_region_in_any_letter_case():
    assert adjudicate(SMALL | {"borders": [["a", "b"]]}) == adjudicate(SMALL)


@pytest.mark.parametrize(("position", "margin"), [({}, 0), ({"A": ["Ann", 5]}, -1), ({"Z": ["Ben", 5]}, 1)])
def test_a_side_may_hold_nothing(position, margin):
    assert adjudicate(SMALL | {"position": position})["margin"] == margin


def test_a_case_too_large_to_solve_is_labelled():
    board = lattice(400)
    position = {place: [held.owner, held.troops] for place, held in scattered(board, Random(0)).items()}
    assert not adjudicate(SMALL | {"borders": board.borders, "position": position, "first": "red"})["exact"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"first": "Cat"}, "must be Ann or Ben"),
        ({"borders": [["A", "A"]]}, "can't border itself"),
        ({"borders": [["A"]]}, "borders"),
        ({"borders": [[str(n), "A"] for n in range(1001)]}, "at most 1,000"),
        ({"position": {"A": ["Ann", 0]}}, "position A"),
        ({"position": {"A": ["Ann", True]}}, "position A"),
        ({"position": {"A": ["Ann", 1], "B": ["Ben", 1], "C": ["Cat", 1]}}, "for two"),
        ({"combined": "yes"}, "combined"),
    ],
)
def test_a_bad_case_is_refused_with_its_cause(change, cause):
    with pytest.raises(Refusal, match=cause):
        adjudicate(SMALL | change)
