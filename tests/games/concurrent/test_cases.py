import json
from copy import deepcopy
from pathlib import Path
from random import Random

import pytest

from referee.engine.errors import Refusal
from referee.lab.cases import adjudicate

CASES = {
    path.stem: json.loads(path.read_text())
    for path in sorted((Path(__file__).parents[2] / "data" / "cases" / "concurrent").glob("*.json"))
}
SURGE = CASES["c14-surge-takes-a-second-country"]


def shuffled(value, rng):
    """The same case with every object's keys, and every list of attacks, in another order."""
    if isinstance(value, dict):
        return {key: shuffled(value[key], rng) for key in rng.sample(list(value), len(value))}
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return rng.sample(value, len(value))
    return value


@pytest.mark.parametrize("name", CASES)
def test_a_case_comes_out_as_expected_in_whatever_order_it_is_written(name):
    case = CASES[name]
    assert adjudicate(case) == case["expect"]
    for seed in range(3):
        assert adjudicate(shuffled(case, Random(seed))) == case["expect"]


def test_the_expected_answer_and_notes_play_no_part():
    assert adjudicate(SURGE | {"expect": {"position": {}}, "Remarks": "Tuesday"}) == SURGE["expect"]


def test_with_no_dice_the_app_rolls():
    case = {key: value for key, value in CASES["whole-board-concurrent"].items() if key != "dice"}
    assert adjudicate(case) != adjudicate(case)


def test_letter_case_makes_no_difference():
    assert adjudicate(json.loads(json.dumps(SURGE).upper()))["position"] == {
        place: [owner.upper(), units] for place, (owner, units) in SURGE["expect"]["position"].items()
    }


def test_settings_change_the_preset():
    case = CASES["r14-attacker-wins-a-tie"] | {"settings": {"attacker_wins_ties": False}}
    assert adjudicate(case)["position"]["Siberia"] == ["blue", 1]


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        ("orders red attacks 0 to", "Yakutsk", "not adjacent"),
        ("orders red attacks 0 units", 11, "1 must stay at home"),
        ("orders red attacks 0 units", 0, "units"),
        ("orders red attacks 0 units", True, "units"),
        ("orders red attacks 0 units", 2.5, "units"),
        ("orders red attacks 0 to", "Mordor", "Unknown country “Mordor”"),
        ("orders red attacks 0 to", "China", "China is not in play"),
        ("orders red attacks 0 from", "Yakutsk", "held by blue"),
        ("orders red surge from", "Ural", "that you attack"),
        ("orders green", {"attacks": [{"from": "Ural", "to": "Siberia", "units": 1}]}, "no country"),
        ("position Mordor", ["red", 1], "Unknown country"),
        ("position Siam", ["Red", 1], "letter case"),
        ("dice siberia", [1], "twice"),
        ("position ural", ["red", 1], "twice"),
        ("position Ural", ["red", 10_000], "9999"),
        ("position", {}, "position"),
        ("dice Yakutsk", [2], "Too few dice for “Yakutsk”"),
        ("dice", {}, "Too few dice"),
        ("dice Siberia", [7], "not on a white d12"),
        ("board", "moon", "no board called"),
        ("preset", "risk3", "no preset"),
        ("settings", {"share": 3}, "share"),
        ("ordres", {}, "ordres"),
        ("game", "chess", "no game called"),
        ("game", None, "must name"),
    ],
)
def test_an_impossible_case_is_refused_with_its_cause(path, value, cause):
    case = holder = deepcopy(SURGE)
    *steps, last = path.split()
    for step in steps:
        holder = holder[int(step) if step.isdigit() else step]
    holder[last] = value
    with pytest.raises(Refusal, match=cause):
        adjudicate(case)
