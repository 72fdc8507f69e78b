"""Short cuts through Flet's making of patches, which is the largest cost of a move.

They rest on the insides of the pinned Flet. A test sends the same pages with them and without.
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


class _Differ(object_patch.DiffBuilder):
    def _compare_values(self, parent: Any, path: Any, key: Any, src: Any, dst: Any, frozen: bool) -> None:
        # Most fields are a name, a number or an empty table of extras, and are as they were.
        kind = type(src)
        if not (
            kind is type(dst) and (kind is str or kind is int or (kind is dict and not src)) and src == dst
        ):
            super()._compare_values(parent, path, key, src, dst, frozen)


def take_short_cuts() -> None:
    patcher: Any = object_patch
    patcher.DiffBuilder = _Differ
    patcher.dataclasses = SimpleNamespace(is_dataclass=dataclasses.is_dataclass, fields=fields_in_use)
    # Flet spells out every message, and every step of a comparison, for a debug log that is switched off.
    patcher.logger = SimpleNamespace(debug=lambda *_: None)
    setattr(Message, "__repr__", object.__repr__)  # noqa: B010
