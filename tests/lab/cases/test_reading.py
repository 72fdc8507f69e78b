"""Every game's documented case, as spreadsheets and other programs would save it."""

import json
import re
from pathlib import Path

import pytest

from referee.engine.errors import Refusal
from referee.lab.cases import adjudicate

PAGES = Path(__file__).parents[3] / "docs" / "cases"


@pytest.fixture(params=["ayla", "concurrent", "risk", "aggression"])
def text(request):
    return re.search(r"```json\n(.*?)```", (PAGES / f"{request.param}.md").read_text("utf-8"), re.DOTALL)[1]


@pytest.mark.parametrize("written", [float, str])
def test_a_whole_number_may_have_a_point_or_quotes(text, written):
    assert adjudicate(json.loads(text, parse_int=written)) == adjudicate(json.loads(text))


def test_a_truth_value_is_no_number(text):
    with pytest.raises(Refusal, match="not in the right form"):
        adjudicate(json.loads(text, parse_int=bool))


def test_a_note_may_be_null(text):
    assert adjudicate(json.loads(text) | {"title": None, "note": None}) == adjudicate(json.loads(text))


def test_the_parts_of_a_case_take_notes_and_capitals_too():
    case = {"game": "ayla", "phases": [], "players": {"red": {"home": "Ayla"}, "blue": {"home": "Ito"}}}
    case["players"]["red"] |= {"Gold": 7, "note": "The host"}
    assert adjudicate(case)["players"]["red"]["gold"] == 7
