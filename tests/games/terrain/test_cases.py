import json
from pathlib import Path

import pytest

from referee.engine.errors import Refusal
from referee.lab.cases import adjudicate

PAGE = (Path(__file__).parents[3] / "docs/cases/terrain.md").read_text(encoding="utf-8")
CASE = json.loads(PAGE.split("```json")[1].split("```")[0])


def test_the_documented_case_comes_out_as_it_says():
    answer = adjudicate(CASE)
    assert {key: answer[key] for key in CASE["expect"]} == CASE["expect"]
    assert answer["grid"]["AY"] == ["j", 180] and answer["pool"] == CASE["pool"][1:]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"pool": list("abcdefgh")}, "at least 9"),
        ({"pool": list("aacdefghijk")}, "name of its own"),
        ({"deck_turns": [90, 0, 0]}, "square"),
        ({"invader": {"lays": list("abe"), "picks": "A"}}, "not in the invader's hand"),
        ({"invader": {"lays": list("aab"), "picks": "A"}}, "three different"),
        ({"defender": {"lays": list("efg"), "picks": "A"}}, "row X, Y or Z"),
        ({"defender": None}, "right form"),
        ({"deck_turn": [0, 0, 0]}, "deck turn"),
    ],
)
def test_an_illegal_case_is_refused_with_its_cause(change, cause):
    with pytest.raises(Refusal, match=cause):
        adjudicate(CASE | change)
