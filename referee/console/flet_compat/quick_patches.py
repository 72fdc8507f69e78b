"""Short cuts through Flet's making of patches, which is the largest cost of a move.

They rest on the insides of the pinned Flet. A test sends the same pages with them and without,
and `benchmarks.flet_patches` measures what each saves.
"""

import dataclasses
from enum import Enum
from types import SimpleNamespace
from typing import Any

from flet.controls import object_patch
from flet.messaging.protocol import Message

_PLAIN = (str, int, float, Enum)


def fields_in_use(item: Any) -> list[dataclasses.Field[Any]]:
    """A control has some eighty fields. Few have changed, or could hold a child."""
    if not hasattr(item, "_values"):
        return list(dataclasses.fields(item))
    held = {name: getattr(item, name) for name in item._structural_fields} | item._values
    names = {name: None for name, value in held.items() if value and not isinstance(value, _PLAIN)}
    return [item.__dataclass_fields__[name] for name in names | item._dirty]


SHORT_CUTS: dict[str, tuple[object, str, object]] = {
    "Skip unset fields": (
        object_patch,
        "dataclasses",
        SimpleNamespace(is_dataclass=dataclasses.is_dataclass, fields=fields_in_use),
    ),
    # Flet writes every message out in full for a debug log that is switched off.
    "Skip each message's repr": (Message, "__repr__", object.__repr__),
}
"""What each replaces, as its owner and its name, and with what."""


def take_short_cuts() -> None:
    for owner, name, replacement in SHORT_CUTS.values():
        setattr(owner, name, replacement)
