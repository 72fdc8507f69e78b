"""Every Python name that a release offered still imports from where it did, and takes the same arguments."""

import inspect
import json
from functools import reduce
from importlib import import_module
from pathlib import Path
from random import Random

import pytest
from pydantic import BaseModel

from referee.boards.generator import generate_board

RELEASED = json.loads(Path(__file__).with_name("data").joinpath("python-names.json").read_text("utf-8"))


@pytest.mark.parametrize("module", RELEASED)
def test_every_released_name_imports_and_takes_its_arguments_in_their_places(module):
    for name, released in RELEASED[module].items():
        thing = reduce(getattr, name.split("."), import_module(module))
        if not released:
            continue
        renamed = getattr(thing, "renamed", {})
        arguments = [renamed.get(argument, argument) for argument in released]
        if inspect.isclass(thing) and issubclass(thing, BaseModel):
            thing.model_rebuild()  # A step is built when it is first used, and has no signature until then.
        signature = inspect.signature(thing)
        signature.bind(**dict.fromkeys(arguments))
        by_place = [one.name for one in signature.parameters.values() if one.kind is not one.KEYWORD_ONLY]
        kept = [argument for argument in arguments if argument in by_place]
        assert by_place[: len(kept)] == kept, name


def test_an_argument_is_taken_under_its_released_name():
    assert generate_board(regions=6, whim=Random(1)) == generate_board(6, Random(1))
