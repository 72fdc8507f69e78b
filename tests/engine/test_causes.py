"""No refusal is in pydantic's words."""

import re
from typing import get_args

import pytest
from pydantic import ValidationError
from pydantic_core.core_schema import ErrorType

from referee.engine.causes import plain_cause
from referee.engine.errors import first_fault
from referee.engine.world import Settings
from referee.games.registry import GAMES, game_named

JARGON = re.compile(
    r"Input should|should (be|have)|Field required|Extra inputs|Value error|valid |instance of"
)


def spoilt(settings):
    """Each setting in turn, with each of some values that it can't have."""
    for name, value in settings:
        if isinstance(value, Settings):
            yield from ({name: value.model_dump() | inner} for inner in spoilt(value))
        for bad in (-(10**9), 10**9, "lots", 1.5, None, [], [-1], {"x": "y"}):
            yield {name: bad}
    yield {"no such setting": 1}


@pytest.mark.parametrize("name", GAMES)
def test_g06_every_setting_is_refused_in_plain_words(name):
    settings, said = game_named(name).preset().settings, []
    for change in spoilt(settings):
        try:
            type(settings).model_validate(settings.model_dump() | change)
        except ValidationError as error:
            said.append(first_fault(error))
    assert len(said) > 20 and not [words for words in said if JARGON.search(words)]
    assert any(re.search(r"it must be \d+ or more$", words) for words in said)


def test_g06_every_kind_of_fault_has_words_of_ours():
    limits = ("gt", "ge", "lt", "le", "multiple_of", "min_length", "max_length", "expected", "expected_tags")
    context = dict.fromkeys([*limits, "error"], 1.0)
    for kind in get_args(ErrorType):
        words = plain_cause({"type": kind, "loc": (), "msg": "Input should", "input": 0, "ctx": context})
        assert words and not JARGON.search(words) and "1.0" not in words
