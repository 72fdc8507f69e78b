import json
from pathlib import Path

import pytest

from referee.cli.main import run
from referee.engine.errors import Refusal
from referee.lab.cases import adjudicate

ROOT = Path(__file__).parents[3]
FILES = sorted((ROOT / "tests/data/cases/campaign").glob("*.json"))
CASE = json.loads((ROOT / "docs/cases/campaign.md").read_text("utf-8").split("```json")[1].split("```")[0])


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_each_case_comes_out_as_expected(file, capsys):
    assert run(["adjudicate", str(file), "--json"]) == 0
    answer, expected = json.loads(capsys.readouterr().out), json.loads(file.read_text())["expect"]
    assert {key: answer[key] for key in expected} == expected


def test_the_documented_case_comes_out_as_it_says():
    assert adjudicate(CASE) == CASE["expect"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"at": "Zed"}, "Horse: Unknown place “Zed”"),
        ({"route": ["Cot"]}, "can't go from Ash to Cot"),
        ({"speed": 13}, "speed"),
        ({"sight": 7}, "sight"),
    ],
)
def test_an_impossible_case_is_refused_with_its_cause(change, cause):
    with pytest.raises(Refusal, match=cause):
        adjudicate(CASE | {"forces": {"Horse": CASE["forces"]["Horse"] | change}})
