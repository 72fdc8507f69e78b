import json
from copy import deepcopy
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.engine.errors import Refusal
from referee.lab.cases import adjudicate

ROOT = Path(__file__).parents[3]
CASES = {
    file.stem: json.loads(file.read_text()) for file in sorted((ROOT / "tests/data/cases/risk").iterdir())
}
LANDING = CASES["a-landing-and-its-report"]
DOCUMENTED = json.loads((ROOT / "docs/cases/risk.md").read_text("utf-8").split("```json")[1].split("```")[0])


@pytest.mark.parametrize("case", [*CASES.values(), DOCUMENTED], ids=[*CASES, "the documented case"])
def test_a_case_comes_out_as_expected(case):
    result = adjudicate(case)
    assert {key: result[key] for key in case["expect"]} == case["expect"]


@pytest.mark.parametrize("case", [*CASES.values(), DOCUMENTED], ids=[*CASES, "the documented case"])
def test_the_order_of_keys_makes_no_difference(case):
    backwards = json.loads(json.dumps(case), object_pairs_hook=lambda pairs: dict(reversed(pairs)))
    assert adjudicate(backwards) == adjudicate(case)


def test_a_result_can_be_the_position_of_another_case():
    result = adjudicate(LANDING)
    again = adjudicate(
        {"game": "risk"} | {key: result[key] for key in ("position", "ships", "cities", "hqs", "reports")}
    )
    assert again | {"turn": None} == result | {"turn": None}


def test_with_no_dice_the_app_rolls():
    case = {"game": "risk", "position": {"ural": ["red", 60], " CHINA": ["blue", 1]}}
    assert adjudicate(
        case | {"moves": [{"do": "attack", "origin": "Ural", "target": "China", "pace": "on"}]}
    )["winners"] == ["red"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"dice": [[6, 3, 2, 1]]}, "Blue must roll 2 dice"),
        ({"dice": [[6, 3, 2, 7], [1, 1]]}, "1 to 6"),
        ({"cities": {"Atlantis": 1}}, "Atlantis"),
        ({"ships": {"red": ["Siam", 1]}}, "oceans"),
        ({"hqs": {"red": "India"}}, "enemy's territory"),
        ({"position": {"Siam": ["red", 1]}}, "2 to 6 players"),
        ({"settings": {"sea": "perhaps"}}, "sea"),
        ({"moves": [{"do": "attack", "origin": "Siam", "target": "Peru"}]}, "Move 1: Siam doesn't lead"),
        ({"moves": [{"advance": "1"}]}, "Move 1 is not called for"),
        (
            {"moves": [{"do": "raid", "origin": "Siam", "target": "India", "party": "1 cavalry"}]},
            "no “1 cavalry”",
        ),
    ],
)
def test_a_bad_case_is_refused_with_its_cause(change, cause):
    with pytest.raises(Refusal, match=cause):
        adjudicate(LANDING | change)


def spots(value):
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    return [spot for key in keys for spot in [(value, key), *spots(value[key])]]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.sampled_from([*CASES.values(), DOCUMENTED]),
    st.integers(0, 999),
    st.sampled_from(
        [None, 0, -1, 2.5, True, "", "Ural", "Pacific Ocean", "green", "1 general", [], {}, [[]], {"a": 1}]
    ),
)
def test_a_damaged_case_gives_a_result_or_a_refusal(case, where, junk):
    case = deepcopy({key: value for key, value in case.items() if key != "expect"})
    holder, key = spots(case)[where % len(spots(case))]
    holder[key] = junk
    try:
        assert "position" in adjudicate(case)
    except Refusal as refusal:
        assert str(refusal)
